"""Builds lists of pairs of floats: next to nothing but allocation."""

import sys


def main(scale: int) -> None:
    total = 0.0
    for _ in range(scale):
        pairs = [(index * 0.5, index * 0.25) for index in range(200_000)]
        total += sum(left - right for left, right in pairs)
    print(total)


main(int(sys.argv[1]))
