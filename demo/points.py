"""The 500 x 500 matrix of differences between 2-D points, in two layouts."""

import sys
from array import array
from collections.abc import Iterable
from itertools import chain

POINTS = [(float(index * 7 % 101), float(index * 3 % 89)) for index in range(500)]


def checksum_of(coordinates: Iterable[float]) -> float:
    return sum(position * value for position, value in enumerate(coordinates))


def boxed() -> float:
    """Each cell is three objects: a tuple and its two floats."""
    matrix = []
    for from_x, from_y in POINTS:
        for to_x, to_y in POINTS:
            difference = (to_x - from_x, to_y - from_y)
            matrix.append(difference)
    return checksum_of(chain.from_iterable(matrix))


def flat() -> float:
    """The cure: one block holds the numbers themselves."""
    matrix = array("d")
    for from_x, from_y in POINTS:
        for to_x, to_y in POINTS:
            matrix.append(to_x - from_x)
            matrix.append(to_y - from_y)
    return checksum_of(matrix)


VARIANTS = {"boxed": boxed, "flat": flat}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in VARIANTS:
        print("usage: points.py boxed|flat", file=sys.stderr)
        sys.exit(2)
    print(f"checksum {VARIANTS[sys.argv[1]]():.0f}")
