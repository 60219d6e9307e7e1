// The panels that put questions to one table: what a parameter does, how long an item or a set takes, and a roll.
const { explorePanels, itemPanel } = (() => {
  // Panels wait this long before they ask, so that those which a moving slider replaces never do.
  const SETTLE_MS = 100;
  // How many items are swept to find those that a parameter moves.
  const MOST_TRIED = 60;
  let listsMade = 0;

  const count = (rolls) => (rolls == null ? "∞" : grouped(rolls));
  const note = (words) => h("p", { class: "explore-note" }, words);
  const field = (label, control) => h("label", { class: "explore-field" }, h("span", {}, label), control);
  const controls = (...children) => h("div", { class: "explore-controls" }, ...children);
  const panel = (name, title, ...children) =>
    h("section", { class: "explore-panel", "data-panel": name, "aria-label": title }, h("h2", {}, title), ...children);

  function on(event, element, act) {
    element.addEventListener(event, () => act(element.value));
    return element;
  }

  const button = (words, act, attributes = {}) => on("click", h("button", { type: "button", ...attributes }, words), act);

  function menu(options, chosen, act) {
    const select = h("select", {}, ...options.map(([value, words]) => h("option", { value }, words)));
    select.value = chosen;
    return on("change", select, act);
  }

  // A box that suggests the table's items, and takes any target.
  function itemBox(table, attributes, act) {
    const list = h("datalist", { id: `explore-items-${++listsMade}` });
    const box = h("input", { type: "text", list: list.id, autocomplete: "off", spellcheck: "false", ...attributes });
    const fill = () => list.append(...table.items.map(({ name }) => h("option", { value: name })));
    box.addEventListener("focus", fill, { once: true });
    on("change", box, (text) => text.trim() && act(table.items.some(({ name }) => name === text) ? text : text.trim(), box));
    return h("span", { class: "explore-box" }, box, list);
  }

  // A set of items, as buttons that remove them and a box that adds one.
  function itemSet(table, act) {
    let names = [];
    const chips = h("span", { class: "explore-chips" });
    const change = (next) => {
      set(next);
      act(next);
    };
    const adder = itemBox(table, { placeholder: "Add an item", "aria-label": "Add an item" }, (name, box) => {
      box.value = "";
      if (!names.includes(name)) change([...names, name]);
    });
    function set(next) {
      names = next;
      const chip = (name, index) => {
        const remove = () => {
          change(names.filter((other) => other !== name));
          (chips.children[index] ?? adder.firstChild).focus();
        };
        return button(name, remove, { class: "explore-chip", "aria-label": `Remove ${name}` });
      };
      chips.replaceChildren(...names.map(chip));
    }
    return { element: controls(chips, adder), set };
  }

  // The place of an answer. `show(load)` fills it with the elements that `load` gives, unless a later call overtakes it.
  function outlet(attributes = {}) {
    const element = h("div", { class: "explore-answer", ...attributes });
    let latest = 0;
    async function show(load, delay = latest ? 0 : SETTLE_MS) {
      const turn = ++latest;
      const isCurrent = () => turn === latest && element.isConnected;
      element.setAttribute("aria-busy", "true");
      await new Promise((resume) => setTimeout(resume, delay));
      if (!isCurrent()) return;
      const children = await load(isCurrent).catch((error) => [failure(error)]);
      if (!isCurrent()) return;
      element.replaceChildren(...children);
      element.removeAttribute("aria-busy");
    }
    return { element, show };
  }

  const askTable = ({ table, args, query }, name, params) =>
    ask(name, { table: table.id, arg: args, ...(query.has("without_pity") && { without_pity: 1 }), ...params });

  // A set in the URL, or null for the panel's own choice. An empty set is one empty value.
  const setIn = (query, name) => (query.has(name) ? query.getAll(name).filter(Boolean) : null);
  const setOut = (names) => (names.length ? names : [""]);

  // The points of a chart's line, from the list of figures with this name in `owner` and the list of their texts.
  const pointsOf = (xs, owner, figures) =>
    xs.map((x, i) => [x, owner[figures][i], owner[`${figures}_text`][i]]).filter((point) => point[1] != null);

  // The items whose figure differs most from one value of the parameter to another.
  function mostMoved(items, figures) {
    const spread = (item) => 1 - Math.min(...item[figures]) / (Math.max(...item[figures]) || 1);
    const dropped = items.filter((item) => item[figures].some(Boolean));
    const moved = dropped.filter((item) => spread(item) > 1e-9).sort((a, b) => spread(b) - spread(a));
    // Lines that would lie on each other say no more than one of them.
    const shapes = moved.map((item) => item[figures].map((figure) => figure?.toPrecision(3)).join());
    const distinct = moved.filter((_, index) => shapes.indexOf(shapes[index]) === index);
    return (moved.length ? distinct : dropped).slice(0, 5);
  }

  // Names from the likeliest item to the rarest. A sweep that names none has them all.
  function toTry({ items }) {
    if (items.length <= MOST_TRIED) return [];
    return Array.from({ length: MOST_TRIED }, (_, i) => items[Math.round((i * (items.length - 1)) / (MOST_TRIED - 1))].name);
  }

  function sweepChart(answer, measure, items, scale, value) {
    const isNumeric = answer.values.every((value) => typeof value === "number");
    const names = isNumeric ? null : answer.values.map(String);
    const xs = isNumeric ? answer.values : [...answer.values.keys()];
    const series = measure.whole
      ? [{ name: measure.words, points: pointsOf(xs, answer, measure.whole) }]
      : items.map((item) => ({ name: item.name, points: pointsOf(xs, item, measure.each) }));
    const peaks = series.map(({ points }) => Math.max(...points.map((point) => point[1]))).filter((peak) => peak > 0);
    const isLog = scale ? scale === "log" : Math.max(...peaks) > 50 * Math.min(...peaks);
    const chart = lineChart({
      title: `${measure.words} against ${answer.param}`,
      x: { label: answer.param, names, mark: isNumeric ? value : null, describe: (x) => `${answer.param} = ${names?.[x] ?? x}` },
      y: { isLog, isChance: measure.isChance },
      series,
    });
    const isFlat = series.every(({ points }) => points.every((point) => point[1] === points[0][1]));
    return { isLog, elements: isFlat ? [note(`${answer.param} does not move these figures.`), chart] : [chart] };
  }

  function sweepPanel(context, onlyItem) {
    const { table, query, setQuery } = context;
    const measures = [
      { id: "chance", words: "Chance", each: "chances", isChance: true },
      { id: "mean", words: "Mean quantity", each: "means" },
      { id: "worth", words: "Worth of a roll", whole: "worth" },
      { id: "nothing", words: "Chance of nothing", whole: "nothing", isChance: true },
    ].filter(({ id, whole }) => !whole || (!onlyItem && (id !== "worth" || table.value)));
    const params = table.params.map(({ name }) => name);
    let measure = measures.find(({ id }) => id === query.get("plot")) ?? measures[0];
    let param = params.find((name) => name === query.get("against"));
    param ??= (table.params.find(({ type }) => type === "integer") ?? table.params[0]).name;
    let names = onlyItem ? [onlyItem] : setIn(query, "line");
    let scale = query.get("scale");

    const answer = outlet();
    const lines = itemSet(table, (chosen) => update({ line: setOut((names = chosen)) }));
    lines.set(names ?? []);
    const log = on("change", h("input", { type: "checkbox" }), () => update({ scale: (scale = log.checked ? "log" : "linear") }));

    async function load(isCurrent) {
      if (measure.each && names?.length === 0) return [note("Add an item to chart it.")];
      const item = (measure.each && names) || toTry(table);
      const swept = await askTable(context, "sweep", { param, item });
      if (!isCurrent()) return [];
      const items = names || measure.whole ? swept.items : mostMoved(swept.items, measure.each);
      if (!names) lines.set(items.map(({ name }) => name));
      const { isLog, elements } = sweepChart(swept, measure, items, scale, table.params[params.indexOf(param)].value);
      log.checked = isLog;
      return elements;
    }
    function update(changes) {
      if (changes) setQuery(changes);
      lines.element.hidden = Boolean(onlyItem || measure.whole);
      answer.show(load);
    }
    update();

    const plot = menu(measures.map(({ id, words }) => [id, words]), measure.id, (id) => {
      measure = measures.find((other) => other.id === id);
      update({ plot: id });
    });
    const against = menu(params.map((name) => [name, name]), param, (name) => update({ against: (param = name) }));
    const choices = controls(field("Chart", plot), field("against", against), field("Log scale", log));
    return panel("sweep", "What a parameter does", choices, lines.element, answer.element);
  }

  // The figures and the curve of a `wait` or a `collect`.
  function waiting(answer, title) {
    const cases = answer.without_pity ? [["With pity", answer], ["Without pity", answer.without_pity]] : [["Rolls", answer]];
    const marks = [["Half of players", "rolls_for_50"], ["90% of players", "rolls_for_90"], ["Unluckiest 1%", "rolls_for_99"]];
    if (answer.worst_case != null) marks.push(["At worst", "worst_case"]);
    const heads = ["Mean", ...marks.map(([words]) => words)].map((words) => h("th", { scope: "col" }, words));
    const rows = cases.map(([name, wait]) => {
      const figures = [wait.mean_text ?? "∞", ...marks.map(([, mark]) => count(wait[mark]))];
      return h("tr", {}, h("th", { scope: "row" }, name), ...figures.map((figure) => h("td", {}, figure)));
    });
    const series = cases.map(([name, wait], index) => ({
      name: answer.without_pity ? name : title,
      points: pointsOf(wait.rolls, wait, "chances"),
      dashed: index > 0,
    }));
    const x = { label: "rolls", describe: (rolls) => `Within ${counted(rolls, "roll")}` };
    return [
      h("table", { class: "explore-waits" }, h("thead", {}, h("tr", {}, h("td", {}), ...heads)), h("tbody", {}, ...rows)),
      lineChart({ title, x, y: { top: 1, isChance: true }, series }),
    ];
  }

  function waitPanel(context, onlyItem) {
    const { table, query, setQuery } = context;
    const first = onlyItem ?? query.get("wait") ?? table.first_wait;
    const answer = outlet();
    const show = (item) =>
      answer.show(async () =>
        item ? waiting(await askTable(context, "wait", { item }), `Chance of ${item}`) : [note("Nothing drops at these arguments.")],
      );
    show(first);
    const box = itemBox(table, { value: first ?? "", placeholder: "Sword { Keen }" }, (item) => {
      setQuery({ wait: item });
      show(item);
    });
    return panel("wait", "Rolls until it drops", ...(onlyItem ? [] : [controls(field("Item", box))]), answer.element);
  }

  function collectPanel(context, onlyItem) {
    const { table, query, setQuery } = context;
    let names = onlyItem ? [onlyItem] : (setIn(query, "set") ?? table.first_set);
    let copies = query.get("copies") ?? (names.length === 1 ? "5" : "1");
    const answer = outlet();
    async function load() {
      if (!names.length) return [note("Add the items of a set.")];
      const title = names.length === 1 ? `Chance of ${copies} × ${names[0]}` : "Chance of the whole set";
      return waiting(await askTable(context, "collect", { item: names, copies }), title);
    }
    function update() {
      setQuery(onlyItem ? { copies } : { set: setOut(names), copies });
      answer.show(load);
    }
    answer.show(load);

    const set = itemSet(table, (chosen) => update((names = chosen)));
    set.set(names);
    const box = h("input", { type: "number", min: "1", step: "1", required: "", value: copies });
    on("change", box, (text) => box.reportValidity() && update((copies = text)));
    const choices = onlyItem ? controls() : set.element;
    choices.append(field(onlyItem ? "Copies" : "Copies of each", box));
    return panel("collect", onlyItem ? "Rolls to collect several" : "Rolls to collect a set", choices, answer.element);
  }

  const stackText = ({ name, quantity, properties }) =>
    (quantity === 1 ? name : `${name} ×${count(quantity)}`) + (properties?.length ? ` { ${properties.map(stackText).join(", ")} }` : "");

  function stack(drop) {
    const title = drop.path.join(" › ");
    const mark = drop.guaranteed ? [" ", h("em", {}, "guaranteed")] : [];
    return h("span", { class: "explore-stack", title }, stackText(drop), ...mark);
  }

  function rollPanel(context) {
    const { query, setQuery } = context;
    const answer = outlet({ "aria-live": "polite" });
    const seedBox = h("input", { type: "text", inputmode: "numeric", autocomplete: "off", placeholder: "any", value: query.get("seed") ?? "" });
    const once = button(query.has("seed") ? "Roll again" : "Roll", () => roll(1), { class: "explore-main" });
    let lastRolls = query.get("rolls") ?? 1;

    function roll(rolls, seed, delay = 0) {
      lastRolls = rolls;
      const load = async (isCurrent) => {
        const rolled = await askTable(context, "roll", seed ? { rolls, seed } : { rolls });
        if (!isCurrent()) return [];
        seedBox.value = rolled.seed;
        once.textContent = "Roll again";
        setQuery({ seed: rolled.seed, rolls: String(rolls) });
        const line = (drops) => h("li", {}, ...(drops.length ? drops.map(stack) : [h("span", { class: "explore-note" }, "Nothing")]));
        return [h("ol", { class: "explore-rolls" }, ...rolled.rolls.map(line))];
      };
      answer.show(load, delay);
    }
    on("change", seedBox, (seed) => seed.trim() && roll(lastRolls, seed.trim()));
    if (query.has("seed")) roll(lastRolls, query.get("seed"), SETTLE_MS);
    return panel("roll", "Try it", controls(once, button("Roll ten", () => roll(10)), field("Seed", seedBox)), answer.element);
  }

  function panels(context, onlyItem) {
    const { params, items } = context.table;
    const shown = [params.length && sweepPanel, items.length && waitPanel, items.length && collectPanel, !onlyItem && rollPanel];
    return h("div", { class: "explore" }, ...shown.filter(Boolean).map((make) => make(context, onlyItem)));
  }

  return { explorePanels: (context) => panels(context), itemPanel: (context) => panels(context, context.item) };
})();
