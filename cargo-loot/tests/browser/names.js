// Names that would be markup, a URL's punctuation or a property of every object, if they did not stay text.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, game, overflow, panel, rows, sees, settled, texts, title, visit } from "./support.js";

const TABLE = "</title><b id=injected>/?#%&+";
const ITEMS = ["</script><img id=injected src=x onerror=alert(1)>", "\"'><!-- &amp; %41?a=b#c", "__proto__", "a.b { c }", "W".repeat(120)];
const entries = ITEMS.map((name, index) => ({ name, weight: index ? `1 + ${index} * luck` : 5 }));
const hostile = game(JSON.stringify({ tables: { [TABLE]: { params: ["luck: u8"], one_of: entries } } }));

async function walk(page, lookAtTable) {
  async function isWhole() {
    assert.equal(await page.locator("#injected").count(), 0);
    assert.equal(await overflow(page), 0);
  }
  await sees(rows(page, "Tables"), [TABLE]);
  await isWhole();
  await page.getByRole("link", { name: TABLE }).click();
  await sees(title(page), TABLE);
  await sees(async () => (await rows(page, "Items")()).sort(), [...ITEMS].sort());
  await settled(page);
  await lookAtTable?.();
  await isWhole();
  for (const name of ITEMS) {
    await page.getByRole("table", { name: "Items" }).getByRole("link", { name, exact: true }).click();
    await sees(title(page), name);
    await sees(rows(page, "Sources"), [TABLE]);
    await isWhole();
    await page.goBack();
  }
}

test("hostile names stay text on the live page", async () => {
  const usePanels = async (page) => {
    assert.deepEqual((await texts(panel(page, "collect"), ".explore-chip")()).sort(), [...ITEMS].sort());
    assert.deepEqual((await texts(panel(page, "sweep"), ".chart-legend li")()).sort(), [...ITEMS].sort());
    assert.equal(await page.locator(".chart").count(), 4);
    await page.getByRole("button", { name: "Roll ten" }).click();
    await sees(() => page.locator(".explore-stack").count(), 10);
    await panel(page, "sweep").getByText("Figures").click();
    await panel(page, "sweep").locator(".chart-frame").press("End");
    await sees(texts(panel(page, "sweep"), ".chart-tip"), /<img id=injected/);
  };
  await visit(await hostile.serve(), (page) => walk(page, () => usePanels(page)), PHONE);
});

test("hostile names stay text in the report", () => visit(hostile.report(), walk, PHONE));
