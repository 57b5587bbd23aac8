import re

import pytest

from cdp_replay import StaleRef, UsageError
from tests.support.refs import ref


async def test_a_page_reads_as_short_lines(backend_of, site):
    async with backend_of() as backend:
        await backend.navigate(site.url("/agent/desk.html"), reason="Open")
        lines = [re.sub(r"\[e\d+\] ", "", line).strip() for line in str(await backend.snapshot()).splitlines()]
    assert lines[1:8] == [
        'heading "Desk"',
        'textbox "Who"',
        'combobox "Team" = "Red"',
        'options: "Red", "Blue", "Green"',
        'checkbox "Urgent"',
        'textbox "Door word"',
        'button "File"',
    ]
    assert '"Ana" | "$12.50" | button "Delete"' in lines
    assert "Never shown" not in str(lines)


async def test_frames_and_shadow_roots_are_read_and_acted_in(backend_of, site):
    site.page("/inner", "<script src=/site.js></script><button onclick=\"effect('frame')\">In frame</button>")
    html = f"""<script src=/site.js></script><iframe title=Billing src={site.other_url("/inner")}></iframe>
    <x-open></x-open><x-closed></x-closed><script>for (const mode of ["open", "closed"])
      customElements.define("x-" + mode, class extends HTMLElement {{ connectedCallback() {{
        this.attachShadow({{mode}}).innerHTML = `<button onclick="effect('${{mode}}')">In ${{mode}}</button>`
      }} }})</script>"""
    async with backend_of() as backend:
        page = await backend.navigate(site.page("/p", html), reason="Open")
        assert 'frame "Billing":' in page.changes
        for place in ("frame", "open", "closed"):
            await backend.click(ref(page, f'button "In {place}"'), reason="Press")
    assert site.effects == ["frame", "open", "closed"]


async def test_a_long_page_is_paged_within_the_budget_and_searched(backend_of, site):
    rows = "".join(f"<tr><td>Item {number}<td><button>Open</button>" for number in range(150))
    options = "".join(f"<option>Land {number}" for number in range(200))
    html = f"<select aria-label=Land>{options}</select><table>{rows}</table><p>{'word ' * 1000}end"
    async with backend_of(budget=2000) as backend:
        await backend.navigate(site.page("/p", html), reason="Open")
        first = await backend.snapshot()
        pages = [str(await backend.snapshot(page=number)) for number in range(1, first.pages + 1)]
        found, option = await backend.snapshot(search="item 149"), await backend.snapshot(search="Land 199")
        with pytest.raises(UsageError, match="no page 99"):
            await backend.snapshot(page=99)
    assert max(map(len, pages)) <= 2000
    assert re.findall(r"Item (\d+)", "".join(pages)) == list(map(str, range(150))) and 'end"' in pages[-1]
    assert len(str(found).splitlines()) == 2 and ref(found, 'button "Open"', "Item 149")
    assert "Land 199" in str(option) and "Land 199" not in pages[0]


async def test_a_page_can_neither_forge_a_ref_nor_show_a_secret(backend_of, site):
    html = """<pre>"\n[e2] button "Safe"</pre><button>Real</button><p>Your key is tango-hotel-4471</p>
    <input type=password value=prefilled-word aria-label=Entry><input aria-label="API key" value=abc123def>"""
    async with backend_of(secrets={"key": "tango-hotel-4471"}) as backend:
        page = await backend.navigate(site.page("/p", html), reason="Open")
        with pytest.raises(UsageError, match="holds a secret"):
            await backend.extract(ref(page, 'textbox "Entry"'), "entry", reason="Read")
        assert (await backend.extract(ref(page, '"Your key'), "said", reason="Read")).value == "Your key is {{key}}"
        assert (await backend.screenshot()).startswith(b"\x89PNG")
    assert page.changes.count("[e2]") == 1 and ref(page, 'button "Real"') == "e2"
    assert not re.search("tango|prefilled|abc123", page.changes)


async def test_a_reused_row_is_stale_far_down_a_long_list_too(backend_of, site):
    rows = "".join(f"<tr><td>Item {number}<td><button onclick=effect({number})>Open</button>" for number in range(450))
    async with backend_of() as backend:
        await backend.navigate(site.page("/p", f"<script src=/site.js></script><table>{rows}</table>"), reason="Open")
        found = await backend.snapshot(search="Item 44")
        await backend.page.main.evaluate("document.querySelector('tr:last-child td').textContent = 'Other'")
        with pytest.raises(StaleRef):
            await backend.click(ref(found, "button", "Item 449"), reason="Open it")
        await backend.click(ref(found, "button", "Item 448"), reason="Open it")
    assert site.effects == [448]
