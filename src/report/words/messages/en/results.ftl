## Verdicts.

verdict-ac = accepted
verdict-wa = wrong answer
verdict-pe = presentation error
verdict-tle = time limit exceeded
verdict-mle = memory limit exceeded
verdict-ole = output limit exceeded
verdict-re = run-time error
verdict-ce = compile error
verdict-je = judge error
verdict-missing = nothing handed in
verdict-unclear = needs a decision

## What stands between the items of a list. The quotes keep the spaces.

separator-items = { ", " }
separator-facts = { ", " }
separator-clauses = { "; " }
separator-sentences = { ". Also, " }
separator-choices = { " or " }
list-with-more = { $items } and { $more } more
excerpt-omitted = … { $size } more not shown

## The parts of a failed case.

label-hint = { "hint: " }
label-note = { "note: " }
label-command = { "command: " }
label-input = input:
label-no-input = input: (empty)
label-interactors-input = the interactor's input:
label-exchange = exchange:
label-stderr = stderr:
label-compiler = compiler:
label-compiler-warnings = compiler warnings:
label-against-the-rules = against the rules:

## "Expected" and "your output".

output-expected = expected
output-yours = your output
output-your-stderr = your stderr
output-your-file = your file
# $text is one of the four above.
output-title = { $text }:
output-title-from = { $text }, from line { $line }:
output-nothing = (nothing)
output-ends-here = (it ends here)
output-omitted =
    { $lines ->
        [1] … 1 more line
       *[other] … { $lines } more lines
    }
output-space-legend = (· stands for a space)
output-newline-legend = (\n stands for a line break)

## The table of groups.

group-unnamed = (no group)
group-all-cases = cases
group-passed = { $passed }/{ $total } passed
group-passed-in-full = { $passed } of { $total } passed.
group-points = { $score }/{ $most } points
group-blocked = needs { $groups } to pass first
group-hint = hint for { $group }:{ " " }
groups-omitted =
    { $groups ->
        [1] … 1 more group not shown
       *[other] … { $groups } more groups not shown
    }

## The last lines of `judge test`.

summary-verdict = { $problem }: { $verdict }
summary-no-case-ran = { $summary }: { $cause }
summary-passed =
    { $total ->
        [1] { $passed } of 1 case passed
       *[other] { $passed } of { $total } cases passed
    }
summary-not-run = { $cases } not run
summary-score = score { $score }/{ $most }
summary-varies = output varies on { $cases }
summary-usage = at most { $time } and { $memory }
summary-took = { " " }in { $time } ({ $sandbox })
summary-see-more = -v shows every failure in full, --case NAME shows one
sandbox-none = no sandbox, limits only
sandbox-with-namespaces = sandbox: Landlock { $version }, seccomp, namespaces
sandbox-without-namespaces = sandbox: Landlock { $version }, seccomp, no namespaces

## While `judge test` works.

progress-compiling = Compiling
progress-running = Running
progress-failing = Running; { $verdict } on { $case }
progress-explaining = Explaining
progress-left = , { $time } left
progress-watching = Watching for changes; Ctrl-C stops.
