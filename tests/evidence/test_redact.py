import base64
import html
import json
import string
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cdp_replay.errors import UsageError
from cdp_replay.evidence.redact import Redactor

PASSWORD = 'Tin&Wren=88 "dawn"+fog/é'


def b64(text):
    return base64.b64encode(text.encode()).decode()


ENCODINGS = {
    "url": quote,
    "url, all": lambda text: "".join(f"%{byte:02x}" for byte in text.encode()),
    "form": quote_plus,
    "html": html.escape,
    "html, numeric": lambda text: "".join(f"&#{ord(char)};" for char in text),
    "json": json.dumps,
    "json, unicode": lambda text: json.dumps(text, ensure_ascii=False),
    "json, php": lambda text: json.dumps(text).replace("/", "\\/").replace("&", "\\u0026"),
    "base64": b64,
    "base64, shifted": lambda text: b64(f"a:{text}"),
    "base64, in a word": lambda text: "x" + b64(f":{text} "),
    "base64, url": lambda text: base64.urlsafe_b64encode(text.encode()).decode().rstrip("="),
    "multipart": lambda text: f'--b\r\nContent-Disposition: form-data; name="f"\r\n\r\n{text}\r\n--b--',
}
layers = st.lists(st.sampled_from(sorted(ENCODINGS)), max_size=3)
alphabet = string.ascii_letters + string.digits + string.punctuation + " éß密码🔑"
secrets = st.text(alphabet, min_size=12, max_size=40).filter(lambda text: text == text.strip())


def encode(text, names):
    for name in names:
        text = ENCODINGS[name](text)
    return text


@settings(max_examples=400, derandomize=True, deadline=None)
@given(secrets, layers)
def test_no_nesting_of_encodings_leaks(secret, names):
    encoded = encode(secret, names)
    redacted = Redactor({"pw": secret}).text(f"<< {encoded} >>")
    assert redacted.startswith("<< ") and redacted.endswith(" >>")
    # All that may be left is the wrapping, which is what an empty secret is encoded to, and some padding.
    assert "{{pw}}" in redacted
    assert len(redacted.replace("{{pw}}", "")) <= len(f"<< {encode('  ', names)} >>") + len(encode("", names)) + 40
    assert encoded not in redacted


@settings(max_examples=200, derandomize=True, deadline=None)
@given(secrets, layers, st.data())
def test_twelve_characters_of_a_secret_are_masked(secret, names, data):
    start = data.draw(st.integers(0, len(secret) - 12))
    encoded = encode(secret[start : start + 12], names)
    assert encoded not in Redactor({"pw": secret}).text(f"<< {encoded} >>")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text(max_size=80), layers)
def test_other_text_is_left_alone(text, names):
    assert Redactor({"pw": PASSWORD}).text(encode(text, names)) == encode(text, names)


@pytest.mark.parametrize(
    "spelling",
    [PASSWORD.upper(), PASSWORD.encode().hex(), PASSWORD[:8], quote(PASSWORD, encoding="latin-1"), b64(PASSWORD)],
)
def test_other_spellings(spelling):
    assert Redactor({"pw": PASSWORD}).text(f"({spelling})") == "({{pw}})"


def test_base64_broken_into_lines():
    wrapped = base64.encodebytes(b"." * 52 + b"hunter-2291").decode()
    assert "{{pw}}" in Redactor({"pw": "hunter-2291"}).text(wrapped)


def test_bytes_that_are_not_text():
    redactor = Redactor({"pw": PASSWORD})
    assert redactor.bytes(b"\xff\x00" + PASSWORD.encode() + b"\xfe") == b"\xff\x00{{pw}}\xfe"
    assert redactor.bytes(PASSWORD.encode("utf-16-le")) == b"{{pw}}"
    assert redactor.text("\ud83d " + PASSWORD) == "\ud83d {{pw}}"


@pytest.mark.parametrize("typed", ["5105105105105100", "5105 1051 0510 5100"])
@pytest.mark.parametrize(
    "shown", ["5105105105105100", "5105 1051 0510 5100", "5105-1051-0510-5100", "5105%201051%200510"]
)
def test_a_card_number_however_it_is_grouped(typed, shown):
    assert Redactor({"card": typed}).text(f"card {shown}, total 25.00") == "card {{card}}, total 25.00"


