"""Keeps blocks of many sorts, and ends with them live. If traced, prints them for each line."""

import gc
import json
import os
import threading
import tracemalloc

COUNT = 20_000


class Point:
    def __init__(self, x):
        self.x = x
        self.label = f"point {x}"


def squares():
    for index in range(COUNT):
        yield index * index + 1000


def in_thread(kept):
    kept.append([bytes(index % 900 + 2) for index in range(COUNT)])


def main():
    kept = [[index + 0.5 for index in range(COUNT)]]
    kept.append([(index + 1000, None) for index in range(COUNT)])
    kept.append({str(index): [index + 0.5] for index in range(COUNT)})
    kept.append([Point(index + 0.5) for index in range(COUNT)])
    kept.append(list(squares()))
    kept.append([squares() for _ in range(COUNT)])
    kept.append([lambda: kept for _ in range(COUNT)])
    kept.append([set(range(index % 9)) for index in range(COUNT)])
    thread = threading.Thread(target=in_thread, args=(kept,))
    thread.start()
    thread.join()
    gc.collect()
    if tracemalloc.is_tracing():
        lines = tracemalloc.take_snapshot().statistics("lineno")
        print(json.dumps({line.traceback[0].lineno: (line.count, line.size) for line in lines
                          if line.traceback[0].filename == __file__}), flush=True)
    os._exit(0)


main()
