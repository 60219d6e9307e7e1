// The report, opened from a file. `visit` fails on any request but that for the file.
import { test } from "node:test";

import { enter, example, panel, rows, sees, texts, tile, visit } from "./support.js";

test("the report answers from a file, and says what needs the server", () =>
  visit(example.report(), async (page) => {
    const open = (name) => page.getByRole("link", { name, exact: true }).first().click();
    await open("Wyrm");
    await sees(texts(panel(page, "wait"), ".explore-waits tbody td:last-child"), ["80", "∞"]);
    await open("Diamond");
    await sees(rows(page, "Sources"), ["Wyrm", "Gem", "Mine", "Chest"]);
    await open("Gem");
    await sees(tile(page, "Worth of a roll"), /^10deviation/);
    await open("Overview");
    await open("Mine");
    // The gems drop only where `deep` is true.
    await sees(tile(page, "Items"), "6");
    await enter(page.getByRole("spinbutton", { name: "luck" }), "123456");
    await sees(texts(page, "main"), /cargo loot serve/);
  }));
