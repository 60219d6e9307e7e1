// Questions to the server or, in a report, to the answers saved in the page.

const isReport = document.getElementById("saved") !== null;

// A question has one spelling, since a report holds its answer under that. In `params` a list repeats its name.
function spelled(name, params) {
  const query = changedQuery("", { ...params, arg: params.arg?.toSorted() });
  query.sort();
  return `${name}?${query}`;
}

// A refusal is `{ error }` or `{ is_not_held }`.
async function ask(name, params = {}) {
  const answer = await (isReport ? savedAnswer : servedAnswer)(spelled(name, params));
  if (!answer) throw { is_not_held: true };
  if (Object.keys(answer).join() === "error") throw answer;
  return answer;
}

async function servedAnswer(question) {
  const gone = () => Promise.reject({ error: "The server does not answer.", is_gone: true });
  const response = await fetch(`api/${question}`).catch(gone);
  return response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
}

function failure(error) {
  if (error?.is_not_held) {
    const words = ["This answer is not held in the report. Run ", h("code", {}, "cargo loot serve"), " to work it out."];
    return h("p", { class: "note not-held" }, words);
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
