"""Counts the pairs within two edits with rapidfuzz on all cores: LEFT.csv COLUMN RIGHT.csv COLUMN."""
import csv
import sys
from time import perf_counter

import numpy
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

CELLS_AT_ONCE = 200_000_000


def column(path, name):
    with open(path, encoding="utf-8", newline="") as file:
        return [record[name] for record in csv.DictReader(file)]


left, right = column(*sys.argv[1:3]), column(*sys.argv[3:5])
rows = max(1, CELLS_AT_ONCE // len(right))
began = perf_counter()
pairs = 0
for first in range(0, len(left), rows):
    distances = cdist(left[first:first + rows], right, scorer=OSA.distance, score_cutoff=2, dtype=numpy.int8, workers=-1)
    pairs += numpy.count_nonzero(distances <= 2)
print(pairs, perf_counter() - began)
