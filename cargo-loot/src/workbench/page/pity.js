// The pity table, and the counters of one player.
function pityPanel(choose) {
  const [answer, counters, boxes] = [outlet(), row(), new Map()];

  function counterBox(name) {
    const number = wholeNumberBox(name, (misses) => {
      const others = route.query.getAll("pity").filter((count) => count.slice(0, count.lastIndexOf("=")) !== name);
      choose({ pity: misses === "" ? others : [...others, `${name}=${misses}`].sort() });
    });
    number.box.placeholder = "0";
    return { ...number, element: field(nameText(name), number.box, number.fault) };
  }

  function draw({ heading, rows, gaps }, hasCounts) {
    const isFilled = (_, column) => rows.some((cells) => cells[column]);
    const words = hasCounts
      ? "The next roll, and every wait, total and roll on this page, are for this player."
      : "The mean wait is from one drop to the next, in the long run. The other waits are a new player’s.";
    const table = figureTable(["Entry", ...heading].filter(isFilled), rows.map((cells) => cells.filter(isFilled)), "pity cards");
    return [table, note(words), gaps.map((gap) => note(gap))];
  }

  function update(table) {
    const counts = playerCounts(table);
    const fields = table.counters.map((name) => {
      if (!boxes.has(name)) boxes.set(name, counterBox(name));
      boxes.get(name).show(counts.findLast((count) => count.startsWith(`${name}=`))?.slice(name.length + 1) ?? "", "0", "4294967295");
      return boxes.get(name).element;
    });
    fill(counters, label, fields);
    answer.show("pity", aboutPlayer(table), (pity) => draw(pity, counts.length > 0));
  }

  const label = h("b", {}, "A player’s misses so far");
  return { element: panel("pity", "Pity", answer.element, counters), update, isWanted: (table) => table.has_pity && !isPityOff() };
}
