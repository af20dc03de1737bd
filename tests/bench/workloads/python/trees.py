"""Builds binary trees by recursion, so the stack changes between any two allocations."""

import sys


class Node:
    def __init__(self, depth: int) -> None:
        self.children = (Node(depth - 1), Node(depth - 1)) if depth else ()

    def size(self) -> int:
        return 1 + sum(child.size() for child in self.children)


print(sum(Node(14).size() for _ in range(2 * int(sys.argv[1]))))
