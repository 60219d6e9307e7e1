// The report, opened from a file. `visit` fails on any request but that for the file.
import assert from "node:assert/strict";
import { test } from "node:test";

import { enter, example, game, panel, rows, sees, served, settled, texts, tile, visit } from "./support.js";

const report = example.report();

test("the report answers from a file, and says what it does not hold", () =>
  visit(report, async (page) => {
    const open = (name) => page.getByRole("link", { name, exact: true }).first().click();
    await open("Wyrm");
    await sees(texts(panel(page, "wait"), ".explore-waits tbody td:last-child"), ["80", "∞"]);
    await open("Diamond");
    await page.getByLabel("Also the tables").check();
    await sees(rows(page, "Sources"), ["Wyrm", "Gem", "Mine", "Chest"]);
    await open("Gem");
    await sees(tile(page, "Worth of a roll"), /^10deviation/);
    await page.getByRole("button", { name: "Roll ten" }).click();
    await sees(() => page.locator(".explore-rolls li").count(), 10);
    await open("Overview");
    await open("Mine");
    // The gems drop only where `deep` is true.
    await sees(tile(page, "Items"), "6");
    await enter(page.getByRole("spinbutton", { name: "luck" }), "123456");
    await sees(texts(page, "main .not-held"), /not held.*cargo loot serve/);
    assert.equal(await page.locator(".chance:visible").count(), 0);
  }));

test("each view of the report reads as the server's does", async () => {
  const views = ["table/Wyrm", "table/Wyrm?without_pity=1", "table/Mine?arg=deep%3Dfalse&arg=luck%3D3&plot=mean", "item/Ruby?from=Mine", "item/Ore?arg=luck%3D2"];
  const seen = [];
  for (const url of [served, report]) {
    await visit(url, async (page) => {
      for (const view of views) {
        await page.goto(`${url}#/${view}`);
        await page.reload();
        await settled(page);
        seen.push((await page.locator("main").innerText()).replace(/\nSolve/g, ""));
      }
    });
  }
  assert.deepEqual(seen.slice(views.length), seen.slice(0, views.length));
});

test("an item's sources in a report are the server's at other arguments too", () => {
  const farm = game(`struct Cow(on_fire: bool, smelts: bool, looting: u8 in 0..=3) { Steak(1 + looting) if (on_fire || smelts) }`);
  return visit(`${farm.report("--arg", "looting=3")}#/item/Steak`, async (page) => {
    await sees(texts(page, ".listing td.words"), ["on_fire=true smelts=false looting=3 "]);
    await page.getByRole("checkbox", { name: "on_fire" }).uncheck();
    await sees(texts(page, ".listing td.words"), ["on_fire=false smelts=true looting=3 "]);
    await sees(tile(page, "Dropped by"), "1 top table");
  });
});
