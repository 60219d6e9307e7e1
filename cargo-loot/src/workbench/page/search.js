// Finding names by what is typed in the search box.

const searched = () => (route.query.get("q") ?? "").trim();

// Case, accents and the marks between words do not count.
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[\s_-]+/g, " ").trim();

// How well a name matches, from 0 for the name itself, or null if it lacks a word of the search.
function rankOf(name, wanted = folded(searched())) {
  const plain = folded(name);
  if (!wanted.split(" ").every((word) => plain.includes(word))) return null;
  const last = plain.split(/[/:]/).at(-1);
  return [name === searched(), plain === wanted, last === wanted, last.startsWith(wanted), ` ${plain}`.includes(` ${wanted}`), true].indexOf(true);
}

// The rows that match, the best first.
function matching(rows, nameOfRow) {
  const wanted = folded(searched());
  if (!searched()) return rows;
  const ranked = rows.map((row) => [rankOf(nameOfRow(row), wanted), row]).filter(([rank]) => rank !== null);
  return ranked.sort(([a], [b]) => a - b).map(([, row]) => row);
}
