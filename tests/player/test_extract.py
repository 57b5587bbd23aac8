import pytest

from cdp_replay import RecipeError, ReplayFailed

HEAD = "<!doctype html><meta charset=utf-8><script src=/site.js></script>"


def recipe(url, steps, outputs="[]", params="[]"):
    return f"params: {params}\noutputs: {outputs}\nsteps:\n- {{action: navigate, url: '{url}'}}\n{steps}"


async def test_values_are_read_by_their_type_and_feed_later_steps(site, play):
    page = f"""{HEAD}<h1> Blue <b>kettle</b><span hidden>old</span></h1><a href="/p/7?x=1">more</a>
    <p id=stock>Only 1,250 left</p><p id=weight lang=de>1,250 kg</p>
    <p id=price><del>$24.00</del> $19<sup>99</sup></p><p id=late>Loading</p><p id=empty style="height:1em"></p>
    <select><option>S<option selected>M</select><x-tag></x-tag>
    <input aria-label=Note onchange="effect(this.value)"><script>
      document.querySelector("x-tag").attachShadow({{mode: "open"}}).innerHTML = "<i>new</i>";
      fetch("/slow?ms=100").then(() => late.textContent = "1.299,50 €")</script>"""
    steps = """
- {action: extract, selector: h1, bind: name}
- {action: extract, selector: a, attribute: href, bind: link}
- {action: extract, selector: '#stock', bind: stock}
- {action: extract, selector: '#weight', bind: weight}
- {action: extract, selector: '#price', bind: price}
- {action: extract, selector: '#late', bind: late}
- {action: extract, selector: select, bind: size}
- {action: extract, selector: x-tag, bind: tag}
- {action: extract, js: "({a: 1})", bind: script}
- {action: type, hint: Note, value: '{{name}} {{price}} {{late.currency}} {{stock}}'}
- {action: press, value: Tab}"""
    types = {"stock": "number", "weight": "number", "price": "money", "late": "money"}
    outputs = [{"name": name, "type": kind} for name, kind in types.items()]
    result = await play(recipe(site.page("/", page), steps, outputs))
    assert result.outputs == {
        "name": "Blue kettle",
        "link": site.url("/p/7?x=1"),
        "stock": 1250,
        "weight": 1.25,
        "price": {"amount": "19.99", "currency": "$"},
        "late": {"amount": "1299.50", "currency": "EUR"},
        "size": "M",
        "tag": "new",
        "script": '{"a": 1}',
    }
    assert await site.wait_for_effects(1) == ["Blue kettle 19.99 EUR 1250"]


async def test_money_is_read_in_the_notation_of_its_page(site, play):
    page = f"""{HEAD}<p id=a lang=en-US>$3.499<p id=b lang=de>1.799 €<p id=c>1.799 €
    <p id=d>19 €<sup>99</sup><p id=e>19 <sup>€99</sup>"""
    steps = "\n".join(f"- {{action: extract, selector: '#{name}', bind: {name}}}" for name in "abcde")
    result = await play(recipe(site.page("/", page), steps, [{"name": name, "type": "money"} for name in "abcde"]))
    assert [money["amount"] for money in result.outputs.values()] == ["3.499", "1799", "1799", "19.99", "19.99"]


async def test_lists_and_tables(site, play):
    page = f"""{HEAD}<ul><li>one<li hidden>no<li>two</ul>
    <table id=t><thead><tr><th rowspan=2>Name<th colspan=2>Price<tr><th>Net<th>Gross</thead>
      <tr><td rowspan=2>Pen<td>1<td>2<tr><td>3<td><input value=4><tr><td colspan=3>Nothing more
      <tfoot><tr><td>Total<td>4<td>6</table>
    <div class=card><h2>A</h2><a href=/a>go</a><em>sale</em></div><div class=card><h2>B</h2><a href=/b>go</a></div>"""
    steps = """
- {action: extract, selector: ul, bind: items}
- {action: extract, selector: .card a, attribute: href, bind: links}
- {action: extract, selector: '#t', bind: prices}
- {action: extract, selector: .card, columns: {name: h2, link: a@href, badge: em}, bind: cards}
- {action: extract, selector: .absent, optional: true, timeout_ms: 50, bind: none}"""
    outputs = [{"name": name, "type": "list"} for name in ("items", "links", "none")]
    result = await play(recipe(site.page("/", page), steps, [*outputs, {"name": "prices", "type": "table"}]))
    assert result.outputs == {
        "items": ["one", "two"],
        "links": [site.url("/a"), site.url("/b")],
        "prices": [
            {"Name": "Pen", "Price Net": "1", "Price Gross": "2"},
            {"Name": "Pen", "Price Net": "3", "Price Gross": "4"},
        ],
        "cards": [
            {"name": "A", "link": site.url("/a"), "badge": "sale"},
            {"name": "B", "link": site.url("/b"), "badge": ""},
        ],
        "none": [],
    }


