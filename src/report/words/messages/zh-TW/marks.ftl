## How a total comes about. Each step starts from the result of the one before.

marks-term = { $problem }：{ $steps }
marks-judged = 評測得 { $score } 分
marks-not-judged = 未評測
marks-adjust = 調整 { $amount } 分後為 { $result } 分
marks-late-points = 遲交扣 { $amount } 分後為 { $result } 分
marks-late-percent = 遲交扣 { $amount }% 後為 { $result } 分
marks-late-days = 遲交 { $days } 天扣 { $percent }% 後為 { $result } 分
marks-weight = 乘以權重 { $weight } 後為 { $result } 分
marks-sum = 合計：{ $terms } = { $sum }
marks-whole = 整份作業：{ $step }
marks-scaled = 換算到成績簿：{ $total } × { $maximum } / { $most } = { $grade }
marks-handed-in = 繳交時間為 { $time }，期限為 { $due }：以遲交 { $days } 天計。

## The $effects of a teacher's decision.

override-adjust = 分數調整 { $points } 分
override-mended = 改以修正過的程式評測
override-due = 繳交期限延至 { $due }
