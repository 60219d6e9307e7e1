// One table: its arguments, what a roll gives, and how it is written.
function tableView(id) {
  const [head, facts, removed, worthFacts] = [h("div", {}, heading("Table", id)), h("div", {}), h("div", {}), h("div", {})];
  const items = listing({ label: "Items", page: 20, usualSort: "-chance" });
  const worthItems = listing({ label: "Worth", prefix: "worth_", page: 10, usualSort: "-worth", isSearched: false });
  const [controls, written] = [argumentControls(() => load()), writtenView()];
  const panels = panelsOf([pityPanel, waitPanel, totalPanel, sweepPanel, collectPanel, rollPanel]);
  const [pity, ...others] = panels.elements;
  const drops = section("What a roll drops", items.element, removed);
  const [rules, worth] = [section("As written", written.element), section("Where the worth comes from", worthItems.element, worthFacts)];
  const body = [h("div", { class: "explore" }, pity), drops, h("div", { class: "explore" }, others), h("div", { class: "columns" }, rules, worth)];
  const element = h("div", {}, head, controls.element, facts, body);
  // Null while there are no figures.
  let table = null;
  rules.className = "wide";
  drops.hidden = rules.hidden = worth.hidden = true;

  const fraction = (item) => item.fraction ?? h("span", { title: item.chance.startsWith("~") ? "Approximate" : "Too long to show" }, "–");
  const quantity = (item) => [item.quantity ?? muted("–"), wasNote(item.quantity_was)];
  const title = ({ name, hint }) => [itemLink(name), hint?.needs && h("a", { class: "hint", href: routeUrl({ arg: hint.args }) }, `drops at ${hint.needs}`)];

  function draw() {
    if (!table) return;
    const base = (item) => item.base ?? item.chance;
    items.show(matching(table.items, (item) => item.name), [
      { id: "name", title: "Item", value: (item) => item.name, cell: title },
      chanceColumns(table.items),
      table.items.some((item) => base(item) !== item.chance) && { id: "base", title: "Without pity", value: (item) => sizeOf(base(item)), cell: base },
      { id: "quantity", title: "Quantity", hint: "In one roll, when it drops", value: (item) => sizeOf(item.quantity), cell: quantity },
      meanColumn,
      table.items.some((item) => item.fraction) && { title: "Exact", class: "figure exact", cell: fraction },
    ]);
  }

  function drawWorth({ items = [], unpriced = [], error }) {
    const hasShares = items.some((item) => item.share);
    worthItems.element.hidden = !items.length;
    worthItems.show(items, [
      { id: "name", title: "Item", value: (item) => item.name, cell: (item) => itemLink(item.name) },
      { id: "price", title: "Price", value: (item) => sizeOf(item.price), cell: (item) => item.price },
      { id: "worth", title: "Per roll", value: (item) => sizeOf(item.mean), cell: (item) => item.mean },
      hasShares && { title: "Share", cell: (item) => item.share },
    ]);
    fill(worthFacts, error && failure({ error }), linkLine("No price, so not counted:", unpriced, itemLink));
  }

  function figures() {
    const never = table.items.filter((item) => !sizeOf(item.chance)).length;
    const { nothing, rarest, worth } = table;
    const isUncertain = (figure) => sizeOf(figure.chance) > 0 && sizeOf(figure.chance) < 1;
    const unpriced = worth?.unpriced?.length > 0 && `; ${counted(worth.unpriced.length, "item")} unpriced`;
    return tiles(
      ["Items", grouped(table.items.length - never), never > 0 && `and ${grouped(never)} that cannot drop here`],
      nothing && ["Chance of nothing", nothing.chance, isUncertain(nothing) && nothing.one_in],
      rarest && isUncertain(rarest) && ["Rarest", rarest.one_in, itemLink(rarest.name)],
      worth?.mean && ["Worth of a roll", worth.mean, [worth.deviation == null ? "mean" : `deviation ${worth.deviation}`, unpriced, wasNote(worth.was)]],
    );
  }

  function showHead(answer) {
    const action = answer.does.replace(/^./, (first) => first.toUpperCase());
    fill(
      head,
      heading("Table", answer.name),
      h("p", { class: "muted" }, action, answer.file && [" · ", h("code", {}, answer.file)], answer.stale && tag("last good figures", "was")),
      answer.docs && h("p", { class: "docs", dir: "auto" }, answer.docs),
      linkLine("Rolled by", answer.rolled_by, tableLink, 5),
    );
  }

  const load = oneAtATime(async (isOutOfDate) => {
    element.setAttribute("aria-busy", "true");
    const answer = await ask("table", { table: id, ...settingsFor(id) }).catch((error) => ({ refused: error }));
    if (!element.isConnected || isOutOfDate()) return;
    element.removeAttribute("aria-busy");
    // Figures for other arguments would mislead, so a refusal hides them.
    table = answer.refused || answer.error ? null : answer;
    [drops.hidden, rules.hidden, worth.hidden] = [!table, !answer.rows?.length, !table?.worth];
    controls.show(answer.refused ? null : answer);
    fill(facts, table ? figures() : refusal(answer.refused ?? answer));
    panels.update(table);
    if (answer.refused) return;
    showHead(answer);
    written.show(answer);
    if (!table) return;
    draw();
    drawWorth(table.worth ?? {});
    fill(removed, linkLine("Removed by the last save:", table.removed, (name) => h("del", {}, nameText(name))));
  });

  return { element, title: id, searches: "Search this table’s items", load, draw };
}
