// The panels about chosen items: their chance and wait, their total over many rolls, and a set of them.

const hasItems = (table) => table.items.length > 0;

// The items, of which any will do, and the properties that they must have.
function chosenTarget(table, onlyItem) {
  const first = onlyItem ?? (route.query.get("wait") || table.first_item);
  return { item: present([first, route.query.getAll("or")]), with: route.query.getAll("with") };
}

const targetWords = ({ item, with: properties }) => item.join(" or ") + (properties.length ? ` with ${properties.join(", ")}` : "");
const whose = (table) => (playerCounts(table).length ? "this player" : table.has_pity && !isPityOff() ? "a new player" : "a player");

// The figures and the curve of a `wait` or a `collect`.
function waiting({ rolls, waits, is_mean_long_run }, title, player) {
  const names = waits.length > 1 ? ["With pity", "Without pity"] : ["Rolls"];
  const hasWorst = waits[0].worst_case != null;
  const heading = ["", is_mean_long_run ? "Long-run mean" : "Mean", "Half of players", "90% of players", "Unluckiest 1%"];
  const figures = (wait) => [wait.mean, ...wait.milestones, ...(hasWorst ? [wait.worst_case] : [])].map((figure) => figure ?? "∞");
  const series = waits.map((wait, at) => ({ name: waits.length > 1 ? names[at] : title, figures: wait.chances, dashed: at > 0 }));
  const x = { label: `rolls, for ${player}`, texts: rolls, describe: (text) => `Within ${text} roll${text === "1" ? "" : "s"}` };
  return [
    figureTable(hasWorst ? [...heading, "At worst"] : heading, waits.map((wait, at) => [names[at], ...figures(wait)]), "explore-waits"),
    is_mean_long_run && note("The mean is from one drop to the next. The other figures are a new player’s."),
    chartOf({ title, x, y: { top: 1, isChance: true }, series }),
  ];
}

// Tick boxes for an item's first properties, and a box for any other condition.
function propertyPicker(choose) {
  const MOST_OFFERED = 24;
  const [ticks, made] = [h("span", { class: "explore-chips" }), new Map()];
  const chosen = () => route.query.getAll("with");
  const adder = nameBox({ placeholder: "Damage >= 8", "aria-label": "Add a property" }, (text) => {
    adder.box.value = "";
    if (text && !chosen().includes(text)) choose({ with: [...chosen(), text] });
  });
  const element = row(h("span", { class: "muted" }, "With"), ticks, adder.element);
  let offered = [];

  function tick(condition) {
    const onchange = () => choose({ with: box.checked ? [...chosen(), condition] : chosen().filter((other) => other !== condition) });
    const box = h("input", { type: "checkbox", onchange });
    return h("label", { class: "control" }, box, nameText(condition));
  }

  function show(properties = offered) {
    adder.suggest((offered = properties));
    const conditions = [...new Set([...offered.slice(0, MOST_OFFERED), ...chosen()])];
    for (const condition of conditions) {
      if (!made.has(condition)) made.set(condition, tick(condition));
      made.get(condition).firstChild.checked = chosen().includes(condition);
    }
    fill(ticks, conditions.map((condition) => made.get(condition)));
    element.hidden = !conditions.length;
  }
  return { element, show };
}

