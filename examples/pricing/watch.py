"""Read each product's price in each shop, add it to the history, and say what changed.

    python -m examples.pricing.watch products.csv history.csv SHOP.yaml...

Each recipe takes the parameter `product` and has the money output `price`.
"""

import csv
import sys
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

import trio

import cdp_replay

COLUMNS = ["time", "shop", "product", "price", "currency"]


async def watch(products, history, recipes, browser=None):
    """Gives a line for each change, and one for each price that could not be read."""
    last = {(row["shop"], row["product"]): row for row in read_history(history)}
    changes, failures = [], []
    for recipe in recipes:
        results = history.with_name(f"{recipe.stem}.results.csv")
        batch = await cdp_replay.batch(recipe, products, results, browser=browser, jobs=2, again=True)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        for row in batch.rows:
            product = next(iter(row.values.values()))
            if row.status != "done":
                failures.append(f"{recipe.stem}: {product} could not be read. {row.error}")
                continue
            price = row.outputs["price"]
            entry = dict(zip(COLUMNS, [now, recipe.stem, product, price["amount"], price["currency"]], strict=True))
            append(history, entry)
            before = last.get((recipe.stem, product))
            if before and (Decimal(before["price"]), before["currency"]) != (
                Decimal(entry["price"]),
                entry["currency"],
            ):
                changes.append(f"{recipe.stem}: {product} went from {shown(before)} to {shown(entry)}")
    return changes, failures


def shown(entry):
    return f"{entry['currency']} {entry['price']}"


def read_history(history):
    if not history.exists():
        return []
    with history.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def append(history, entry):
    with history.open("a", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        if not file.tell():
            writer.writeheader()
        writer.writerow(entry)


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    products, history, *recipes = map(Path, sys.argv[1:])
    changes, failures = trio.run(watch, products, history, recipes)
    print("\n".join(changes or ["No price changed."]))
    sys.exit("\n".join(failures) or 0)
