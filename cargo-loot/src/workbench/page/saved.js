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
    if (!parsed.has(key)) parsed.set(key, JSON.parse(lines.get(key)));
    return accepted(parsed.get(key));
  }

  function accepted(answer) {
    if (answer?.refused) throw { error: answer.refused };
    return answer;
  }

  const nameOf = (arg) => arg.split("=")[0];

  function view(query, id = query.get("table"), given = query.getAll("arg")) {
    if (!lines.has(JSON.stringify(["shown", id]))) throw { error: `there is no table \`${id}\`` };
    const args = find("shown", id).map((usual) => given.findLast((arg) => nameOf(arg) === nameOf(usual)) ?? usual);
    const isWritten = query.get("without_pity") === "1" && game.tables.find((table) => table.id === id).has_pity;
    return [id, !isWritten, args];
  }

  // The items of a saved table, or only the one with this number.
  function itemsOf({ items: columns }, only) {
    const items = [];
    let number = 0;
    columns.name.forEach((step, at) => {
      number += step;
      if (only !== undefined && number !== only) return;
      const item = Object.fromEntries(Object.entries(columns).map(([field, values]) => [field, values[values.length > 1 ? at : 0]]));
      items.push({ ...item, name: game.items[number].name, mean: item.mean ?? item.chance });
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
    return item?.chance ? [{ table: id, is_root, chance: item.chance, mean: item.mean, exact: item.exact, args: at[2], was: null }] : [];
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
      return { name, price: find("prices")[number], sources, unknown: [] };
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
      const rolled = accepted(seed ? saved.find((own) => own.seed === seed) : saved[rollsMade++ % saved.length]);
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
