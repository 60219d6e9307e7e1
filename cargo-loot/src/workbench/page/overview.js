// The whole game. Its lists need no odds, and figures are asked for only where they are in sight.
function overview() {
  const BATCH = 25;
  const head = h("div", {});
  const tables = listing({ label: "Tables", page: 50, onChange: draw });
  const items = listing({ label: "Items", prefix: "item_", page: 50, usualSort: "name" });
  const lists = h("div", { class: "columns" }, section("Tables", tables.element), section("Items", items.element));
  const element = h("div", {}, head, lists);
  const summaries = new Map();
  let wanted = [];

  // While a save is worked out, the figures from before it stay.
  const summary = (table) => summaries.get(table.id)?.figures;
  const figureColumn = (id, title, value, text, hint) => ({
    id,
    title,
    hint,
    isSummary: true,
    value: (table) => summary(table) && value(summary(table)),
    cell(table) {
      if (!summary(table)) return muted("…");
      const isKnown = value(summary(table)) != null;
      return isKnown ? text(summary(table)) : h("span", { class: "muted", title: summary(table).error }, "–");
    },
  });

  function title(table) {
    const marks = [table.is_root && tag("top"), table.has_pity && tag("pity"), table.moved && tag("moved", "was"), table.stale && tag("last good", "was")];
    return [tableLink(table.id), marks];
  }

  const rarest = ({ rarest }) => [itemLink(rarest.name), " ", muted(rarest.chance < 1 ? rarest.one_in : "always")];
  const tableColumns = () => [
    { id: "name", title: "Table", value: (table) => table.id, cell: title },
    { id: "items", title: "Items", value: (table) => table.items, cell: (table) => grouped(table.items) },
    figureColumn("nothing", "Nothing", (all) => all.nothing?.chance, (all) => all.nothing.chance_text, "The chance that a roll drops nothing"),
    figureColumn("stacks", "Stacks", (all) => all.stacks, (all) => all.stacks_text, "The mean number of stacks in a roll"),
    game.has_values && figureColumn("worth", "Worth", (all) => all.value, (all) => all.value_text, "The mean worth of a roll"),
    { ...figureColumn("rarest", "Rarest", (all) => all.rarest?.chance, rarest), class: "words" },
  ];

  const itemColumns = [
    { id: "name", title: "Item", value: (item) => item.name, cell: (item) => [itemLink(item.name), item.moved && tag("moved", "was")] },
    { id: "tables", title: "Tables", value: (item) => item.tables, cell: (item) => grouped(item.tables) },
  ];

  function drawTables() {
    const found = matching(game.tables, (table) => table.id).sort((a, b) => b.is_root - a.is_root);
    const columns = tableColumns();
    const shown = tables.show(found, columns);
    const needsAll = columns.some((column) => column.isSummary && column.id === tables.sorting().id);
    wanted = (needsAll ? found : shown).filter(({ id }) => summaries.get(id)?.game !== game);
    const progress = needsAll && wanted.length > 0 && muted(`Sorting: ${counted(wanted.length, "table")} to go…`);
    fill(tables.element.previousSibling, "Tables ", progress);
  }

  const summarise = oneAtATime(async () => {
    while (wanted.length && element.isConnected) {
      const [ids, asked] = [wanted.slice(0, BATCH).map(({ id }) => id), game];
      const answer = await ask("summary", { table: ids }).catch((error) => ({ tables: [], ...error }));
      for (const id of ids) {
        summaries.set(id, { game: asked, figures: answer.tables.find((table) => table.id === id) ?? { error: answer.error } });
      }
      if (element.isConnected) drawTables();
    }
  });

  function draw() {
    drawTables();
    items.show(matching(game.items, (item) => item.name), itemColumns);
    summarise();
  }

  function load() {
    const warnings = game.problems.filter(({ severity }) => severity !== "error");
    const errors = game.problems.length - warnings.length;
    const moved = (all) => all.filter((one) => one.moved);
    const changes = present([
      linkLine("Tables", moved(game.tables), ({ id }) => tableLink(id)),
      linkLine("Items", moved(game.items), ({ name }) => itemLink(name)),
    ]);
    const open = head.querySelector("details")?.open ?? warnings.length <= 3;
    fill(
      head,
      h("h1", {}, h("bdi", {}, game.name)),
      tiles(
        ["Tables", grouped(game.tables.length), `in ${counted(new Set(game.tables.map(({ file }) => file)).size, "file")}`],
        ["Top tables", grouped(game.tables.filter((table) => table.is_root).length), "that nothing rolls"],
        ["Items", grouped(game.items.length)],
        ["Problems", grouped(game.problems.length), errors ? counted(errors, "error") : "no errors"],
      ),
      warnings.length > 0 && h("details", { class: "notice warning", open }, h("summary", {}, counted(warnings.length, "warning")), problemList(warnings)),
      changes.length > 0 && h("section", { class: "notice changes" }, h("h2", {}, "Moved by the last save"), changes),
    );
    draw();
  }

  return { element, title: null, searches: "Search tables and items", load, draw };
}
