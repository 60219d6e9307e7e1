// One item: where it is best farmed, and how long that takes.
function itemView(name) {
  const [facts, chosen, panels] = [h("div", {}), h("div", {}), h("div", {})];
  const sources = listing({ label: "Sources", page: 15, usualSort: "-chance" });
  const onlyTop = h("input", { type: "checkbox", checked: route.query.has("top") });
  const filter = h("label", { class: "control" }, onlyTop, "Only top tables, which no other table rolls");
  const ranking = section("Where it drops", filter, sources.element);
  // The charts stay with their table, though new arguments may rank another first.
  const controls = argumentControls(() => {
    setQuery({ from: chartedId });
    load();
  });
  const element = h("div", {}, heading("Item", name), facts, ranking, chosen, controls.element, panels);
  let item = null;
  let chartedId = null;
  ranking.hidden = true;

  const ranked = () => item.sources.filter((source) => source.is_root || !route.query.has("top"));

  function charted() {
    const id = route.query.get("from");
    if (!game.byId.has(id)) return item.sources.find((source) => source.is_root) ?? ranked()[0];
    const taken = route.query.getAll("arg").filter((arg) => game.byId.get(id).params.includes(arg.split("=")[0]));
    return item.sources.find((source) => source.table === id) ?? { table: id, args: taken };
  }

  function change(changes) {
    stepTo(changes);
    return load();
  }
  onlyTop.addEventListener("change", () => change({ top: onlyTop.checked ? 1 : null }));

  function draw() {
    if (!item) return;
    const current = charted();
    const title = (source) => [tableLink(source.table, source.args), source.is_root && tag("top")];
    const chart = (source) =>
      h("button", {
        type: "button",
        class: "plain",
        "aria-label": `Chart ${source.table}`,
        "aria-pressed": String(source === current),
        onclick: () => change({ from: source.table }).then(() => chosen.scrollIntoView({ block: "nearest" })),
      }, source === current ? "Charted" : "Chart");
    const hasArgs = item.sources.some((source) => source.args?.length);
    sources.show(matching(ranked(), (source) => source.table), [
      { id: "name", title: "Table", value: (source) => source.table, cell: title },
      chanceColumns(item.sources),
      { id: "mean", title: "Mean", hint: "The mean quantity over all rolls", value: (source) => source.mean, cell: (source) => source.mean_text },
      hasArgs && { title: "At", class: "words muted", cell: (source) => source.args.map((arg) => [nameText(arg), " "]) },
      { title: "Curves", cell: chart },
    ]);
  }

  function figures() {
    const best = (label, source) => source && [label, source.one_in, tableLink(source.table, source.args)];
    const top = item.sources.find((source) => source.is_root);
    const unknown = linkLine("Not ranked, since they could not be worked out:", item.unknown, ({ table }) => tableLink(table));
    const brief = tiles(
      ["Dropped by", counted(item.sources.length, "table")],
      best("Best chance", item.sources[0]),
      top !== item.sources[0] && best("Best of the top tables", top),
      game.has_values && ["Price", item.price_text ?? "none"],
    );
    return [brief, unknown];
  }

  const load = oneAtATime(async (isOutOfDate) => {
    const isWanted = () => element.isConnected && !isOutOfDate();
    element.setAttribute("aria-busy", "true");
    const answer = await ask("item", { item: name, ...askedArguments() }).catch((error) => ({ refused: error }));
    if (!isWanted()) return;
    element.removeAttribute("aria-busy");
    item = answer.refused ? null : answer;
    fill(facts, item ? figures() : refusal(answer.refused));
    ranking.hidden = !item;
    filter.hidden = !route.query.has("top") && new Set(item?.sources.map((source) => source.is_root)).size < 2;
    draw();

    const source = item && charted();
    fill(chosen, source && h("h2", {}, "Farming it from ", tableLink(source.table, source.args)));
    if (!source) return fillSteadily(panels, item && usualArguments());
    const { args } = source;
    chartedId = source.table;
    const table = await ask("table", { table: source.table, arg: args }).catch((error) => ({ refused: error }));
    if (!isWanted()) return;
    if (table.refused || table.error) return fillSteadily(panels, failure(table.refused ?? table));
    controls.show(table.params, false);
    fillSteadily(panels, itemPanel({ table, args, item: name, query: route.query, setQuery }));
  });

  return { element, title: name, searches: "Search the tables that drop it", load, draw };
}
