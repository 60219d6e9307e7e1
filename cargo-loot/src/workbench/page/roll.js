// The panel that rolls a table. A seed that the reader gave stays until they ask for a new one.
function rollPanel(choose) {
  // The seeds whose rolls a report holds.
  const SAVED_SEEDS = 3;
  const answer = outlet({ "aria-live": "polite" });
  const seedBox = h("input", { type: "text", inputmode: "numeric", autocomplete: "off", placeholder: "any" });
  let lastPicked = null;

  function newSeed() {
    lastPicked = String(isReport ? (Number(lastPicked) % SAVED_SEEDS) + 1 : crypto.getRandomValues(new Uint32Array(1))[0]);
    return lastPicked;
  }

  function roll(rolls, wantsNewSeed = false) {
    const typed = seedBox.value.trim();
    const seed = wantsNewSeed || !typed || (typed === lastPicked && !isTyped) ? newSeed() : typed;
    isTyped = seed === typed;
    seedBox.lastValue = null;
    choose({ seed, rolls });
  }

  let isTyped = false;
  const lastCount = () => route.query.get("rolls") ?? 1;
  seedBox.addEventListener("input", () => (isTyped = true));
  seedBox.addEventListener("keydown", (event) => event.key === "Enter" && roll(lastCount()));

  const stackText = ({ name, quantity, properties }) =>
    (quantity === 1 ? name : `${name} ×${grouped(quantity)}`) + (properties?.length ? ` { ${properties.map(stackText).join(", ")} }` : "");

  function stack(drop) {
    const mark = drop.guaranteed && [" ", h("em", {}, "guaranteed")];
    return h("span", { class: "explore-stack", title: drop.path.join(" › ") }, stackText(drop), mark);
  }

  function update(table) {
    const seed = route.query.get("seed");
    setValue(seedBox, seed ?? "");
    if (!seed) return answer.say(null);
    const line = (drops) => h("li", {}, drops.length ? drops.map(stack) : muted("Nothing"));
    answer.show("roll", { ...aboutPlayer(table), seed, rolls: lastCount() }, ({ rolls }) => h("ol", { class: "explore-rolls" }, rolls.map(line)));
  }

  const choices = row(
    button("Roll", () => roll(1), { class: "explore-main" }),
    button("Roll ten", () => roll(10)),
    field("Seed", seedBox),
    button("New seed", () => roll(lastCount(), true)),
  );
  return { element: panel("roll", "Try it", choices, answer.element), update, isWanted: () => true };
}
