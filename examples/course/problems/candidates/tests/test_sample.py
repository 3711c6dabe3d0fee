import unittest

from grids import grid_with
from sudoku import candidates


class Sample(unittest.TestCase):
    def test_empty_grid(self):
        self.assertEqual(candidates(grid_with(), 0, 0), set(range(1, 10)))
