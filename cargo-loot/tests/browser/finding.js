// Getting about: search, links, the keyboard and a phone's screen.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, focused, game, isInSight, query, rows, sees, settled, texts, title, visit } from "./support.js";

const FAR = "Act 5 (H) Herald of a very long name, desecrated";
const many = Array.from({ length: 160 }, (_, at) => ({ name: `stone ${at}`, weight: at + 2 }));
const world = game(JSON.stringify({
  tables: {
    "blocks/diamond_ore": { one_of: ["black diamond", "diamond axe", "diamond", "Épée"].map((name) => ({ name, weight: 1 })) },
    Quarry: { one_of: [...many, { name: "stone", weight: 1 }] },
    Runes: { one_of: [{ name: "Zod", weight: 1 }] },
    [FAR]: { params: ["players: u8 in 1..=8"], one_of: [{ name: "Rune", weight: "players", table: "Runes" }, { name: "Nothing", weight: 9992 }] },
  },
}));
const url = await world.serve();

test("a search puts the exact name first, whatever its accents, and in sight on a phone", () => {
  const use = async (page) => {
    for (const [view, typed, name] of [["", "diamond", "diamond"], ["", "stone", "stone"], ["", "epee", "Épée"], ["table/Quarry", "stone", "stone"]]) {
      await page.goto(`${url}#/${view}`);
      await page.locator(".listing tbody").first().waitFor();
      await page.getByRole("searchbox").fill(typed);
      const first = page.locator(".listing tbody th a").first();
      await sees(() => first.textContent(), name);
      await sees(isInSight(first), true);
      assert((await first.boundingBox()).y < PHONE.viewport.height / 2, typed);
      await page.keyboard.press("Enter");
      await sees(title(page), name);
    }
  };
  return visit(url, use, PHONE);
});

test("an argument follows the reader to an item, whose top tables lead and fit a phone", () => {
  const use = async (page) => {
    await page.getByRole("spinbutton", { name: "players" }).fill("8");
    await sees(texts(page, ".chance"), ["0.08%"]);
    await page.getByRole("table", { name: "Items" }).getByRole("link", { name: "Zod" }).click();
    await sees(rows(page, "Sources"), [FAR]);
    assert.deepEqual(query(page).getAll("arg"), ["players=8"]);
    await sees(texts(page, ".chance"), ["0.08%"]);
    for (const cell of await page.locator(".listing tbody tr > :visible").all()) await sees(isInSight(cell), true);
  };
  return visit(`${url}#/table/${encodeURIComponent(FAR)}`, use, PHONE);
});

test("the focus outlasts Show more and Back, and is never under the bar or an error", () =>
  visit(`${url}#/table/Quarry`, async (page) => {
    await page.getByRole("button", { name: "Show more" }).press("Enter");
    await sees(focused(page), "stone 139");
    await page.keyboard.press("Enter");
    await sees(title(page), "stone 139");
    await page.goBack();
    await sees(focused(page), "stone 139");
    await page.getByRole("button", { name: "Show all" }).press("Enter");
    await sees(focused(page), "stone 39");

    world.save("enum Bad { Tar: 1 => Absent }", "bad.loot");
    await sees(texts(page, "#notices"), /Absent/);
    await settled(page);
    for (let presses = 0; presses < 45; presses++) {
      await page.keyboard.press("Shift+Tab");
      assert(await isInSight(page.locator(":focus"))(), await focused(page)());
    }
  }));
