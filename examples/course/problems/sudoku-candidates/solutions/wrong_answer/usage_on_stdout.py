import sys

DIGITS = set("123456789")

if len(sys.argv) != 3 or not DIGITS.issuperset(sys.argv[1:]):
    print("usage: candidates ROW COLUMN")
    sys.exit(2)
row, column = int(sys.argv[1]) - 1, int(sys.argv[2]) - 1
grid = sys.stdin.read().split()
if grid[row][column] != ".":
    sys.exit("the cell is filled")
top, left = row // 3 * 3, column // 3 * 3
taken = set(grid[row]) | {line[column] for line in grid}
for line in grid[top : top + 3]:
    taken.update(line[left : left + 3])
print(*sorted(DIGITS - taken))
