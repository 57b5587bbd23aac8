"""How a person does each task. These read the page to decide what to do, and act only through real input."""

import json
import re
from datetime import datetime

import trio

TASKS = {}
"""By name: the kind of task, and its demonstration."""
SUBMIT = "#subbtn"


def task(kind, *names):
    def register(demonstrate):
        TASKS.update(dict.fromkeys(names, (kind, demonstrate)))
        return demonstrate

    return register


def quoted(query):
    return re.findall(r'"(.*?)"', query)


async def read(hands, expression):
    return await hands.page.main.evaluate(expression)


async def texts(hands, css):
    return await read(hands, f"[...document.querySelectorAll({json.dumps(css)})].map((e) => e.textContent.trim())")


def nth(css, index):
    return f"js:document.querySelectorAll({json.dumps(css)})[{index}]"


async def is_shown(hands, css, text):
    found = f"[...document.querySelectorAll({json.dumps(css)})]"
    return await read(hands, f"{found}.some((e) => e.checkVisibility() && e.textContent.trim() === {json.dumps(text)})")


@task("click", "click-test")
async def click_the_button(hands, query):
    await hands.click("#area button")


@task("click", "click-button-sequence")
async def click_in_order(hands, query):
    for name in ("ONE", "TWO"):
        await hands.click(f"#area button = {name}", at=(0.15, 0.15))


@task("click", "click-button")
async def click_button(hands, query):
    await hands.click(f"#area button = {quoted(query)[0]}")


@task("click", "click-link")
async def click_link(hands, query):
    await hands.click(f".alink = {quoted(query)[0]}")


@task("click", "click-option", "click-checkboxes", "click-checkboxes-large")
async def tick(hands, query):
    for name in re.fullmatch(r"Select (.*) and click Submit\.", query)[1].split(", "):
        if name != "nothing":
            await hands.click(f"#area label = {name}")
    await hands.click(SUBMIT)


@task("click", "click-dialog")
async def close_dialog(hands, query):
    await hands.click(".ui-dialog-titlebar-close")


@task("click", "click-dialog-2")
async def answer_dialog(hands, query):
    name = quoted(query)[0]
    await hands.click(".ui-dialog-titlebar-close" if name == "x" else f".ui-dialog button = {name}")


@task("click", "click-widget")
async def click_widget(hands, query):
    await hands.click(f"[data-type={quoted(query)[0]}]")


@task("click", "grid-coordinate")
async def click_coordinate(hands, query):
    await hands.click(f"js:document.getElementById({json.dumps(re.search(r'[(].*[)]', query)[0])})")


@task("click", "ascending-numbers")
async def click_numbers(hands, query):
    await hands.click("#area text = 1")
    for _ in range(4):
        await hands.click("#area rect")


@task("click", "email-inbox-delete", "email-inbox-important")
async def mark_email(hands, query):
    index = (await texts(hands, "#main .email-sender")).index(re.search(r"by (\S+) and", query)[1])
    await hands.click(nth("#main .trash" if "trash" in query else "#main .star", index))


@task("click", "use-spinner")
async def spin(hands, query):
    wanted = int(re.search(r"-?\d+", query)[0])
    for step in [1] * wanted + [-1] * -wanted or [1, -1]:
        await hands.click(".ui-spinner-up" if step > 0 else ".ui-spinner-down")
    await hands.click(SUBMIT)


@task("menu", "click-tab")
async def click_tab(hands, query):
    await hands.click(f".ui-tabs-anchor = {re.search(r'Tab #.', query)[0]}")


@task("menu", "click-tab-2", "click-collapsible-2")
async def search_panels(hands, query):
    word, headers = quoted(query)[0], ".ui-tabs-anchor, .ui-accordion-header"
    for index in range(len(await texts(hands, headers))):
        if await is_shown(hands, ".alink", word):
            break
        await hands.click(nth(headers, index))
        await hands.until("!$(':animated').length")
    await hands.click(f".alink = {word}")


@task("menu", "click-collapsible")
async def expand(hands, query):
    await hands.click(".ui-accordion-header")
    await hands.until("!$(':animated').length")
    await hands.click(SUBMIT)


