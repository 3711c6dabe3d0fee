# What a repair has mended. $subject is a piece of the student's code.

cause-wrong-operator = 請檢查運算子 `{ $subject }`。
