"""What the reader does in a window, where the manual says so. `person=NAME` on a block names one of these."""

from cdp_replay.demo.pages import PASSWORD, USER
from cdp_replay.demo.person import Person
from tests.support.hands import Hands


async def file_an_expense(page):
    person, hands = Person(page), Hands(page)
    await hands.see("All expenses")
    if "Password" in await hands.text():
        await person.type("[name=user]", USER)
        await person.type("[name=password]", PASSWORD)
        await person.click("form button")
        await person.see("Signed in as")
    if "Save expense" not in await hands.text():
        await person.click("a[href='/expenses/new']")
    await person.type("[name=merchant]", "Corner Bakery")
    await person.type("[name=amount]", "12.40")
    await hands.press("Tab")
    await hands.press("m")
    await person.click("[name=billable]")
    await person.click("form button")
    await person.see("Expense saved")


async def extract_the_list(page):
    hands = Hands(page)
    await hands.click("Point at…")
    await hands.click("Extract a list")
    await hands.see("The page will not react")
    await hands.click("Harbour Ferry", "link")
    await hands.click("5 rows, 5 columns")
    await hands.see("Extract 5 rows")
    await hands.click("Follow pages…")
    await hands.see("Click the control for the next page")
    await hands.click("Next", "link")
    await hands.see("each next page")
    await hands.click("Extract")
    await hands.see("on every page")


async def run_to_the_end(page):
    hands = Hands(page)
    await hands.see("Paused")
    await hands.click("Continue")
    await hands.see("Not now")
    await hands.click("Commit")


async def fill_in_the_cost_centre(page):
    hands = Hands(page)
    await run_to_the_end(page)
    await hands.see("was refused")
    await hands.fill("Cost centre", "Sales")
    await hands.click("Insert")
    await hands.see("New parameter: cost_centre")
    await run_to_the_end(page)
