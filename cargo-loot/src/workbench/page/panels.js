// The pieces of the panels, which put questions to one table.
//
// A panel is `{ element, update(table) }`. It makes its controls once, keeps its choices in the URL, and reads them back
// from there in `update`. On an item's page it is made with that item.

const note = (...words) => h("p", { class: "explore-note" }, words);
const field = (label, ...control) => h("label", { class: "explore-field" }, h("span", {}, label), control);
const row = (...children) => h("div", { class: "explore-controls" }, children);
const button = (words, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, words);
const panel = (name, title, ...children) =>
  h("section", { class: "explore-panel", "data-panel": name, "aria-label": title }, h("h2", {}, title), children);

// A set in the URL, or null for the panel's own choice. An empty set is one empty value.
const setIn = (name) => (route.query.has(name) ? route.query.getAll(name).filter(Boolean) : null);
const setOut = (names) => (names.length ? names : [""]);

// The parameters of a question about a table, and of one that a player's counters bear on.
const about = (table) => ({ table: table.id, ...settingsFor(table.id, table.args) });
const aboutPlayer = (table) => ({ ...about(table), pity: playerCounts(table) });

function playerCounts(table) {
  const isKnown = (count) => table.counters.includes(count.slice(0, count.lastIndexOf("=")));
  return isPityOff() ? [] : route.query.getAll("pity").filter(isKnown);
}

// All the panels of a view. They share `choose`, since one choice can bear on several.
function panelsOf(makers, onlyItem) {
  let table = null;
  function choose(changes) {
    setQuery(changes);
    update(table);
  }
  const panels = makers.map((make) => make(choose, onlyItem));
  function update(next) {
    table = next;
    for (const { element, update, isWanted } of panels) {
      element.hidden = !table || !isWanted(table);
      if (!element.hidden) update(table);
    }
  }
  update(null);
  return { elements: panels.map(({ element }) => element), update };
}

// A box that suggests names, and takes any text.
const nameBox = (() => {
  let listsMade = 0;
  return (attributes, act) => {
    const list = h("datalist", { id: `names-${++listsMade}` });
    const box = h("input", { type: "text", list: list.id, autocomplete: "off", spellcheck: "false", ...attributes });
    let names = [];
    box.addEventListener("focus", () => setOptions(list, names.map((name) => [name])));
    box.addEventListener("change", () => act((box.lastValue = names.includes(box.value) ? box.value : box.value.trim())));
    return { element: h("span", { class: "explore-box" }, box, list), box, suggest: (next) => (names = next) };
  };
})();

const itemNames = (table) => table.items.map(({ name }) => name);
const targetNames = (table) => [...new Set([...table.pity_entries, ...itemNames(table)])];

// A set of names, as buttons that remove them and a box that adds one.
function nameSet(label, act) {
  const chips = h("span", { class: "explore-chips" });
  let names = [];
  const adder = nameBox({ placeholder: label, "aria-label": label }, (name) => {
    adder.box.value = "";
    if (name && !names.includes(name)) act([...names, name]);
  });
  function chip(name, index) {
    function remove() {
      act(names.filter((other) => other !== name));
      (chips.children[index] ?? adder.box).focus();
    }
    return button(name, remove, { class: "explore-chip", "aria-label": `Remove ${name}` });
  }
  const show = (next) => fillFrom(chips, (names = next), () => names.map(chip));
  return { elements: [chips, adder.element], show, suggest: adder.suggest };
}

// The place of an answer. A later question overtakes an earlier one, and the same is asked again only after a save.
function outlet(attributes = {}) {
  // A moving slider replaces its questions sooner than this, so they are never asked.
  const SETTLE_MS = 60;
  const element = h("div", { class: "explore-answer", ...attributes });
  let latest = null;

  // `draw` gives the elements for an answer. It is called again if `look`, which is all else that it reads, has changed.
  async function show(name, params, draw, look = null) {
    const turn = { text: JSON.stringify([spelled(name, params), look]), game };
    if (turn.text === latest?.text && game === latest.game) return;
    latest = turn;
    element.setAttribute("aria-busy", "true");
    await new Promise((resume) => setTimeout(resume, SETTLE_MS));
    if (turn !== latest || !element.isConnected) return;
    const answer = await ask(name, params).catch((error) => ({ refused: error }));
    if (turn !== latest) return;
    fillFrom(element, [turn.text, answer], () => (answer.refused ? failure(answer.refused) : draw(answer)));
    element.removeAttribute("aria-busy");
  }

  function say(words) {
    latest = null;
    fillFrom(element, words, () => words && note(words));
    element.removeAttribute("aria-busy");
  }

  return { element, show, say };
}
