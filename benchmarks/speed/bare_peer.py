"""The limit: our wire and launch flags with no fingerprint, hit-test, check, ledger or log.

A step is one call that waits for a CSS selector, then its input events in one write.
Reads one task a line, and answers each with its time.
"""

import json
import sys
import time

import trio

from cdp_replay.browser.process import BrowserProcess
from cdp_replay.cdp import open_connection
from cdp_replay.cdp.domains import input_, page, runtime, target
from cdp_replay.cdp.pipe import open_pipe

WHEN = """new Promise((resolve) => {
  const look = () => { const found = document.readyState === "complete" && (%s); if (found) resolve(found); };
  new MutationObserver(look).observe(document, { subtree: true, childList: true, characterData: true });
  document.addEventListener("readystatechange", look);
  look();
})"""
CENTRE = """(element) => {
  element.scrollIntoViewIfNeeded();
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


async def when(tab, condition, then="() => true"):
    expression = f"{WHEN % condition}.then({then})"
    answer = await tab.send(runtime.evaluate(expression=expression, await_promise=True, return_by_value=True))
    return answer["result"]["value"]


async def take(tab, step):
    element = f"document.querySelector({json.dumps(step['css'])})"
    if step["value"] is not None:
        await when(tab, element, "(element) => (element.focus(), true)")
        await tab.send(input_.insert_text(text=step["value"]))
        return
    x, y = await when(tab, element, CENTRE)
    tab.send(input_.dispatch_mouse_event(type="mousePressed", x=x, y=y, button="left", click_count=1))
    await tab.send(input_.dispatch_mouse_event(type="mouseReleased", x=x, y=y, button="left", click_count=1))


async def carry_out(connection, task):
    made = await connection.root.send(target.create_target(url="about:blank"))
    attached = await connection.root.send(target.attach_to_target(target_id=made["targetId"], flatten=True))
    tab = connection.session(attached["sessionId"])
    async with tab.listen(page.FRAME_NAVIGATED) as navigations:
        await tab.send(page.enable())
        for steps in (task["steps"], *task["more_rows"]):
            tab.send(page.navigate(url=task["url"]))
            await navigations.receive()
            for step in steps:
                await take(tab, step)
                if step["navigates"]:
                    await navigations.receive()
            await when(tab, f"document.body.innerText.includes({json.dumps(task['done'])})")
    await connection.root.send(target.close_target(target_id=made["targetId"]))
    tab.close()


async def answer_tasks(connection, perform):
    """Time `perform(task)` for each line of stdin, and count what it cost on the wire."""
    while line := await trio.to_thread.run_sync(sys.stdin.readline):
        began, sent, trips = time.perf_counter(), connection.sent, connection.round_trips
        with trio.fail_after(600):
            await perform(json.loads(line))
        cost = {"commands": connection.sent - sent, "round_trips": connection.round_trips - trips}
        print(json.dumps({"seconds": time.perf_counter() - began, **cost}), flush=True)


async def main():
    with BrowserProcess() as process:
        async with open_connection(open_pipe(*process.pipes)) as connection:
            await answer_tasks(connection, lambda task: carry_out(connection, task))


if __name__ == "__main__":
    trio.run(main)
