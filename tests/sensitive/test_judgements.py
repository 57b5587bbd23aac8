"""Each rule from both sides: what it must catch, and the ordinary values that it must leave."""

import random
import string

import pytest

from cdp_replay.evidence.redact import Redactor
from cdp_replay.sensitive.entered import may_be_secret
from cdp_replay.sensitive.labels import secrecy_by_name
from cdp_replay.sensitive.links import secrets_in_address
from cdp_replay.sensitive.shown import secrets_in_html, secrets_in_json, secrets_in_text

KEY = "pX4mK9vTq2ZrB7wLc5Nd8Ys"
UUID = "3f2b8c1e-7a4d-4e9b-b1c6-52d0e8a7f914"
HEX = "9b1de47a03c85f26e1b0a7d4c3f8e592"
ISSUED = "sk_" + "live_" + KEY


@pytest.mark.parametrize(
    "label",
    ["Geheimzahl", "API-Schlüssel", "Clé d'API", "Code confidentiel", "Clave secreta", "ПИН-код", "暗証番号", "รหัสผ่าน"],
)
def test_a_label_in_another_language_names_a_secret(label):
    assert secrecy_by_name(label)


@pytest.mark.parametrize("label", ["Kostenschlüssel", "Parola chiave", "Clave del producto", "Project key", "PIN code"])
def test_a_label_that_only_resembles_one_does_not(label):
    assert not secrecy_by_name(label)


@pytest.mark.parametrize(
    ("value", "label"),
    [
        (KEY, "Tunnus"),
        (HEX, ""),
        ("Heron!58kz", "Tunnus"),
        (UUID, "Integration key"),
        (ISSUED, "Order number"),
        (f"Use {ISSUED} from now on", "Note"),
        ("postgres://app:tide-reef@db.example/shop", "Database"),
        (f"https://a.example/feed?token={HEX}", "Feed"),
        (f"https://hooks.a.example/services/T01/B02/{KEY}", "Address"),
        ("4821", "PIN code"),
    ],
)
def test_a_value_is_known_by_its_form(value, label):
    assert may_be_secret(value, label)


@pytest.mark.parametrize(
    "value",
    [
        *("DE89370400440532013000", "MT84MALT011000012345MTLCAST001S", "RF18539007547034", "ORD-2031-004417", UUID),
        *("1Z999AA10123456784", "507f1f77bcf86cd799439011", "01ARZ3NDEKTSV4RRFFQ69G5FAV", "iPhone15ProMax", "48213"),
        *(
            "getUserById2",
            "Q3-2031-Report-v2",
            "Ann.Lee2@Example.com",
            "IMG_aB3dE9xQ2zz.png",
            "Ann.Lee2@acme.online",
            "Room#12b",
            "R&D-Plan2031",
        ),
        *("feature/SHOP-123-addLoginV2", "https://a.example/find?q=Red+Shoes&page=2", "Reset the password by 2031"),
        f"See https://a.example/documents/{KEY}",
    ],
)
def test_an_ordinary_value_is_kept_whatever_its_label(value):
    assert not may_be_secret(value, "Tunnus")


@pytest.mark.parametrize(("value", "label"), [(KEY, "Customer ID"), (HEX, "Commit"), ("560001", "PIN code")])
def test_a_label_can_say_that_a_value_is_an_id(value, label):
    assert not may_be_secret(value, label)


@pytest.mark.parametrize("alphabet", [string.ascii_letters + string.digits, string.ascii_lowercase + string.digits])
def test_nearly_every_random_key_is_known(alphabet):
    chance = random.Random(7)
    assert sum(may_be_secret("".join(chance.choices(alphabet, k=24))) for _ in range(1000)) >= 985


@pytest.mark.parametrize(
    ("address", "secret"),
    [
        (f"/?access_token={KEY}&page=2", KEY),
        (f"/#id_token={HEX}", HEX),
        (f"/?zugang={KEY}", KEY),
        (f"/?key={UUID}", UUID),
        ("/?password=tide%26reef", "tide&reef"),
        (f"/reset/{HEX}/form", HEX),
        (f"/r/{KEY}", KEY),
        (f"/#/invite/{KEY}", KEY),
        (f"/account/reset-password/{UUID}", UUID),
        (f"/invite/{UUID}?lang=de", UUID),
        (f"/login?t={HEX}&next=/home", HEX),
        (f"/email/verify?u=7&h={UUID}", UUID),
    ],
)
def test_the_secret_of_an_address_is_found(address, secret):
    assert [part.value for part in secrets_in_address(f"https://a.example{address}")] == [secret]


