# 从编译器、运行过程或输出看出的原因。$subject 是学生代码中的一小段。

cause-missing-semicolon = 语句末尾缺少 `;`，请补上。
    .title = 缺少分号

cause-missing-colon = 这一行末尾缺少 `:`，请补上。
    .title = 缺少冒号

cause-missing-comma = 这里有两个值直接相连，请在中间加上 `,` 或运算符。
    .title = 缺少逗号

cause-unpaired-bracket = 这里的括号不配对。每个 `(` 都要有 `)`，每个 `[` 都要有 `]`。
    .title = 括号不配对

cause-unclosed-brace = 有一个 `{"{"}` 没有对应的 `{"}"}`。把代码缩进整齐，就能看出少在哪里。
    .title = 缺少右花括号

cause-extra-brace = 多了一个 `{"}"}` 或少了一个 `{"{"}`，函数在代码结束之前就结束了。
    .title = 多了右花括号

cause-unclosed-quote = 这一行的字符串没有结束，请补上结尾的引号。
    .title = 缺少结尾的引号

cause-unclosed-comment = 这个注释没有结束，请用 `*/` 结尾。
    .title = 注释没有结束

cause-full-width-punctuation =
    { $has_subject ->
        [yes] `{ $subject }` 是全角或弯的标点。请把输入法切换成英文，再输入一次。
       *[no] 这里有一个字符是全角或弯的标点。请把输入法切换成英文，再输入一次。
    }
    .title = 全角标点

cause-stray-character = 这一行有不能出现在代码里的字符。请删掉它，或放进注释或字符串。
    .title = 多余的字符

cause-misspelt-keyword =
    { $has_subject ->
        [yes] `{ $subject }` 不是关键字的正确写法。请检查拼写和大小写，例如 `if`、`else if`（Python 是 `elif`）和 `#include`。
       *[no] 这一行有个单词不是关键字的正确写法。请检查拼写和大小写，例如 `if`、`else if`（Python 是 `elif`）和 `#include`。
    }
    .title = 关键字拼错

cause-no-such-operator =
    { $has_subject ->
        [yes] 这种语言没有 `{ $subject }` 运算符。比较大小请写 `>=` 或 `<=`；Python 用 `and`、`or` 和 `+= 1`，不用 `&&`、`||` 和 `++`。
       *[no] 这一行用了这种语言没有的运算符。比较大小请写 `>=` 或 `<=`；Python 用 `and`、`or` 和 `+= 1`，不用 `&&`、`||` 和 `++`。
    }
    .title = 没有这个运算符

cause-number-before-name = 这里的数字后面紧跟着字母。乘法不能省略 `*`，例如 `2 * x`；名称也不能以数字开头。
    .title = 数字后面紧跟字母

cause-bare-condition = 整个条件都要放在同一对圆括号里，例如 `if (a > 0 && b > 0)`。
    .title = 条件没有放在括号里

cause-comma-in-for = `for` 的三个部分要用 `;` 分隔，不是 `,`：`for (i = 0; i < n; i++)`。
    .title = for 里用了逗号

cause-semicolon-in-define = 这个 `#define` 末尾的 `;` 会跟着替换到每个用到它的地方，请删掉。
    .title = #define 后多了分号

cause-stream-direction = 箭头的方向反了。输入用 `cin >> x`，输出用 `cout << x`。
    .title = 混淆 << 与 >>

cause-not-imported =
    { $has_subject ->
        [yes] `{ $subject }` 来自标准库，但还没有引入。C++ 需要对应的 `#include`，以及 `using namespace std;` 或 `std::`；Java 需要 `import`。
       *[no] 这一行有个名称来自标准库，但还没有引入。C++ 需要对应的 `#include`，以及 `using namespace std;` 或 `std::`；Java 需要 `import`。
    }
    .title = 缺少 include、std 或 import

cause-unknown-name =
    { $has_subject ->
        [yes] `{ $subject }` 在这里没有定义。请检查拼写和大小写，并且先定义或导入再使用。
       *[no] 这一行有个名称在这里没有定义。请检查拼写和大小写，并且先定义或导入再使用。
    }
    .title = 未定义的名称

cause-unknown-function =
    { $has_subject ->
        [yes] 程序调用了 `{ $subject }`，却没有定义它。请检查拼写和大小写，或把它写出来。
       *[no] 程序调用了一个函数，却没有定义它。请检查拼写和大小写，或把它写出来。
    }
    .title = 未定义的函数

