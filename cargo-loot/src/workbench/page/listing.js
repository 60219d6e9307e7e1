// A table that sorts by its headings and shows a page of rows at a time. Both are kept in the URL,
// as `sort=-chance` and `show=100`, after the listing's `prefix`.
//
// `show(rows, columns)` fills it, and gives the rows that are in sight. A column is
// `{ title, cell(row), class, hint, label }`, and one that sorts has `id` and `value(row)` too. The first
// names the row. Search results keep their order until the reader sorts. `onChange` is called when the reader sorts or asks for more.
function listing({ label, prefix = "", page, usualSort = "", isSearched = true, onChange }) {
  const element = h("div", { class: "listing" });
  const frame = h("div", { class: "frame" });
  const foot = h("p", { class: "foot" });
  element.append(frame, foot);
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  let last = null;

  function sorting() {
    const text = route.query.get(`${prefix}sort`) ?? (searched() && isSearched ? "" : usualSort);
    return { id: text.replace(/^-/, ""), sign: text.startsWith("-") ? -1 : 1 };
  }

  function sorted(rows, columns) {
    const { id, sign } = sorting();
    const value = columns.find((column) => column.id === id)?.value;
    if (!value) return rows;
    // A row with no figure comes last either way.
    const compare = ([a], [b]) =>
      a == null || b == null ? (a == null) - (b == null) : sign * (typeof a === "string" ? byName(a, b) : a - b);
    return rows.map((row) => [value(row), row]).sort(compare).map(([, row]) => row);
  }

  function change(name, value) {
    stepTo({ [prefix + name]: value });
    (onChange ?? (() => show(...last)))();
  }

  const classOf = (column, index) => column.class ?? (index ? "figure" : null);

  function head(column, index) {
    const attributes = { scope: "col", class: classOf(column, index), title: column.hint };
    if (!column.id) return h("th", attributes, column.title);
    const { id, sign } = sorting();
    const order = id === column.id ? (sign > 0 ? "ascending" : "descending") : null;
    const descends = order ? sign > 0 : index > 0;
    const onclick = () => change("sort", (descends ? "-" : "") + column.id);
    return h("th", { ...attributes, "aria-sort": order }, h("button", { type: "button", "data-key": column.id, onclick }, column.title));
  }

  function line(row, columns) {
    const cell = (column, index) =>
      h(index ? "td" : "th", { scope: index ? null : "row", class: classOf(column, index), "data-title": column.label ?? column.title }, column.cell(row));
    return h("tr", { class: (row.moved || (row.was ?? row.mean_was ?? row.quantity_was) != null) && "moved" }, columns.map(cell));
  }

  function footer(shown, all) {
    // The reader goes on from the first new row.
    function showMore(count) {
      change("show", count);
      frame.querySelectorAll("tbody th")[shown]?.querySelector("a")?.focus();
    }
    const more = (words, count) => h("button", { type: "button", "data-key": words, onclick: () => showMore(count) }, words);
    const everywhere = route.kind && searched() && urlOf("", "", changedQuery("", { q: searched() }));
    return [
      !all && muted(searched() ? ["Nothing here matches “", h("bdi", {}, searched()), "”."] : "None."),
      shown < all && [muted(`${grouped(shown)} of ${grouped(all)}`), all > shown + 100 && more("Show more", shown + 100), more("Show all", all)],
      everywhere && h("a", { href: everywhere }, "Search the whole game"),
    ];
  }

  function show(rows, maybeColumns) {
    last = [rows, maybeColumns];
    const columns = present(maybeColumns);
    const shown = sorted(rows, columns).slice(0, Math.max(page, Number(route.query.get(`${prefix}show`)) || 0));
    const body = h("tbody", {}, shown.map((row) => line(row, columns)));
    fill(frame, rows.length > 0 && h("table", { "aria-label": label, class: "cards" }, h("thead", {}, h("tr", {}, columns.map(head))), body));
    fill(foot, footer(shown.length, rows.length));
    return shown;
  }

  return { element, show, sorting };
}
