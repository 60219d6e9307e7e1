// One item: where it is best farmed, and how long that takes.
function itemView(name) {
  const [facts, chosen] = [h("div", {}), h("div", {})];
  const sources = listing({ label: "Sources", page: 15, usualSort: "-chance" });
  const withInner = h("input", { type: "checkbox", onchange: () => change({ inner: withInner.checked ? 1 : null }) });
  const filter = h("label", { class: "control" }, withInner, "Also the tables that other tables roll");
  const ranking = section("Where it drops", filter, sources.element);
  // The charts stay with their table, though new arguments may rank another first.
  const controls = argumentControls(() => {
    setQuery({ from: charted?.table });
    load();
  }, true);
  const panels = panelsOf([waitPanel, totalPanel, sweepPanel, collectPanel], name);
  const element = h("div", {}, heading("Item", name), facts, ranking, chosen, controls.element, h("div", { class: "explore" }, panels.elements));
  let item = null;
  let charted = null;
  ranking.hidden = true;

  function sourceToChart() {
    const id = route.query.get("from");
    if (!game.byId.has(id)) return item.sources[0];
    return item.sources.find((source) => source.table === id) ?? { table: id, args: route.query.getAll("arg") };
  }

  function change(changes) {
    stepTo(changes);
    return load();
  }

  function draw() {
    if (!item) return;
    const title = ({ table, args }) => [tableLink(table, args), withInner.checked && game.byId.get(table)?.is_root && tag("top")];
    function chart(source) {
      const onclick = () => change({ from: source.table }).then(() => chosen.scrollIntoView({ block: "nearest" }));
      const attributes = { class: "plain", "aria-label": `Chart ${source.table}`, "aria-pressed": String(source === charted) };
      return button(source === charted ? "Charted" : "Chart", onclick, attributes);
    }
    sources.show(matching(item.sources, (source) => source.table), [
      { id: "name", title: "Table", value: (source) => source.table, cell: title },
      chanceColumns(item.sources),
      meanColumn,
      item.sources.some((source) => source.at.length) && { title: "At", class: "words muted", cell: (source) => source.at.map((arg) => [nameText(arg), " "]) },
      { title: "Curves", label: "", cell: chart },
    ]);
  }

  function figures() {
    const [best, args] = [item.sources[0], [...route.query.getAll("arg"), ...(isPityOff() ? ["no pity"] : [])]];
    return [
      args.length > 0 && h("p", { class: "links" }, muted("With"), args.map(nameText), h("a", { href: urlOf("item", name) }, "Clear")),
      tiles(
        ["Dropped by", counted(item.sources.length, withInner.checked ? "table" : "top table"), item.never > 0 && `and ${grouped(item.never)} that cannot drop it here`],
        best && ["Best chance", best.one_in, tableLink(best.table, best.args)],
        game.has_values && ["Price", item.price ?? "none"],
      ),
      linkLine("Not ranked, since they could not be worked out:", item.unknown, ({ table }) => tableLink(table)),
    ];
  }

  const load = oneAtATime(async (isOutOfDate) => {
    const isWanted = () => element.isConnected && !isOutOfDate();
    element.setAttribute("aria-busy", "true");
    withInner.checked = route.query.get("inner") === "1";
    const params = { item: name, arg: route.query.getAll("arg"), ...pitySwitch(), inner: withInner.checked ? 1 : null };
    const answer = await ask("item", params).catch((error) => ({ refused: error }));
    if (!isWanted()) return;
    item = answer.refused ? null : answer;
    fill(facts, item ? figures() : refusal(answer.refused));
    [ranking.hidden, filter.hidden] = [!item && !withInner.checked, item && !item.has_inner];
    sources.element.hidden = !item;
    if (item) charted = sourceToChart();
    draw();

    const source = item && charted;
    const table = source && (await ask("table", { table: source.table, ...settingsFor(source.table, source.args) }).catch((error) => ({ refused: error })));
    if (!isWanted()) return;
    element.removeAttribute("aria-busy");
    const fault = table?.refused ?? (table?.error && table);
    fill(chosen, source && h("h2", {}, "Farming it from ", tableLink(source.table, source.args)), fault && failure(fault));
    controls.show(table?.params && table);
    panels.update(fault ? null : table);
  });

  return { element, title: name, searches: "Search the tables that drop it", load, draw };
}