@pytest.mark.parametrize(
    "address",
    [
        *("/?q=shoes&page=2&sort=price", "/?session=2031-spring", "/?key=SHOP-1042&code=DE", "/?token=ETH&pass=1"),
        *(f"/orders/{UUID}?ref={UUID}", f"/document/d/{KEY}/edit", f"/?id={KEY}&gclid={KEY}", f"/commit/{HEX}"),
        *("/login/forgot-your-password", "/?iban=DE89370400440532013000", "/@ann/posts?from=ann@a.example"),
        *(f"/authors/{KEY}", f"/accessories/{KEY}", f"/presets/{KEY}", f"/?author={HEX}", f"/?pageToken={KEY}"),
        *(f"/order/confirmation/{HEX}", f"/booking/confirm/{UUID}", f"/webhooks/{UUID}", f"/auth/users/{UUID}"),
        *("/post/cm3k9x2lq0001ab8z7y6w5v4u/edit", "/wallet/0x52908400098527886E0F7030069857D2E4169EE7"),
        *("/?mfa=enabled", "/?session=Fall2031", "/?session=20310430", f"/oauth/authorize?client_id={HEX}"),
    ],
)
def test_an_ordinary_address_has_none(address):
    assert secrets_in_address(f"https://a.example:8443{address}") == []


@pytest.mark.parametrize(
    ("message", "masked"),
    [
        ("Your temporary password is maple4417.", "Your temporary password is REDACTED."),
        ("Ihre Geheimzahl lautet 4821", "Ihre Geheimzahl lautet REDACTED"),
        ("New password for ann: maple-otter-quilt", "New password for ann: REDACTED"),
        ("Recovery codes: 4f7k-29xq 8m2p-55zt", "Recovery codes: REDACTED REDACTED"),
        (f"Copy the token {KEY} now", "Copy the token REDACTED now"),
        (f"{ISSUED}", "REDACTED"),
        ("482113 is your verification code", "REDACTED is your verification code"),
        ("Use maple4417 as your password today", "Use REDACTED as your password today"),
        ("The new password is kT9,x]2(Lq.", "The new password is REDACTED."),
        ("AB-104417 is your order number", None),
        ("ann.lee2031 is your password reminder", None),
        ("Your password is incorrect", None),
        ("Password changed for account AB-104417", None),
        ("Verification code sent to 5551234567", None),
        (f"API key ID {KEY} was revoked", None),
    ],
)
def test_a_message_loses_the_secret_that_it_announces(message, masked):
    assert Redactor().scrub(message) == (masked or message)


def test_a_cell_is_labelled_by_its_column_and_not_by_the_row_before():
    other = KEY[::-1]
    markup = f"""<table><tr><th>Name<th>Key<th>Customer ID<th></tr>
      <tr><td>U-10441<td>{KEY}<td>{other}<td><button>Reset password</button></tr><tr><td>U-10442</tr></table>"""
    assert secrets_in_html(markup) == {KEY: True}


def test_a_generated_word_is_doubtful_until_a_link_shows_it_to_be_an_id():
    assert secrets_in_text(f"Valmis {KEY}") == {KEY: False}
    assert secrets_in_html(f"<a href='/files/{KEY}'>{KEY}</a>") == {}


def test_an_answer_names_its_secrets_by_their_keys():
    answer = {"id": KEY, "user": {"tempPassword": "maple4417", "name": "ann2031x"}, "token": {"value": HEX}}
    assert secrets_in_json(answer) == {"maple4417": True, HEX: True}
    assert secrets_in_json({"new_password": "walnutgarden", "password": "unchanged"}) == {
        "walnutgarden": True,
        "unchanged": False,
    }


def test_a_secret_address_does_not_take_its_host_along():
    redactor = Redactor({"feed": "https://ops:tide-reef-77@shop.example/orders/feed"})
    assert redactor.text("https://shop.example/orders/feed tide-reef-77") == "https://shop.example/orders/feed {{feed}}"


@pytest.mark.parametrize(
    ("address", "secrets"),
    [
        (f"/report?k={HEX}", [HEX]),
        (f"/report?id={HEX}&v={HEX}&kunde={HEX}", []),
        ("/verify?code=482113", ["482113"]),
        ("/go?email=ann%40shop.example&code=482113", ["482113"]),
        ("/products?code=482113", []),
    ],
)
def test_a_bare_key_or_code_is_known_by_its_company(address, secrets):
    assert [part.value for part in secrets_in_address(address)] == secrets


@pytest.mark.parametrize(
    ("message", "masked"),
    [
        ("Your verification code is 482 113.", "Your verification code is REDACTED."),
        ("482 113 is your login code", "REDACTED is your login code"),
        ("Setup key: JBSW Y3DP EHPK 3PXP", "Setup key: REDACTED"),
        ("We moved 482 113 rows. Call 555 0134.", "We moved 482 113 rows. Call 555 0134."),
    ],
)
def test_a_code_in_groups_is_masked(message, masked):
    assert Redactor().scrub(message) == masked