async def test_a_record_is_not_taken_for_a_heading(site, play):
    names, alice = "<tr><th>Name<th>Note", {"Name": "Alice", "Note": ""}
    tables = {
        "fields": (f"{names}<tr><td><input value=Alice><td><input>", [alice]),
        "unfilled": (f"<thead>{names}</thead><tr><td><input><td><input>", [{"Name": "", "Note": ""}]),
        "shadow": (f"{names}<tr><td><x-name></x-name><td>", [alice]),
        "below_head": (f"<thead>{names}</thead><tr><th>Alice<td>", [alice]),
        "below_names": (f"{names}<tr><th>Alice<td>", [alice]),
        "grouped": (f"<thead>{names}</thead><tr><th colspan=2>Staff<tr><td>Alice<td>", [alice]),
        "corner": ("<tr><td><td><tr><td><input type=checkbox><th>Name<tr><td>x<td>Al", [{"false": "x", "Name": "Al"}]),
        "two_lines": ("<tr><td><th>Price<tr><td><th>Net<tr><th>Pen<td>1", [{"1": "Pen", "Price Net": "1"}]),
    }
    page = "".join(f"<table id={name}>{rows}</table>" for name, (rows, _) in tables.items())
    page += "<script>document.querySelector('x-name').attachShadow({mode: 'open'}).innerHTML = 'Alice'</script>"
    steps = "\n".join(f"- {{action: extract, selector: '#{name}', bind: {name}}}" for name in tables)
    result = await play(recipe(site.page("/", page), steps, [{"name": name, "type": "table"} for name in tables]))
    assert result.outputs == {name: records for name, (_, records) in tables.items()}


@pytest.mark.parametrize(
    ("step", "kind", "said"),
    [
        ("selector: p", "money", "more than one amount"),
        ("selector: h1", "number", "holds no number"),
        ("selector: .gone", "list", "nothing on the page matches"),
        ("selector: body, columns: {a: h1, b: .gone}", "table", "no row has the column 'b'"),
        ("selector: input, attribute: value", "string", "password field is never read"),
    ],
)
async def test_what_cannot_be_read_fails_rather_than_being_guessed(site, play, step, kind, said):
    url = site.page("/", "<h1>Sold out</h1><p>$5.00 to $9.00</p><input type=password value=hunter2>")
    steps = f"- {{action: extract, {step}, bind: x, timeout_ms: 200}}"
    with pytest.raises(ReplayFailed, match=said):
        await play(recipe(url, steps, [{"name": "x", "type": kind}]), evidence=False)


def serve_pages(site):
    def page(request):
        number = int(request.query.get("page", 1))
        rows = "".join(
            f"<li><span>n{number}{letter}</span><button onclick=\"effect('n{number}{letter}')\">Mark</button>"
            for letter in "ab"
        )
        link = (
            f"<a class=next href='?page={number + 1}'>Next</a>" if number < 3 else "<a class='next disabled'>Next</a>"
        )
        return f"{HEAD}{link}<ul>{rows}</ul>{link}"

    return site.route("/list", page)


@pytest.mark.parametrize(("limit", "pages"), [(2, "12"), (9, "123")])
async def test_pages_are_followed_to_the_last_or_the_limit(site, play, limit, pages):
    steps = f"""- action: for_each
  next: a.next
  limit: {limit}
  steps: [{{action: extract, selector: li span, bind: names}}]"""
    result = await play(recipe(serve_pages(site), steps, [{"name": "names", "type": "list"}]))
    assert result.outputs["names"] == [f"n{page}{letter}" for page in pages for letter in "ab"]
    assert any("limit of 2 pages" in warning for warning in result.warnings) == (limit == 2)


async def test_load_more_adds_only_what_is_new(site, play):
    page = f"""{HEAD}<ul><li>1</ul><button onclick="fetch('/slow?ms=20').then(() => {{
      const list = document.querySelector('ul');
      list.insertAdjacentHTML('beforeend', `<li>${{list.children.length + 1}}`);
      this.disabled = list.children.length == 3 }})">More</button>"""
    steps = "- {action: for_each, next: button, limit: 9, steps: [{action: extract, selector: li, bind: all}]}"
    result = await play(recipe(site.page("/", page), steps, [{"name": "all", "type": "list"}]))
    assert result.outputs["all"] == ["1", "2", "3"]