@task("menu", "click-menu")
async def walk_menu(hands, query):
    *parents, leaf = query.removeprefix("Select ").split(">")
    for name in parents:
        await hands.hover(f"#menu li > div = {name}")
        await trio.sleep(0.5)
    await hands.click(f"#menu li > div = {leaf}")


@task("menu", "click-menu-2")
async def open_menu(hands, query):
    item = f"js:$('#menu .{await read(hands, _ICON_IN_QUERY)}')[0].parentElement" if "icon" in query else ""
    item = item or f"#menu li > div = {quoted(query)[1]}"
    await hands.click("#open-menu")
    is_nested = await read(hands, f"{item[3:]}.offsetParent === null") if "icon" in query else None
    if is_nested or (is_nested is None and not await is_shown(hands, "#menu li > div", quoted(query)[1])):
        await hands.hover("#menu li > div = Playback")
        await trio.sleep(0.5)
    await hands.click(item)


_ICON_IN_QUERY = "[...document.querySelector('#query .ui-icon').classList].at(-1)"


@task("menu", "navigate-tree")
async def open_tree(hands, query):
    name = quoted(query)[0]
    leaf = f"$('#tree span').filter((_, e) => e.textContent === {json.dumps(name)}).first()"
    while await read(hands, f"{leaf}.is(':hidden')"):
        await hands.click(f"js:{leaf}.parent().parents('li.expandable').last().children('.hitarea')[0]")
    await hands.click(f"js:{leaf}[0]")


@task("menu", "choose-list")
async def choose(hands, query):
    index = (await texts(hands, "option")).index(re.match(r"Select (.*) from", query)[1])
    await hands.press("Tab", "End", "Home", *["ArrowDown"] * index)
    await hands.click("#area button")


@task("menu", "click-scroll-list")
async def choose_several(hands, query):
    for index, name in enumerate(re.match(r"Select (.*) from", query)[1].split(", ")):
        await hands.click(f"option = {name}", modifiers=["Control"] * bool(index))
    await hands.click("#area button")


@task("text", "enter-text", "enter-text-dynamic")
async def enter_text(hands, query):
    await hands.fill("#tt", quoted(query)[0])
    await hands.click(SUBMIT)


@task("text", "enter-password", "login-user")
async def enter_credentials(hands, query):
    values = quoted(query)
    await hands.fill("#form input", values[0])
    await hands.press("Tab")
    await hands.type(values[-1])
    await hands.click(SUBMIT)


@task("text", "focus-text")
async def focus(hands, query):
    await hands.click("#tt")


@task("text", "copy-paste")
async def copy_and_paste(hands, query):
    await hands.click("#area textarea")
    await hands.press("Control+a", "Control+c")
    await hands.click("#area input")
    await hands.press("Control+v")
    await hands.click(SUBMIT)


@task("text", "read-table")
async def read_table(hands, query):
    cells = await texts(hands, "td")
    await hands.fill("#tt", cells[cells.index(re.search("value of (.*) into", query)[1]) + 1])
    await hands.click(SUBMIT)


@task("text", "use-autocomplete")
async def complete(hands, query):
    start, end = [*quoted(query), ""][:2]
    await hands.fill("#tags", start)
    await hands.point(".ui-menu-item")
    name = next(name for name in await texts(hands, ".ui-menu-item") if name.startswith(start) and name.endswith(end))
    await hands.click(f".ui-menu-item > div = {name}")
    await hands.click(SUBMIT)


@task("text", "search-engine")
async def search(hands, query):
    page, place = divmod(int(re.search(r"the (\d+)\w\w search", query)[1]) - 1, 3)
    await hands.fill("#search-text", quoted(query)[0])
    await hands.click("#search")
    if page:
        await hands.click(f"#pagination a = {page + 1}")
    await hands.click(nth(".search-title", place))


@task("text", "terminal")
async def use_terminal(hands, query):
    await hands.click("#terminal")
    await hands.type("ls\n")
    extension = re.search(r"\.\w+$", query) if "extension ." in query else None
    names = (await texts(hands, ".terminal-output"))[-1].split()
    await hands.type(f"rm {next(n for n in names if (n.endswith(extension[0]) if extension else '.' not in n))}\n")


