"""`cdp_replay.replay` with its default settings. Reads one task a line, and answers each with its time."""

import trio

import cdp_replay
from benchmarks.speed.bare_peer import answer_tasks


async def main():
    async with cdp_replay.launch() as browser:
        await answer_tasks(
            browser.connection, lambda task: cdp_replay.replay(task["recipe"], task["params"], browser=browser)
        )


if __name__ == "__main__":
    trio.run(main)
