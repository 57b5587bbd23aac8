import json
import zipfile

import pytest

from cdp_replay.browser.settings import Settings
from cdp_replay.errors import UsageError
from cdp_replay.evidence import har_archive, input_files
from cdp_replay.evidence.har import dump_har
from cdp_replay.evidence.har_archive import load_har
from cdp_replay.evidence.offline import Offline, dead_end_proxy
from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.traffic_buffer import TrafficBuffer
from tests.support.site import DROP, Response, redirect

SESSION = "k3J9x7Qm2Zp5Vw8Lr4Tn"
VISIT = """(async () => {
  const text = (url, options) => fetch(url, options).then((answer) => answer.text(), () => "failed");
  const bytes = await fetch("/bytes").then((answer) => answer.arrayBuffer());
  const other = `http://localhost:${location.port}/cors`;
  return [
    document.body.innerText, [...new Uint8Array(bytes)], await text("/count"), await text("/count"),
    await text("/drop"), await text("/count?_=" + Date.now()), await text(other, { method: "PUT", body: "x" }),
    await text("/echo", { method: "POST", body: "Heath-Lark-7781" }),
  ];
})()"""


def entry(url, text, method="GET", sent=None, **content):
    request = {"method": method, "url": url, **({"postData": {"text": sent}} if sent else {})}
    return {"request": request, "response": {"status": 200, "headers": [], "content": {"text": text, **content}}}


def archive_of(tmp_path, *entries):
    (tmp_path / "a.har").write_text(json.dumps({"log": {"entries": entries}}))
    return load_har(tmp_path / "a.har")


def serve_shop(site):
    counts = iter(range(1, 99))
    cors = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Methods": "PUT"}
    site.route("/", lambda request: redirect("/home"))
    site.route(
        "/home",
        lambda request: Response("Café".encode("latin-1"), headers={"Content-Type": "text/html; charset=latin1"}),
    )
    site.route("/bytes", lambda request: Response(b"\xff\x00\xfe", headers={"Content-Type": "image/png"}))
    site.route("/count", lambda request: Response(str(next(counts)), headers={"Set-Cookie": f"sid={SESSION}"}))
    site.route("/drop", lambda request: DROP)
    site.route("/cors", lambda request: Response("allowed", headers=cors))
    site.route("/echo", lambda request: request.body.decode())


async def visit(tabs, site):
    page = await tabs.open(site.url("/"))
    await tabs.until(lambda: page.main.loaded)
    return await page.main.evaluate(VISIT)


async def test_a_visit_plays_back_from_its_har_without_the_site(browser, site, tmp_path):
    serve_shop(site)
    secrets = {"password": "Heath-Lark-7781"}
    async with browser.tabs(isolated=True) as tabs:
        traffic = TrafficBuffer(tabs)
        live = await visit(tabs, site)
        await tabs.pages[0].navigate(site.other_url("/bytes"))
        await traffic.read_bodies()
    har = dump_har(traffic, Redactor(secrets), browser.version)
    assert live == ["Café", [255, 0, 254], "1", "2", "failed", "3", "allowed", "Heath-Lark-7781"]
    assert "Heath-Lark" not in har
    assert SESSION not in har

    (tmp_path / "a.har").write_text(har)
    site.requests.clear()
    offline = Offline(load_har(tmp_path / "a.har"), Redactor(secrets), secrets)
    with dead_end_proxy() as proxy:
        async with browser.tabs(isolated=True, settings=Settings(proxy=proxy)) as tabs:
            await offline.serve(tabs)
            assert await visit(tabs, site) == live
            assert offline.missed == []
            await tabs.pages[0].main.evaluate(
                """Promise.all([
                  fetch("/effect", { method: "POST" }).catch(() => {}),
                  new Promise((done) => (new WebSocket(`ws://${location.host}/socket`).onerror = () => done())),
                ])"""
            )
    assert offline.missed == [f"POST {site.url('/effect')}"]
    assert site.requests == []


def test_repeated_addresses_are_answered_in_order_and_the_last_stays(tmp_path):
    archive = archive_of(tmp_path, entry("http://a.test/job", "queued"), entry("http://a.test/job", "done"))
    assert [archive.take("GET", "http://a.test/job", None).body for _ in range(3)] == [b"queued", b"done", b"done"]


def test_another_records_answer_is_never_given(tmp_path):
    archive = archive_of(tmp_path, entry("http://a.test/item?id=1&token=REDACTED&t=1767225600000", "one"))
    assert archive.take("GET", "http://a.test/item?t=1767225699999&id=1&token=abc", None).body == b"one"
    assert archive.take("GET", "http://a.test/item?id=2&token=abc&t=1767225600000", None) is None
    assert archive.take("POST", "http://a.test/item?id=1&token=abc&t=1767225600000", None) is None


