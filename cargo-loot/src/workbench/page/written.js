// A table's rows as the designer wrote them. A named table is a link, and an inline one is unfolded.
function writtenRows(rows) {
  function line({ name, words, table, rows, properties }) {
    const isItem = table == null && !rows?.length && game.itemNames.has(name);
    const title = table != null && tableName(table) === name ? tableLink(table) : isItem ? itemLink(name) : nameText(name);
    const rolls = table != null && (tableName(table) === name ? tag("table") : [muted(" → "), tableLink(table)]);
    return h(
      "li",
      {},
      h("div", {}, h("span", {}, title, rolls), h("span", { class: "muted" }, words)),
      rows?.length > 0 && writtenRows(rows),
      properties?.length > 0 && [h("small", { class: "muted" }, "with properties"), writtenRows(properties)],
    );
  }
  return h("ul", { class: "written" }, rows.map(line));
}
