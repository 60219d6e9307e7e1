// The tool, its server and a browser. `CARGO_LOOT` names the tool, and `CHROMIUM` the browser if it is not `chromium`.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

// How long a test waits for what it expects. Only a failing test waits it out.
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 20_000);
const tool = process.env.CARGO_LOOT;
const program = process.env.CHROMIUM ?? "chromium";
const executablePath = process.env.PATH.split(delimiter).map((folder) => resolve(folder, program)).find(existsSync);
assert(executablePath, `install ${program}, or name a browser in CHROMIUM`);

const browser = await chromium.launch({
  executablePath,
  // It does not start in a sandbox as root.
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic"],
});
const endings = [() => browser.close()];
after(() => Promise.all(endings.reverse().map((end) => end())));

const LOOT = readFileSync(new URL("../../../examples/assets/loot.json", import.meta.url), "utf8");
const PRICES = "name,value\nJade,1\nOpal,5\nRuby,20\nDiamond,100\nOre,0\nStone,0\n";

/** A scratch folder with a game in `loot.json`, or in `loot.loot` if it is not JSON, and its prices if it has any. */
export function game(tables, prices) {
  const folder = mkdtempSync(join(tmpdir(), "loot-"));
  endings.push(() => rmSync(folder, { recursive: true }));
  const file = tables.startsWith("{") ? "loot.json" : "loot.loot";
  const save = (text, name = file) => writeFileSync(join(folder, name), text);
  save(tables);
  if (prices) writeFileSync(join(folder, "prices.csv"), prices);
  const files = prices ? [file, "--values", "prices.csv"] : ["."];
  const run = (...words) => execFileSync(tool, ["loot", ...words], { cwd: folder, encoding: "utf8", stdio: "pipe" });
  return {
    save,
    read: () => readFileSync(join(folder, file), "utf8"),
    run,
    /** Gives the URL of the live page. */
    async serve() {
      const server = spawn(tool, ["loot", "serve", ...files, "--port", "0"], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
      endings.push(() => server.kill());
      for await (const line of createInterface(server.stdout)) {
        const url = line.match(/http:\/\/[\w.]+:\d+/);
        if (url) return `${url[0]}/`;
      }
      assert.fail("the server ended without giving its URL");
    },
    /** Gives the URL of the report's file. */
    report(...words) {
      run("report", ...files, ...words, "-o", "report.html");
      return pathToFileURL(join(folder, "report.html")).href;
    },
  };
}

export const example = game(LOOT, PRICES);
export const served = await example.serve();

/**
 * Opens `url` and calls `use(page)`. Fails if the page logs an error, opens a dialog, or asks for anything that is not
 * under its own URL. Such a request is never sent.
 */
export async function visit(url, use, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  const isForeign = ({ href }) => !href.startsWith(url.split("#")[0]);
  await context.route(isForeign, (route) => (faults.push(`request for ${route.request().url()}`), route.abort()));
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => (faults.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on("console", (message) => {
    // The browser logs each refused question, which the page shows in its place.
    const isRefusal = message.location().url.includes("/api/") && /status of 4\d\d/.test(message.text());
    if (message.type() === "error" && !(isRefusal && options.isRefused)) faults.push(message.text());
  });
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await context.close();
    if (faults.length) console.error(faults.join("\n"));
  }
  assert.deepEqual(faults, []);
}

/** Waits until `look()` gives `expected`, or text that matches it. */
export async function sees(look, expected) {
  const check = expected instanceof RegExp ? (seen) => assert.match(String(seen), expected) : (seen) => assert.deepEqual(seen, expected);
  for (const start = Date.now(); ; await sleep(25)) {
    try {
      return check(await look());
    } catch (error) {
      if (Date.now() - start > PATIENCE_MS) throw error;
    }
  }
}

export const texts = (within, selector) => () => within.locator(selector).allTextContents();
export const title = (page) => () => page.locator("h1").textContent();
/** The names in a list, from the top. */
export const rows = (page, label) => texts(page, `table[aria-label="${label}"] tbody th .name`);
export const tile = (page, label) => () => page.locator(`dt:text-is("${label}") + dd`).textContent();
export const panel = (page, name) => page.locator(`[data-panel=${name}]`);
export const query = (page) => new URLSearchParams(new URL(page.url()).hash.split("?")[1]);

/** How far the page scrolls sideways. */
export const overflow = (page) => page.evaluate(() => Math.max(0, document.documentElement.scrollWidth - document.documentElement.clientWidth));
export const PHONE = { viewport: { width: 375, height: 700 } };

/** Whether the middle of an element is on the screen, with nothing over it. */
export const isInSight = (locator) => () =>
  locator.evaluate((element) => {
    const { left, right, top, height } = element.getBoundingClientRect();
    return right <= innerWidth && element.contains(document.elementFromPoint((left + right) / 2, top + height / 2));
  });
export const focused = (page) => () => page.evaluate(() => document.activeElement.getAttribute("aria-label") ?? document.activeElement.textContent);

export async function enter(box, text) {
  await box.fill(text);
  await box.press("Enter");
}

/** Waits until the page has charts, and none of its panels is still asking. */
export async function settled(page) {
  await page.locator(".chart svg").first().waitFor();
  await sees(() => page.locator("[aria-busy=true]:visible, .chart-frame:empty:visible").count(), 0);
}
