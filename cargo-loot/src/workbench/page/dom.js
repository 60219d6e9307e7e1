// Making elements, and replacing them under a reader's eyes.

const present = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

// Strings become text, never markup. An attribute that is a function is a listener, as `onclick`.
function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

// Notes which control within `root` has the focus. Gives a function that moves the focus to its like, and tells whether it could.
function noteFocus(root) {
  const focused = document.activeElement;
  if (focused === root || !root.contains(focused)) return null;
  const label = (control) => control.dataset.key ?? control.getAttribute("aria-label") ?? control.getAttribute("href")?.split("?")[0] ?? control.type;
  const alike = () => [...root.querySelectorAll(focused.tagName)].filter((other) => label(other) === label(focused));
  const place = alike().indexOf(focused);
  return () => {
    const like = focused.isConnected ? focused : alike()[place];
    like?.focus({ preventScroll: true });
    return document.activeElement === like;
  };
}

// Replaces the children, unless they are the same. The focus goes to the control that takes the place of the one that
// had it, or else to the element, from which Tab goes on.
function fill(element, ...given) {
  const children = present(given);
  if (children.length === element.childNodes.length && children.every((child, at) => child === element.childNodes[at])) return;
  const restoreFocus = noteFocus(element);
  element.replaceChildren(...children);
  if (!restoreFocus || restoreFocus()) return;
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

// As `fill`, but it calls `make` only when `data` differs from the last time.
function fillFrom(element, data, make) {
  const text = JSON.stringify(data);
  if (text !== element.madeFrom) fill(element, make());
  element.madeFrom = text;
}

// Gives a control a value, unless that is the one that it last had. So an answer never undoes what is being typed.
function setValue(control, value) {
  if (value !== control.lastValue) control.value = value;
  control.lastValue = value;
}
