"""The nightly job, whole: a batch behind a second factor, on a real Django admin whose sessions end on the way.

NIGHTLY_ROWS and NIGHTLY_PERIOD set the number of rows and the seconds for which a code lasts.
"""

import base64
import os

import pyotp
import pytest
import trio

from cdp_replay import Recorder
from cdp_replay.demo.person import Person
from tests.support.django_admin import DjangoAdmin

ROWS = int(os.environ.get("NIGHTLY_ROWS", "8"))
PERIOD = int(os.environ.get("NIGHTLY_PERIOD", "1"))
KEY = bytes.fromhex("8f3a61c09d7e425bb1e6047c93d25af8106e7bc4")
SEED = base64.b32encode(KEY).decode()
ADDRESS = f"otpauth://totp/Admin:admin?secret={SEED}&issuer=Admin&period={PERIOD}"


async def record(browser, admin, path):
    async with Recorder(browser, admin.url(), isolated=True) as recorder:
        person = Person(recorder.page)
        await person.type("#id_username", admin.username)
        await person.type("#id_password", admin.password)
        await person.click("[type=submit]")
        await person.see("OTP Token")  # The form comes back with an error, and with one more field.
        await person.type("#id_otp_token", pyotp.parse_uri(ADDRESS).now())
        await person.click("[type=submit]")
        await person.click(".model-group .addlink")
        await person.type("#id_name", "Night owls")
        await person.click("[name=_save]")
        await person.see("was added successfully")
        await recorder.settle()
    recorder.save(path)
    return recorder.recipe


@pytest.mark.timeout(240 + 5 * ROWS + 3 * PERIOD)
async def test_a_batch_signs_in_once_for_each_session(browser, start, tmp_path, home):
    (server := tmp_path / "server").mkdir()
    with DjangoAdmin(server, otp_key=KEY, otp_period=PERIOD) as admin:
        recipe = await record(browser, admin, tmp_path / "group.yaml")
        for table in ("django_session", "auth_group", "sign_ins"):
            admin.query(f"DELETE FROM {table}")
        # A trigger ends the sessions as a row is stored, wherever the other job is just then. The two are far
        # apart, so that the row which met the first has read its record before the second.
        admin.query(
            f"""CREATE TRIGGER expire AFTER INSERT ON auth_group
            WHEN (SELECT count(*) FROM auth_group) IN ({ROWS // 8}, {3 * ROWS // 4})
            BEGIN DELETE FROM django_session; END"""
        )
        password, code = (param.name.upper() for param in recipe.params if param.is_secret)
        secrets = tmp_path / "server" / "night.env"
        secrets.write_text(f"CDP_REPLAY_SECRET_{password}={admin.password}\nCDP_REPLAY_SECRET_{code}='{ADDRESS}'\n")
        names = [f"Shift {number:03}" for number in range(ROWS)]
        (tmp_path / "rows.csv").write_text("\n".join(["name", *names]))

        command = start("batch", "group.yaml", "rows.csv", "--jobs", 2, "--env-file", secrets, cwd=tmp_path)
        printed = "".join(await trio.to_thread.run_sync(command.communicate))

        assert command.returncode == 0, printed + (tmp_path / "results.csv").read_text()
        assert admin.query("SELECT worked FROM sign_ins") == [(0,), (1,)] * 3  # Without the code, and then with it.
        assert [name for (name,) in admin.query("SELECT name FROM auth_group ORDER BY name")] == names
    files = [path for path in (*tmp_path.rglob("*"), *home.rglob("*")) if path.is_file() and server not in path.parents]
    for secret in (SEED, KEY.hex(), admin.password):
        assert secret not in printed and not [path for path in files if secret.encode() in path.read_bytes()]
