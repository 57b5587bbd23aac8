"""A launch opens only profiles that are ours, since it would delete the cookies of any other."""

import contextlib
import json
import sqlite3
import sys
import time

import pytest

from cdp_replay import UsageError, launch, replay
from cdp_replay.browser.profiles import MARK, claim_profile, reserve

AS_0_3_0_WROTE = {
    "credentials_enable_service": False,
    "profile": {"password_manager_enabled": False, "password_manager_leak_detection": False},
    "autofill": {"profile_enabled": False, "credit_card_enabled": False},
    "net": {"network_prediction_options": 2},
    "translate": {"enabled": False},
}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def write_preferences(folder, preferences):
    (folder / "Default").mkdir(parents=True, exist_ok=True)
    (folder / "Default" / "Preferences").write_text(json.dumps(preferences))


def read_preferences(folder, name="Default"):
    return json.loads((folder / name / "Preferences").read_text())


@pytest.fixture
async def signed_in(tmp_path, site):
    """A profile that the browser has stored a cookie in."""
    cookie = {"name": "session", "value": "kept", "url": site.url(), "expires": time.time() + 3600}
    async with launch(profile=tmp_path / "profile") as browser:
        await browser.cdp.call("Storage.setCookies", {"cookies": [cookie]})
    return tmp_path / "profile"


async def test_a_run_leaves_a_foreign_profile_and_its_cookies_as_they_were(signed_in, site, tmp_path):
    for ours in signed_in.glob("cdp-replay*"):
        ours.unlink()
    before, recipe = contents(signed_in), tmp_path / "recipe.yaml"
    recipe.write_text(f"version: 1\nsteps:\n  - {{action: navigate, url: '{site.page('/', 'Hello')}'}}\n")
    for folder in (signed_in, signed_in / "Default"):
        with pytest.raises(UsageError, match="not made by cdp-replay"):
            await replay(recipe, profile=folder)
    with pytest.raises(UsageError, match="not made by cdp-replay"):
        async with launch(args=[f"--user-data-dir={signed_in}"]):
            pass
    with pytest.raises(UsageError, match="not made by cdp-replay"):
        reserve(signed_in, "ana")
    assert contents(signed_in) == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux labels a keyring's cookies")
async def test_our_profile_is_refused_once_a_keyring_protects_its_cookies(signed_in):
    with contextlib.closing(sqlite3.connect(next(signed_in.rglob("Cookies")))) as cookies, cookies:
        assert cookies.execute("UPDATE cookies SET encrypted_value = ?", [b"v11" + b"\xff" * 48]).rowcount == 1
    before = contents(signed_in)
    with pytest.raises(UsageError, match="keyring"):
        async with launch(profile=signed_in):
            pass
    assert contents(signed_in) == before
    claim_profile(signed_in, ["--password-store=gnome-libsecret"]).close()


async def test_a_profile_of_0_3_0_keeps_its_cookies_and_gets_the_mark(signed_in):
    (signed_in / MARK).unlink()
    write_preferences(signed_in, AS_0_3_0_WROTE | {"translate": {"enabled": True}})
    async with launch(profile=signed_in) as browser:
        assert [found["value"] for found in (await browser.cdp.call("Storage.getCookies"))["cookies"]] == ["kept"]
    assert (signed_in / MARK).exists()


def test_a_foreign_profile_that_0_3_0_once_opened_is_still_foreign(tmp_path):
    write_preferences(tmp_path, {"net": {"network_prediction_options": 2}, "credentials_enable_service": False})
    (tmp_path / "cdp-replay.lock").touch()
    with pytest.raises(UsageError, match="not made by cdp-replay"):
        claim_profile(tmp_path)


def test_a_folder_with_no_profile_in_it_becomes_ours(tmp_path):
    (tmp_path / ".gitkeep").touch()
    reserve(tmp_path, "ana")
    claim_profile(tmp_path).close()
    claim_profile(tmp_path, ["--profile-directory=Second"]).close()
    assert read_preferences(tmp_path) == read_preferences(tmp_path, "Second") == AS_0_3_0_WROTE


def test_every_launch_switches_preconnecting_off_and_keeps_other_choices(tmp_path):
    claim_profile(tmp_path).close()
    write_preferences(tmp_path, {"net": {"network_prediction_options": 0, "other": 1}, "translate": {"enabled": True}})
    claim_profile(tmp_path).close()
    assert read_preferences(tmp_path) == {
        "net": {"network_prediction_options": 2, "other": 1},
        "translate": {"enabled": True},
    }
