// The panels of a table's page: waits, sets, parameters and rolls.
import assert from "node:assert/strict";
import { test } from "node:test";

import { enter, example, game, panel, query, sees, served, settled, texts, visit } from "./support.js";

const waits = (within, row = 1) => texts(within, `.explore-waits tbody tr:nth-child(${row}) td`);
const tip = (within) => () => within.locator(".chart-tip").textContent();

test("the unluckiest 1% wait less with pity", () =>
  visit(`${served}#/table/Wyrm`, async (page) => {
    const wait = panel(page, "wait");
    // 1 - 0.99^n passes 50%, 90% and 99% at these n.
    await sees(waits(wait, 2), ["100", "69", "230", "459", "∞"]);
    assert.equal(await wait.getByLabel("Item").inputValue(), "Wyrm egg");
    // Roll 50 is the first to gain 2%.
    let [rolls, missed] = [0, 1];
    while (missed > 0.01) missed *= 1 - (0.01 + 0.02 * Math.max(0, ++rolls - 49));
    assert.deepEqual((await waits(wait)()).slice(3), [String(rolls), "80"]);

    await wait.locator(".chart-frame").press("End");
    await sees(tip(wait), /With pity 100%.*Without pity 99\.\d+%/);
    await wait.getByText("Figures", { exact: true }).click();
    await sees(texts(wait, ".chart-figures tr:has(th:text-is('80')) td:first-of-type"), ["100%"]);

    await page.getByRole("checkbox", { name: "Pity" }).uncheck();
    await sees(waits(wait), ["100", "69", "230", "459"]);
  }));

test("a set takes as long as its rarest pieces, and stays in the URL", () =>
  visit(`${served}#/table/Gem`, async (page) => {
    const collect = panel(page, "collect");
    const mean = async () => (await waits(collect)())[0];
    await sees(texts(collect, ".explore-chip"), ["Diamond", "Ruby", "Opal", "Jade"]);
    await collect.getByLabel("Remove Opal").press("Enter");
    // The next one has the focus.
    await page.keyboard.press("Enter");
    // 20 + 20/3 - 20/4, by inclusion and exclusion.
    await sees(mean, "~21.67");
    await collect.getByLabel("Remove Diamond").click();
    await enter(collect.getByLabel("Copies"), "3");
    await sees(mean, "~20");
    await page.reload();
    await sees(mean, "~20");
    assert.deepEqual(await texts(collect, ".explore-chip")(), ["Ruby"]);
  }));

test("the chart shows what luck does", () =>
  visit(`${served}#/table/Mine?arg=deep%3Dtrue&line=Stone`, async (page) => {
    const sweep = panel(page, "sweep");
    await sweep.locator(".chart svg").hover();
    const [, luck, chance] = (await tip(sweep)()).match(/^luck = (\d+)Stone ([\d.]+)%$/);
    assert(Math.abs(chance - 5500 / (100 + 2 * luck)) < 0.06, `${chance}% at ${luck}`);

    await enter(sweep.getByLabel("Add an item"), "Diamond");
    await sees(texts(sweep, ".chart-legend li"), ["Stone", "Diamond"]);
    await sweep.getByLabel("Log scale").check();
    await sees(texts(sweep, ".chart-y"), /0\.1%,1%,10%,100%$/);

    await sweep.getByRole("combobox", { name: "against" }).selectOption("deep");
    await sweep.getByRole("combobox", { name: "Chart" }).selectOption("worth");
    await page.reload();
    await sweep.locator(".chart svg").waitFor();
    await sweep.locator(".chart-frame").focus();
    await sees(tip(sweep), "deep = falseWorth of a roll 0");
    await page.keyboard.press("ArrowRight");
    await sees(tip(sweep), /^deep = trueWorth of a roll (?!0$)/);
  }));

test("a late answer does not replace a newer one, nor hold up the table", () =>
  visit(served, async (page) => {
    const held = new Promise((hold) => page.route(/api\/wait.*Diamond/, hold));
    await page.goto(`${served}#/table/Gem`);
    const late = await held;
    await page.getByRole("link", { name: "Diamond" }).first().waitFor();
    const wait = panel(page, "wait");
    await enter(wait.getByLabel("Item"), "Jade");
    await sees(waits(wait), ["2", "1", "4", "7"]);
    await Promise.all([page.waitForEvent("requestfinished", (request) => request === late.request()), late.continue()]);
    // A later round trip, so that the page has read the late answer.
    await panel(page, "roll").getByRole("button", { name: "Roll ten" }).click();
    await page.locator(".explore-rolls").waitFor();
    assert.deepEqual(await waits(wait)(), ["2", "1", "4", "7"]);
  }));

test("the button rolls what the game drops for the seed shown", () =>
  visit(`${served}#/table/Chest`, async (page) => {
    const roll = panel(page, "roll");
    await roll.getByRole("button", { name: "Roll ten" }).click();
    await sees(() => roll.locator("li").count(), 10);
    const seed = await roll.getByLabel("Seed").inputValue();
    const lines = example.run("roll", "loot.json", "--table", "Chest", "--seed", seed, "-n", "10", "--json").trim().split("\n");
    const words = ({ name, quantity }) => (quantity === 1 ? name : `${name} ×${quantity}`);
    const drops = lines.map((line) => JSON.parse(line).map(words).join("") || "Nothing");
    await sees(texts(roll, "li"), drops);
    await page.reload();
    await sees(texts(roll, "li"), drops);
    await roll.getByRole("button", { name: "New seed" }).press("Space");
    assert.notEqual(query(page).get("seed"), seed);
  }));

test("a typed seed is the one that is rolled", () =>
  visit(`${served}#/table/Gem`, async (page) => {
    const roll = panel(page, "roll");
    await roll.getByLabel("Seed").pressSequentially("7");
    await roll.getByRole("button", { name: "Roll ten" }).click();
    const lines = example.run("roll", "loot.json", "--table", "Gem", "--seed", "7", "-n", "10", "--json").trim().split("\n");
    await sees(texts(roll, "li"), lines.map((line) => JSON.parse(line)[0].name));
    await roll.getByRole("button", { name: "Roll", exact: true }).click();
    await sees(() => roll.locator("li").count(), 1);
    assert.equal(await roll.getByLabel("Seed").inputValue(), "7");
  }));

test("the chart finds the one item that moves, and the one value where a guard holds", async () => {
  const common = Array.from({ length: 149 }, (_, at) => `Item${at}: ${at + 1}/1000`);
  const url = await game(`struct Hoard(luck: u8, level: u32) { ${common}, Rare: (77 + luck)/100000, Key: 5% if (level == 777) }`).serve();
  await visit(`${url}#/table/Hoard?arg=level%3D333`, async (page) => {
    const sweep = panel(page, "sweep");
    await sees(texts(sweep, ".chart-legend li"), ["Rare"]);
    await sweep.getByRole("combobox", { name: "against" }).selectOption("level");
    await sees(texts(sweep, ".chart-legend li"), ["Key"]);
    await sweep.getByText("Figures").click();
    await sees(texts(sweep, ".chart-figures tr:has(th:text-matches('^(333|777)$')) td"), ["0%", "5%"]);
  });
});

test("properties can be asked about and rolled, and guaranteed drops are marked", async () => {
  const sword = { name: "Sword", with: [{ name: "Keen", chance: "25%" }, { name: "Damage", quantity: 7 }] };
  const egg = { name: "Egg", chance: "1/1000000", pity: [{ by: 10 }] };
  const url = await game(JSON.stringify({ tables: { Rack: { all_of: [sword, egg] } } })).serve();
  const use = async (page) => {
    await sees(texts(page, ".explore-rolls li:first-child"), /^Sword \{ (Keen, )?Damage ×7 \}$/);
    await sees(texts(page, ".explore-rolls li:last-child"), /Egg guaranteed$/);
    const wait = panel(page, "wait");
    await enter(wait.getByLabel("Item"), "Sword { Kean }");
    await sees(texts(wait, ".failure"), /Kean.*Keen/);
    await enter(wait.getByLabel("Item"), "Sword { Keen }");
    await sees(waits(wait), ["4", "3", "9", "17"]);
    await settled(page);
  };
  await visit(`${url}#/table/Rack?seed=1&rolls=10`, use, { isRefused: true });
});
