"""The markup of the expenses site."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template

USER, PASSWORD = "ann", "correct-horse-41"
CATEGORIES = ("Meals", "Travel", "Office")
SWITCHES = {
    "new-look": ("New look", "The same form, with other markup, colours and order."),
    "cost-centre": ("Require a cost centre", "The form gets a new field that must be filled in."),
    "sign-in": ("Require sign-in", f"The user is {USER}, and the password is {PASSWORD}."),
}
"""What a reader can change about the site, each with its label and its explanation."""

POLICY = """<p>Driving is paid at <span id="rate">…</span> a kilometre.</p>
<iframe id="limits" title="Limits" src="/policy/limits"></iframe>
<script>fetch("/rate").then(async (answer) => { rate.textContent = await answer.text(); });</script>"""
LIMITS = '<!doctype html><title>Limits</title><p style="font-family: system-ui">Meals: up to 40.00 a day</p>'
SIGN_IN = """<form method="post">
  <label>User <input name="user" autocomplete="username" required></label>
  <label>Password <input name="password" type="password" autocomplete="current-password" required></label>
  <div class="actions"><button>Sign in</button></div>
</form>"""

_ROWS_A_PAGE = 5


def whole_page(title: str, content: str, switches: Collection[str], *, is_signed_in: bool) -> str:
    return Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8")).substitute(
        title=title,
        content=content,
        look="new-look" if "new-look" in switches else "first-look",
        who=f"<span>Signed in as {USER}</span>" if is_signed_in else "",
    )


def message(role: str, text: str) -> str:
    return f'<p role="{role}">{escape(text)}</p>' if text else ""


def expense_form(switches: Collection[str], entered: Mapping[str, str]) -> str:
    def text_field(name: str, more: str) -> str:
        return f'<input name="{name}" value="{escape(entered.get(name, ""))}" {more}>'

    options = "".join(f"<option{' selected' * (entered.get('category') == one)}>{one}</option>" for one in CATEGORIES)
    fields = {
        "Merchant": text_field("merchant", 'placeholder="Who was paid" required'),
        "Amount": text_field("amount", 'inputmode="decimal" required'),
        "Category": f'<select name="category"><option value="">Choose…</option>{options}</select>',
        "Attachment": '<input type="file" name="attachment">',
    }
    if "cost-centre" in switches:
        fields["Cost centre"] = text_field("cost_centre", 'aria-required="true"')
    rows = [f"<label>{label} {control}</label>" for label, control in fields.items()]
    ticked = " checked" * ("billable" in entered)
    rows.append(f'<label><input type="checkbox" name="billable" value="yes"{ticked}> Billable</label>')
    body = "\n".join(rows)
    if "new-look" in switches:
        cells = "\n".join(f'<div class="cell">{row}</div>' for row in [rows[2], rows[1], rows[0], *rows[3:]])
        body = f'<section class="columns">{cells}</section>'
    return f"""<form method="post" action="/expenses">{body}
  <div class="actions"><button>Save expense</button><a href="/policy" target="_blank">Expense policy</a></div>
</form>"""


def expense_list(expenses: Sequence[tuple[int, Mapping[str, str]]], page: int) -> str:
    rows = "\n".join(
        f'<tr><td>{number}</td><td><a href="/expenses/{number}">{escape(expense["merchant"])}</a></td>'
        f"<td>{escape(expense.get('category', ''))}</td><td>{escape(expense['amount'])}</td></tr>"
        for number, expense in expenses[(page - 1) * _ROWS_A_PAGE : page * _ROWS_A_PAGE]
    )
    table = f"""<table><thead><tr><th>Number</th><th>Merchant</th><th>Category</th><th>Amount</th></tr></thead>
<tbody>{rows}</tbody></table>"""
    back = f'<a rel="prev" href="/?page={page - 1}">Previous</a>' * (page > 1)
    onward = f'<a rel="next" href="/?page={page + 1}">Next</a>' * (len(expenses) > page * _ROWS_A_PAGE)
    listed = table if rows else "<p>There are no expenses here.</p>"
    return f'<p><a href="/expenses/new">New expense</a></p>{listed}<div class="actions">{back}{onward}</div>'


def receipt(number: int, expense: Mapping[str, str]) -> str:
    rows = "".join(f"<dt>{name.replace('_', ' ').capitalize()}<dd>{escape(value)}" for name, value in expense.items())
    return f"""<dl>{rows}</dl>
<form class="actions" method="post" action="/expenses/{number}/delete" onsubmit="return confirm('Delete it?')">
  <a class="receipt-link" href="/expenses/{number}/receipt">Download receipt</a><button>Delete</button>
</form>"""


def switch_form(switches: Collection[str]) -> str:
    boxes = "\n".join(
        f'<label><input type="checkbox" name="{name}"{" checked" * (name in switches)}> {label}'
        f"<small>{explanation}</small></label>"
        for name, (label, explanation) in SWITCHES.items()
    )
    return f'<form method="post">{boxes}<div class="actions"><button>Apply</button></div></form>'
