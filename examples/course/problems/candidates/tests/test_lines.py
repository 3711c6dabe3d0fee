import unittest

from grids import grid_with
from sudoku import candidates


class Lines(unittest.TestCase):
    def test_row(self):
        self.assertEqual(candidates(grid_with((2, 8, 9)), 2, 0), set(range(1, 9)))

    def test_column(self):
        self.assertEqual(candidates(grid_with((8, 2, 1)), 0, 2), set(range(2, 10)))
