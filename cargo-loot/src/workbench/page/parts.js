// Small pieces that the views share.

// The last answer to `game`, with `byId` for its tables.
let game = null;

// A name wraps only if it is wider than its container. One in a right-to-left script does not reorder the text around it.
const nameText = (name) => h("bdi", { class: "name" }, name);
const tableName = (id) => game.byId.get(id)?.name ?? id;
// The open view's arguments follow the reader, unless a link has its own.
const tableLink = (id, arg) => h("a", { href: urlOf("table", id, changedQuery("", settingsFor(id, arg))) }, nameText(id));
function itemLink(name) {
  const settings = route.kind === "table" ? settingsFor(route.name) : {};
  return h("a", { href: urlOf("item", name, changedQuery("", settings)) }, nameText(name));
}
const tag = (words, kind = "") => h("span", { class: `tag ${kind}` }, words);
const muted = (...words) => h("span", { class: "muted" }, words);
const section = (title, ...children) => h("section", {}, h("h2", {}, title), children);

function heading(kind, name) {
  return [h("p", { class: "crumbs" }, h("a", { href: "#/" }, "Overview"), ` / ${kind}`), h("h1", {}, h("bdi", {}, name))];
}

// `facts` are `[label, figure, remark]`.
function tiles(...facts) {
  const tile = ([label, figure, remark]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, h("b", {}, figure), remark && h("small", {}, remark)));
  return h("dl", { class: "tiles" }, present(facts.map((fact) => fact && tile(fact))));
}

// A line of links. A long one shows its first few, and a button for the rest.
function linkLine(label, values, link, few = 8) {
  if (!values.length) return null;
  const line = h("p", { class: "links" });
  const show = (count) => {
    const rest = values.length - count;
    const more = rest > 0 && h("button", { type: "button", class: "plain", onclick: showAll }, `and ${grouped(rest)} more`);
    fill(line, muted(label), values.slice(0, count).map((value) => link(value)), more);
  };
  function showAll() {
    show(values.length);
    line.children[few + 1].focus?.();
  }
  show(few);
  return line;
}

// What a figure was before the last save.
const wasNote = (words) => words != null && [" ", h("small", { class: "was" }, words)];

function bar(share) {
  const length = h("i", {});
  length.style.width = `${100 * Math.max(0, Math.min(1, share))}%`;
  return h("span", { class: "bar", "aria-hidden": "true" }, length);
}

// The columns of a listing whose rows have `chance`, `one_in` and `was`. The bars have a mark at each power of ten.
function chanceColumns(rows) {
  const rarest = rows.reduce((least, { chance }) => Math.min(least, sizeOf(chance) || 1), 1);
  const decades = Math.min(12, Math.max(4, Math.ceil(0.2 - Math.log10(rarest))));
  function logBar({ chance }) {
    const element = bar(sizeOf(chance) > 0 ? Math.max(0.01, 1 + Math.log10(sizeOf(chance)) / decades) : 0);
    element.style.setProperty("--step", `${100 / decades}%`);
    return element;
  }
  const figure = ({ chance, was }) => [h("span", { class: sizeOf(chance) > 0 ? "chance" : "chance muted" }, chance), wasNote(was)];
  // The rows come likeliest first, and that order is finer than their texts.
  const places = new Map(rows.map((row, place) => [row, -place]));
  return [
    { id: "chance", title: "Chance", value: (row) => places.get(row), cell: figure },
    { title: "Log scale", class: "bars", hint: "Each mark to the left is ten times as rare", cell: logBar },
    { title: "1 in N", label: "", class: "figure", cell: (row) => row.one_in },
  ];
}

const meanColumn = {
  id: "mean",
  title: "Mean",
  hint: "The mean quantity over all rolls",
  value: (row) => sizeOf(row.mean),
  cell: (row) => [row.mean, wasNote(row.mean_was)],
};

// A small table of texts, in which the first of each row names it.
function figureTable(heading, rows, kind) {
  const head = heading.map((words) => h(words ? "th" : "td", { scope: words ? "col" : null }, words));
  const line = ([name, ...figures]) => h("tr", {}, h("th", { scope: "row" }, name), figures.map((figure, at) => h("td", { "data-title": heading[at + 1] }, figure)));
  return h("table", { class: `figures ${kind}` }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows.map(line)));
}

function problemList(problems) {
  const line = ({ place, message }) => h("li", {}, place && [h("code", {}, place), " "], message);
  return h("ul", { class: "problems" }, problems.map(line));
}

function usualArguments() {
  const isAsked = route.query.has("arg") || isPityOff();
  return isAsked && h("p", {}, h("a", { href: urlOf(route.kind, route.name) }, "Go back to the usual arguments"));
}

// What a view shows when its question is refused.
const refusal = (error) => [failure(error), usualArguments()];