cause-unknown-member =
    { $has_subject ->
        [yes] 这个值没有可以这样使用的 `{ $subject }`。请检查拼写、该不该加 `()`，以及点号前面那个值的类型。
       *[no] 这个值没有这个成员或方法。请检查拼写、该不该加 `()`，以及点号前面那个值的类型。
    }
    .title = 没有这个成员或方法

cause-unknown-library =
    { $has_subject ->
        [yes] 找不到 `{ $subject }`。请检查拼写；如果是你自己写的，请一起提交。
       *[no] 找不到这个头文件或模块。请检查拼写；如果是你自己写的，请一起提交。
    }
    .title = 找不到头文件或模块

cause-missing-main = 程序没有可以开始运行的 `main`。请检查它的拼写和声明方式。
    .title = 没有 main

cause-declared-twice =
    { $has_subject ->
        [yes] `{ $subject }` 声明了两次。请删掉其中一个声明，或换个名称。
       *[no] 这个名称声明了两次。请删掉其中一个声明，或换个名称。
    }
    .title = 重复声明

cause-conflicting-declaration =
    { $has_subject ->
        [yes] `{ $subject }` 在这里的类型，和先前声明或使用时不同。请在第一次使用之前声明它，并保持一致。
       *[no] 这个名称在这里的类型，和先前声明或使用时不同。请在第一次使用之前声明它，并保持一致。
    }
    .title = 声明不一致

cause-wrong-arguments =
    { $has_subject ->
        [yes] 这次调用的参数和 `{ $subject }` 不匹配。请检查参数的个数和类型。
       *[no] 这次调用的参数和函数不匹配。请检查参数的个数和类型。
    }
    .title = 参数不匹配

cause-wrong-type = 这里有个值的类型不能这样使用。请检查这一行每个值的类型。
    .title = 类型不匹配

cause-not-assignable = `=` 左边的内容不能被赋值。如果要比较，请写 `==`。
    .title = 不能被赋值

cause-not-indexable = `[ ]` 用在了不是数组或列表的值上。
    .title = 不是数组

cause-not-callable = 这里调用的不是函数。请检查是否少了 `*`、把 `[ ]` 写成 `( )`，或变量和函数同名。
    .title = 不是函数

cause-else-without-if = 这个 `else` 没有对应的 `if`。请检查 `if (…)` 后面是否多了 `;`，或它的语句是否少了花括号。
    .title = else 没有对应的 if

cause-else-with-condition = `else` 后面不能跟条件。请删掉条件，或改写成 `else if`（Python 是 `elif`）。
    .title = else 带了条件

cause-misplaced-jump = `break` 和 `continue` 必须在循环里，`return` 必须在函数里。请检查代码块在哪里结束。
    .title = break 或 return 位置不对

cause-indentation = 这一行的缩进不对。`:` 之后要缩进，同一代码块要对齐，也不要混用 Tab 和空格。
    .title = 缩进错误

cause-print-without-brackets = Python 3 的 `print` 需要括号：`print(x)`。
    .title = print 缺少括号

cause-needs-an-object =
    { $has_subject ->
        [yes] `{ $subject }` 属于对象，却用在 `static` 方法里。请把它声明成 `static`，或先创建对象。
       *[no] 这个成员属于对象，却用在 `static` 方法里。请把它声明成 `static`，或先创建对象。
    }
    .title = 不是 static

cause-undeclared-exception = 这一行可能抛出异常。请捕获它，或给方法加上 `throws`。
    .title = 未处理的异常

cause-unreachable-code = 这一行永远不会执行。请检查它前面的 `return`、`break` 或死循环。
    .title = 执行不到的代码

cause-compile-error = 编译器在这一行遇到第一个错误。请阅读它的第一条信息，并检查这一行和上一行。
    .title = 其他编译错误

cause-missing-function = 题目要求的函数或类，你的程序没有定义。请逐字检查它的名称。
    .title = 缺少题目要求的函数

cause-index-out-of-range = 这一行访问到了数组、列表或字符串的范围之外。有 n 个元素时，下标是 0 到 n - 1；没有元素时，任何下标都不能用。
    .title = 下标越界

cause-missing-item = 这一行要找的键或元素不存在，或者容器已经空了。请先检查再取用。
    .title = 找不到元素