function waitPanel(choose, onlyItem) {
  const [chance, wait, properties] = [outlet({ class: "explore-rate" }), outlet(), propertyPicker(choose)];
  const first = nameBox({ "aria-label": "Item" }, (item) => choose({ wait: item || null, with: null }));
  const others = nameSet("Or another", (names) => choose({ or: names, with: null }));

  function drawRate(rate, target) {
    properties.show(rate.properties);
    const spelling = target.item.length + target.with.length > 1 && note("In an assertion or after --item: ", h("code", {}, rate.target));
    const base = rate.base != null && rate.base !== rate.chance && ` in the long run, and ${rate.base} without pity`;
    return [h("p", {}, h("b", {}, rate.chance), ` of rolls (${rate.one_in})`, base), spelling];
  }

  function update(table) {
    const target = chosenTarget(table, onlyItem);
    [first, others].forEach((control) => control.suggest(targetNames(table)));
    setValue(first.box, target.item[0] ?? "");
    others.show(target.item.slice(1));
    properties.show();
    if (!target.item.length) return [chance.say("Nothing drops at these arguments."), wait.say(null)];
    chance.show("rate", { ...about(table), ...target }, (rate) => drawRate(rate, target));
    wait.show("wait", { ...aboutPlayer(table), ...target }, (answer) => waiting(answer, `Chance of ${targetWords(target)}`, whose(table)));
  }

  const choices = !onlyItem && row(field("Item", first.element), others.elements);
  return { element: panel("wait", "Its chance, and the rolls until it drops", choices, properties.element, chance.element, wait.element), update, isWanted: hasItems };
}

function totalPanel(choose, onlyItem) {
  const [answer, title] = [outlet(), h("span", {})];
  const rolls = wholeNumberBox("Rolls", (count) => choose({ over: count || null }));
  const goal = wholeNumberBox("At least", (count) => choose({ at_least: count || null }));

  function draw(total, words, player) {
    rolls.box.placeholder = total.rolls;
    const heading = ["", "Mean", "Deviation", ...total.percentiles.map(([share]) => `${share} get at most`)];
    const x = { label: `total, for ${player}`, texts: total.bars, isNamed: true, describe: (text) => `A total of ${text}` };
    return [
      figureTable(heading, [["Total", total.mean, total.deviation, ...total.percentiles.map(([, most]) => most)]], "explore-waits"),
      total.at_least && h("p", { class: "at-least" }, `The chance of at least ${total.at_least[0]} is `, h("b", {}, total.at_least[1]), "."),
      chartOf({ title: `Total of ${words}`, x, y: { isChance: true }, series: [{ name: "Chance", figures: total.chances }], hasBars: true }),
    ];
  }

  function update(table) {
    const [target, over, at_least] = [chosenTarget(table, onlyItem), route.query.get("over"), route.query.get("at_least")];
    rolls.show(over ?? "", "1", "10000000");
    goal.show(at_least ?? "", "0", "9007199254740992");
    fill(title, "How much ", h("bdi", {}, targetWords(target)), " in many rolls");
    answer.show("total", { ...aboutPlayer(table), ...target, rolls: over, at_least }, (total) => draw(total, targetWords(target), whose(table)));
  }

  const element = panel("total", "How much in many rolls", row(field("Rolls", rolls.box, rolls.fault), field("At least", goal.box, goal.fault)), answer.element);
  fill(element.firstChild, title);
  return { element, update, isWanted: (table) => chosenTarget(table, onlyItem).item.length > 0 };
}

function collectPanel(choose, onlyItem) {
  const answer = outlet();
  const set = nameSet("Add an item", (names) => choose({ set: setOut(names) }));
  const copies = wholeNumberBox("Copies", (count) => choose({ copies: count || null }));

  function update(table) {
    const names = onlyItem ? [onlyItem] : (setIn("set") ?? table.first_set);
    set.suggest(targetNames(table));
    set.show(names);
    copies.show(route.query.get("copies") ?? "", "1", "10000");
    if (!names.length) return answer.say("Add the items of a set.");
    answer.show("collect", { ...aboutPlayer(table), item: names, copies: route.query.get("copies") }, (collected) => {
      copies.box.placeholder = collected.copies;
      return waiting(collected, names.length === 1 ? `Chance of ${collected.copies} × ${names[0]}` : "Chance of the whole set", whose(table));
    });
  }

  const choices = row(!onlyItem && set.elements, field(onlyItem ? "Copies" : "Copies of each", copies.box, copies.fault));
  return { element: panel("collect", onlyItem ? "Rolls to collect several" : "Rolls to collect a set", choices, answer.element), update, isWanted: hasItems };
}
