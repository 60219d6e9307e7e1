"use strict";
const { tables } = JSON.parse(document.getElementById("data").textContent);
const search = document.getElementById("search");
const named = tables.filter((table) => table.items);
const chosen = { table: null, target: null };

// Strings among the children become text nodes, so no name is ever read as markup.
function make(tag, attributes, ...children) {
  const isSvg = ["svg", "line", "polyline", "text"].includes(tag);
  const element = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else element.setAttribute(key, value);
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

const number = (value) => value.toLocaleString("en", value >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 });
const percent = (chance) => (chance < 1 && chance >= 0.99995 ? ">99.99%" : `${number(100 * chance)}%`);
const oneIn = (chance) => (chance > 0 ? `1 in ${number(1 / chance)}` : "never");
const rolls = (count) => (count === null ? "never" : number(count));
const matches = (name) => name.toLowerCase().includes(search.value.trim().toLowerCase());
const within = (chance, count) => (count === 0 ? 0 : -Math.expm1(count * Math.log1p(-chance)));
const rollsFor = (chance, goal) => (chance > 0 ? Math.max(1, Math.ceil(Math.log1p(-goal) / Math.log1p(-chance) - 1e-9)) : null);

function drawList() {
  const entries = named.map((table) => {
    const item = matches(table.name) ? null : table.items.find(([name]) => matches(name));
    if (item === undefined) return null;
    const style = `${table.outermost ? "outermost" : ""} ${table === chosen.table ? "chosen" : ""}`;
    const onclick = () => choose(table, item?.[0]);
    return make("li", {}, make("button", { class: style, onclick }, table.name, item && make("span", { class: "faint" }, percent(item[1]))));
  });
  const list = make("ul", { id: "tables" }, entries.some(Boolean) ? entries : make("li", { class: "faint" }, "No match"));
  document.getElementById("tables").replaceWith(list);
}

function targetRow(name, ...cells) {
  const attributes = { class: name === chosen.target ? "chosen" : "", onclick: () => choose(chosen.table, name) };
  return make("tr", attributes, make("td", {}, make("button", {}, name)), cells.map((cell) => make("td", {}, cell)));
}

function grid(id, headings, rows) {
  return make("table", { id }, make("thead", {}, make("tr", {}, headings.map((heading) => make("th", {}, heading)))), make("tbody", {}, rows));
}

function oddsChart(table) {
  const found = table.items.filter(([name]) => matches(name));
  const shown = found.length > 0 ? found : table.items;
  const rows = shown.map(([name, chance, mean, exact]) => {
    const bar = make("div", { class: "bar", style: `width: ${chance > 0 ? Math.max(0.5, (100 * chance) / shown[0][1]) : 0}%` });
    return targetRow(name, (exact ? "" : "~") + percent(chance), oneIn(chance), number(mean), bar);
  });
  return grid("odds", ["Item", "Chance", "Odds", "Mean", ""], rows);
}

function pityChart(curves) {
  const cells = (curve) => [percent(curve.base), percent(curve.chance), rolls(curve.mean), curve.worst === null ? "no limit" : number(curve.worst)];
  return grid("pity", ["Entry", "Base", "Long run", "Mean wait", "Worst case"], curves.map((curve) => targetRow(curve.name, ...cells(curve))));
}

function plot(curves, reach) {
  const [left, right, top, bottom] = [44, 505, 10, 220];
  const x = (count) => left + ((right - left) * count) / reach;
  const y = (chance) => bottom - (bottom - top) * chance;
  const unit = 10 ** Math.floor(Math.log10(reach / 5));
  const tick = Math.max(1, unit * [1, 2, 5, 10].find((step) => reach / (step * unit) <= 7));
  const ticks = Array.from({ length: Math.floor(reach / tick) + 1 }, (_, at) => at * tick);
  const levels = [0, 0.25, 0.5, 0.75, 1];
  return make("svg", { id: "curve", viewBox: "0 0 530 260", role: "img", "aria-label": "Chance within a number of rolls" },
    levels.map((level) => make("line", { x1: left, x2: right, y1: y(level), y2: y(level) })),
    levels.map((level) => make("text", { x: left - 8, y: y(level) + 4, "text-anchor": "end" }, percent(level))),
    ticks.map((count) => make("text", { x: x(count), y: bottom + 18, "text-anchor": "middle" }, number(count))),
    make("text", { x: (left + right) / 2, y: bottom + 36, "text-anchor": "middle" }, "rolls"),
    curves.map(([style, points]) => make("polyline", { class: style, points: points.map(([count, chance]) => `${x(count)},${y(chance)}`).join(" ") })));
}

