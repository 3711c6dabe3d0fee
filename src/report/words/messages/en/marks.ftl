## How a total comes about. Each step starts from the result of the one before.

marks-term = { $problem }: { $steps }
marks-judged = { $score } as judged
marks-not-judged = nothing judged
marks-adjust = adjusted by { $amount } = { $result }
marks-late-points = less { $amount } for lateness = { $result }
marks-late-percent = less { $amount }% for lateness = { $result }
marks-late-days =
    { $days ->
        [1] less { $percent }% for 1 day late = { $result }
       *[other] less { $percent }% for { $days } days late = { $result }
    }
marks-weight = × weight { $weight } = { $result }
marks-sum = together: { $terms } = { $sum }
marks-whole = the whole assignment: { $step }
marks-scaled = in the gradebook: { $total } × { $maximum } / { $most } = { $grade }
marks-handed-in =
    { $days ->
        [1] Handed in { $time }, due { $due }: that counts as 1 day late.
       *[other] Handed in { $time }, due { $due }: that counts as { $days } days late.
    }

## The $effects of a teacher's decision.

override-adjust = points adjusted by { $points }
override-mended = a mended copy of the program was judged
override-due = deadline extended to { $due }
