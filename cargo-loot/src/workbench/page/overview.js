// The whole game. Its lists need no odds, and figures are asked for only where they are in sight.
function overview() {
  const BATCH = 25;
  const head = h("div", {});
  const tables = listing({ label: "Tables", page: 50, onChange: draw });
  const items = listing({ label: "Items", prefix: "item_", page: 50, usualSort: "name" });
  const [tableSection, itemSection] = [section("Tables", tables.element), section("Items", items.element)];
  const [changes, lists] = [h("div", {}), h("div", { class: "columns" })];
  const intro = h("div", {}, head, changes);
  const element = h("div", {}, intro, lists);
  const summaries = new Map();
  let wanted = [];
  let moved = { tables: new Set(), items: new Set() };
  tableSection.className = "wide";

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
      return isKnown ? text(summary(table)) : h("span", { class: "muted", title: summary(table).error ?? summary(table).gap }, "–");
    },
  });

  function title(table) {
    const marks = [table.is_root && tag("top"), table.has_pity && tag("pity"), table.moved && tag("moved", "was"), table.stale && tag("last good", "was")];
    return [tableLink(table.id), marks];
  }

  const rarest = ({ rarest }) => [itemLink(rarest.name), " ", muted(sizeOf(rarest.chance) < 1 ? rarest.one_in : "always")];
  const tableColumns = () => [
    { id: "name", title: "Table", value: (table) => table.id, cell: title },
    { id: "items", title: "Items", value: (table) => table.items, cell: (table) => grouped(table.items) },
    figureColumn("nothing", "Nothing", (all) => sizeOf(all.nothing), (all) => all.nothing, "The chance that a roll drops nothing"),
    figureColumn("stacks", "Stacks", (all) => sizeOf(all.stacks), (all) => all.stacks, "The mean number of stacks in a roll"),
    game.has_values && figureColumn("worth", "Worth", (all) => sizeOf(all.worth), (all) => all.worth, "The mean worth of a roll"),
    { ...figureColumn("rarest", "Rarest", (all) => sizeOf(all.rarest?.chance), rarest), class: "words" },
  ];

  const itemColumns = [
    { id: "name", title: "Item", value: (item) => item.name, cell: (item) => [itemLink(item.name), item.moved && tag("moved", "was")] },
    { id: "tables", title: "Tables", value: (item) => item.tables, cell: (item) => grouped(item.tables) },
  ];

  function drawTables() {
    const all = game.tables.map((table) => ({ ...table, moved: moved.tables.has(table.id) }));
    const found = matching(all.sort((a, b) => b.is_root - a.is_root), (table) => table.id);
    const columns = tableColumns();
    const shown = tables.show(found, columns);
    const needsAll = columns.some((column) => column.isSummary && column.id === tables.sorting().id);
    wanted = (needsAll ? found : shown).filter(({ id }) => summaries.get(id)?.game !== game);
    const progress = needsAll && wanted.length > 0 && muted(`Sorting: ${counted(wanted.length, "table")} to go…`);
    fill(tables.element.previousSibling, "Tables ", progress);
    return found;
  }

  const summarise = oneAtATime(async () => {
    while (wanted.length && element.isConnected) {
      const [ids, asked] = [wanted.slice(0, BATCH).map(({ id }) => id), game];
      const fetchOne = async (id) => summaries.set(id, { game: asked, figures: await ask("summary", { table: id }).catch((error) => error) });
      await Promise.all(ids.map(fetchOne));
      if (element.isConnected) drawTables();
    }
  });

  function draw() {
    const [table] = drawTables();
    const found = matching(game.items.map((item) => ({ ...item, moved: moved.items.has(item.name) })), (item) => item.name);
    items.show(found, itemColumns);
    // The best match of a search comes first on the page.
    const itemLeads = searched() && found.length > 0 && (!table || rankOf(found[0].name) < rankOf(table.id));
    fill(lists, itemLeads ? [itemSection, tableSection] : [tableSection, itemSection]);
    intro.hidden = Boolean(searched());
    summarise();
  }

  function showChanges(...children) {
    fill(changes, children.length > 0 && h("section", { class: "notice changes" }, h("h2", {}, "Moved by the last save"), children));
  }

  const mark = oneAtATime(async (isOutOfDate) => {
    moved = { tables: new Set(), items: new Set() };
    if (!game.has_marks) return showChanges();
    showChanges(h("p", { class: "muted", "aria-busy": "true" }, "Comparing…"));
    const marks = await ask("marks").catch((error) => ({ refused: error }));
    if (!element.isConnected || isOutOfDate()) return;
    if (marks.refused) return showChanges(failure(marks.refused));
    moved = { tables: new Set(marks.tables), items: new Set(marks.items) };
    const gone = (name) => h("del", {}, nameText(name));
    showChanges(
      linkLine("Tables", marks.tables, tableLink),
      linkLine("Items", marks.items, (name) => (game.itemNames.has(name) ? itemLink(name) : gone(name))),
      linkLine("Deleted", marks.removed, gone),
      linkLine("Edited, with the same chances and means:", marks.edited, tableLink),
      linkLine("Could not be compared:", marks.unknown, tableLink),
      Object.values(marks).every((names) => !names.length) && h("p", {}, "No figure moved."),
    );
    draw();
  });

  function load() {
    const warnings = game.problems.filter(({ severity }) => severity !== "error");
    const errors = game.problems.length - warnings.length;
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
    );
    mark();
    draw();
  }

  return { element, title: null, searches: "Search tables and items", load, draw };
}
