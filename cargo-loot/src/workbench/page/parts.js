// Small pieces that the views share.

// The last answer to `game`, with `byId` for its tables.
let game = null;

// A name breaks only if it is wider than all the room there is, and never turns its neighbours round.
const nameText = (name) => h("bdi", { class: "name" }, name);
const tableName = (id) => game.byId.get(id)?.name ?? id;
const tableLink = (id, arg) => h("a", { href: urlOf("table", id, changedQuery("", { arg })) }, nameText(id));
const itemLink = (name) => h("a", { href: urlOf("item", name) }, nameText(name));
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
    line.children[few + 1].focus();
  }
  show(few);
  return line;
}

// What a figure was before the last save.
const wasNote = (now, was, text) => h("small", { class: "was" }, was === 0 ? "new" : `${now > was ? "▲" : "▼"} was ${text}`);

function bar(share) {
  const length = h("i", {});
  length.style.width = `${100 * Math.max(0, Math.min(1, share))}%`;
  return h("span", { class: "bar", "aria-hidden": "true" }, length);
}

// The columns of a listing whose rows have `chance`, `one_in` and `was`. The bars have a mark at each power of ten.
function chanceColumns(rows) {
  const rarest = rows.reduce((least, { chance }) => (chance > 0 ? Math.min(least, chance) : least), 1);
  const decades = Math.min(12, Math.max(4, Math.ceil(0.2 - Math.log10(rarest))));
  function logBar({ chance }) {
    const element = bar(chance > 0 ? Math.max(0.01, 1 + Math.log10(chance) / decades) : 0);
    element.style.setProperty("--step", `${100 / decades}%`);
    return element;
  }
  function figure({ chance, chance_text, was, was_text }) {
    const now = h("span", { class: chance > 0 ? "chance" : "muted" }, chance_text);
    return [now, was != null && [" ", wasNote(chance, was, was_text)]];
  }
  return [
    { id: "chance", title: "Chance", value: (row) => row.chance, cell: figure },
    { title: "Log scale", class: "bars", hint: "Each mark to the left is ten times as rare", cell: logBar },
    { title: "1 in N", class: "figure", cell: (row) => row.one_in },
  ];
}

function problemList(problems) {
  const line = ({ place, message }) => h("li", {}, place && [h("code", {}, place), " "], message);
  return h("ul", { class: "problems" }, problems.map(line));
}

function usualArguments() {
  const isAsked = route.query.has("arg") || route.query.has("without_pity");
  return isAsked && h("p", {}, h("a", { href: urlOf(route.kind, route.name) }, "Go back to the usual arguments"));
}

// What a view shows when its question is refused.
const refusal = (error) => [failure(error), usualArguments()];
