// A table's rows as the designer wrote them. A named table is a link, and an inline one is unfolded.
function writtenView() {
  const element = h("div", {});
  const form = solveForm(choose);
  let table = null;

  function choose(changes) {
    setQuery(changes);
    show(table);
  }

  function solveButton({ key, name }) {
    const isOpen = key === route.query.get("solve");
    function toggle() {
      choose({ solve: isOpen ? null : key, solve_item: null, solve_chance: null });
      if (!isOpen) form.focus();
    }
    return button("Solve", toggle, { class: "plain", "data-key": key, "aria-label": `Solve for ${name}`, "aria-expanded": String(isOpen) });
  }

  // `isProperty` holds for all that is in an entry's braces.
  function outline(rows, isProperty) {
    function line(entry) {
      const { name, odds, gives, table: rolled, rows, properties } = entry;
      const isItem = !isProperty && rolled == null && !rows && game.itemNames.has(name);
      const isNamesake = rolled != null && tableName(rolled) === name;
      const title = isNamesake ? tableLink(rolled) : isItem ? itemLink(name) : nameText(name);
      const link = rolled != null && (isNamesake ? tag("table") : [muted(" → "), tableLink(rolled)]);
      const canSolve = entry.can_solve && !table.error && !isReport;
      return h(
        "li",
        {},
        h("div", { class: "entry" }, h("span", {}, title, link), h("span", { class: "odds" }, odds), muted(gives), canSolve && solveButton(entry)),
        canSolve && entry.key === route.query.get("solve") && form.element,
        rows && outline(rows, isProperty),
        properties && h("div", { class: "properties" }, h("small", {}, "Properties of each ", h("bdi", {}, name)), outline(properties, true)),
      );
    }
    return h("ul", { class: "written" }, rows.map(line));
  }

  const everyRow = (rows) => (rows ?? []).flatMap((entry) => [entry, ...everyRow(entry.rows), ...everyRow(entry.properties)]);

  function show(next) {
    table = next;
    const key = route.query.get("solve");
    fillFrom(element, [table.rows, about(table), table.error, key], () => outline(table.rows, false));
    if (element.contains(form.element)) form.update(table, everyRow(table.rows).find((entry) => entry.key === key));
  }

  return { element, show };
}
