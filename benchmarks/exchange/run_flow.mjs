// Runs one Chrome Recorder flow with the stock runner. The packages are those that the speed benchmark installs.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const { resolve } = createRequire(new URL("../speed/package.json", import.meta.url));
const { createRunner, parse, PuppeteerRunnerExtension } = await import(pathToFileURL(resolve("@puppeteer/replay")));
const { launch } = await import(pathToFileURL(resolve("puppeteer-core")));

const [executablePath, flowPath] = process.argv.slice(2);
const browser = await launch({ executablePath, args: process.getuid?.() === 0 ? ["--no-sandbox"] : [] });
try {
  const page = await browser.newPage();
  const flow = parse(JSON.parse(readFileSync(flowPath, "utf8")));
  await (await createRunner(flow, new PuppeteerRunnerExtension(browser, page, { timeout: 15_000 }))).run();
  await page.waitForNetworkIdle({ idleTime: 300 });
} finally {
  await browser.close();
}
