# The reasons in the overrides that credit a program that is nearly right.

credited-for-format = The format of your output is not held against you
credited-for-slip = One small slip is not held against you
