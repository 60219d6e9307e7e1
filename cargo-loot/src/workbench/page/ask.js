// Questions to the server or, in a report, to the answers saved in the page.

const isReport = document.getElementById("saved") !== null;

// `params` is an object, in which a list repeats its name. A refusal is `{ error }` or `{ needs_server }`.
async function ask(name, params = {}) {
  if (isReport) return askSaved(name, params);
  const gone = () => Promise.reject({ error: "The server does not answer.", is_gone: true });
  const response = await fetch(`api/${name}?${changedQuery("", params)}`).catch(gone);
  const answer = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
  if (!response.ok || Object.keys(answer).join() === "error") throw answer;
  return answer;
}

function failure(error) {
  if (error?.needs_server) {
    const words = ["This report does not hold that answer. Run ", h("code", {}, "cargo loot serve"), " to work it out."];
    return h("p", { class: "note" }, words);
  }
  return h("p", { class: "failure" }, error?.error ?? String(error));
}

// Gives a function that runs `work`, one run at a time: calls that come during a run make one more.
// So a slider that moves quickly cannot queue up questions. `work` is told whether it is out of date.
function oneAtATime(work) {
  let running = null;
  let isDue = false;
  async function run() {
    while (isDue) {
      isDue = false;
      await work(() => isDue);
    }
  }
  return () => {
    isDue = true;
    return (running ??= run().finally(() => (running = null)));
  };
}
