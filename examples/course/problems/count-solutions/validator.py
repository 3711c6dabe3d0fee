import sys

rows = [line.split() for line in sys.stdin]
if [len(row) for row in rows] != [4] * 4:
    sys.exit("expected four rows of four cells")
seen: set[tuple[str, int, str]] = set()
for r, row in enumerate(rows):
    for c, digit in enumerate(row):
        if digit not in set("01234"):
            sys.exit("expected digits from 0 to 4")
        box = r // 2 * 2 + c // 2
        places = {("row", r, digit), ("column", c, digit), ("box", box, digit)}
        if digit != "0" and places & seen:
            sys.exit("two given digits clash")
        seen |= places
