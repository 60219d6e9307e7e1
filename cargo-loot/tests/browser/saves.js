// What a save does to the live page.
import { test } from "node:test";

import { game, panel, sees, texts, visit } from "./support.js";

test("a save marks what moved, and an error stands over the last good figures", async () => {
  const sheet = (gem) => `{ "tables": { "Bag": { "all_of": [\n{ "name": "Coin" },\n{ "name": "Gem", "chance": "${gem}" } ] } } }`;
  const bag = game(sheet("10%"));
  await visit(`${await bag.serve()}#/table/Bag`, async (page) => {
    const [chances, notices] = [texts(page, ".chance"), texts(page, "#notices")];
    const meanWait = texts(panel(page, "wait"), ".explore-waits tbody td:first-of-type");
    await sees(chances, ["100%", "10%"]);
    bag.save(sheet("25%"));
    await sees(texts(page, "tr.moved"), /^Gem25% ▲ was 10%[^,]*$/);
    await sees(meanWait, ["4"]);

    bag.save(sheet("125%"));
    await sees(notices, /last good figures.*loot\.json\D+3/s);
    await sees(chances, ["100%", "25%"]);
    bag.save(sheet("50%").replace('"tables":', '"tables"'));
    await sees(notices, /last good figures.*loot\.json\D+1/s);
    await sees(chances, ["100%", "25%"]);
    bag.save(sheet("50%"));
    await sees(chances, ["100%", "50%"]);
    await sees(notices, [""]);
  });
});

test("the overview lists what moved, what was deleted, and what was edited in vain", async () => {
  const pots = game("enum Pot { Jam: 1, Tar: 3 } enum Urn { Ash: 1 } enum Box { Nail(2): 1 }");
  await visit(await pots.serve(), async (page) => {
    await sees(texts(page, "table[aria-label=Tables] .name"), /Urn/);
    pots.save("enum Pot { Jam: 2, Tar: 6 } enum Box { Nail(3): 1 }");
    await sees(texts(page, ".changes .links"), ["TablesBox", "ItemsAshNail", "DeletedUrn", "Edited, with the same chances and means:Pot"]);
    await sees(texts(page, "tr.moved th .name"), ["Box", "Nail"]);
  });
});
