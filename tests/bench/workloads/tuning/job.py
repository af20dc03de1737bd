"""Writes orders as JSON lines, reads them back, and ranks the customers."""

import json
import sys
from collections import Counter, defaultdict


def order_line(number: int) -> str:
    items = [{"sku": f"sku-{number * slot % 977}", "count": slot, "cents": 199 + number % 5000}
             for slot in range(1, 2 + number % 5)]
    return json.dumps({"id": number, "customer": f"Customer {number * 7 % 1999}", "items": items})


def main(scale: int) -> None:
    orders = [json.loads(order_line(number)) for number in range(6000 * scale)]
    spending = defaultdict(list)
    for order in orders:
        total = sum(item["count"] * item["cents"] for item in order["items"])
        spending["-".join(order["customer"].lower().split())].append(total)
    products = Counter(item["sku"] for order in orders for item in order["items"])
    print(sorted(((sum(totals), name) for name, totals in spending.items()), reverse=True)[:5])
    print(products.most_common(5))


main(int(sys.argv[1]))
