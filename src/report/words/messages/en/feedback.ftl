## The frame of a feedback file.

letter-title = Feedback on { $assignment } for { $student }
letter-total = Total: { $total } of { $most }
letter-problem = == { $title } ({ $id }) ==
letter-weighted-problem = == { $title } ({ $id }, weight { $weight }) ==
letter-from-teacher = From your teacher: { $decision }
letter-note = { "Note: " }
letter-compiler = The compiler said:
letter-broken-rules = In your code:
letter-team = This is the team's work as it was judged. Your own grade may differ.

outcome = { $score } of { $most } points ({ $state }).
outcome-no-score = No score ({ $state }).
outcome-judge-failed = the judge failed, which is not your fault
outcome-unclear = it was not clear which program to judge

## One thing to fix.

finding-first = { "Fix this first: " }
finding-next = { "Also: " }
finding-place = { $file }, line { $line }:
finding-same-cases = The same goes for { $cases }.
finding-more-cases = It also fails { $cases }.
finding-hidden = Hidden cases that failed:
finding-tally =
    { $cases ->
        [1] { $code } ({ $verdict }) on 1 case
       *[other] { $code } ({ $verdict }) on { $cases } cases
    }
finding-tally-in-group =
    { $cases ->
        [1] { $code } ({ $verdict }) on 1 case in { $group }
       *[other] { $code } ({ $verdict }) on { $cases } cases in { $group }
    }
finding-smallest-input = The smallest input that we found it to fail on ({ $verdict }):
findings-omitted =
    { $failures ->
        [1] … and 1 more failed case
       *[other] … and { $failures } more failed cases
    }

## The thing to fix, where only the verdict is known.

meaning-wa = the program gives a wrong result
meaning-pe = the answer is right, but its spaces or line breaks are not
meaning-tle = the program is too slow, or never ends
meaning-mle = the program uses too much memory
meaning-ole = the program writes too much, as an endless loop does
meaning-re = the program crashes, or ends with an error

## A repair.

patch-passes = With what follows, your program passed every case.
patch-change-line = In { $file }, change this line:
patch-change-lines = In { $file }, change these lines:
patch-to = to this:
patch-delete = In { $file }, delete this:
patch-add = In { $file }, add this after line { $line }:
patch-add-at-top = At the top of { $file }, add this:
