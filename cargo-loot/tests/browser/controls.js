// The controls for a table's arguments, under a reader's hand.
import assert from "node:assert/strict";
import { test } from "node:test";

import { focused, game, panel, query, sees, served, settled, texts, visit } from "./support.js";

const tables = (weight) => `type Biome = Ocean | Jungle | Swamp;
enum Pond(depth: u32, luck: u8, bait: i32 in -3..=10, biome: Biome) {
  Eel: (depth) if (depth >= 200), Pike: (1 + luck + max(0, bait)) if (biome is Jungle), Weed: ${weight} }`;
const pond = game(tables(649));
const url = `${await pond.serve()}#/table/Pond`;
const eel = (page) => texts(page, "tr:has(th:has-text('Eel')) .chance");
const number = (page, name) => page.getByRole("spinbutton", { name });

test("a range is a slider, and a declared type a menu", () =>
  visit(url, async (page) => {
    assert.deepEqual(await page.getByLabel("bait, slider").evaluate(({ min, max }) => [min, max]), ["-3", "10"]);
    await sees(texts(page.getByRole("combobox", { name: "biome" }), "option"), ["Ocean", "Jungle", "Swamp"]);
  }));

test("a number is edited digit by digit past the slider's end, and a drag then lives", () =>
  visit(`${url}?arg=depth%3D250`, async (page) => {
    const [box, slider] = [number(page, "depth"), page.getByLabel("depth, slider")];
    const end = await slider.getAttribute("max");
    assert(end < 350, end);
    for (const key of ["Home", "Delete", "3"]) {
      await box.press(key);
      await settled(page);
    }
    await sees(eel(page), ["35%"]);
    assert.deepEqual([await box.inputValue(), await slider.getAttribute("max")], ["350", end]);

    const { x, y, width, height } = await slider.boundingBox();
    await page.mouse.move(x + width - 4, y + height / 2);
    await page.mouse.down();
    for (const part of [0.7, 0.4, 0]) {
      await page.mouse.move(x + part * width, y + height / 2);
      await settled(page);
    }
    await page.mouse.up();
    assert.equal(await box.inputValue(), await slider.getAttribute("min"));
  }));

test("a number that does not fit is a lasting error, with no figures under it", () =>
  visit(url, async (page) => {
    await number(page, "luck").fill("");
    await number(page, "luck").pressSequentially("300");
    await page.getByRole("combobox", { name: "biome" }).selectOption("Swamp");
    await sees(() => page.locator("main > [aria-busy]").count(), 0);
    assert.equal(await number(page, "luck").inputValue(), "300");
    await sees(texts(page, ".arguments .failure:visible"), ["luck is a whole number from 0 to 255."]);
    assert.equal(await page.locator(".chance:visible").count(), 0);
    await page.getByRole("button", { name: "Reset" }).click();
    await sees(() => page.locator(".chance:visible").count(), 3);

    await page.goto(`${url}?arg=luck%3D300`);
    await page.reload();
    await sees(() => number(page, "luck").inputValue(), "300");
    await number(page, "luck").fill("3");
    await sees(() => page.locator(".chance:visible").count(), 3);
  }));

test("a save leaves half-typed words and the focus where they are", () =>
  visit(`${url}?arg=depth%3D350`, async (page) => {
    const item = panel(page, "wait").getByLabel("Item");
    await item.fill("Pi");
    pond.save(tables(349));
    await sees(eel(page), ["50%"]);
    await settled(page);
    assert.deepEqual([await focused(page)(), await item.inputValue()], ["Item", "Pi"]);
  }));

test("only `without_pity=1` turns pity off", () =>
  visit(`${served}#/table/Wyrm?without_pity=0`, async (page) => {
    await sees(texts(panel(page, "wait"), ".explore-waits tbody th"), ["With pity", "Without pity"]);
    await page.getByRole("checkbox", { name: "Pity" }).uncheck();
    assert.equal(query(page).get("without_pity"), "1");
  }));
