// Looks a question up in a report's archive, whose format `report/archive.rs` gives. Gives undefined if it is not held.
const savedAnswer = (() => {
  let opening;

  async function open() {
    const packed = atob(document.getElementById("saved").textContent.trim());
    const bytes = new Uint8Array(packed.length);
    for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
    const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
    const lines = text.trimEnd().split("\n").map((line) => line.split("\t"));
    return new Map(lines.map(([question, answer]) => [question, answer.startsWith("{") ? answer : lines[answer][1]]));
  }

  function inRows(_, value) {
    if (!value?.columns) return value;
    const rows = [];
    for (const [field, runs] of Object.entries(value.columns)) {
      for (let run = 0, row = 0; run < runs.length; run += 2) {
        for (let left = runs[run + 1]; left > 0; left--) (rows[row++] ??= {})[field] = runs[run];
      }
    }
    return rows;
  }

  return async (question) => {
    const answer = (await (opening ??= open())).get(question);
    return answer && JSON.parse(answer, inRows);
  };
})();