cause-division-by-zero = 这一行除以零，或对零取余。请先处理这种情况。
    .title = 除以零

cause-null-value = 这一行用到了空值（`NULL`、`None` 或 `undefined`）。请找出它应该在哪里被赋值。
    .title = 用到空值

cause-bad-address = 这一行用到了不属于程序的内存。请检查这一行的每个指针和下标。
    .title = 无效的地址

cause-dead-memory = 这一行用到了已释放的内存，或所在代码块已经结束的局部变量。
    .title = 用到已失效的内存

cause-bad-free = 这一行重复释放内存，或释放的方式和分配的方式不符。
    .title = 释放内存的方式错误

cause-overlapping-copy = 这次复制的源和目标重叠。请改用 `memmove`，或另一个缓冲区。
    .title = 复制范围重叠

cause-unterminated-string = 这一行的字符串末尾没有 `'\0'`，因此连后面的内存也被读了进来。请在最后一个字符之后补上。
    .title = 字符串没有结束符

cause-leak = 分配的内存没有释放，或打开的文件没有关闭。
    .title = 没有释放或关闭

cause-stack-overflow = 栈在这里用完了：递归太深或到不了终止条件，或者局部数组太大。
    .title = 栈溢出

cause-integer-overflow = 这一行的计算结果超出了整数类型的范围。请检查数值，或改用范围更大的类型计算。
    .title = 整数溢出

cause-bad-array-size = 这个数组的大小是零、负数或太大。请先读入或算出大小，再创建数组。
    .title = 数组大小不对

cause-input-format = 这一行读取或转换的文本，格式和它预期的不同。如果那是输入，请对照样例：类型、分隔符，以及一行有几个值。
    .title = 读取输入的格式不对

cause-input-ended = 这一行要读取时，输入已经结束。请检查读了几个值、几行。
    .title = 输入已经读完

cause-wrong-count = 这里值的个数，和要赋值的变量个数不同。
    .title = 值的个数不符

cause-changed-while-looping = 循环正在遍历容器时，又添加或删除了元素，循环因此漏掉元素或出错。请遍历它的副本，或另建一个。
    .title = 一边遍历一边修改

cause-exception = 程序在这一行发生错误，没有被捕获，因此中止。
    .title = 其他未捕获的错误

cause-exit-code = 这一行用表示失败的退出码结束程序。请改用 0，或查明为什么会执行到这里。
    .title = 退出码不是 0

cause-endless-loop = 这个循环不会结束，或执行次数太多。请确认每一轮都让条件更接近不成立。
    .title = 死循环或循环太慢

cause-uninitialised =
    { $has_subject ->
        [yes] `{ $subject }` 还没有赋值就被读取。请确保每种情况下都先给它赋值。
       *[no] 这里有个变量还没有赋值就被读取。请确保每种情况下都先给它赋值。
    }
    .title = 变量未初始化

cause-scanf-without-address = `scanf` 需要变量的地址，请在变量前面加上 `&`。
    .title = scanf 缺少 &

cause-format-mismatch =
    { $has_subject ->
        [yes] `{ $subject }` 和对应的值不匹配。`int` 用 `%d`，`long long` 用 `%lld`，`float` 用 `%f`；`scanf` 读 `double` 要用 `%lf`，`printf` 不用加 `&`。
       *[no] 这一行的格式和对应的值不匹配。`int` 用 `%d`，`long long` 用 `%lld`，`float` 用 `%f`；`scanf` 读 `double` 要用 `%lf`，`printf` 不用加 `&`。
    }
    .title = 格式和类型不匹配

cause-format-count = 这里 `%` 格式的个数，和后面值的个数不同。
    .title = 格式和值的个数不同

cause-empty-body =
    { $has_subject ->
        [yes] 紧跟在 `{ $subject }` 后面的 `;` 让它提前结束，下面的代码不属于它。请删掉这个 `;`。
       *[no] 紧跟在条件后面的 `;` 让它提前结束，下面的代码不属于它。请删掉这个 `;`。
    }
    .title = if 或循环后多了分号

cause-assignment-in-condition = 条件里的 `=` 是赋值，不是比较。要比较请写 `==`。
    .title = 条件里用了 =

cause-chained-comparison = 连续的比较在这里不是字面上的意思。请分开写，再用“与”（C 的 `&&`）连接。
    .title = 连续比较

