import unittest

from median import median


class Median(unittest.TestCase):
    def test_three_values(self):
        self.assertEqual(median([3, 1, 2]), 2)
