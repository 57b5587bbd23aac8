"""Profiles with a person's own settings."""

import json

from cdp_replay.browser.profiles import claim_profile


def profile_with(folder, preferences):
    claim_profile(folder).close()
    path = folder / "Default" / "Preferences"
    stored = json.loads(path.read_text())
    path.write_text(json.dumps(stored | {name: stored.get(name, {}) | part for name, part in preferences.items()}))
    return folder