function curveChart(table) {
  const pity = table.curves.find((curve) => curve.name === chosen.target);
  const base = pity?.base ?? table.items.find(([name]) => name === chosen.target)?.[1];
  if (base === undefined) return [];
  const reach = pity ? pity.points.at(-1)[0] : Math.max(10, rollsFor(base, 0.995) ?? 100);
  const counts = [...new Set(Array.from({ length: 201 }, (_, at) => Math.round((reach * at) / 200)))];
  const plain = counts.map((count) => [count, within(base, count)]);
  const [half, most, nearlyAll] = (pity?.milestones ?? [0.5, 0.9, 0.99].map((goal) => rollsFor(base, goal))).map(rolls);
  return [
    make("h3", {}, `Chance of ${chosen.target} within N rolls`),
    pity && make("p", { class: "legend" }, make("span", { class: "main-curve" }, "━ with pity"), make("span", { class: "plain-curve" }, "╍ without pity")),
    plot(pity ? [["plain-curve", plain], ["main-curve", pity.points]] : [["main-curve", plain]], reach),
    make("p", { id: "milestones", class: "faint" }, `Rolls needed: ${half} for 50%, ${most} for 90%, ${nearlyAll} for 99%.`),
  ];
}

// Branches are built when they open, since shared tables make the whole tree exponentially large.
function tree(table, open) {
  return make("ul", {}, table.rows.map(([name, odds, gives, inner]) => {
    const label = [name, make("span", { class: "faint" }, ` ${odds}${gives ? ` · ${gives}` : ""}`)];
    if (inner === null) return make("li", {}, label);
    const branch = make("details", {}, make("summary", {}, label));
    branch.ontoggle = () => branch.childElementCount === 1 && branch.append(tree(tables[inner], false));
    if (open && table.rows.length <= 8) {
      branch.ontoggle();
      branch.open = true;
    }
    return make("li", {}, branch);
  }));
}

function drawTable() {
  const table = chosen.table;
  const own = table.curves.filter((curve) => curve.own);
  const facts = [table.file, table.does, table.args && `with ${table.args}`];
  document.getElementById("table").replaceChildren(
    make("h2", {}, table.name),
    make("p", { class: "faint" }, facts.filter(Boolean).join(" · ")),
    make("div", { class: "columns" },
      make("section", {},
        make("h3", {}, own.length > 0 ? "Odds for one roll, in the long run" : "Odds for one roll"),
        table.error ? make("p", {}, table.error) : oddsChart(table),
        own.length > 0 && [make("h3", {}, "Pity"), pityChart(own)]),
      make("section", {}, curveChart(table), make("h3", {}, "Tree"), make("div", { class: "tree" }, tree(table, true)))));
}

function choose(table, target) {
  const rarest = table.items.findLast(([, chance]) => chance > 0);
  const isNew = table !== chosen.table;
  Object.assign(chosen, { table, target: target ?? table.curves[0]?.name ?? rarest?.[0] });
  history.replaceState(null, "", `#${encodeURIComponent(table.name)}`);
  drawList();
  drawTable();
  if (isNew) scrollTo(0, 0);
}

function followLink() {
  const linked = named.find((table) => `#${encodeURIComponent(table.name)}` === location.hash);
  choose(linked ?? named.find((table) => table.outermost) ?? named[0]);
}

if (named.length > 0) {
  search.oninput = () => choose(chosen.table, search.value && chosen.table.items.find(([name]) => matches(name))?.[0] || chosen.target);
  onhashchange = followLink;
  followLink();
} else {
  document.getElementById("table").append("There are no tables.");
}
