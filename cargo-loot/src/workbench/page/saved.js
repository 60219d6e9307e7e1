// Answers from a report's own archive, whose format `report/archive.rs` gives. It only looks up, filters and sorts.
const askSaved = (() => {
  const MISSING = { needs_server: true };
  const parsed = new Map();
  let opening, lines, game, numbers;
  let rollsMade = 0;

  async function open() {
    const packed = atob(document.getElementById("saved").textContent.trim());
    const bytes = new Uint8Array(packed.length);
    for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
    const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
    lines = new Map(text.split("\n").map((line) => line.split("\t")));
    game = find("game");
    numbers = new Map(game.items.map(({ name }, number) => [name, number]));
  }

  function find(...parts) {
    const key = JSON.stringify(parts);
    if (!lines.has(key)) throw MISSING;
    if (!parsed.has(key)) parsed.set(key, withNumbers(JSON.parse(lines.get(key))));
    return accepted(parsed.get(key));
  }

  // A figure `x` is saved as `x_text` alone. The page only sorts and draws by its number, so that is read back from the text.
  function withNumbers(answer) {
    if (Array.isArray(answer)) answer.forEach(withNumbers);
    if (answer?.constructor !== Object) return answer;
    for (const [key, value] of Object.entries(answer)) {
      if (!key.endsWith("_text")) withNumbers(value);
      else answer[key.slice(0, -"_text".length)] = Array.isArray(value) ? value.map(numberIn) : numberIn(value);
    }
    return answer;
  }

  const numberIn = (text) => (text == null ? null : parseFloat(text.replace(/^1 in |[~,]/g, "")) / (text.endsWith("%") ? 100 : 1));

  function accepted(answer) {
    if (answer?.refused) throw { error: answer.refused };
    return answer;
  }

  const nameOf = (arg) => arg.split("=")[0];

  function view(query, id = query.get("table"), given = query.getAll("arg")) {
    if (!lines.has(JSON.stringify(["defaults", id]))) throw { error: `there is no table \`${id}\`` };
    const args = find("defaults", id).map((usual) => given.findLast((arg) => nameOf(arg) === nameOf(usual)) ?? usual);
    const isWithoutPity = query.get("without_pity") === "1" && game.tables.find((table) => table.id === id).has_pity;
    return [id, !isWithoutPity, args];
  }

  // The items of a saved table, or only the one with this number.
  function itemsOf({ items: { steps, rows, columns } }, only) {
    const items = [];
    let number = 0;
    steps.forEach((step, at) => {
      number += step;
      if (only !== undefined && number !== only) return;
      const item = Object.fromEntries(Object.entries(columns).map(([field, values]) => [field, values[values.length > 1 ? rows[at] : 0]]));
      // Either text of a chance can have the more digits, so both go into the number that it is sorted by.
      const chance = item.chance && (item.chance + 1 / numberIn(item.one_in)) / 2;
      items.push({ ...item, name: game.items[number].name, chance });
    });
    return items.sort((a, b) => b.chance - a.chance);
  }

  function source(query, { id, is_root }, number) {
    const given = query.getAll("arg");
    const [usual] = itemsOf(find("table", view(new URLSearchParams(), id)), number);
    if (!usual) return [];
    let at = view(query, id);
    let [item] = itemsOf(find("table", at), number);
    if (!item?.chance && item?.drops_at) {
      at = view(query, id, [...item.drops_at, ...given]);
      [item] = itemsOf(find("table", at), number);
    }
    return item?.chance ? [{ ...item, table: id, is_root, args: at[2] }] : [];
  }

  const questions = {
    game: () => game,
    summary: (query) => ({ tables: query.getAll("table").map((id) => find("table", view(query, id)).summary) }),
    table(query) {
      const table = find("table", view(query));
      return { ...table, items: itemsOf(table) };
    },
    item(query) {
      const name = query.get("item");
      const number = numbers.get(name);
      if (number === undefined) throw { error: `no table has an item \`${name}\`` };
      const sources = game.tables.flatMap((table) => source(query, table, number));
      sources.sort((a, b) => b.chance - a.chance || b.mean - a.mean);
      return { name, price_text: find("prices")[number], sources, unknown: [] };
    },
    sweep(query) {
      if (query.has("from") || query.has("to")) throw MISSING;
      const [[id, hasPity, args], param] = [view(query), query.get("param")];
      const sweep = find("sweep", [id, hasPity, args.filter((arg) => nameOf(arg) !== param)], param);
      const items = query.getAll("item").map((name) => sweep.items.find((item) => item.name === name));
      if (items.includes(undefined)) throw MISSING;
      return items.length ? { ...sweep, items } : sweep;
    },
    wait: (query) => find("curve", find("wait", view(query), query.get("item"))),
    collect(query) {
      const items = query.getAll("item").sort((a, b) => numbers.get(a) - numbers.get(b));
      return find("curve", find("collect", view(query), items, query.get("copies") ?? "1"));
    },
    roll(query) {
      const [saved, seed, count] = [find("roll", view(query)), query.get("seed"), Number(query.get("rolls") ?? 1)];
      const rolled = accepted(seed ? saved.find((rolled) => rolled.seed === seed) : saved[rollsMade++ % saved.length]);
      if (!rolled || !(count >= 1 && count <= rolled.rolls.length)) throw MISSING;
      return { seed: rolled.seed, rolls: rolled.rolls.slice(0, count) };
    },
  };

  return async (name, params = {}) => {
    await (opening ??= open());
    const pairs = params instanceof URLSearchParams || Array.isArray(params) ? [...params] : Object.entries(params);
    const query = new URLSearchParams(pairs.flatMap(([key, values]) => [values ?? []].flat().map((value) => [key, value])));
    if (!Object.hasOwn(questions, name)) throw MISSING;
    return questions[name](query);
  };
})();
