"""python -m examples.pricing [FOLDER]: record once in each shop, watch a list of products, and survive a redesign."""

import argparse
import contextlib
import sys
import tempfile
from pathlib import Path

import trio

import cdp_replay
from cdp_replay.jobs.check.trials import Check
from examples.pricing.record import record
from examples.pricing.shops import Shop
from examples.pricing.watch import watch

PRODUCTS = Path(__file__).with_name("products.csv")


async def show(folder, passes):
    """Says whether everything worked."""
    shops = {"hearth": Shop("server", 0), "kuechenwerk": Shop("spa", 150), "pantry": Shop("components", -200)}
    recipes, history = {name: folder / f"{name}.yaml" for name in shops}, folder / "history.csv"
    worked = True
    with contextlib.ExitStack() as servers:
        async with cdp_replay.launch() as browser:

            async def look(title):
                print(title)
                changes, failures = await watch(PRODUCTS, history, recipes.values(), browser)
                print(*(f"  {line}" for line in changes + failures or ["No price changed."]), sep="\n")
                return not failures

            for name, shop in shops.items():
                await record(browser, servers.enter_context(shop.served()), recipes[name])
                report = await Check(recipes[name], rows=PRODUCTS, passes=passes).run(browser)
                (folder / f"{name}.junit.xml").write_text(report.to_junit(), encoding="utf-8")
                passed = sum(not trial.fault for trial in report.trials)
                print(f"Recorded {recipes[name]}. Its check passed {passed} of {len(report.trials)} trials.")
                worked &= report.ok
            worked &= await look("First look:")
            shops["hearth"].cents["Bread Knife"] -= 300
            worked &= await look("After a shop lowers a price:")
            for shop in shops.values():
                shop.redesigned = True
            shops["pantry"].cents["Cast Iron Pan"] += 125
            worked &= await look("After every shop is redesigned, and one raises a price:")
    print(f"The price history is in {history}")
    return worked


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="for the recipes and the history; by default a new one")
    parser.add_argument("--passes", type=int, default=10, help="how many passes in a row the check asks for")
    chosen = parser.parse_args()
    sys.exit(not trio.run(show, chosen.folder or Path(tempfile.mkdtemp(prefix="pricing-")), chosen.passes))
