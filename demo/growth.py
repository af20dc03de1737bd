"""Puts 2^20 numbers in a list. CPython shares integers this small, so the list is all there is."""

import sys
from itertools import cycle, islice

VALUE_COUNT = 1 << 20
DIGITS = (3, 1, 4, 1, 5, 9, 2, 6, 5)


def append() -> list[int]:
    """The list grows by about an eighth whenever it is full."""
    values = []
    for digit in islice(cycle(DIGITS), VALUE_COUNT):
        values.append(digit)
    return values


def reserve() -> list[int]:
    """The cure, when the length is known: allocate once."""
    values = [0] * VALUE_COUNT
    for index, digit in enumerate(islice(cycle(DIGITS), VALUE_COUNT)):
        values[index] = digit
    return values


VARIANTS = {"append": append, "reserve": reserve}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in VARIANTS:
        print("usage: growth.py append|reserve", file=sys.stderr)
        sys.exit(2)
    print(f"checksum {sum(VARIANTS[sys.argv[1]]())}")
