# What a repair has mended. $subject is a piece of the student's code.

cause-wrong-operator = 请检查运算符 `{ $subject }`。
