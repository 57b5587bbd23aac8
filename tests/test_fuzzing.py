"""Whatever a file holds, it is read or refused with our own error. The properties of single parsers are beside them."""

import contextlib
import datetime
import io
import json
import re
import zipfile
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay import UsageError
from cdp_replay.compiler.codec import parse_events
from cdp_replay.compiler.compile import compile_events
from cdp_replay.compiler.imports import selectors
from cdp_replay.compiler.imports.draft import NotCarried
from cdp_replay.effects import bodies
from cdp_replay.effects.operations import operation_of
from cdp_replay.evidence import storage_state
from cdp_replay.evidence.har_archive import load_har
from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.trace import load_trace, zip_of
from cdp_replay.evidence.viewer import render_viewer
from cdp_replay.jobs.rows import ReadOptions, text_formats, workbook
from cdp_replay.jobs.rows.columns import converter_for
from cdp_replay.recipe.files import dump_recipe
from cdp_replay.recipe.model import Param
from tests.support.fuzzing import mangled, mutated, texts

SAMPLES = Path(__file__).parent / "compatibility"
refused = contextlib.suppress(UsageError)


def sample(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzzing")

    def write(name, content):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode(errors="surrogatepass"))
        return folder / name

    return write


def spoiled(document):
    return mutated(document).map(json.dumps) | mangled(json.dumps(document))


@st.composite
def flipped(draw, data):
    data = bytearray(data)
    for at in draw(st.lists(st.integers(0, len(data) - 1), min_size=1, max_size=3)):
        data[at] = draw(st.integers(0, 255))
    return bytes(data)


ENTRY = {
    "request": {"method": "post", "url": "http://a.test/x?id=1", "postData": {"text": "a=1"}},
    "response": {
        "status": 302,
        "redirectURL": "/y",
        "headers": [{"name": "Set-Cookie", "value": "a=1\nb=2"}],
        "content": {"mimeType": "text/html", "text": "w6k=", "encoding": "base64", "_file": ""},
    },
}
HAR = {"log": {"entries": [ENTRY]}}


@given(spoiled(HAR) | flipped(zip_of({"a.har": json.dumps(HAR).encode()})))
def test_a_har(written, content):
    with refused:
        archive = load_har(written("a.har", content))
        for entry in archive.entries:
            assert archive.take(entry.method, entry.url, entry.request_body) is entry
            assert all(isinstance(part, str) for header in entry.headers for part in header)


STATE = {
    "version": 1,
    "cookies": [{"name": "sess", "value": "abcdefgh", "url": "https://a.test", "expires": 1, "sameSite": "Lax"}],
    "origins": [{"origin": "https://a.test", "localStorage": [{"name": "user", "value": '{"token": "t"}'}]}],
}


@given(spoiled(STATE))
def test_a_storage_state(written, content):
    try:
        state = storage_state.load_state(written("state.json", content))
    except UsageError:
        return
    storage_state.teach(redactor := Redactor(), state)
    storage_state.withheld(state, redactor)
    assert storage_state.load_state(written("again.json", storage_state.dump_state(state))) == state


def test_an_origin_with_no_scheme_is_refused(written):
    with pytest.raises(UsageError, match="origin 1"):
        storage_state.load_state(written("state.json", '{"origins": [{"origin": "//a.test"}]}'))


INDEX = {"version": 1, "metadata": {}, "events": [{"type": "note", "data": {}}], "captures": [], "resources": {}}


@given(
    st.tuples(st.just("trace.zip"), flipped(zip_of({"trace.json": json.dumps(INDEX).encode(), "a.png": b"image"})))
    | st.tuples(st.just("log.json"), spoiled(INDEX))
    | st.tuples(st.just("run.jsonl"), mangled('{"version": 1, "type": "note", "data": {}}\n' * 2))
)
def test_a_trace_or_a_log(written, file):
    with refused:
        render_viewer(load_trace(written(*file)))


EVENTS = sample("events_v1.json")
EVENTS["events"].append({"kind": "insert", "id": "i", "step": {"action": "extract", "bind": "x", "selector": "p"}})


@given(spoiled(EVENTS) | mutated(EVENTS["events"][-1]).map(lambda one: json.dumps({"version": 1, "events": [one]})))
def test_an_events_file(content):
    with refused:
        dump_recipe(compile_events(parse_events(content)).recipe)


@pytest.mark.parametrize("line", [{"own": True}, {"text": "$5", "distance": "far"}])
def test_an_amount_of_the_wrong_form_is_its_events_fault(line):
    with pytest.raises(UsageError, match="event 1 is wrong: `amounts`"):
        parse_events(json.dumps({"version": 1, "events": [{"kind": "click", "id": "1", "amounts": [line]}]}))


