## The frame of a feedback file.

letter-title = { $student } 的 { $assignment } 作业反馈
letter-total = 总分：{ $total } 分（满分 { $most }）
letter-problem = == { $title }（{ $id }） ==
letter-weighted-problem = == { $title }（{ $id }，权重 { $weight }） ==
letter-from-teacher = 老师的说明：{ $decision }
letter-note = 备注：
letter-compiler = 编译器的原始信息：
letter-broken-rules = 在你的代码中：
letter-team = 这是小组作业的评测结果，你个人的成绩可能不同。

outcome = 得分 { $score }/{ $most }（{ $state }）。
outcome-no-score = 没有分数（{ $state }）。
outcome-judge-failed = 评测系统出了问题，这不是你的错
outcome-unclear = 无法确定要评测哪个程序

## One thing to fix.

finding-first = 先修改这个问题：
finding-next = 另外：
finding-place = { $file } 第 { $line } 行：
finding-same-cases = 这些测试点也一样：{ $cases }。
finding-more-cases = 这些测试点也没有通过：{ $cases }。
finding-hidden = 未通过的隐藏测试点：
finding-tally = { $cases } 个 { $code }（{ $verdict }）
finding-tally-in-group = { $group } 有 { $cases } 个 { $code }（{ $verdict }）
finding-smallest-input = 我们找到的能让程序出错的最小输入（{ $verdict }）：
findings-omitted = … 另外还有 { $failures } 个测试点未通过

## The thing to fix, where only the verdict is known.

meaning-wa = 程序的结果不正确
meaning-pe = 答案正确，但空格或换行不对
meaning-tle = 程序太慢，或永远不会结束
meaning-mle = 程序占用的内存太多
meaning-ole = 程序输出太多，可能有死循环
meaning-re = 程序崩溃，或因错误而退出

## A repair.

patch-passes = 按下面的方式修改后，你的程序通过了所有测试点。
patch-change-line = 在 { $file } 中，把这一行：
patch-change-lines = 在 { $file } 中，把这几行：
patch-to = 改成：
patch-delete = 在 { $file } 中，删除：
patch-add = 在 { $file } 第 { $line } 行之后加上：
patch-add-at-top = 在 { $file } 的开头加上：
