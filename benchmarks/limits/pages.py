"""What a page hands back. A run has begun by then, so it is the step that fails, with exit code 1."""

import contextlib
import threading

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from benchmarks.limits.cases import case, write
from cdp_replay import limits


@case("16 MiB", exit_code=1)
def extracted_text(folder):
    page = folder / write(folder / "page.html", "<h1>Report</h1>")
    steps = f"""
    - {{action: navigate, url: "{page.as_uri()}"}}
    - {{action: extract, bind: text, js: "'x'.repeat({limits.EXTRACT_CHARACTERS})"}}
    """
    return ["replay", write(folder / "recipe.yaml", "steps:", steps)]


@case("256 MiB", exit_code=1)
def message_bytes(folder):
    """Chromium does not send such a message, so a stand-in on loopback announces one."""

    def announce(connection):
        connection.recv()
        connection.socket.sendall(b"\x81\x7f" + (limits.MAX_MESSAGE_BYTES + 1).to_bytes(8, "big"))
        with contextlib.suppress(ConnectionClosed):
            for _ in connection:
                pass

    server = serve(announce, "127.0.0.1", 0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"ws://127.0.0.1:{server.socket.getsockname()[1]}/devtools/browser/stand-in"
    return ["replay", write(folder / "recipe.yaml", "steps: [action: reload]"), "--connect", address]
