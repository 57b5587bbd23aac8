"""Every screen: accessible in light and dark, and no wider than a narrow window.

With PANEL_PICTURES set to a folder, a picture of each is saved there.
"""

import json
import os
import time
from pathlib import Path

import attrs
import pytest

from cdp_replay.healing import proposals
from cdp_replay.recipe import edit, step_edits
from cdp_replay.recipe.files import load_recipe
from cdp_replay.result import Failure, Result, StepResult
from cdp_replay.store import versions
from cdp_replay.store.database import open_database
from cdp_replay.store.ledger import Ledger
from cdp_replay.store.recipes import stored_path
from cdp_replay.store.runs import RUNS, record_run
from tests.support.hands import eventually

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """axe.run({iframes: false, resultTypes: ["violations"], ...%s}).then(({violations}) => violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`))"""

pytestmark = pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed; run `make tools`")


@pytest.fixture
async def look(person):
    """`await look(name, text)` waits for the text, and then examines the screen."""
    faults = []

    async def dress(name, scheme, width):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        await person.page.cdp.call("Emulation.setEmulatedMedia", {"features": features})
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        await person.page.cdp.call("Emulation.setDeviceMetricsOverride", size)
        if folder := os.environ.get("PANEL_PICTURES"):
            await person.picture(Path(folder) / f"{name}.{scheme}{width}.png")

    async def examine(name, text):
        await person.see(text)
        if not await person.evaluate("'axe' in window"):
            await person.evaluate(AXE.read_text() + ";0")
        await dress(name, "dark", 1280)
        found = await person.evaluate(SERIOUS % '{runOnly: ["color-contrast"]}')
        await dress(name, "light", 380)
        found += await person.evaluate("document.documentElement.scrollWidth > innerWidth ? ['too wide'] : []")
        await dress(name, "light", 1280)
        found += await person.evaluate(SERIOUS % "{}")
        faults.extend(f"{name}: {fault}" for fault in found)

    examine.faults = faults
    return examine


def add_history(path, runs, fails_every, heals):
    """Runs spread over the last four weeks, of which some failed and some needed a model."""
    recipe = load_recipe(path)
    for number in range(1, runs + 1):
        result = Result(f"{path.stem}-{number}", path.stem, "done", recipe_path=str(path), seconds=0.9 + number % 5 / 9)
        result.steps = [StepResult(n, s.id, s.action, "", "done", "recorded") for n, s in enumerate(recipe.steps, 1)]
        if number % fails_every == 0:
            result.status, result.failure = "failed", Failure(5, "its target did not appear")
            result.steps[4:] = [attrs.evolve(result.steps[4], status="failed", found_by=None)]
        elif heals and number % heals == 0:
            result.steps[4].found_by, result.model_calls, result.model_cost = "model", 1 + number % 2, 0.0021
        elif heals and number % 7 == 0:
            result.steps[2].found_by = "relocated"
        record_run(result, recipe)
        with open_database(RUNS) as database:
            at = time.time() - ((runs - number) / runs) ** 1.2 * 28 * 86400 - 600
            database.execute("UPDATE runs SET at = ? WHERE run_id = ?", [at, result.run_id])


async def test_empty_screens(person, look):
    for name, screen, text in [
        ("empty-runs", "/runs", "No runs yet"),
        ("empty-dashboard", "/dashboard", "No runs in this time"),
        ("empty-attention", "/attention", "Nothing to resolve"),
        ("missing", "/recipes/gone", "There is no recipe named"),
        ("empty-recipes", "/", "No recipes yet"),
    ]:
        await person.visit(screen)
        await look(name, text)
    await person.click("Record")
    await look("record", "Start at")
    assert look.faults == []


async def test_screens_of_a_store_in_use(person, look, expense):
    path = expense("Submit an expense", destructive=True)
    add_history(path, 40, 17, 5)
    for name, about, history in [
        ("Watch kettle prices", "Read today's prices from three shops", (14, 14, 4)),
        ("Add a new starter", "Create the account and put it in its groups", (9, 7, 0)),
        ("Download invoices", "Fetch last month's invoices as PDF", (0, 1, 0)),
    ]:
        versions.update_recipe(expense(name), lambda recipe, about=about: attrs.evolve(recipe, description=about), "")
        add_history(stored_path(name), *history)
    stored_path("Old export").write_text("steps:\n  - action: clik\n    label: Export\n")
    versions.update_recipe(path, lambda recipe: edit.make_param(recipe, 4, "category"), "parameter category made")

    recipe = "/recipes/Submit%20an%20expense"
    for name, screen, text in [
        ("recipes", "/", "Failing"),
        ("runs", "/runs", "its target did not appear"),
        ("dashboard", "/dashboard", "Submit an expense, step 5"),
        ("yaml", "/recipes/Old%20export/yaml", "Line 2"),
        ("replay-form", f"{recipe}/replay", "Start replay"),
        ("batch-form", f"{recipe}/batch", "Check the rows"),
        ("versions", f"{recipe}/versions", "What version 2 changed"),
        ("steps", f"{recipe}/steps", "Run plan"),
    ]:
        await person.visit(screen)
        await look(name, text)
    for name, control, text in [
        ("step", "Edit step 5", "Check afterwards"),
        ("param", "Edit parameter amount", "With none"),
        ("name", "Rename", "never sent twice"),
        ("deletion", "Delete…", "cannot be undone"),
    ]:
        await person.click(control)
        await look(f"edit-{name}", text)
        await person.press("Escape")
    assert look.faults == []


