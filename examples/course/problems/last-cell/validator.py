import sys

cells = sys.stdin.read().split()
if len(cells) != 9 or len(set(cells) & set("0123456789")) != 9 or "0" not in cells:
    sys.exit("expected nine different digits, of which one is 0")
