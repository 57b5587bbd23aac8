"""`python -m protocol`: write the bindings again, from the schema of the installed browser."""

from __future__ import annotations

import json
import sys
import urllib.request
from urllib.parse import urlsplit

from cdp_replay.browser.process import BrowserProcess
from cdp_replay.errors import CdpReplayError
from cdp_replay.filesystem import write_atomically
from protocol.generate import BadSchema, Node, generate
from protocol.tidying import ROOT, tidied

BINDINGS = ROOT / "cdp_replay" / "cdp" / "domains"


def installed_schema() -> tuple[Node, str]:
    """The schema, and the browser's name with its major version."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with BrowserProcess(debugging_port=0) as process:
        address = f"http://{urlsplit(process.wait_for_address()).netloc}/json"
        with opener.open(f"{address}/protocol", timeout=30) as schema, opener.open(f"{address}/version") as version:
            return json.load(schema), json.load(version)["Browser"].partition(".")[0].replace("/", " ")


def main() -> None:
    try:
        sources = tidied(generate(*installed_schema()))
    except (BadSchema, CdpReplayError) as error:
        sys.exit(str(error))
    for name, source in sources.items():
        write_atomically(BINDINGS / name, source)
    for path in BINDINGS.glob("*.py*"):
        if path.name not in sources:
            path.unlink()
    print(f"Wrote {len(sources) // 2} domains to {BINDINGS.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
