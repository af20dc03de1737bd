"""One way to hold data for each argument. Comments mark the lines that tests look for."""

import json
import sys
from array import array
from collections import namedtuple
from dataclasses import dataclass

COUNT = 100_000
Pair = namedtuple("Pair", "x y")


@dataclass
class Particle:
    x: float
    y: float


class Link:
    def __init__(self, following):
        self.following = following


def floats():
    values = []
    for index in range(COUNT):
        values.append(index * 0.5)  # floats
    return values


def comprehension():
    return [index * 0.5 for index in range(COUNT)]  # comprehension


def integers():
    return list(range(1000, 1000 + COUNT))  # integers


def pairs():
    return [(index * 0.5, index * 0.25) for index in range(COUNT)]  # pairs


def nested_pairs():
    return [((index * 0.5, 0.0), index * 0.25, None) for index in range(COUNT)]  # nested


def list_pairs():
    return [[index * 0.5, index * 0.25] for index in range(COUNT)]  # list pairs


def named_pairs():
    return [Pair(index * 0.5, index * 0.25) for index in range(COUNT)]  # named


def matrix():
    return [[row * 0.5 + column for column in range(300)] for row in range(300)]  # matrix


def pair_matrix():
    return [[(row * 0.5, column * 0.5) for column in range(300)] for row in range(300)]  # cells


def particles():
    return [Particle(index * 0.5, index * 0.25) for index in range(COUNT)]  # particles


def records():
    return [{"x": index * 0.5, "y": index * 0.25} for index in range(COUNT)]  # records


def words():
    return [f"word {index}" for index in range(COUNT)]  # words


def parsed():
    return json.loads("[" + "1.5," * COUNT + "2.5]")  # parsed


def table():
    return {index: index * 0.5 for index in range(COUNT)}  # table


def chain():
    head = None
    for _ in range(COUNT // 5):
        head = Link(head)  # chain
    return head


def flat():
    values = array("d")
    for index in range(COUNT):
        values.append(index * 0.5)  # flat
    return values


def text():
    whole = b""
    for _ in range(COUNT // 10):
        whole += b"0123456789"  # text
    return whole


print(sys.getsizeof(globals()[sys.argv[1]]()))
