"""Does the same work in the way that the argument names."""

import asyncio
import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor

WORKERS, COUNT = 4, 5000


def work(seed):
    made = [bytes(seed + 2) for _ in range(COUNT)]  # work
    return sum(map(len, made))


def threads():
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(work, range(WORKERS)))


def generators():
    def inner():
        for seed in range(WORKERS):
            try:
                yield seed
            except KeyError:
                yield work(seed)

    def outer():
        yield from inner()

    results = outer()
    return [results.throw(KeyError) for _ in results]


def coroutines():
    async def task(seed):
        await asyncio.sleep(0)
        return work(seed)

    async def gather():
        return await asyncio.gather(*map(task, range(WORKERS)))

    return asyncio.run(gather())


def processes(method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        return pool.map(work, range(WORKERS))


if __name__ == "__main__":
    way = sys.argv[1]
    print(globals()[way]() if way in globals() else processes(way))
