// One table: its arguments, what a roll gives, and how it is written.
function tableView(id) {
  const [head, facts, panels, tail] = [h("div", {}, heading("Table", id)), h("div", {}), h("div", {}), h("div", { class: "columns" })];
  const items = listing({ label: "Items", page: 20, usualSort: "-chance" });
  const worth = listing({ label: "Worth", prefix: "worth_", page: 10, usualSort: "-worth" });
  const removed = h("div", {});
  const drops = section("What a roll drops", items.element, removed);
  const controls = argumentControls(() => load());
  const element = h("div", {}, head, controls.element, facts, drops, panels, tail);
  let table = null;
  drops.hidden = true;

  function quantity({ least, most }) {
    if (least == null) return muted("–");
    return least === most ? grouped(least) : `${grouped(least)}–${grouped(most)}`;
  }

  const fraction = (item) => item.fraction ?? h("span", { title: item.chance_text.startsWith("~") ? "Approximate" : "Too long to show" }, "–");
  const mean = (item) => [item.mean_text, item.mean_was != null && [" ", wasNote(item.mean, item.mean_was, item.mean_was_text)]];

  function title({ name, drops_at }) {
    if (!drops_at) return itemLink(name);
    const now = new Set(table.params.map((param) => `${param.name}=${param.value}`));
    const needs = drops_at.filter((arg) => !now.has(arg)).join(", ");
    return [itemLink(name), needs !== "" && h("a", { class: "hint", href: routeUrl({ arg: drops_at }) }, `drops at ${needs}`)];
  }

  function draw() {
    if (!table || table.error) return;
    const baseText = (item) => item.base_chance_text ?? item.chance_text;
    const hasBase = table.items.some((item) => baseText(item) !== item.chance_text);
    items.show(matching(table.items, (item) => item.name), [
      { id: "name", title: "Item", value: (item) => item.name, cell: title },
      chanceColumns(table.items),
      hasBase && { id: "base", title: "Without pity", value: (item) => item.base_chance ?? item.chance, cell: baseText },
      { id: "quantity", title: "Quantity", hint: "In one roll, when it drops", value: (item) => item.most, cell: quantity },
      { id: "mean", title: "Mean", hint: "The mean quantity over all rolls", value: (item) => item.mean, cell: mean },
      table.items.some((item) => item.fraction) && { title: "Exact", class: "figure exact", cell: fraction },
    ]);
  }

  function worthSection() {
    const priced = table.items.filter((item) => item.worth);
    const whole = priced.reduce((sum, item) => sum + Math.abs(item.worth), 0);
    worth.show(priced, [
      { id: "name", title: "Item", value: (item) => item.name, cell: (item) => itemLink(item.name) },
      { id: "worth", title: "Per roll", value: (item) => item.worth, cell: (item) => item.worth_text },
      { title: "Share", class: "bars", cell: (item) => bar(Math.abs(item.worth) / whole) },
    ]);
    const unpriced = linkLine("No price, so not counted:", table.value.unpriced, itemLink);
    return section("Where the worth comes from", priced.length > 0 && worth.element, unpriced);
  }

  function figures() {
    const dropped = table.items.filter((item) => item.chance > 0);
    const never = table.items.length - dropped.length;
    const { nothing, rarest, value } = table;
    const unpriced = value?.unpriced.length ? `; ${counted(value.unpriced.length, "item")} unpriced` : "";
    return tiles(
      ["Items", grouped(dropped.length), never > 0 && `and ${grouped(never)} that cannot drop here`],
      nothing && ["Chance of nothing", nothing.chance_text, nothing.chance > 0 && nothing.chance < 1 && nothing.one_in],
      rarest?.chance < 1 && ["Rarest", rarest.one_in, itemLink(rarest.name)],
      value && ["Worth of a roll", value.mean_text, `${value.deviation == null ? "mean" : `deviation ${value.deviation_text}`}${unpriced}`],
    );
  }

  function show() {
    fill(
      head,
      heading("Table", table.name),
      h("p", { class: "muted" }, table.does.replace(/^./, (first) => first.toUpperCase()), table.file && [" · ", h("code", {}, table.file)], table.stale && tag("last good figures", "was")),
      table.docs && h("p", { class: "docs", dir: "auto" }, table.docs),
      linkLine("Rolled by", table.rolled_by, tableLink, 5),
    );
    controls.show(table.params, table.has_pity);
    fill(facts, table.error ? refusal(table) : figures());
    drops.hidden = Boolean(table.error);
    draw();
    fill(removed, linkLine("Removed by the last save:", table.removed ?? [], (name) => h("del", {}, nameText(name))));
    const context = { table, args: route.query.getAll("arg"), query: route.query, setQuery };
    fillSteadily(panels, !table.error && explorePanels(context));
    fill(tail, section("As written", writtenRows(table.rows)), table.value && worthSection());
  }

  const load = oneAtATime(async (isOutOfDate) => {
    element.setAttribute("aria-busy", "true");
    const answer = await ask("table", { table: id, ...askedArguments() }).catch((error) => ({ refused: error }));
    if (!element.isConnected || isOutOfDate()) return;
    element.removeAttribute("aria-busy");
    table = answer.refused ? null : answer;
    if (table) return show();
    // Figures for other arguments would mislead.
    drops.hidden = true;
    fill(facts, refusal(answer.refused));
    fillSteadily(panels);
    fill(tail);
  });

  return { element, title: id, searches: "Search this table’s items", load, draw };
}
