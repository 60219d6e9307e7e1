// The live page: its views, its URLs, and what a save does to it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, enter, overflow, panel, query, rows, sees, served, settled, texts, tile, title, visit } from "./support.js";

test("an item's page ranks where to farm it", () =>
  visit(served, async (page) => {
    await page.getByRole("table", { name: "Items" }).getByRole("link", { name: "Diamond" }).click();
    await sees(rows(page, "Sources"), ["Wyrm", "Mine"]);
    await page.getByLabel("Also the tables").check();
    await sees(rows(page, "Sources"), ["Wyrm", "Gem", "Mine", "Chest"]);
    await sees(texts(page, "tr:has(th:has-text('Gem')) .chance"), ["5%"]);
    await page.getByLabel("Chart Gem").click();
    await sees(texts(panel(page, "wait"), ".explore-waits tbody td"), ["20", "14", "45", "90"]);
  }));

test("a table's page gives the worth of a roll, and names what has no price", () =>
  visit(`${served}#/table/Gem`, async (page) => {
    // 1/2 + 5 * 3/10 + 20 * 3/20 + 100/20, and the root of 568 - 100.
    await sees(tile(page, "Worth of a roll"), /^10deviation 21\.63$/);
    await sees(rows(page, "Worth"), ["Diamond", "Ruby", "Opal", "Jade"]);
    await sees(texts(page, "table[aria-label=Worth] tr:has(th:has-text('Ruby')) td"), ["20", "3", "30%"]);
    await page.getByRole("link", { name: "Wyrm", exact: true }).click();
    await sees(texts(page, ".links:has-text('No price') a"), /Gold/);
  }));

test("a parameter moves the figures, and Back undoes it", () =>
  visit(`${served}#/table/Mine?arg=deep%3Dtrue&arg=luck%3D0`, async (page) => {
    const stone = texts(page, "tr:has(th:has-text('Stone')) .chance");
    await sees(stone, ["55%"]);
    await enter(page.getByRole("spinbutton", { name: "luck" }), "50");
    await sees(stone, ["27.5%"]);
    assert.deepEqual(query(page).getAll("arg"), ["deep=true", "luck=50"]);
    await page.goBack();
    await sees(stone, ["55%"]);
  }));

test("sorting and search are in the URL", () =>
  visit(`${served}#/table/Gem`, async (page) => {
    const items = rows(page, "Items");
    await sees(items, ["Jade", "Opal", "Ruby", "Diamond"]);
    await page.getByRole("table", { name: "Items" }).getByRole("button", { name: "Item" }).click();
    await sees(items, ["Diamond", "Jade", "Opal", "Ruby"]);
    await page.getByRole("searchbox").fill("D");
    await sees(items, ["Diamond", "Jade"]);
    await page.reload();
    await sees(items, ["Diamond", "Jade"]);
    await page.goBack();
    await sees(items, ["Diamond", "Jade", "Opal", "Ruby"]);
    await page.goBack();
    await sees(items, ["Jade", "Opal", "Ruby", "Diamond"]);
  }));

test("the keyboard alone finds a table, reads its chart and rolls it", () =>
  visit(served, async (page) => {
    async function tabTo(selector) {
      for (let presses = 0; !(await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)); presses++) {
        assert(presses < 80, `Tab never reaches ${selector}`);
        await page.keyboard.press("Tab");
      }
    }
    await sees(rows(page, "Tables"), /Gem/);
    await page.keyboard.type("/gem\n");
    await sees(title(page), "Gem");
    await settled(page);
    await tabTo(".chart-frame");
    await page.keyboard.press("ArrowRight");
    await sees(texts(panel(page, "wait"), ".chart-tip"), ["Within 1 rollChance of Diamond 5%"]);
    await tabTo(".explore-main");
    await page.keyboard.press("Enter");
    await sees(texts(page, ".explore-rolls li"), /^(Jade|Opal|Ruby|Diamond)$/);
  }));

test("no view scrolls sideways on a phone, in the dark", () => {
  const use = async (page) => {
    await sees(rows(page, "Tables"), /Wyrm/);
    assert.equal(await overflow(page), 0);
    for (const view of ["table/Wyrm?seed=1&rolls=10", "table/Mine", "item/Diamond"]) {
      await page.goto(`${served}#/${view}`);
      await sees(title(page), view.split(/[/?]/)[1]);
      await settled(page);
      assert.equal(await overflow(page), 0, view);
    }
    const { color, backgroundColor } = await page.evaluate(() => ({ ...getComputedStyle(document.body) }));
    const green = (text) => Number(text.match(/\d+/g)[1]);
    assert(green(color) > 192 && green(backgroundColor) < 64, `${color} on ${backgroundColor}`);
  };
  return visit(served, use, { ...PHONE, colorScheme: "dark" });
});
