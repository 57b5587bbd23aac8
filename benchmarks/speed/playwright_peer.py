"""Playwright as its docs recommend: locators by role and label, auto-waiting, and a web-first assertion at the end.

Reads one task a line, and answers each with its time.
"""

import json
import os
import sys
import time

from playwright.sync_api import expect, sync_playwright

from benchmarks.speed.app_script import tag_experiment


def carry_out(context, task):
    page = context.new_page()
    if "tag" in task:
        page.goto(task["url"], wait_until="commit")
        tag_experiment(page, **task["tag"])
    else:
        take_steps(page, task)
    page.close()


def take_steps(page, task):
    for steps in (task["steps"], *task["more_rows"]):
        page.goto(task["url"])
        for step in steps:
            if step["value"] is not None:
                page.get_by_label(step["name"], exact=True).fill(step["value"])
            else:
                page.get_by_role(step["role"], name=step["name"], exact=True).click()
        expect(page.get_by_text(task["done"])).to_be_visible()


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=os.environ["CDP_REPLAY_BROWSER"])
        context = browser.new_context(viewport={"width": 1280, "height": 800})
        for line in sys.stdin:
            began = time.perf_counter()
            carry_out(context, json.loads(line))
            print(json.dumps({"seconds": time.perf_counter() - began}), flush=True)
        browser.close()


if __name__ == "__main__":
    main()
