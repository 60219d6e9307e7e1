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

// Replaces the children. The focus goes to the control that takes the place of the one that had it.
function fill(element, ...children) {
  const focused = document.activeElement;
  const label = (control) =>
    control.dataset.key ?? control.getAttribute("aria-label") ?? control.getAttribute("href") ?? control.type ?? "";
  const alike = () => [...element.querySelectorAll(focused.tagName)].filter((other) => label(other) === label(focused));
  const place = focused && element.contains(focused) ? alike().indexOf(focused) : -1;
  element.replaceChildren(...present(children));
  if (place >= 0) alike()[place]?.focus({ preventScroll: true });
}

// As `fill`, for children that are still waiting for answers: the page keeps its length until they come.
function fillSteadily(element, ...children) {
  element.style.minHeight = `${element.offsetHeight}px`;
  fill(element, children);
  const release = () => {
    if (element.querySelector("[aria-busy]")) return;
    element.style.minHeight = "";
    changes.disconnect();
  };
  const changes = new MutationObserver(release);
  changes.observe(element, { subtree: true, attributeFilter: ["aria-busy"] });
  release();
}
