# What a repair has mended. $subject is a piece of the student's code.

cause-wrong-operator = Check the operator `{ $subject }`.
