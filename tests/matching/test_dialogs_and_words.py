"""The page scripts agree with each other on what a dialog is, and with Python on what a word means."""

import re

import pytest

from cdp_replay.matching.terms import terms_of
from cdp_replay.page import lexicon, scripts
from cdp_replay.recipe.model import Step
from tests.matching.test_changed_pages import assert_answer, find, fingerprint, page, show  # noqa: F401

# ruff: noqa: F811  The imported fixture is named again by each test that uses it.

QUESTION = "<h2>Delete invoice {}?</h2><p>This cannot be undone.</p><button>Keep</button><button{}>Delete</button>"
DIALOGS = [
    "<dialog open>{}</dialog>",
    "<div role=dialog>{}</div>",
    "<div role=alertdialog>{}</div>",
    "<div aria-modal=true>{}</div>",
    "<div class=modal><div role=dialog>{}</div></div>",
]


async def test_every_kind_of_dialog_bounds_the_record_and_the_terms(page, site):
    for dialog in DIALOGS:
        ref = await show(page, site, "<p>Total $5.00</p>" + dialog.format(QUESTION.format(17, "!") + "<p>Fee $2.00"))
        step = Step(action="click", target=await fingerprint(page, ref))
        assert sum(place.startswith("dialog") for place in step.target.within) == 1, dialog
        assert terms_of(await page.main.call("terms.inDialog", "Delete"), {}) == {"Fee": "$2.00"}, dialog
        await show(page, site, dialog.format(QUESTION.format(18, "")))
        assert_answer(await find(page, step, "destructive"), None, step)


async def test_a_class_alone_does_not_change_a_fingerprint(page, site):
    """Released recipes were recorded so, and a target that is newly in a dialog is refused."""
    html = "<div class={}>" + QUESTION.format(17, "!") + "</div>"
    step = Step(action="click", target=await fingerprint(page, await show(page, site, html.format("box"))))
    right = await show(page, site, html.format("modal"))
    assert_answer(await find(page, step, "destructive"), right, step)


@pytest.mark.parametrize(
    ("line", "term"),
    [("Razem 84", "84.00"), ("Yhteensä 84", "84.00"), ("总计 84", "84.00"), ("Due R 1 250", "ZAR 1250.00")],
)
async def test_the_page_reports_the_totals_that_python_knows(page, site, line, term):
    await show(page, site, f"<dialog open><p>{line}</p><button>Pay</button></dialog>")
    assert list(terms_of(await page.main.call("terms.inDialog", "Pay"), {}).values()) == [term]


def test_the_page_is_given_just_the_lists_that_its_scripts_name():
    sources = "".join(path.read_text(encoding="utf-8") for path in scripts.FOLDER.rglob("*.js"))
    calls = " ".join(re.findall(r"lexicon\.(?:pattern|phrases)\(([^)]*)\)", sources))
    assert set(re.findall(r'"([^"]+)"', calls)) == set(lexicon.lists())
