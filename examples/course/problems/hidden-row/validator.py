"""A case is the hidden row, on one line."""

import sys

if sorted(sys.stdin.read().removesuffix("\n").split(" ")) != list("123456789"):
    sys.exit("expected one line with the digits 1 to 9, separated by spaces")
