// Pity, properties, any-of, totals and `solve`, where a designer looks for them.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, enter, game, overflow, panel, sees, settled, texts, visit } from "./support.js";

const TABLES = `enum Banner { #[pity(by = 4)] Five: 50% => table!<Hero: 1, Blade: 1>, Dust: rest }
enum Rack { Sword { Flaming: 50%, Keen: 20%, Damage(1..=4) }: 1, Axe(2): 1, Stick: 2 }`;
const shop = game(TABLES);
const url = await shop.serve();
const chance = (page) => texts(page, ".explore-rate b");

test("a banner's page leads with its pity, and takes a player's counters", () => {
  const use = async (page) => {
    const [pity, wait] = [panel(page, "pity"), panel(page, "wait")];
    // The mean wait is 1 + 1/2 + 1/4 + 1/8.
    await sees(texts(pity, "tbody tr > *"), ["Five", "50%", "53.33%", "1.875", "1", "4", "4", "4"]);
    assert.equal(await wait.getByLabel("Item").inputValue(), "Five");
    await sees(texts(wait, ".explore-waits th"), /^Long-run mean/);
    await pity.getByLabel("Banner.Five").fill("3");
    await sees(texts(pity, "tr > :nth-child(4)"), ["Next roll", "100%"]);
    await sees(texts(wait, ".explore-waits tbody tr:first-child td:last-child"), ["1"]);
    await settled(page);
    assert.equal(await overflow(page), 0);
  };
  return visit(`${url}#/table/Banner`, use, PHONE);
});

test("properties are picked, and any of several items will do", () =>
  visit(`${url}#/table/Rack?wait=Sword`, async (page) => {
    const wait = panel(page, "wait");
    await wait.getByLabel("Flaming").check();
    await wait.getByLabel("Keen").check();
    await sees(chance(page), ["2.5%"]);
    await enter(wait.getByLabel("Add a property"), "Damage >= 4");
    await sees(chance(page), ["0.625%"]);
    await sees(texts(wait, "code"), ["Sword { Flaming, Keen, Damage >= 4 }"]);
    await enter(wait.getByLabel("Or another"), "Axe");
    await sees(chance(page), ["50%"]);
    await sees(texts(wait, "code"), ["Sword | Axe"]);
    await sees(texts(page, ".properties .entry > :first-child"), ["Flaming", "Keen", "Damage"]);
    await sees(texts(page, ".entry:has-text('Damage') .muted"), ["× 1 to 4"]);
  }));

test("a histogram shows the total of many rolls", () =>
  visit(`${url}#/table/Rack?wait=Axe`, async (page) => {
    const total = panel(page, "total");
    await total.getByRole("spinbutton", { name: "Rolls" }).fill("2");
    await total.getByRole("spinbutton", { name: "At least" }).fill("2");
    await sees(texts(total, ".at-least b"), ["43.75%"]);
    await sees(() => total.locator("rect").count(), 3);
    await total.locator(".chart-frame").press("End");
    await sees(texts(total, ".chart-tip"), ["A total of 4Chance 6.25%"]);
  }));

test("solve shows the line to write, and changes no file", () =>
  visit(`${url}#/table/Rack`, async (page) => {
    await page.getByLabel("Solve for Axe").press("Enter");
    await page.keyboard.type("50%\n");
    await sees(texts(panel(page, "solve"), "pre"), ["Axe: 3"]);
    await enter(page.getByLabel("Item to aim at"), "Stick");
    await sees(texts(panel(page, "solve"), "pre"), ["Axe: 1"]);
    await page.getByLabel("Solve for Keen").click();
    await page.keyboard.type("1 in 10\n");
    await sees(texts(panel(page, "solve"), "pre"), ["Keen: 40%"]);
    assert.equal(shop.read(), TABLES);
  }));
