// The panel that charts a table's figures against one parameter.
function sweepPanel(choose, onlyItem) {
  const PLOTS = [
    { id: "chance", words: "Chance", isPerItem: true, isChance: true },
    { id: "mean", words: "Mean quantity", isPerItem: true },
    { id: "worth", words: "Worth of a roll" },
    { id: "nothing", words: "Chance of nothing", isChance: true },
  ];
  const answer = outlet();
  const lines = nameSet("Add an item", (names) => choose({ line: setOut(names) }));
  const lineRow = row(lines.elements);
  const plotMenu = h("select", { onchange: () => choose({ plot: plotMenu.value }) });
  const paramMenu = h("select", { onchange: () => choose({ against: paramMenu.value }) });
  const log = h("input", { type: "checkbox", onchange: () => choose({ scale: log.checked ? "log" : "linear" }) });

  function draw(swept, plot, param, scale) {
    const peaks = swept.lines.map(({ figures }) => Math.max(...figures.map(sizeOf))).filter((peak) => peak > 0);
    log.checked = scale ? scale === "log" : Math.max(...peaks) > 50 * Math.min(...peaks);
    const describe = (value) => `${param.name} = ${value}`;
    const chart = chartOf({
      title: `${plot.words} against ${param.name}`,
      x: { label: param.name, texts: swept.values, isNamed: param.type !== "integer", mark: param.value, describe },
      y: { isLog: log.checked, isChance: plot.isChance },
      series: swept.lines,
    });
    return [swept.is_flat && note(`${param.name} does not move these figures at the values charted.`), chart];
  }

  function update(table) {
    const plots = PLOTS.filter(({ id, isPerItem }) => isPerItem || (!onlyItem && (id !== "worth" || table.worth)));
    const plot = plots.find(({ id }) => id === route.query.get("plot")) ?? plots[0];
    const named = table.params.find(({ name }) => name === route.query.get("against"));
    const param = named ?? table.params.find(({ type }) => type === "integer") ?? table.params[0];
    const [item, scale] = [!plot.isPerItem ? null : onlyItem ? [onlyItem] : setIn("line"), route.query.get("scale")];
    setOptions(plotMenu, plots.map(({ id, words }) => [id, words]));
    setOptions(paramMenu, table.params.map(({ name }) => [name, name]));
    [plotMenu.value, paramMenu.value] = [plot.id, param.name];
    lineRow.hidden = Boolean(onlyItem) || !plot.isPerItem;
    lines.suggest(itemNames(table));
    if (item) lines.show(item);
    if (item?.length === 0) return answer.say("Add an item to chart it.");
    const drawn = (swept) => {
      if (!item) lines.show(swept.lines.map(({ name }) => name));
      return draw(swept, plot, param, scale);
    };
    answer.show("sweep", { ...about(table), param: param.name, plot: plot.id, item }, drawn, scale);
  }

  const choices = row(field("Chart", plotMenu), field("against", paramMenu), field("Log scale", log));
  return { element: panel("sweep", "What a parameter does", choices, lineRow, answer.element), update, isWanted: (table) => table.params.length > 0 };
}