def test_a_body_chooses_among_requests_to_one_address(tmp_path):
    def query(name, number):
        return json.dumps({"query": f"query {name} {{ a }}", "variables": {"n": number}})

    url = "http://a.test/graphql"
    asked = [("Cart", 1), ("Cart", 2), ("User", 1)]
    archive = archive_of(tmp_path, *(entry(url, f"{name} {n}", "POST", query(name, n)) for name, n in asked))
    assert archive.take("POST", url, query("Cart", 2)).body == b"Cart 2"
    assert archive.take("POST", url, query("User", 9)).body == b"User 1"
    assert archive.take("POST", url, query("Orders", 1)) is None


def test_bodies_in_files_stay_inside_the_hars_folder(tmp_path):
    (tmp_path / "body.txt").write_text("beside")
    assert archive_of(tmp_path, entry("http://a.test/", "", _file="body.txt")).entries[0].body == b"beside"
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(tmp_path / "a.har", "har.har")
        archive.writestr("body.txt", "zipped")
    assert load_har(tmp_path / "a.zip").entries[0].body == b"zipped"
    (tmp_path / "inner").mkdir()
    with pytest.raises(UsageError, match="outside its own folder"):
        archive_of(tmp_path / "inner", entry("http://a.test/", "", _file="../body.txt"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "not valid JSON"),
        ("[]", "not a HAR"),
        ("[" * 100_000, "not JSON that can be read"),
        ('{"log": {"entries": [{"request": {}}]}}', "Entry 1 .* 'response' is missing"),
        ('{"log": {"entries": [7]}}', "Entry 1 .* wrong form"),
    ],
    ids=["empty", "list", "deep", "incomplete", "number"],
)
def test_a_bad_har_is_refused_with_its_fault(tmp_path, text, complaint):
    (tmp_path / "a.har").write_text(text)
    with pytest.raises(UsageError, match=complaint):
        load_har(tmp_path / "a.har")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_har_as_other_tools_save_it(tmp_path, encoding):
    text = json.dumps({"log": {"entries": [entry("http://a.test/", "café 🚲")]}}, ensure_ascii=False)
    (tmp_path / "a.har").write_text(text, encoding)
    assert load_har(tmp_path / "a.har").entries[0].body.decode() == "café 🚲"


def test_a_har_of_ours_opens_with_half_a_surrogate_pair_and_past_the_limit_for_unescaped_text(tmp_path, monkeypatch):
    monkeypatch.setattr(har_archive, "HAR_UNESCAPED_BYTES", 10)
    archive = archive_of(tmp_path, entry("http://a.test/", "é", "POST", "\ude00 \ud83dé"))
    assert (archive.entries[0].body.decode(), archive.entries[0].request_body) == ("é", "? ?é")


@pytest.mark.parametrize(
    ("limit", "said"),
    [("HAR_UNESCAPED_BYTES", "not all ASCII"), ("HAR_VALUES", "1 values"), ("HAR_ENTRIES", "1 entries")],
)
def test_each_limit_of_a_har(tmp_path, monkeypatch, limit, said):
    monkeypatch.setattr(har_archive, limit, 1)
    (tmp_path / "a.har").write_text('{"log": {"entries": ["é", "é"]}}', "utf-8")
    with pytest.raises(UsageError, match=said):
        load_har(tmp_path / "a.har")


def test_files_and_archives_past_the_limit_are_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.har", " " * 5000)
    with pytest.raises(UsageError, match="unpacks to more"), input_files.open_archive(tmp_path / "a.zip", "HAR", 4000):
        pass
    with pytest.raises(UsageError, match="larger than the limit"):
        input_files.read_json(tmp_path / "a.zip", "HAR", 10)


async def test_each_hop_has_the_names_of_its_own_cookies_and_none_of_their_values(browser, site):
    site.route("/in", lambda _: Response("", 303, {"Location": "/home", "Set-Cookie": f"sid={SESSION}; HttpOnly"}))
    site.route("/home", lambda _: Response(f"<p>{SESSION}", headers={"Set-Cookie": "theme=dusk"}))
    site.page("/next", "Next")
    async with browser.tabs(isolated=True) as tabs:
        traffic = TrafficBuffer(tabs, eager=True)
        page = await tabs.open(site.url("/in"))
        await tabs.until(lambda: page.main.loaded)
        await page.main.evaluate("fetch('/next').then((answer) => answer.text())")
        await traffic.read_bodies()
    har = dump_har(traffic, Redactor(), browser.version)
    hops = [hop for hop in json.loads(har)["log"]["entries"] if "favicon" not in hop["request"]["url"]]
    names = [
        [sorted(cookie["name"] for cookie in hop[side]["cookies"]) for side in ("request", "response")] for hop in hops
    ]
    assert names == [[[], ["sid"]], [["sid"], ["theme"]], [["sid", "theme"], []]]
    assert {"name": "Set-Cookie", "value": "sid=REDACTED; HttpOnly"} in hops[0]["response"]["headers"]
    assert {"name": "Cookie", "value": "sid=REDACTED"} in hops[1]["request"]["headers"]
    assert SESSION not in har
    assert "dusk" not in har
