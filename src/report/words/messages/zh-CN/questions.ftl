### What the teacher has to decide. No student reads these, so a teacher's translation may leave them out.

## Remedies that several questions share.

question-name-the-file = 请在 overrides.toml 中用 `file` 指定要评分的文件
question-supply-or-score = 请把源文件放进下载的作业里，或在 overrides.toml 中设置 `score`
question-say-who = 请在 overrides.toml 中用 `roster` 指定是谁的作业
question-list-owners = 请在 overrides.toml 中用 `roster = [...]` 列出所有作者
question-score-stands = { $doubts }。分数暂时不变；请在 overrides.toml 中设置 `accept = true` 或 `score`
question-separator = ；此外，

## Which program to judge.

question-rival-programs = 有不止一个程序（{ $programs }）；{ $remedy }
question-too-many-programs = 程序超过 { $limit } 个；{ $remedy }
question-over-limit = 内容超过上限（{ $limit }）；{ $remedy }
question-limit-files = { $most } 个文件
question-limit-source-files = { $most } 个源文件
question-limit-source-bytes = { $most } 的源代码
question-limit-archive-bytes = { $most } 的压缩包
question-unplaced-programs = 从文件名和样例都看不出 { $programs } 是不是这道题的程序；{ $remedy }，或设置 `score`
question-no-program = 找不到程序：{ $files }；{ $remedy }
question-earlier-attempt = 最后一次提交没有这道题的程序，但较早的一次有 { $path }；{ $remedy }，或设置 `score`
question-no-file-fits = 没有文件名对得上这道题，也没有文件是完整的程序；{ $remedy }，或设置 `score`
question-chosen-ambiguous = overrides.toml 中的 `{ $chosen }` 匹配多个程序（{ $programs }）；请写出完整路径
question-chosen-missing = overrides.toml 中的 `{ $chosen }` 不在这名学生的源文件中；{ $suggestion }
question-did-you-mean = 是指 `{ $name }` 吗？
question-choose-from = 可选的有 { $names }
question-no-choice = 没有可选的文件

## Whose work it is.

question-may-own-other-work = { $name } 的作业可能是这名学生的；{ $remedy }
question-may-be-in-team = 名单上的小组一栏为空，而上一行是 { $team }，可能是合并了单元格；请在每名组员那一行填上小组，或在 overrides.toml 中设置 `score`
question-not-in-download = 名单显示已提交，但下载的作业里没有；请重新下载，或在 overrides.toml 中设置 `score`
question-teammate-has-work = { $name } 的作业可能是整个小组的；{ $remedy }
question-not-on-roster = 不在名单上；{ $remedy }，或把这名学生加入名单
question-resembles = 不在名单上，但很像没有提交的 { $people }；{ $remedy }，或把这名学生加入名单
question-could-be = 可能是 { $people }；{ $remedy }
question-stands-for-group = 编号是这名学生的，名称却是 { $name }，像是 Canvas 以一名组员为代表导出的小组作业；{ $remedy }
question-default-team = 这是 { $name } 的作业，Moodle 会把没有分组或同时在多个组的人都归到这一组；{ $remedy }
question-several-names = 同一个编号的文件用了多个姓名（{ $names }）；如果是不同的人，请更正下载作业里的编号
question-may-own-more = { $name } 的作业可能也是这名学生的；{ $remedy }

## Whether the real work was judged.

question-unread = 真正的作业可能在没有读取的文件里：{ $files }
question-left-out = 真正的作业可能在未评分的 { $files } 里；可用 `file` 改选其他程序
question-stray-sources = { $files } 无法编译，但它可能不属于这个程序；如果是这样，请把它从下载的作业中移除
question-template = { $program } 是空的，或是没改过的模板；请在下载的作业里找找真正的程序
question-unwrapped = 程序是从 { $file } 中提取的，可能仅因此而失败；请检查内容
question-named-for-another = 唯一的程序 { $program }，文件名对应的是 { $problem } 这道题
question-may-be-for-another = { $program } 通过了这道题的样例，但也可能是没有样例的 { $problem } 的程序
question-order-guessed = 把 { $files } 当作较早的版本只是推测；可用 `file` 改选其他程序
question-needs-earlier-files = 程序可能需要 { $files }，但只有较早的提交才有
question-part-of-another = 这个文件和 { $beside } 被当作两名学生的作业，但可能是同一个人的；如果是这样，请在下载的作业里把它们放进同一个文件夹
question-other-encoding = { $file } 是按 { $encoding } 读取的，但按 { $likelier } 读取时文字才与测试点相符；请在下载的作业里把它另存为 UTF-8
question-converted = { $file } 按 { $encoding } 读取后转成了 UTF-8，行为可能因此改变；请检查内容

## Whether the score is fair.

question-varies = 程序在 { $cases } 上每次运行的结果不同，可能是变量没有初始化，或运行时间接近上限
question-just-too-slow = 程序在 { $cases } 上超时不到一成，换一台较快或较空闲的电脑可能就会通过
question-killed = 程序在 { $cases } 上被强制终止，可能是电脑的内存不足；重新评分时会再运行一次
question-memory-unchecked = { $cases } 的内存检查没有运行完，所以未经检查
question-same-output = { $one } 和 { $other } 的输入与答案都不同，程序却用相同的输出通过了两者
question-package = 程序导入了未安装的 `{ $name }`；如果课程允许使用，请运行 `{ $command }` 后重新评分
question-standard-module = 程序导入了标准模块 `{ $name }`，但这里的环境没有；在学生自己的系统或语言版本上很可能可以运行
question-unknown-module = 程序导入的 `{ $name }` 既未安装也没有提交；如果是你了解且信任的包，请用 `{ $installer }` 安装后重新评分
question-worked-at-home = 在学生自己的电脑上很可能可以运行：{ $cause }
question-outdated = 你做出“{ $reason }”这项处理之后，作业有了改动，而该处理仍然有效；请修改或删除，或加上 `work = "{ $work }"` 表示确认
question-far-over-maximum = 人工设置的分数超过满分的两倍
question-nothing-to-adjust = 没有提交作业，所以 `adjust` 没有分数可以调整；请一并设置 `score`
question-mended-is-broken = 你修正后的程序无法编译；请改正它，或删除 `source`
question-mended-is-worse = 你修正后的程序，得分低于学生原程序的 { $score } 分；请检查 `source` 指定的文件

## Whether it is late.

question-late-without-length = 平台标记为迟交，但读不出迟交多久，所以没有扣分；请设置 `late_penalty`，也可以设为 "0%"
question-extension = Moodle 显示已延期（“{ $words }”），所以没有扣迟交的分数；同意延期请设置 `due`，否则请设置 `late_penalty`
question-disagreement = 按日期算是{ $ours }，但 Moodle { $theirs }，所以没有扣分；请检查作业的 `due` 和时区，或设置 `late_penalty`
question-days-late =
    { $days ->
        [0] 按时
       *[other] 迟交 { $days } 天
    }
question-moodle-says = 显示“{ $mark }”
question-moodle-is-silent = 没有标记为迟交
