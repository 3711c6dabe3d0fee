import re
import sys

if not re.fullmatch(r"([1-9.]{9}\n){9}", sys.stdin.read()):
    sys.exit("expected nine lines, each of nine digits or dots")