INVOICE = """\
params:
  - {name: supplier, type: choice, default: Acme, offered: [Acme, Bolt], required: true}
  - {name: category, type: choice, default: Rent, choices: [Rent, Fuel]}
  - {name: due, type: date, default: 30.04.2031}
  - {name: paid, type: boolean, default: "true"}
  - {name: scan, type: file, default: scans/march.pdf}
  - name: lines
    type: list
    fields: [{name: what}, {name: qty, type: number}, {name: taxed, type: boolean}, {name: photo, type: file}]
    default: [{what: Nails, qty: "2", taxed: "true", photo: ""}, {what: Glue, qty: "1", taxed: "false", photo: ""}]
steps:
  - {action: navigate, url: "URL"}
  - {action: check, label: Paid, value: "{{paid}}"}
  - {action: check, label: Urgent, when: {value: "{{paid}}"}}
  - {action: for_each, items: lines, item: line, steps: [{action: type, hint: What, value: "{{line.what}}"}]}
"""


async def test_every_type_of_parameter_is_given_and_edited(person, look, panel, site):
    path = stored_path("invoice")
    versions.save_text(path, INVOICE.replace("URL", site.url("expense_claim.html")), "")
    await person.visit("/recipes/invoice/steps")
    await person.click("Edit parameter lines.what")
    await person.fill("Name", "article")
    await person.press("Enter")
    await person.see("line.article")
    await person.click("Make a parameter from step 3")
    await person.fill("Name", "urgent")
    await person.press("Enter")
    await look("typed-steps", "Edit parameter urgent")
    await person.click("Edit parameter supplier")
    await look("edit-choice", "Also take others")
    await person.click("Save")
    await person.see_no_more("Also take others")
    supplier, *_, urgent = load_recipe(path).params
    assert (supplier.offered, supplier.required, urgent.type) == (("Acme", "Bolt"), True, "boolean")

    await person.visit("/recipes/invoice/replay")
    await person.click("Remove item 1 of Lines")
    await person.click("Add an item to Lines")
    await person.fill("Article", "Tape")
    await person.click("Taxed", "checkbox")
    await person.click("Paid", "checkbox")
    await person.click("If you choose none", "checkbox")
    await person.fill("Due", "2031-05-02")
    await person.evaluate("""{
        const [supplier, category] = document.querySelectorAll("main select"), files = new DataTransfer();
        [supplier.value, category.value] = ["other", ""];
        supplier.dispatchEvent(new Event("change"));
        files.items.add(new File(["A roll"], "tape.txt"));
        [...document.querySelectorAll("[type=file]")].at(-1).files = files.files;
    }""")
    await person.fill("Supplier: another option", "Crane")
    await person.evaluate("scrollTo(0, document.body.scrollHeight)")
    await look("typed-form", "Item 2")
    await person.click("Start replay")
    await person.see("Replay of")
    values = panel.workshop.find((await person.evaluate("location.hash")).rpartition("/")[2])._job.values
    glue, tape = json.loads(values["lines"])
    given = [values[name] for name in ("supplier", "category", "due", "paid", "scan")]
    assert given == ["Crane", "", "02.05.2031", "false", ""]
    assert glue == {"article": "Glue", "qty": "1", "taxed": "false", "photo": ""}
    assert (tape["article"], tape["taxed"], Path(tape["photo"]).read_text()) == ("Tape", "true", "A roll")
    await person.visit("/recipes/invoice/batch")
    await look("typed-batch", "lines.article")
    assert look.faults == []


async def test_unknown_effects_and_proposals_are_resolved(person, look, expense):
    path = expense()
    proposals.save(
        path, lambda recipe: step_edits.change_step(recipe, 5, {"label": "File it"}), "step 5 found again", write=False
    )
    async with Ledger().claim("key", recipe="expense", run_id="run", summary="merchant=Corner Cafe") as claim:
        claim.intend("save", "", destructive=False, intent='Click "Save expense"')
    await person.visit("/attention")
    await look("attention", "a heal is proposed")
    await person.click("It happened")
    await person.click("Resolve")
    await person.see("Resolved")
    await person.see_no_more("It happened")
    await person.click("Accept the heal")
    await person.see("Nothing to resolve")
    assert [listed.entry.outcome for listed in Ledger().entries()] == ["done"]
    assert load_recipe(path).steps[4].label == "File it"
    assert look.faults == []


async def test_live_screens(person, look, client, site, expense):
    async def watch(path, body):
        await person.visit(f"/activities/{(await client.api(path, body))['id']}")

    expense(destructive=True)
    await watch("/recipes/expense/replays", {})
    await look("replay-question", "Go ahead?")
    await person.click("Yes")
    await look("replay-done", "Done: ")
    await person.click("Open the trace", "link")

    async def viewer_has_drawn():
        frames = [frame for frame in person.page.frames.values() if "/trace" in frame.url]
        return frames and "Save expense" in await frames[0].evaluate("document.body?.innerText ?? ''")

    await eventually(viewer_has_drawn, "the trace")
    await look("trace", "Run of “expense”")

    rows = "".join(f"Shop {n},{n}.50\n" for n in (1, 2))
    upload = await client.api("/uploads?filename=claims.csv", f"merchant,amount\n{rows}".encode())
    await watch("/recipes/expense/batches", {"rows": upload["upload"], "yes": True})
    await look("batch-preview", "Nothing has run yet")
    await person.click("Run 2 rows")
    await look("batch-done", "Every row is done")
    await person.click("Back to the batch form", "link")
    await look("batch-history", "Earlier batches")

    expense("refused", query="?status=422")
    await watch("/recipes/refused/replays", {})
    await look("replay-failed", "Failed at step 5")

    await watch("/recordings", {"name": "New claim", "url": site.url("expense_claim.html")})
    await look("recording", "Recording · 1 step")
    await person.click("Stop")
    await look("review", "Check the plan")
    assert look.faults == []
