"""The pages of the growth benchmarks."""

from benchmarks.speed.workloads import EXTRAS, SAVE, Step, Task, field, form_page, typing

_NODES_IN_A_ROW = 10


def shipment(site, *, clicks, nodes=0, company="Alder Freight"):
    """Type a field, click `clicks` times and save, on a page that also has a table of `nodes` elements."""
    names = [EXTRAS[number % len(EXTRAS)] for number in range(clicks)]
    buttons = "".join(f'<button type="button" id="{name}" data-extra="{name}">Add {name}</button>' for name in EXTRAS)
    rows = "".join(_row(number) for number in range(nodes // _NODES_IN_A_ROW))
    url = site.page("/shipment", form_page(field("Company") + buttons, f"<table>{rows}</table>"))
    steps = [typing("Company", company), *(Step("button", f"Add {name}", f"#{name}") for name in names), SAVE]
    expected = [{"company": company, "extras": "".join(f"{name};" for name in names)}]

    def received():
        effects, site.effects[:] = list(site.effects), []
        site.requests.clear()
        return effects

    return Task(url, steps, "Shipment saved", received, expected)


def _row(number):
    link, button = f'<a href="/orders/{number}">Order {number}</a>', "<button>Archive</button>"
    return f"<tr><td>{link}<td><b>Customer {number}</b><td><span>Open</span><td>{number % 97} kg<td>{button}"
