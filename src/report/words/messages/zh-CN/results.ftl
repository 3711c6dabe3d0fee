## Verdicts.

verdict-ac = 通过
verdict-wa = 答案错误
verdict-pe = 格式错误
verdict-tle = 运行超时
verdict-mle = 内存超限
verdict-ole = 输出超限
verdict-re = 运行时错误
verdict-ce = 编译错误
verdict-je = 评测系统错误
verdict-missing = 未提交
verdict-unclear = 需要人工判定

## What stands between the items of a list. The quotes keep the spaces.

separator-items = 、
separator-facts = ，
separator-clauses = ；
separator-sentences = 。另外，
separator-choices = { " 或 " }
list-with-more = { $items }，以及另外 { $more } 个
excerpt-omitted = … 其余 { $size } 未显示

## The parts of a failed case.

label-hint = 提示：
label-note = 备注：
label-command = 命令：
label-input = 输入：
label-no-input = 输入：（无）
label-interactors-input = 交互器的输入：
label-exchange = 交互过程：
label-stderr = 错误信息（stderr）：
label-compiler = 编译器的信息：
label-compiler-warnings = 编译器的警告：
label-against-the-rules = 违反规则的地方：

## "Expected" and "your output".

output-expected = 期望输出
output-yours = 你的输出
output-your-stderr = 你的 stderr
output-your-file = 你的文件
# $text is one of the four above.
output-title = { $text }：
output-title-from = { $text }（从第 { $line } 行起）：
output-nothing = （没有输出）
output-ends-here = （到这里就结束了）
output-omitted = … 还有 { $lines } 行
output-space-legend = （· 表示空格）
output-newline-legend = （\n 表示换行）

## The table of groups.

group-unnamed = （未分组）
group-all-cases = 测试点
group-passed = 通过 { $passed }/{ $total }
group-passed-in-full = { $total } 个测试点通过 { $passed } 个。
group-points = { $score }/{ $most } 分
group-blocked = 必须先通过 { $groups }
group-hint = { $group } 的提示：
groups-omitted = … 还有 { $groups } 组未显示

## The last lines of `judge test`.

summary-verdict = { $problem }：{ $verdict }
summary-no-case-ran = { $summary }：{ $cause }
summary-passed = { $total } 个测试点通过 { $passed } 个
summary-not-run = { $cases } 个未运行
summary-score = 得分 { $score }/{ $most }
summary-varies = { $cases } 个的输出不稳定
summary-usage = 最多使用 { $time } 和 { $memory }
summary-took = ，用时 { $time }（{ $sandbox }）
summary-see-more = 加上 -v 可查看每个未通过测试点的详情，--case 名称 可只看一个
sandbox-none = 没有沙箱，只有资源限制
sandbox-with-namespaces = 沙箱：Landlock { $version }、seccomp、命名空间
sandbox-without-namespaces = 沙箱：Landlock { $version }、seccomp，没有命名空间

## While `judge test` works.

progress-compiling = 正在编译
progress-running = 正在运行
progress-failing = 正在运行；{ $case } { $verdict }
progress-explaining = 正在分析原因
progress-left = ，还需 { $time }
progress-watching = 保存后会自动重新评测；按 Ctrl-C 退出。
