"""Small pages, each with a flow as Chrome's Recorder writes them."""

from tests.support.site import Site

HEAD = '<!doctype html><meta charset=utf-8><title>Test</title><script src="/site.js"></script>'
NAVIGATES = {"assertedEvents": [{"type": "navigation"}]}


def click(*selectors, **fields):
    return {"type": "click", "selectors": list(selectors), "offsetX": 5, "offsetY": 5, **fields}


def change(value, *selectors, **fields):
    return {"type": "change", "value": value, "selectors": list(selectors), **fields}


def keys(*names):
    downs, ups = ([{"type": kind, "key": name} for name in names] for kind in ("keyDown", "keyUp"))
    return [*downs, *reversed(ups)]


def form(site: Site):
    url = site.page(
        "/form",
        HEAD + "<form method=post action=/effect><label>Name <input name=who value=old></label>"
        "<input name=mail id=mail><textarea name=note></textarea>"
        "<select name=size><option value=s>Small<option value=l>Large</select>"
        "<label><input type=checkbox name=news>News</label><button>Send</button></form>",
    )
    return url, [
        click(["aria/Name"], ["input"]),
        change("Z", ["aria/Name"]),
        change('Zoë "007" {{x}}', ["aria/Name"]),
        *keys("Tab"),
        change("z@example.org", ["#mail"], ['xpath///*[@id="mail"]']),
        change("two\nlines", ["pierce/textarea"]),
        change("l", ["select"]),
        click(['aria/News[role="checkbox"]']),
        click(["text/Send"], **NAVIGATES),
    ]


def pointer(site: Site):
    url = site.page(
        "/pointer",
        HEAD + "<style>#menu button {display: none} #menu:hover button {display: inline}</style>"
        "<p id=menu>Menu <button onclick=\"effect('item')\">Item</button></p>"
        "<button id=two ondblclick=\"effect('double')\">Two</button>"
        "<button id=right oncontextmenu=\"effect('right'); return false\">Right</button>"
        "<button id=shift onclick='effect(event.shiftKey)'>Shift</button>"
        "<div style='height: 3000px'></div><button id=far onclick='effect(scrollY > 1000)'>Far</button>",
    )
    shift_down, shift_up = keys("Shift")
    return url, [
        {"type": "hover", "selectors": ["#menu"]},
        click(["aria/Item"]),
        click("#two", type="doubleClick"),
        click("#right", button="secondary"),
        *(shift_down, click("#shift"), shift_up),
        {"type": "scroll", "y": 2900},
        click("#far"),
    ]


def frames_and_shadows(site: Site):
    site.page("/inner", HEAD + "<input id=a><button onclick='effect(location.search + a.value)'>Save</button>")
    url = site.page(
        "/outer",
        HEAD + "<iframe src=/inner?first></iframe><iframe src=/inner?second></iframe><div id=host>"
        "<template shadowrootmode=open><button onclick=\"effect('shadow')\">Deep</button></template></div>",
    )
    return url, [change("x", "#a", frame=[1]), click("aria/Save", frame=[1]), click(["#host", "button"])]


def overlapping_options(site: Site):
    """Each option's text is the next one's value."""
    options = "".join(f"<option value={month}>{month + 1}" for month in range(12))
    url = site.page(
        "/months",
        HEAD + f"<form method=post action=/effect><label>Month <select name=month>{options}</select></label>"
        "<button>Send</button></form>",
    )
    return url, [change("3", ["aria/Month"], ["select"]), click(["text/Send"], **NAVIGATES)]


def late_frames(site: Site):
    """The frame that is made last stands first in the document."""
    site.page("/inner", HEAD + "<button onclick='effect(location.search)'>Save</button>")
    url = site.page(
        "/outer",
        HEAD + "<iframe src=/inner?early></iframe>"
        "<script>document.body.insertAdjacentHTML('afterbegin', '<iframe src=/inner?late></iframe>')</script>",
    )
    return url, [click("aria/Save", frame=[0])]


def waits(site: Site):
    url = site.page(
        "/waits",
        HEAD + "<form onsubmit=\"setTimeout(() => list.innerHTML = '<li>a<li data-n=2>b', 400); return false\">"
        "<input id=q></form><ul id=list></ul><button onclick='effect(q.value + list.children.length)'>Keep</button>",
    )
    return url, [
        change("tea", "#q"),
        *keys("Enter"),
        {"type": "waitForElement", "selectors": ["li"], "operator": "==", "count": 2},
        {"type": "waitForElement", "selectors": ["li:last-child"], "attributes": {"data-n": "2"}},
        {"type": "waitForElement", "selectors": [".spinner"], "visible": False},
        {"type": "waitForElement", "selectors": [["li"], ["xpath///li"]]},
        {"type": "waitForExpression", "expression": "new Promise(done => setTimeout(done, 50, true))"},
        click("aria/Keep"),
    ]


FLOWS = [form, pointer, frames_and_shadows, overlapping_options, late_frames, waits]
