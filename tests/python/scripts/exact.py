"""Lines whose calls are known in advance. The argument says what tracemalloc does meanwhile."""

import sys
import tracemalloc
from itertools import repeat


def main(tracing):
    small, large, piece, huge = 100, 5000, bytes(400), bytes(40 << 20)
    buffer, mapped, times = bytearray(piece), bytearray(huge), repeat(None, 1000)
    if tracing != "off":
        tracemalloc.start()
    if tracing == "stopped":
        tracemalloc.stop()
    for _ in times:
        pooled = bytes(small)  # pooled
        passed_on = bytes(large)  # passed on
    buffer += piece  # crosses
    mapped += huge  # remaps
    return pooled, passed_on


main(sys.argv[1])
