"""Running `cdp-replay` as a user does."""

import json
import subprocess
import sys

COMMAND = [sys.executable, "-m", "cdp_replay"]


class Finished(subprocess.CompletedProcess):
    @property
    def json(self):
        return json.loads(self.stdout)


def run_command(*arguments, input="", timeout=90, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], input=input, capture_output=True, encoding="utf-8", timeout=timeout, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    return Finished(done.args, done.returncode, done.stdout, done.stderr)