def test_a_short_secret_leaves_structure_alone():
    redactor = Redactor({"cvc": "123"})
    for text in ["http://localhost:123/orders/123?id=123", "41234", "1.123", "row-123", '{"123": 1, "id": 123}']:
        assert redactor.text(text) == text
    assert redactor.text("amount=5&cvc=123") == "amount=5&cvc={{cvc}}"
    assert json.loads(redactor.text('{"cvc": 123, "again": "123"}')) == {"cvc": "{{cvc}}", "again": "{{cvc}}"}
    data = {"123": 123, "id": "123", "value": "123", "cvc": 123}
    assert redactor.value(data) == {"123": 123, "id": "123", "value": "{{cvc}}", "cvc": "{{cvc}}"}


def test_a_secret_that_is_a_common_word():
    redactor = Redactor({"password": "password"})
    assert redactor.text('<input type="password"> Password') == '<input type="password"> Password'
    assert redactor.text(redactor.text("password=password")) == "password={{password}}"
    assert Redactor({"pw": "password123"}).text("password1 and password") == "password1 and password"


def test_headers_keep_names_and_lose_values():
    redactor = Redactor()
    assert redactor.headers(
        {
            "Cookie": "a=1; sid=9f8e7d6c5b4a39281706",
            "Set-Cookie": "a=1; Path=/\nb=2; HttpOnly",
            "Authorization": "Bearer abc",
            "X-Api-Key": "abc",
            "Location": "/next?token=abc&page=2",
            "Accept": "text/html",
        }
    ) == {
        "Cookie": "a=REDACTED; sid=REDACTED",
        "Set-Cookie": "a=REDACTED; Path=/\nb=REDACTED; HttpOnly",
        "Authorization": "Bearer REDACTED",
        "X-Api-Key": "REDACTED",
        "Location": "/next?token=REDACTED&page=2",
        "Accept": "text/html",
    }
    assert redactor.scrub("session 9f8e7d6c5b4a39281706 ended") == "session REDACTED ended"
    assert redactor.value({"output": "9f8e7d6c5b4a39281706"}) == {"output": "9f8e7d6c5b4a39281706"}


def test_tokens_in_urls_and_bodies():
    redactor, token = Redactor(), "a1B2c3D4e5F6"
    assert redactor.url("https://u:p@h.test/?code=DE#access_token=x") == (
        "https://u:REDACTED@h.test/?code=DE#access_token=REDACTED"
    )
    assert redactor.request_body("user=ann&new_password=plain") == "user=ann&new_password=REDACTED"
    assert redactor.request_body('{"user": "ann", "pin": "1"}') == '{"user": "ann", "pin": "REDACTED"}'
    for text in [
        f'{{"refreshToken": "{token}"}}',
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{token}">',
        f'<a href="/x?a=1&amp;api_key={token}">',
        f"failed with Bearer {token}",
        f"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{token}",
    ]:
        assert token not in redactor.scrub(text)
    for text in ['{"password": "Password"}', "if (a&&token==other) secret = makeSecret();"]:
        assert redactor.scrub(text) == text


def test_text_that_was_clean_is_masked_once_it_is_known_to_be_a_secret():
    redactor = Redactor({"other": PASSWORD})
    logged = {"Reed-Pika-3319": "Reed-Pika-3319"}
    assert redactor.scrub(logged) == logged
    redactor.add("pw", "Reed-Pika-3319")
    assert redactor.scrub(logged) == {"{{pw}}": "{{pw}}"}


def test_patterns():
    assert Redactor(patterns=["email", r"EMP-\d+"]).text("ann@example.com is EMP-12") == "REDACTED is REDACTED"
    with pytest.raises(UsageError, match="regular expression"):
        Redactor(patterns=["("])


@pytest.mark.parametrize("ending", ["\r\n--b--\r\n", ""])
def test_a_password_is_masked_after_an_empty_part_and_in_a_body_that_was_cut(ending):
    part = '--b\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}'.format
    body = f"{part('note', '')}\r\n{part('password', 'plain words')}{ending}"
    assert Redactor().request_body(body) == body.replace("plain words", "REDACTED")


@pytest.mark.parametrize(
    "header",
    ["eyJhbGciOiJIUzI1NiJ9", "eyJ" + "hbGc" * 900, "eyJqd2siOi" + "eyJrdHkiOiJF" * 40, f"eyJ{'hbGc' * 90}eyJ9fQ"],
)
def test_a_jwt_is_masked_whatever_its_header_holds(header):
    masked = Redactor().scrub(f"id-{header}.eyJzdWIiOiIxMjM0In0.c2lnbmF0dXJl")
    assert masked.endswith("REDACTED") and "." not in masked
