import unittest

from grids import grid_with
from sudoku import candidates


class Boxes(unittest.TestCase):
    def test_own_box_alone(self):
        grid = grid_with((5, 5, 1), (6, 6, 2))
        self.assertEqual(candidates(grid, 3, 4), set(range(2, 10)))
