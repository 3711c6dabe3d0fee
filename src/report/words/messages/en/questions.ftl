### What the teacher has to decide. No student reads these, so a teacher's translation may leave them out.

## Remedies that several questions share.

question-name-the-file = name the one that counts with `file` in overrides.toml
question-supply-or-score = put the source file in the download, or set a `score` in overrides.toml
question-say-who = say who it is with `roster` in overrides.toml
question-list-owners = list all whose work it is with `roster = [...]` in overrides.toml
question-score-stands = { $doubts }. The score stands; in overrides.toml, set `accept = true` or a `score`
question-separator = { "; and " }

## Which program to judge.

question-rival-programs = there is more than one program ({ $programs }); { $remedy }
question-too-many-programs = there are more than { $limit } programs; { $remedy }
question-over-limit = it holds more than the limit of { $limit }; { $remedy }
question-limit-files = { $most } files
question-limit-source-files = { $most } source files
question-limit-source-bytes = { $most } of source code
question-limit-archive-bytes = { $most } of archives
question-unplaced-programs = neither the name nor the samples tell whether { $programs } is for this problem; { $remedy }, or set a `score`
question-no-program = no program was found: { $files }; { $remedy }
question-earlier-attempt = the latest attempt has no program for it, but an earlier one has { $path }; { $remedy }, or set a `score`
question-no-file-fits = no file is named for this problem or holds a program; { $remedy }, or set a `score`
question-chosen-ambiguous = `{ $chosen }` in overrides.toml fits several programs ({ $programs }); give the whole path
question-chosen-missing = `{ $chosen }` in overrides.toml is not among this student's source files; { $suggestion }
question-did-you-mean = did you mean `{ $name }`?
question-choose-from = choose from { $names }
question-no-choice = there are none to choose from

## Whose work it is.

question-may-own-other-work = the work of { $name } may be this student's; { $remedy }
question-may-be-in-team = the roster's cell for the team is empty, below { $team }, as when cells were merged; write the team in each member's row, or set a `score` in overrides.toml
question-not-in-download = the roster says that work was handed in, and the download has none; download it again, or set a `score` in overrides.toml
question-teammate-has-work = the work of { $name } may be the whole team's; { $remedy }
question-not-on-roster = not on the roster; { $remedy }, or add the student to the roster
question-resembles = not on the roster, but is like { $people }, with no work; { $remedy }, or add the student to the roster
question-could-be = could be { $people }; { $remedy }
question-stands-for-group = it has this student's id but the name { $name }, as a group's work has, which Canvas exports under one member; { $remedy }
question-default-team = it is the work of { $name }, which Moodle makes of all who are in no group or in several; { $remedy }
question-several-names = files with this id came under several names ({ $names }); if they are several people's, correct the ids in the download
question-may-own-more = the work of { $name } may be this student's too; { $remedy }

## Whether the real work was judged.

question-unread = the real work may be in a file that was not read: { $files }
question-left-out = the real work may be in { $files }, which was not graded; `file` chooses another program
question-stray-sources = the compiler refused { $files }, which may be no part of the program; if so, take it out of the download
question-template = { $program } is empty, or an untouched template; look for the real work in the download
question-unwrapped = the program was taken out of { $file }, and may fail for that alone; check its text
question-named-for-another = the only program, { $program }, is named for the problem { $problem }
question-may-be-for-another = { $program } passes this problem's samples, but may be for { $problem }, which has none
question-order-guessed = it is a guess that { $files } is an earlier version; `file` chooses another program
question-needs-earlier-files = it may need { $files }, which only an earlier attempt has
question-part-of-another = its file and { $beside } were taken for two students' work, and may be one's; if so, put them in a folder of their own within the download
question-other-encoding = { $file } was read as { $encoding }, but its text is that of the cases in { $likelier }; save it as UTF-8 in the download
question-converted = { $file } was read as { $encoding } and converted to UTF-8, which may have changed what it does; check its text

## Whether the score is fair.

question-varies = the program gives different results from run to run on { $cases }, as with an uninitialised variable or a time close to the limit
question-just-too-slow = the program is less than a tenth over the time limit on { $cases }, so a faster or quieter machine may pass it
question-killed = the program was killed on { $cases }, perhaps because the machine ran short of memory; a regrade runs it again
question-memory-unchecked = its memory is unchecked on { $cases }, where the checking run did not come to its end
question-same-output = the program passes { $one } and { $other }, whose inputs and answers differ, by printing the same thing
question-package = the program imports `{ $name }`, which is not installed; if the course allows it, run `{ $command }` and grade again
question-standard-module = the program imports the standard module `{ $name }`, which this installation lacks; it probably worked at home, on another system or version of the language
question-unknown-module = the program imports `{ $name }`, which is not installed and was not handed in; if it is a package that you know and trust, use `{ $installer }` and grade again
question-worked-at-home = it probably worked at home: { $cause }
question-outdated = the work has changed since you wrote the override "{ $reason }", which still counts; edit or remove it, or confirm it with `work = "{ $work }"`
question-far-over-maximum = an override sets a score of over twice the maximum
question-nothing-to-adjust = nothing was handed in, so `adjust` has no score to change; set a `score` too
question-mended-is-broken = your mended copy does not compile; correct it, or remove `source`
question-mended-is-worse = your mended copy earns less than the { $score } of the student's own program; check the file that `source` names

## Whether it is late.

question-late-without-length = the platform marks it as late, with no length that can be read, so nothing is deducted; set `late_penalty`, which may be "0%"
question-extension = Moodle shows an extension ("{ $words }"), so nothing is deducted for lateness; set `due` to grant it, or `late_penalty`
question-disagreement = its date makes it { $ours }, but Moodle { $theirs }, so nothing is deducted; check the assignment's `due` and its zone, or set `late_penalty`
question-days-late =
    { $days ->
        [0] on time
        [1] 1 day late
       *[other] { $days } days late
    }
question-moodle-says = says "{ $mark }"
question-moodle-is-silent = does not mark it as late
