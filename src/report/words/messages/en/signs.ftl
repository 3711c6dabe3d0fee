# What a compiler, a trace or the output shows. $subject is a piece of the student's code.

cause-uninitialised = `{ $subject }` is read before it has been given a value. Give it one where it is declared.
