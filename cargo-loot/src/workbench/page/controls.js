// The controls for a table's parameters and its pity. They are made again only when the parameters
// themselves change, so that a drag or a half-typed number outlives an answer.
function argumentControls(onChange) {
  const element = h("form", { class: "controls", "aria-label": "Arguments", onsubmit: (event) => event.preventDefault() });
  let shape = null;
  let setters = [];

  function change(changes) {
    stepTo(changes);
    onChange();
  }

  function give(name, value) {
    const others = route.query.getAll("arg").filter((arg) => !arg.startsWith(`${name}=`));
    const arg = [...others, `${name}=${value}`].sort();
    if (arg.join("\n") !== route.query.getAll("arg").join("\n")) change({ arg });
  }

  function integer({ name, min, max, low, high }) {
    const box = h("input", { type: "number", min, max, step: 1, required: true, "aria-label": name });
    const slider = h("input", { type: "range", min: low, max: high, step: 1, "aria-label": `${name}, slider` });
    slider.addEventListener("input", () => give(name, (box.value = slider.value)));
    box.addEventListener("input", () => box.validity.valid && give(name, (slider.value = box.value)));
    box.addEventListener("change", () => box.reportValidity());
    const set = (value) => {
      if (document.activeElement !== box || !box.value) box.value = value;
      slider.value = value;
    };
    return [h("div", { class: "control" }, nameText(name), low < high && slider, box), set];
  }

  function choice({ name, variants }) {
    const menu = h("select", { "aria-label": name, onchange: () => give(name, menu.value) });
    menu.append(...variants.map((variant) => h("option", { value: variant }, variant)));
    return [h("label", { class: "control" }, nameText(name), menu), (value) => (menu.value = value)];
  }

  function toggle(name, act) {
    const box = h("input", { type: "checkbox", onchange: () => act(box.checked) });
    return [h("label", { class: "control" }, box, nameText(name)), (value) => (box.checked = String(value) === "true")];
  }

  function control(param) {
    if (param.type === "bool") return toggle(param.name, (isOn) => give(param.name, isOn));
    return param.type === "enum" ? choice(param) : integer(param);
  }

  const resetAll = () => change({ arg: null, without_pity: null });
  const reset = h("button", { type: "button", class: "plain", onclick: resetAll }, "Reset");

  function show(params, hasPity) {
    const nextShape = JSON.stringify([hasPity, params.map((param) => ({ ...param, value: null }))]);
    if (nextShape !== shape) {
      shape = nextShape;
      const made = params.map(control);
      if (hasPity) made.push(toggle("Pity", (isOn) => change({ without_pity: isOn ? null : 1 })));
      setters = made.map(([, set]) => set);
      fill(element, made.map(([made]) => made), made.length > 0 && reset);
    }
    const values = [...params.map(({ value }) => value), !route.query.has("without_pity")];
    setters.forEach((set, index) => set(values[index]));
  }

  return { element, show };
}

const askedArguments = () => ({ arg: route.query.getAll("arg"), ...(route.query.has("without_pity") && { without_pity: 1 }) });