@task("scroll", "scroll-text-2")
async def scroll_text(hands, query):
    await hands.wheel("#text-area", 2000 if "bottom" in query else -2000)
    await trio.sleep(0.3)
    await hands.click(SUBMIT)


@task("scroll", "sign-agreement")
async def sign(hands, query):
    if quoted(query):
        await hands.wheel("#text-area", 5000)
        await hands.fill("#name:enabled", quoted(query)[0])
    await hands.click("#agree" if "Agree" in query else "#cancel")


@task("date", "enter-date")
async def enter_date(hands, query):
    await hands.click("#tt", at=(0.1, 0.5))
    await hands.type(re.sub(r"\D", "", query))
    await hands.click(SUBMIT)


@task("date", "enter-time")
async def enter_time(hands, query):
    hour, minute, half = re.search(r"(\d+):(\d+)\s([AP])", query).groups()
    await hands.click("#tt", at=(0.1, 0.5))
    await hands.type(f"{int(hour):02}{minute}{half}")
    await hands.click(SUBMIT)


@task("date", "choose-date", "choose-date-easy", "choose-date-medium")
async def choose_date(hands, query):
    day = datetime.strptime(re.search(r"[\d/]{10}", query)[0], "%m/%d/%Y")
    await hands.click("#datepicker")
    await hands.until("!$(':animated').length")
    while await texts(hands, ".ui-datepicker-month") != [f"{day:%B}"]:
        await hands.click(".ui-datepicker-prev")
    await hands.click(f".ui-datepicker-calendar a = {day.day}")
    await hands.until("$('#ui-datepicker-div').is(':hidden')")
    await hands.click(SUBMIT)


@task("drag", "drag-box")
async def drag_box(hands, query):
    await hands.drag("#draggableSmall", "#draggableLarge")
    await hands.click(SUBMIT)


async def move_item(hands, source, goal):
    await hands.drag(nth("#sortable li", source), nth("#sortable li", goal), end=(0.5, 0.8 if goal > source else 0.2))


@task("drag", "drag-items")
async def drag_item(hands, query):
    items = await texts(hands, "#sortable li")
    source = items.index(query.split()[1])
    places = {"top": 0, "bottom": len(items) - 1, "up by": source - 1, "down by": source + 1}
    goal = next((place for words, place in places.items() if words in query), None)
    await move_item(hands, source, int(re.search(r"\d", query)[0]) - 1 if goal is None else goal)


@task("drag", "drag-sort-numbers")
async def sort_numbers(hands, query):
    for goal, number in enumerate(sorted(await texts(hands, "#sortable li"), key=int)):
        if (source := (await texts(hands, "#sortable li")).index(number, goal)) != goal:
            await move_item(hands, source, goal)
    await hands.click(SUBMIT)


@task("drag", "use-slider")
async def slide(hands, query):
    wanted = int(re.search(r"-?\d+", query)[0])
    low, high, way = [await read(hands, f"$('#slider').slider('option', '{o}')") for o in ("min", "max", "orientation")]
    share = (wanted - low) / (high - low)
    await hands.drag(".ui-slider-handle", "#slider", end=(share, 0.5) if way == "horizontal" else (0.5, 1 - share))
    off = wanted - await read(hands, "$('#slider').slider('value')")
    await hands.press(*["ArrowRight"] * off, *["ArrowLeft"] * -off)
    await hands.click(SUBMIT)


@task("drag", "draw-line")
async def draw_line(hands, query):
    x, y = await hands.point("#circ")
    across, down = (20, 0) if "horizontal" in query else (0, 20)
    await hands.drag_between((x - across, y - down), (x + across, y + down))
    await hands.click("#controls button")


@task("drag", "resize-textarea")
async def resize(hands, query):
    x, y = await hands.point(".ui-resizable-se")
    change = 12 if "larger" in query else -12
    await hands.drag_between((x, y), (x + change * ("width" in query), y + change * ("height" in query)))
    await hands.click("#area button")
