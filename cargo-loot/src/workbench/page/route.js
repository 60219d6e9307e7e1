// The URL holds all that a view shows: `#/`, `#/table/ID?arg=luck%3D3` or `#/item/NAME`.

// A copy of `query`, in which each of `changes` is a value, a list of values, or null for none.
function changedQuery(query, changes) {
  const changed = new URLSearchParams(query);
  for (const [name, values] of Object.entries(changes)) {
    changed.delete(name);
    for (const value of [values ?? []].flat()) changed.append(name, value);
  }
  return changed;
}

function urlOf(kind, name, query = "") {
  const path = kind ? `#/${kind}/${encodeURIComponent(name)}` : "#/";
  return String(query) ? `${path}?${query}` : path;
}

function readRoute() {
  const [, kind = "", name = "", query = ""] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(location.hash);
  // Unlike `decodeURIComponent`, this takes a stray `%` as it stands.
  const decoded = new URLSearchParams(`name=${name.replace(/[+&]/g, encodeURIComponent)}`).get("name");
  return { kind, name: decoded, query: new URLSearchParams(query) };
}

const route = readRoute();
const routeUrl = (changes = {}) => urlOf(route.kind, route.name, changedQuery(route.query, changes));

// Changes the URL of the view that is open, without a step for Back.
function setQuery(changes) {
  route.query = changedQuery(route.query, changes);
  history.replaceState(history.state, "", routeUrl());
}

// As `setQuery`, with a step for Back. A drag of one slider, or a typed word, is one step.
const stepTo = (() => {
  const PAUSE_MS = 1000;
  let last = {};
  return (changes) => {
    const what = Object.keys(changes).join();
    const goesOn = last.what === what && last.url === routeUrl() && performance.now() - last.time < PAUSE_MS;
    if (!goesOn) history.pushState({ isSeen: true }, "", routeUrl());
    setQuery(changes);
    last = { what, url: routeUrl(), time: performance.now() };
  };
})();

const nameOf = (arg) => arg.slice(0, arg.indexOf("="));
const isPityOff = () => route.query.get("without_pity") === "1";
const pitySwitch = () => ({ without_pity: isPityOff() ? 1 : null });

// The arguments and the pity switch of the open view, as far as the table `id` takes them.
function settingsFor(id, arg = route.query.getAll("arg")) {
  const table = game.byId.get(id);
  return { arg: arg.filter((one) => table?.params.includes(nameOf(one))), ...(table?.has_pity && pitySwitch()) };
}
