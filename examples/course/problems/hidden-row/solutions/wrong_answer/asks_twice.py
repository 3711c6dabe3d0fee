"""Compares each pair in both orders, and so runs out of questions."""

from itertools import permutations

row = [1] * 9
for a, b in permutations(range(9), 2):
    print("?", a + 1, b + 1, flush=True)
    row[a] += input() == ">"
print("!", *row)
