from cdp_replay.matching.terms import terms_of
from cdp_replay.page import scripts

FRAME = '<iframe width="300" height="78" src="/recaptcha/api2/anchor?size={}"></iframe>'
FORM = "<form><label>Name <input></label> {} <button>Send</button></form>"
ESSAY = "<p>Sites ask you to verify you are human, tick I'm not a robot, complete the CAPTCHA or use a passkey.</p>" * 9


async def ask(browser, site, pages, script):
    """What `script` gives on each of `pages`."""
    answers = []
    async with browser.tabs(scripts=scripts.BASE) as tabs:
        page = await tabs.open()
        for html in pages:
            await page.navigate(site.page("/page", f"<!doctype html><meta charset=utf-8>{html}"))
            await tabs.until(lambda: page.main.loaded, 10)
            answers.append(await script(page.main))
    return answers


async def test_a_bot_check_is_told_from_a_badge_or_an_article(browser, site):
    pages = {
        FORM.format(FRAME.format("normal")): "captcha",
        FORM.format('<img alt="" width=90 height=30><input name="captcha_code">'): "captcha",
        "<h1>Checking</h1><label><input type=checkbox> Ich bin kein Roboter</label>": "captcha",
        "<h1>Verifying you are human. This may take a few seconds.</h1>": "captcha",
        f"{ESSAY}<div role=dialog><h2>Are you a robot?</h2><button>Start</button></div>": "captcha",
        "<h1>Use your passkey to confirm that it is you</h1><button>Continue</button>": "passkey",
        FORM.format(f'<div class="grecaptcha-badge">{FRAME.format("invisible")}</div>'): "",
        FORM.format('<p class="recaptcha-terms">Protected by reCAPTCHA. <a href="/p">Privacy</a></p>'): "",
        FORM.format('<button class="g-recaptcha">Go</button><input type=hidden name=captcha>'): "",
        FORM.format(FRAME.format("normal") + '<textarea hidden name="g-recaptcha-response">solved</textarea>'): "",
        FORM.format("<button>Sign in with a passkey</button>"): "",
        f'<article class="tag-captcha"><h1>Are you a robot? A history</h1>{ESSAY}</article>': "",
    }
    notices = await ask(browser, site, pages, lambda frame: frame.call("notices.read"))
    assert dict(zip(pages, [notice["challenge"] for notice in notices], strict=True)) == pages


async def test_sign_in_walls_and_form_errors(browser, site):
    pages = {
        "<h1>Welcome</h1><input><input type=password><button>Log in</button>": (True, False, []),
        "<h1>Sign in</h1><input type=email><button>Next</button>": (True, False, []),
        "<h1>New user</h1><input type=password><input type=password><a href=/in>Sign in</a>": (False, False, []),
        FORM.format('<ul class="errorlist"><li>Taken.</ul>'): (False, True, ["Taken."]),
        FORM.format('<p class="error" hidden>Taken.</p><p role=status>Saved</p>'): (False, False, ["Saved"]),
    }
    notices = await ask(browser, site, pages, lambda frame: frame.call("notices.read"))
    assert [(each["signIn"], each["invalid"], each["messages"]) for each in notices] == list(pages.values())


async def test_a_record_is_found_only_whole_and_in_one_place(browser, site):
    pages = {
        "<h1>Orders</h1><table><tr><td>Ana<td>5.00</table>": (1, True),
        "<h1>Orders</h1><ul><li>Ana 5<li>Ana 5.00</ul>": (2, True),
        "<h1>Orders</h1><table><tr><td>Ana<td>7.00<tr><td>Ben<td>5.00</table>": (0, True),
        "<h1>Orders</h1><div><div><b>Ana</b> 7.00</div><div><b>Ben</b> 5.00</div></div>": (0, True),
        "<h1>Orders</h1><ul><li>Anabel 5<li>Ana 15<li>Ana 5.50</ul>": (0, True),
        "<h1>Order</h1><table><tr><th>Name<td>Ana<tr><th>Sum<td>5</table>": (1, False),
        "<h1>Order</h1><p>Name: Ana<p>Sum: 5": (1, False),
        "<h1>Orders</h1><div aria-busy=true>Loading</div>": (0, False),
    }
    check = {"contains": ["Ana", "5"], "loaded": "Orders"}
    found = await ask(browser, site, pages, lambda frame: frame.call("notices.findRecord", check))
    assert [(each["count"], each["loaded"]) for each in found] == list(pages.values())


async def test_terms_are_the_amounts_that_belong_to_the_control(browser, site):
    pages = {
        "<dl><dt>Subtotal<dd>$80<dt>Total<dd>$84.00</dl><button id=go>Pay</button>": {"Total": "$84.00"},
        "<table><tr><th>Total<td><s>$99</s> $84<sup>50</sup></table><button id=go>Pay</button>": {"Total": "$84.50"},
        '<main><button id=go>Pay</button></main><aside><p style="display:flex"><b>Total</b><b>84,00 €</b></p>'
        "<p>Insurance €9</aside>": {"Total": "€84.00"},
        "<p>Rent €1,250</p><div class=ad-slot>Shoes €30</div><button id=go>Pay</button>": {"Rent": "€1250.00"},
        "<ul><li>Total $5 <button>Pay</button><li>Total $7 <button id=go>Pay</button></ul>": {"Total": "$7.00"},
        "<table><thead><tr><th>Who<th>Amount<th></thead><tr><td>Ana<td>$5<td><button>Pay</button>"
        "<tr><td>Ben<td>$7<td><button id=go>Pay</button></table>": {"Amount": "$7.00"},
        "<p>Total $99</p><div role=dialog><p>We keep a fee of $25. You get back $75.<p><button id=go>Cancel trip"
        "</button></div>": {"We keep a fee of": "$25.00", "You get back": "$75.00"},
        "<form><label><input type=radio> Express fee $9</label><label>Total <input readonly value=84.00></label>"
        "<input id=go><button>Pay</button></form>": {"Total": "84.00"},
        "<x-sum><template shadowrootmode=open><p>合计：¥84</p></template></x-sum><button id=go>支付</button>": {
            "合计": "¥84.00"
        },
        "<input id=go type=submit value='Pay £12'>": {"Pay": "£12.00"},
    }

    async def terms(frame):
        source = "cdpReplay.terms.near(document.getElementById('go'))"
        arguments = {"expression": source, "contextId": (await frame.ready()).id, "returnByValue": True}
        return terms_of((await frame.session.call("Runtime.evaluate", arguments))["result"]["value"], {})

    assert await ask(browser, site, pages, terms) == list(pages.values())