async def test_a_next_control_that_does_nothing_is_no_last_page(site, play):
    steps = """- {action: for_each, next: button, limit: 9, timeout_ms: 1000,
    steps: [{action: extract, selector: p, bind: x}]}"""
    with pytest.raises(ReplayFailed, match="no new page came"):
        await play(recipe(site.page("/", "<p>1</p><button>Next</button>"), steps), evidence=False)


async def test_each_item_of_each_page_has_its_effect_once(site, play):
    steps = """- {action: extract, selector: li, columns: {name: span}, bind: rows}
- action: for_each
  items: rows
  item: row
  next: a.next
  limit: LIMIT
  bind: marked
  steps:
  - {action: click, selector: 'li:has-text("{{row.name}}") button', destructive: true}
  - {action: extract, selector: 'li:has-text("{{row.name}}") button', bind: label}"""
    text = "id: marking\n" + recipe(serve_pages(site), steps)
    result = await play(text.replace("LIMIT", "3"), yes=True)
    assert site.effects == ["n1a", "n1b", "n2a"]
    assert result.outputs["marked"][2] == {"name": "n2a", "label": "Mark"}
    await play(text.replace("LIMIT", "4"), yes=True)
    assert site.effects == ["n1a", "n1b", "n2a", "n2b"]


async def test_a_parameter_can_be_the_list_and_equal_items_are_two(site, play):
    url = site.page("/", f"{HEAD}<input id=x><button onclick='effect(x.value)'>Add</button>")
    steps = """- action: for_each
  items: names
  steps: [{action: type, selector: input, value: '{{item}}'}, {action: click, selector: button, destructive: true}]"""
    await play(recipe(url, steps, params=[{"name": "names"}]), {"names": "007\n{{item}}\n007"}, yes=True)
    assert site.effects == ["007", "{{item}}", "007"]


@pytest.mark.parametrize("asks", [True, False])
async def test_optional_and_conditional_steps(site, play, asks):
    extra = "<p>Please agree</p><button id=a onclick=effect(1)>A</button><button id=b onclick=effect(2)>B</button>"
    url = site.page("/", f"{HEAD}{extra * asks}<button id=c onclick=effect(3)>C</button>")
    steps = """- {action: click, selector: '#a', when: {text: Please agree}}
- {action: click, selector: '#b', optional: true, timeout_ms: 500}
- {action: click, selector: '#c', commit: true}"""
    result = await play(recipe(url, steps))
    assert site.effects == ([1, 2, 3] if asks else [3])
    assert [step.status for step in result.steps[1:3]] == ["done" if asks else "skipped"] * 2


async def test_next_needs_a_limit(play):
    with pytest.raises(RecipeError, match="needs a `limit`"):
        await play("steps: [{action: for_each, next: a, steps: [{action: reload}]}]")


ICONS = {
    "<img src=/yes.svg alt=True>": "True",
    "<svg width=9 height=9><title>Paid</title></svg>": "Paid",
    "<span aria-label='4 of 5'><i class=font></i><i class=font></i></span>": "4 of 5",
    "<i class=font title=Locked></i><img hidden alt=Open>": "Locked",
    "<img src='/icons/no.svg?v=2'>": "no.svg",
    "<svg width=9 height=9><use href=#cross></use></svg>": "cross",
    "<i class='font warning'></i>": "font warning",
    "<b class=tick></b>": "✓",
    "<b class='dot green'></b>": "dot green",
    "<img alt=Photo> Ana": "Ana",
    "<b class=label></b>": "",
    "": "",
}


async def test_a_value_that_is_only_icons_is_read_by_what_they_say(site, play):
    page = f"""{HEAD}<style>.font::before {{content: "\\f00c"}} .tick::after {{content: "✓"}} td {{background: pink}}
    .label::before {{content: "State"}} .dot {{display: block; width: 9px; height: 9px; background: green}}</style>
    <table><thead><tr><th>State<th><i class=font></i>
    <tbody>{"".join(f"<tr><td>{cell}<td>" for cell in ICONS)}</table>"""
    steps = """
- {action: extract, selector: table, bind: table}
- {action: extract, selector: 'tbody tr', columns: {State: 'td:first-child'}, bind: records}
- {action: extract, selector: 'td:first-child', bind: list}
- {action: extract, selector: 'td >> nth=0', bind: one}"""
    outputs = [{"name": kind, "type": kind} for kind in ("table", "list")]
    read = (await play(recipe(site.page("/", page), steps, outputs))).outputs
    assert read["table"] == [{"State": text, "2": ""} for text in ICONS.values()]
    assert [row["State"] for row in read["records"]] == read["list"] == list(ICONS.values())
    assert read["one"] == "True"
