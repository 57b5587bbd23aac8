"""The `app` workload as a good Playwright script: no pause, and no wait that its locators do not need."""

from playwright.sync_api import expect


def tag_experiment(page, search, key, value):
    page.get_by_role("link", name="Experiments", exact=True).first.click()
    page.get_by_role("textbox", name="Search experiments").fill(search)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Default", exact=True)).to_be_hidden()
    row = page.get_by_role("row").filter(has_text=search)
    row.hover()
    row.get_by_role("button", name="Edit tags").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("combobox").first.fill(key)
    page.get_by_text(f'Add tag "{key}"').click()
    dialog.get_by_role("textbox").last.fill(value)
    dialog.get_by_role("button", name="Add tag", exact=True).click()
    dialog.get_by_role("button", name="Save tags").click()
    expect(dialog).to_be_hidden()
