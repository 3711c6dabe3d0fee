## How a total comes about. Each step starts from the result of the one before.

marks-term = { $problem }：{ $steps }
marks-judged = 评测得 { $score } 分
marks-not-judged = 未评测
marks-adjust = 调整 { $amount } 分后为 { $result } 分
marks-late-points = 迟交扣 { $amount } 分后为 { $result } 分
marks-late-percent = 迟交扣 { $amount }% 后为 { $result } 分
marks-late-days = 迟交 { $days } 天扣 { $percent }% 后为 { $result } 分
marks-weight = 乘以权重 { $weight } 后为 { $result } 分
marks-sum = 合计：{ $terms } = { $sum }
marks-whole = 整份作业：{ $step }
marks-scaled = 折算到成绩册：{ $total } × { $maximum } / { $most } = { $grade }
marks-handed-in = 提交时间为 { $time }，截止时间为 { $due }：按迟交 { $days } 天计。

## The $effects of a teacher's decision.

override-adjust = 分数调整 { $points } 分
override-mended = 改用修正后的程序评测
override-due = 截止时间延至 { $due }
