# 由修复得知的原因。

cause-wrong-comparison = 这个比较不是所需要的。请检查大小的方向，以及两边相等时应该怎么做。
    .title = 比较运算符有误

cause-wrong-condition = 这个条件成立的情况不对。请检查其中的“与”“或”“非”，以及每一部分是否都需要。
    .title = 条件有误

cause-wrong-operator = 这一行有个运算符用错了。请拿一组样例，动手把这一行算一遍。
    .title = 运算符有误

cause-wrong-formula = 这一行算出的不是所需要的值。请拿一组样例动手算一遍。
    .title = 算式有误

cause-precedence = 这里运算的先后顺序不对。请加上括号。
    .title = 缺少括号

cause-wrong-order = 这一行有两个值的位置颠倒了。
    .title = 顺序颠倒

cause-loop-bound = 这个循环的起点或终点不对。请检查第一轮和最后一轮。
    .title = 循环范围有误

cause-off-by-one = 这一行有个值多了一或少了一。请确认它是从 0 还是从 1 算起。
    .title = 差一错误

cause-starting-value = 这个变量的初始值不对。想一想：在还没累计或比较之前，它应该是多少？
    .title = 初始值有误

cause-wrong-value = 这一行有个常量不是所需要的值。请对照题目检查。
    .title = 常量有误

cause-wrong-variable = 这一行用错了变量。
    .title = 用错变量

cause-index-and-item = 这一行混淆了下标、该下标处的元素和整个序列，例如 `i`、`a[i]` 和 `a`。
    .title = 混淆下标与元素

cause-wrong-function = 这一行调用错了函数，需要的是另一个相近的函数。
    .title = 用错函数

cause-number-type = 这里的数值类型不对。请确认它是整数还是小数，以及需要多精确。
    .title = 数值类型有误

cause-wrong-conversion = 这里有个值的类型不对，例如把字符串当成数字，或把元素当成列表。请确认它该转换成什么。
    .title = 类型转换有误

cause-wrong-brackets = 这里的括号种类不对。`[]` 用来创建列表或取出元素，`()` 用来创建元组或调用函数。
    .title = 括号种类有误

cause-shared-list = 这样只是给同一个列表多起一个名字，改了其中一个，另一个也会跟着变。请复制一份。
    .title = 列表没有复制

cause-sort-order = 这里得到的顺序和题目要求的相反。
    .title = 排列顺序相反

cause-array-too-small = 这个数组对某些输入来说太小。请查看题目的数据范围，并给最后一个下标留位置。
    .title = 数组太小

cause-missing-text = 这一行的输出少了题目要求的文字。
    .title = 输出缺少文字

cause-extra-statement = 这条语句做了不该做的事，去掉它更好。
    .title = 多余的语句

cause-misplaced-statement = 这条语句放错了位置。请确认它该在循环或分支的里面、前面还是后面。
    .title = 语句位置有误

cause-wrong-branching = 请确认这个分支是否只在前一个分支不成立时才该判断：区别就在 `else`。
    .title = 混淆 if 与 else if

cause-if-or-while = `if` 最多执行一次，`while` 则在条件成立时一直执行。这一行需要的是另一个。
    .title = 混淆 if 与 while

cause-wrong-exit = 这一行在不该退出的时候退出了循环、这一轮或函数。
    .title = 退出的时机有误

cause-missing-stop = 这一行之后，程序继续执行了应该跳过的部分。这里需要 `break`、`continue` 或 `return`。
    .title = 缺少 break 或 return

cause-missing-reset = 有个变量在这里没有重新赋值，它还留着旧的值，或根本没有值。请在这一行之前给它赋值。
    .title = 变量没有重置

cause-missing-step = 在这里结束的循环没有按应有的方式推进。请在每一轮更新条件中的变量。
    .title = 循环没有推进
