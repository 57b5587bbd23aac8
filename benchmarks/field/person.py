"""Gestures at a person's pace, through Playwright."""

PAUSE_MS = 350


def click(control):
    control.wait_for()
    control.page.wait_for_load_state()
    control.hover()
    control.page.wait_for_timeout(PAUSE_MS / 2)
    control.click()
    control.page.wait_for_timeout(PAUSE_MS)


def press(within, name, role="button"):
    click(within.get_by_role(role, name=name, exact=True).first)


def follow(page, name):
    press(page, name, "link")


def fill(field, text):
    click(field)
    if field.input_value():
        field.page.keyboard.press("Control+a")
    field.page.keyboard.type(text, delay=25)
    field.page.wait_for_timeout(PAUSE_MS)


def choose(select, option):
    select.focus()
    select.select_option(label=option)
    select.page.wait_for_timeout(PAUSE_MS)


def see(page, text):
    page.get_by_text(text).filter(visible=True).first.wait_for()
    page.wait_for_timeout(PAUSE_MS)
