"""All that the manual shows and the tests do not carry out, each with the reason.

Bash still parses each of COMMANDS, and `cdp-replay`'s own parser reads its options. These blocks are not run either:

- `crontab` needs a scheduler. cronsim parses its times, and its command is parsed.
- `systemd` needs one too. `systemd-analyze verify` reads it, on a machine that has systemd.
- `powershell` needs Windows, and its parser is not at hand. Only the arguments of `cdp-replay` are parsed.
- `mermaid` and `text diagram` are pictures.
"""

COMMANDS = {
    r"^(uv )?pip install|^uv (sync|tool)|^uvx |^npm ": "It installs from the network.",
    r"^make |\bpytest tests\b": "It sets this checkout up, or runs this suite.",
    r"python -m benchmarks": "It takes minutes. tests/benchmarks runs each at a small size.",
    r"python -m examples\.pricing": "tests/examples runs it.",
    r"^temporal |cdp-replay worker|--temporal": "It needs a Temporal server. tests/jobs starts one.",
    r"cdp-replay login": "It waits for a person to close its window. tests/evidence plays that person.",
    r"cdp-replay secret": "It would change the keyring of whoever runs the tests.",
}
