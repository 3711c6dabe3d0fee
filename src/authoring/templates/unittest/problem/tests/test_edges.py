import unittest

from median import median


class Median(unittest.TestCase):
    def test_even_count(self):
        self.assertEqual(median([4, 1, 3, 2]), 2.5)

    def test_empty_list(self):
        with self.assertRaises(ValueError):
            median([])