BODIES = [
    '{"query": "# c\\nmutation Pay($a: ID) { pay(id: $a) { ok } }", "operationName": "Pay"}',
    '42["saved", {"ok": false, "errors": [{"message": "No", "code": 7}]}]',
    "query=query+A+%7B+a+%7D&x=%FF",
]


@given(st.sampled_from(BODIES).flatmap(mangled), st.sampled_from(BODIES), st.sampled_from(["POST", "WS"]))
def test_the_body_of_a_request_or_an_answer(body, demonstrated, method):
    assert isinstance(operation_of(method, body), str)
    assert isinstance(bodies.complaint_in(bodies.parse_message(body)), str)
    bodies.judge_body(body, bodies.shape_of(demonstrated))
    bodies.judge_body(demonstrated, bodies.shape_of(body))


def workbook_parts():
    book = openpyxl.Workbook()
    for row in (["a", "b"], ["x", 1.5], [datetime.date(2031, 1, 2), True], ["=1+1", "#N/A"]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.active["B2"].number_format = "000.00"
    book.create_sheet().append(["Notes"])
    book.save(content := io.BytesIO())
    with zipfile.ZipFile(content) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not re.search("theme|docProps", name)}


PARTS = workbook_parts()


@st.composite
def workbooks(draw):
    """Mostly with one attribute or text of one part replaced, which leaves it XML."""
    name = draw(st.sampled_from(["xl/worksheets/sheet1.xml"] * 6 + sorted(PARTS)))
    source = PARTS[name].decode()
    start, end = draw(st.sampled_from([found.span() for found in re.finditer(r'(?<==")[^"]*|(?<=>)[^<]+', source)]))
    new = draw(texts() | st.sampled_from(["s", "n", "d", "b", "e", "nan", "inf", "9" * 30, "ZZZ9", "A1:A9999999"]))
    changed = draw(st.just(source[:start] + new + source[end:]) | mangled(source))
    return zip_of(PARTS | {name: changed.encode(errors="replace")})


@given(workbooks() | flipped(zip_of(PARTS)))
def test_a_workbook(data):
    with refused:
        table = workbook.read_workbook("rows", data, "ab", ReadOptions(hidden_rows="skip"))
        assert all(len(row.cells) == len(table.columns) for row in table.rows)


@given(
    st.binary(max_size=12) | mangled('sep=;\na;b\n"1;2" ;3\r\n').map(lambda text: text.encode(errors="replace")),
    st.sampled_from([None, None, "utf-16", "shift_jis", "hex", "\0"]),
)
def test_rows_in_any_encoding(data, encoding):
    with refused:
        text_formats.read_separated("rows", text_formats.decode("rows", data, encoding)[0], "ab")


@given(st.sampled_from("\\]^- ;"))
def test_any_stated_separator(separator):
    table = text_formats.read_separated("rows", f'sep={separator}\na{separator}b\n1{separator}"2" \n', "ab")
    assert table.rows[0].cells == ("1", "2")


NOTATIONS = ["1.250,50", "(1 250.5)", "1,5E+03", "30.04.2031", "4/30/2031 0:00", "2 Jan 2031", '="007"']


@given(
    st.sampled_from(NOTATIONS).flatmap(mangled),
    st.sampled_from(["number", "date", "text"]),
    st.sampled_from(["", *NOTATIONS]),
    st.builds(ReadOptions, decimal=st.sampled_from([None, ".", ","]), date_order=st.sampled_from([None, "dmy", "mdy"])),
)
def test_a_cell_is_converted_or_its_fault_is_named(cell, kind, demonstrated, reading):
    convert = converter_for(Param(name="a", type=kind, default=demonstrated), [cell], reading)
    try:
        convert(cell)
    except ValueError as fault:
        assert str(fault).startswith("is ")


@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from([",.", ".,", " ,", "'."]), st.sampled_from(".,"))
def test_an_amount_keeps_its_value_in_every_notation(amount, marks, wanted):
    cell = f"{amount:,}".translate(str.maketrans(",.", marks))
    convert = converter_for(Param(name="a", type="number", default=f"1{wanted}50"), [cell], ReadOptions())
    whole, fraction = convert(cell).split(wanted)
    assert Decimal(f"{whole}.{fraction}") == amount


@given(
    st.sampled_from(['aria/Save[role="button"]', "xpath///a[1]", "text/Go", "linkText=It's", "id=a b"]).flatmap(mangled)
)
def test_another_tools_selector(selector):
    for translate in (lambda: selectors.from_chrome([selector]), lambda: [selectors.from_selenium(selector)]):
        with contextlib.suppress(NotCarried):
            selectors.field_name(ours := translate())
            selectors.elements_js(ours).encode()
