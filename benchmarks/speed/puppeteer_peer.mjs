// @puppeteer/replay on a flow such as Chrome's Recorder writes. Reads one task a line, and answers each with its time.
import { createInterface } from "node:readline";
import { createRunner, parse, PuppeteerRunnerExtension } from "@puppeteer/replay";
import puppeteer from "puppeteer-core";

function flowOf(task) {
  const navigation = { assertedEvents: [{ type: "navigation" }] };
  const steps = task.steps.map((step) => ({
    selectors: [[`aria/${step.name}[role="${step.role}"]`], [step.css]],
    ...(step.value === null ? { type: "click", offsetX: 5, offsetY: 5 } : { type: "change", value: step.value }),
    ...(step.navigates ? navigation : {}),
  }));
  const done = { type: "waitForExpression", expression: `document.body.innerText.includes(${JSON.stringify(task.done)})` };
  return parse({ title: "benchmark", steps: [{ type: "navigate", url: task.url, ...navigation }, ...steps, done] });
}

const browser = await puppeteer.launch({
  executablePath: process.env.CDP_REPLAY_BROWSER,
  defaultViewport: { width: 1280, height: 800 },
  args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
});
try {
  for await (const line of createInterface({ input: process.stdin })) {
    const began = performance.now();
    const page = await browser.newPage();
    const extension = new PuppeteerRunnerExtension(browser, page, { timeout: 30_000 });
    await (await createRunner(flowOf(JSON.parse(line)), extension)).run();
    await page.close();
    console.log(JSON.stringify({ seconds: (performance.now() - began) / 1000 }));
  }
} finally {
  await browser.close();
}
