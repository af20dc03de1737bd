"""Parses generated source files, rewrites their trees, and prints them again."""

import ast
import sys

TEMPLATE = """
def handler_{number}(request, limit={number}):
    rows = [row.strip().split(":") for row in request.lines if len(row) < limit * {factor}]
    for key, value in sorted(rows):
        if key.startswith("x{factor}") and not value:
            yield {{"key": key, "weight": (limit + {number}) / {factor}}}
"""


class Renamer(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.Name:
        return ast.Name(f"local_{node.id}", node.ctx)


def main(scale: int) -> None:
    trees = [ast.parse(TEMPLATE.format(number=number, factor=number % 9 + 1))
             for number in range(220 * scale)]
    print(sum(len(ast.unparse(Renamer().visit(tree))) for tree in trees))


main(int(sys.argv[1]))
