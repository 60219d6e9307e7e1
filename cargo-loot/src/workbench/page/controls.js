// The controls for a table's parameters and its pity. Each is made once, so that a drag or a half-typed number
// outlives an answer or a save.

// A box for a whole number, which tells `act` of each that fits. While it holds anything else it shows an error.
function wholeNumberBox(name, act) {
  const box = h("input", { type: "number", step: 1, "aria-label": name });
  const fault = h("span", { class: "failure", role: "alert" });
  function check() {
    const isBlank = box.value === "" && !box.validity.badInput && !box.required;
    const number = /^-?\d+$/.test(box.value) ? BigInt(box.value) : null;
    const fits = isBlank || (number !== null && number >= BigInt(box.min) && number <= BigInt(box.max));
    fault.textContent = fits ? "" : `${name} is a whole number from ${box.min} to ${box.max}.`;
    box.setCustomValidity(fault.textContent);
    return fits ? String(number ?? "") : null;
  }
  box.addEventListener("input", () => check() !== null && act((box.lastValue = check())));
  function show(value, min, max) {
    setValue(Object.assign(box, { min, max }), value);
    check();
  }
  return { box, fault, show };
}

// A table's own page leaves usual values out of the URL. An item's page `spellsAll`, since each of its tables has its own.
function argumentControls(onChange, spellsAll = false) {
  const element = h("form", { class: "controls arguments", "aria-label": "Arguments", onsubmit: (event) => event.preventDefault() });
  const made = new Map();
  let params = [];

  function change(changes) {
    stepTo(changes);
    onChange();
  }

  function give(name, value) {
    const others = route.query.getAll("arg").filter((arg) => nameOf(arg) !== name);
    const isUsual = !spellsAll && value === params.find((param) => param.name === name).usual;
    change({ arg: isUsual ? others : [...others, `${name}=${value}`].sort() });
  }

  function integer(name) {
    const slider = h("input", { type: "range", step: 1, "aria-label": `${name}, slider` });
    const number = wholeNumberBox(name, (value) => {
      setValue(slider, value);
      give(name, value);
    });
    number.box.required = true;
    slider.addEventListener("input", () => {
      number.box.value = slider.lastValue = String(BigInt(slider.valueAsNumber));
      number.box.dispatchEvent(new Event("input"));
    });
    function show(value, { min, max, low, high }) {
      if (slider.min !== low || slider.max !== high) Object.assign(slider, { min: low, max: high, hidden: low === high, lastValue: null });
      setValue(slider, value);
      number.show(value, min, max);
    }
    return { element: h("div", { class: "control" }, nameText(name), slider, number.box, number.fault), show };
  }

  function choice(name) {
    const menu = h("select", { "aria-label": name, onchange: () => give(name, menu.value) });
    function show(value, { choices }) {
      setOptions(menu, choices.map((choice) => [choice, choice]));
      menu.value = value;
    }
    return { element: h("label", { class: "control" }, nameText(name), menu), show };
  }

  function toggle(name, act = (isOn) => give(name, String(isOn))) {
    const box = h("input", { type: "checkbox", onchange: () => act(box.checked) });
    return { element: h("label", { class: "control" }, box, nameText(name)), show: (value) => (box.checked = value === "true") };
  }

  function resetAll() {
    element.querySelectorAll("input").forEach((control) => (control.lastValue = null));
    change({ arg: null, without_pity: null });
  }
  const reset = h("button", { type: "button", class: "plain", onclick: resetAll }, "Reset");
  const pity = toggle("Pity", (isOn) => change({ without_pity: isOn ? null : 1 }));
  let hasPity = false;

  // Without a table, as when an answer is refused, the controls stay and follow the URL.
  function show(table) {
    if (table) [params, hasPity] = [table.params, table.has_pity];
    const controls = params.map((param) => {
      const key = `${param.type} ${param.name}`;
      if (!made.has(key)) made.set(key, { integer, enum: choice, bool: toggle }[param.type](param.name));
      const given = route.query.getAll("arg").findLast((arg) => nameOf(arg) === param.name);
      made.get(key).show(given?.slice(param.name.length + 1) ?? (spellsAll ? param.value : param.usual), param);
      return made.get(key).element;
    });
    pity.show(String(!isPityOff()));
    fill(element, controls, hasPity && pity.element, (hasPity || params.length > 0) && reset);
  }

  return { element, show };
}

// `options` are `[value, words]`.
const setOptions = (menu, options) => fillFrom(menu, options, () => options.map(([value, words]) => h("option", { value }, words)));