cause-bare-alternative = “或”后面单独的值没有和任何东西比较。每个值都要写出完整的比较，例如 `x == 1 || x == 2`（Python 是 `x == 1 or x == 2`）。
    .title = “或”后面只有一个值

cause-caret-as-power = `^` 不是乘方，而是按位异或。平方请写成 `x * x`。
    .title = 把 ^ 当成乘方

cause-missing-braces = 不管怎么缩进，只有紧随其后的第一条语句属于这一行。请用花括号把它们全部括起来。
    .title = 缺少花括号

cause-missing-break = 执行完这一行，程序会继续执行下一个 `case`。请在每个 `case` 的末尾加上 `break;`。
    .title = 缺少 break

cause-character-is-blank = `%c` 也会读到空格或上一行末尾的换行符。在它前面加一个空格就能跳过：`" %c"`。
    .title = %c 读到空白字符

cause-input-is-text = `input()` 得到的是字符串，即使内容是数字也一样。计算或比较之前，请先用 `int(…)` 转成数值。
    .title = 输入没有转成数值

cause-no-effect = 这条语句没有改变任何东西，结果被丢弃了。请用 `=` 保存结果，或返回它。
    .title = 没有作用的语句

cause-not-called =
    { $has_subject ->
        [yes] `{ $subject }` 只写了名称，没有被调用。请在后面加上 `()`。
       *[no] 这个方法只写了名称，没有被调用。请在后面加上 `()`。
    }
    .title = 没有调用方法

cause-string-comparison = `==` 比较的是字符串的地址，不是内容。C 请用 `strcmp`，Java 请用 `equals`。
    .title = 用 == 比较字符串

cause-integer-division =
    { $has_subject ->
        [yes] `{ $subject }` 是整数相除，小数部分会被舍去。请把其中一边写成小数，例如 `1.0 / 2`。
       *[no] 这里是整数相除，小数部分会被舍去。请把其中一边写成小数，例如 `1.0 / 2`。
    }
    .title = 整数除法

cause-loop-runs-once = 循环里的每条路径都会离开循环，所以不会有第二轮。请把这条语句移到循环之后，或加上条件。
    .title = 循环只执行一轮

cause-no-branch-prints = 遇到某些输入时，这个 `if` 和后面的分支都没有输出答案。请找出条件遗漏的情况，例如数值相等或正好在边界上。
    .title = 遗漏了一种情况

cause-missing-return =
    { $has_subject ->
        [yes] `{ $subject }` 可能执行到末尾却没有返回值。请确认每条路径最后都用 `return` 返回一个值。
       *[no] 函数可能执行到末尾却没有返回值。请确认每条路径最后都用 `return` 返回一个值。
    }
    .title = 缺少 return

cause-returns-none = 这一行返回了 `None`，但这里需要一个值。
    .title = 返回了 None

cause-prints-instead-of-returning =
    { $has_subject ->
        [yes] `{ $subject }` 把结果输出了，因此返回的是 `None`。请把 `print` 改成 `return`。
       *[no] 这个函数把结果输出了，因此返回的是 `None`。请把 `print` 改成 `return`。
    }
    .title = 输出而没有返回

cause-result-is-none =
    { $has_subject ->
        [yes] `{ $subject }` 直接修改列表，返回的是 `None`。请单独一行调用它，再使用列表。
       *[no] 这个方法直接修改列表，返回的是 `None`。请单独一行调用它，再使用列表。
    }
    .title = 用了返回 None 的方法

cause-wrong-result-type = 这一行返回的值，类型和测试预期的不同，例如应该返回列表却返回了元组或集合。
    .title = 返回值的类型不对

cause-extra-text = 这一行输出了题目没有要求的文字，例如提示或调试信息。请只输出答案。
    .title = 多输出了提示或其他文字

cause-letter-case = 这一行输出的文字大小写不对。请照题目的写法。
    .title = 大小写不同

cause-wording = 这一行输出的文字和预期的不完全相同。请逐字照题目的写法。
    .title = 拼写或用词不同

cause-punctuation = 这一行输出的标点符号有缺少、多出或不同。请对照样例。
    .title = 标点符号不同

cause-spacing = 这一行输出的内容里或紧随其后，少了或多了空格或换行。
    .title = 空格或换行不同

cause-decimals = 这一行输出的数值正确，但小数位数不对。请使用题目要求的格式。
    .title = 小数位数不同
