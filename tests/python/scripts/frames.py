"""Stacks that are hard to read. Each function makes bytes objects on a marked line."""

import json
import sys

SIZE = 300


def outer():
    return inner()  # calls inner


def inner():
    return bytes(SIZE)  # inner


def through_library():
    return json.loads("[{}]", object_hook=lambda _: bytes(SIZE))  # callback


def deep(depth):
    return deep(depth - 1) if depth else bytes(SIZE)  # deep


def short_lived_code():
    """Each function is freed before the next is made, which then gets its address."""
    template = compile("bytes(SIZE)", "", "eval")
    for number in range(200):
        eval(template.replace(co_filename=f"/made/{number}.py", co_firstlineno=number + 1))


def odd_names():
    class Name(str):
        pass

    for name in ("/é.py", "/λ.py", "/🐍.py", "/\udcff.py", Name("/subclass.py")):
        eval(compile("bytes(SIZE)", "", "eval").replace(co_filename=name))


sys.setrecursionlimit(2000)
outer()
through_library()
for limit in (240, 900):
    deep(limit)
short_lived_code()
odd_names()
