"""Stands for an application that was installed as a package."""

import json


def main():
    kept = [json.loads('{"name": "a value", "sizes": [1.5, 2.5]}') for _ in range(20_000)]
    print(len(kept))
