"""`python -m benchmarks.exchange`: exits 1 unless every way of running each flow sends the server the same."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.exchange.flows import FLOWS, NAVIGATES
from cdp_replay.browser.discovery import find_browser
from tests.support.site import Site

HERE = Path(__file__).parent


def effects_of(site, *command):
    """What the server received from a command, or why the command failed."""
    site.effects.clear()
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=180)
    return list(site.effects) if done.returncode == 0 else f"exit {done.returncode}: {done.stderr[-600:]}"


def compare(site, make_flow, folder):
    flow, recipe, exported = folder / "flow.json", folder / "recipe.yaml", folder / "exported.json"
    url, steps = make_flow(site)
    flow.write_text(json.dumps({"title": "flow", "steps": [{"type": "navigate", "url": url, **NAVIGATES}, *steps]}))
    theirs, ours = ("node", HERE / "run_flow.mjs", find_browser()), (sys.executable, "-m", "cdp_replay")

    def export_and_run():
        subprocess.run([*ours, "export", recipe, "-o", exported], check=True, capture_output=True)
        return effects_of(site, *theirs, exported)

    expected = effects_of(site, *theirs, flow)
    subprocess.run([*ours, "import", flow, "-o", recipe], check=True, capture_output=True)
    found = {
        "export of the import": export_and_run(),
        "first replay": effects_of(site, *ours, "replay", recipe),
        "replay with fingerprints": effects_of(site, *ours, "replay", recipe, "--yes", "--again"),
        "export with fingerprints": export_and_run(),
    }
    print(f"{make_flow.__name__}: @puppeteer/replay sent {expected}")
    for way, effects in found.items():
        print(f"  {way}: {'the same' if effects == expected else effects}", flush=True)
    return isinstance(expected, list) and bool(expected) and all(effects == expected for effects in found.values())


def main():
    if not (HERE.parent / "speed" / "node_modules").exists():
        subprocess.run(["npm", "install", "--no-package-lock"], cwd=HERE.parent / "speed", check=True)
    agreed = []
    for make_flow in (flow for flow in FLOWS if flow.__name__ in sys.argv[1:] or not sys.argv[1:]):
        with Site() as site, tempfile.TemporaryDirectory() as folder:
            os.environ["CDP_REPLAY_HOME"] = folder
            agreed.append(compare(site, make_flow, Path(folder)))
    return 0 if agreed and all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
