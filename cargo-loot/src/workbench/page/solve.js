// The form beneath an entry that finds the odds to write there. It changes no file.
function solveForm(choose) {
  const answer = outlet({ "aria-live": "polite" });
  const item = nameBox({ "aria-label": "Item to aim at" }, (name) => choose({ solve_item: name || null }));
  const chance = h("input", { type: "text", autocomplete: "off", placeholder: "1/600 or 0.5%", "aria-label": "Chance to aim at" });
  const onsubmit = (event) => {
    event.preventDefault();
    choose({ solve_chance: (chance.lastValue = chance.value.trim()) || null });
  };
  const choices = row(field("Give", item.element), field("a chance of", chance), h("button", {}, "Find the odds"));
  const element = h("form", { class: "explore solve", "data-panel": "solve", onsubmit }, choices, answer.element);

  function draw(found, name) {
    const figures = ({ chance, one_in }) => `${chance} (${one_in})`;
    return [
      h("p", {}, "In ", h("bdi", {}, found.table), ", write these odds, and keep the rest of the entry:"),
      h("pre", {}, h("code", {}, found.line)),
      h("p", {}, h("bdi", {}, name), ` then drops at ${figures(found.after)}, and not at ${figures(found.before)}. No file was changed.`),
      found.errors.map((error) => failure({ error: `With ${found.write}, ${error}` })),
    ];
  }

  function update(table, entry) {
    const [target, goal] = [route.query.get("solve_item") ?? entry.target, route.query.get("solve_chance")];
    item.suggest(targetNames(table));
    setValue(item.box, target);
    setValue(chance, goal ?? "");
    if (!goal) return answer.say(null);
    answer.show("solve", { ...about(table), row: entry.key, item: target, chance: goal }, (found) => draw(found, target));
  }

  return { element, update, focus: () => chance.focus() };
}
