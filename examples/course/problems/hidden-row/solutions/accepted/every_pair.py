"""Right, but its 36 questions earn half the points."""

from itertools import combinations

row = [1] * 9
for a, b in combinations(range(9), 2):
    print("?", a + 1, b + 1, flush=True)
    row[b if input() == "<" else a] += 1
print("!", *row)
