// A chart of lines or bars. It draws the figures that it is given, and works out no others.
//
// chartOf({ title, x, y, series, hasBars }) gives an element.
//   x: { label, texts, describe(text), isNamed, mark }. The texts are rising numbers unless `isNamed`, and `mark` gets a dotted rule.
//   series: [{ name, figures, dashed }], with a text or null for each of x
//   y: { isChance, isLog, top }
const chartOf = (() => {
  const HEIGHT = 240;
  const LETTER_WIDTH = 7;
  const MOST_DOTS = 24;

  function svg(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  const steps = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 6 });

  function tickText(value) {
    const size = Math.abs(value);
    if (size && (size < 1e-5 || size >= 1e15)) return Number(value.toPrecision(3)).toExponential();
    return size >= 1e4 ? compact.format(value) : String(Number(value.toPrecision(6)));
  }

  // 1, 2 or 5 times a power of ten, which cuts `span` into at most `count` parts.
  function roundStep(span, count) {
    const power = 10 ** Math.floor(Math.log10(span / count));
    return [1, 2, 5, 10].map((times) => times * power).find((step) => step * count >= span * (1 - 1e-9));
  }

  // An axis has `ticks`, and `share(value)`, which is 0 at its start and 1 at its end.
  function linearAxis(values, top) {
    const least = Math.min(0, ...values);
    const most = top ?? (Math.max(0, ...values) || (least ? 0 : 1));
    const step = roundStep(most - least, 5);
    const ticks = steps(Math.floor(least / step + 1e-9), Math.ceil(most / step - 1e-9)).map((i) => i * step);
    return { ticks, share: (value) => (value - ticks[0]) / (ticks.at(-1) - ticks[0]) };
  }

  function logAxis(values) {
    const powers = values.map(Math.log10);
    const last = Math.ceil(Math.max(...powers) - 1e-9);
    const first = Math.min(last - 1, Math.floor(Math.min(...powers) + 1e-9));
    const stride = Math.ceil((last - first) / 6);
    const ticks = steps(first, last).filter((power) => (last - power) % stride === 0);
    return { ticks: ticks.map((power) => 10 ** power), share: (value) => (Math.log10(value) - first) / (last - first) };
  }

  function wholeAxis(xs, names, width) {
    const [least, most] = [xs[0], xs.at(-1)];
    if (least === most) return { ticks: xs, share: () => 0.5 };
    if (names) {
      const labelWidth = (Math.max(...names.map((name) => name.length)) + 3) * LETTER_WIDTH;
      const stride = Math.ceil((names.length * labelWidth) / width);
      return { ticks: xs.filter((x) => x % stride === stride >> 1), share: (x) => (x + 0.5) / names.length };
    }
    const labelWidth = (Math.max(tickText(least).length, Math.min(6, tickText(most).length)) + 4) * LETTER_WIDTH;
    const step = Math.max(1, roundStep(most - least, Math.min(10, Math.max(2, width / labelWidth))));
    const ticks = steps(Math.ceil(least / step), Math.floor(most / step)).map((i) => i * step);
    return { ticks, share: (x) => (x - least) / (most - least) };
  }

  const seriesClass = (line, index) => `chart-series-${(index % 8) + 1}${line.dashed ? " chart-dashed" : ""}`;
  const key = (line, index) => h("span", { class: `chart-key ${seriesClass(line, index)}` });

  function asTable({ title, x, series }) {
    const details = h("details", { class: "chart-figures" }, h("summary", {}, "Figures"));
    const fill = () => {
      const rows = x.texts.map((text, at) => [text, ...series.map((line) => line.figures[at])]);
      const table = figureTable([x.label, ...series.map((line) => line.name)], rows, "");
      details.append(h("div", { tabindex: "0", role: "region", "aria-label": title }, table));
    };
    details.addEventListener("toggle", fill, { once: true });
    return details;
  }

  // Gives the picture, and where it puts a value.
  function draw({ x, y, series, hasBars }, xs, width) {
    const values = series.flatMap((line) => line.figures.map(sizeOf)).filter((value) => value != null);
    const isLog = y.isLog && values.some((value) => value > 0);
    const isShown = (value) => value != null && (!isLog || value > 0);
    const up = isLog ? logAxis(values.filter(isShown)) : linearAxis(values, y.top);
    const labels = up.ticks.map((tick) => (y.isChance ? `${tickText(tick * 100)}%` : tickText(tick)));
    const left = Math.max(...labels.map((label) => label.length)) * LETTER_WIDTH + 14;
    const [right, top, bottom] = [width - 18, 10, HEIGHT - 40];
    const across = wholeAxis(xs, x.isNamed && x.texts, right - left);
    const xOf = (value) => left + across.share(value) * (right - left);
    const yOf = (value) => bottom - up.share(value) * (bottom - top);

    const picture = svg("svg", { width, height: HEIGHT, "aria-hidden": "true" });
    up.ticks.forEach((tick, index) =>
      picture.append(
        svg("line", { x1: left, x2: right, y1: yOf(tick), y2: yOf(tick) }),
        svg("text", { x: left - 6, y: yOf(tick) + 4, "text-anchor": "end", class: "chart-y" }, labels[index]),
      ),
    );
    for (const tick of across.ticks) {
      picture.append(
        svg("line", { x1: xOf(tick), x2: xOf(tick), y1: bottom, y2: bottom + 4 }),
        svg("text", { x: xOf(tick), y: bottom + 18, "text-anchor": "middle" }, x.isNamed ? x.texts[tick] : tickText(tick)),
      );
    }
    picture.append(svg("text", { x: (left + right) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, x.label));

    const dot = ([at, value]) => (isShown(value) ? [svg("circle", { cx: xOf(at), cy: yOf(value), r: 3 })] : []);
    const barWidth = Math.min(60, (0.85 * (right - left)) / xs.length);
    const bar = ([at, value]) => svg("rect", { x: xOf(at) - barWidth / 2, width: barWidth, y: yOf(value), height: bottom - yOf(value) });
    const lines = series.map((line, index) => {
      const points = xs.map((at, i) => [at, sizeOf(line.figures[i])]);
      if (hasBars) return svg("g", {}, ...points.map(bar));
      // A logarithmic axis has no 0, so the line breaks there.
      const joins = (i) => points[i] && isShown(points[i][1]);
      const moves = points.map(([at, value], i) =>
        isShown(value) ? `${joins(i - 1) ? "L" : "M"}${xOf(at).toFixed(1)} ${yOf(value).toFixed(1)}` : "",
      );
      const dotted = points.filter((_, i) => xs.length <= MOST_DOTS || !(joins(i - 1) || joins(i + 1)));
      return svg("g", { class: seriesClass(line, index) }, svg("path", { d: moves.join("") }), ...dotted.flatMap(dot));
    });
    const cursor = svg("g", { class: "chart-cursor" });
    const rule = (at) => svg("line", { x1: xOf(at), x2: xOf(at), y1: top, y2: bottom });
    if (x.texts.includes(x.mark)) picture.append(svg("g", { class: "chart-mark" }, rule(xs[x.texts.indexOf(x.mark)])));
    picture.append(...lines.reverse(), cursor);
    return { picture, cursor, width, xOf, dot, rule };
  }

  return (chart) => {
    const { title, x, series } = chart;
    const xs = x.texts.map((text, at) => (x.isNamed ? at : sizeOf(text)));
    if (!series.some((line) => line.figures.some(Boolean))) return h("p", {}, "There is nothing to chart.");
    const tip = h("div", { class: "chart-tip", role: "status" });
    const frame = h("div", {
      class: "chart-frame",
      tabindex: "0",
      role: "application",
      "aria-roledescription": "chart",
      "aria-label": `${title}. The arrow keys read its values.`,
    });
    let drawn = null;
    let chosen = null;

    function choose(index) {
      if (index === chosen) return;
      chosen = index;
      if (drawn) showChosen();
    }

    function showChosen() {
      tip.replaceChildren();
      drawn.cursor.replaceChildren();
      if (chosen === null) return;
      const at = xs[chosen];
      tip.append(h("strong", {}, x.describe(x.texts[chosen])));
      drawn.cursor.append(drawn.rule(at));
      series.forEach((line, i) => {
        const words = line.figures[chosen];
        if (words == null) return;
        tip.append(h("div", {}, key(line, i), h("span", {}, `${line.name} `), h("b", {}, words)));
        drawn.cursor.append(svg("g", { class: seriesClass(line, i) }, ...drawn.dot([at, sizeOf(words)])));
      });
      const beside = drawn.xOf(at) + (drawn.xOf(at) > drawn.width / 2 ? -tip.offsetWidth - 10 : 10);
      tip.style.left = `${Math.max(0, Math.min(beside, drawn.width - tip.offsetWidth))}px`;
    }

    function point(event) {
      if (!drawn) return;
      const place = event.clientX - frame.getBoundingClientRect().left;
      const distances = xs.map((at) => Math.abs(drawn.xOf(at) - place));
      choose(distances.indexOf(Math.min(...distances)));
    }
    frame.addEventListener("pointermove", point);
    frame.addEventListener("pointerdown", point);
    frame.addEventListener("pointerleave", () => document.activeElement === frame || choose(null));
    frame.addEventListener("focus", () => choose(chosen ?? 0));
    frame.addEventListener("blur", () => choose(null));
    frame.addEventListener("keydown", (event) => {
      const move = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity }[event.key];
      if (event.key === "Escape") choose(null);
      if (!move || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      choose(Math.max(0, Math.min(xs.length - 1, (chosen ?? 0) + move)));
    });

    // Drawn at its real width, so that the text is as large on a phone as on a desk.
    const sizes = new ResizeObserver(() => {
      if (!frame.isConnected) return sizes.disconnect();
      if (!frame.clientWidth) return;
      drawn = draw(chart, xs, frame.clientWidth);
      frame.replaceChildren(drawn.picture, tip);
      showChosen();
    });
    sizes.observe(frame);
    frame.style.height = `${HEIGHT}px`;

    const legend = h("ul", { class: "chart-legend" }, ...series.map((line, i) => h("li", {}, key(line, i), line.name)));
    return h("figure", { class: "chart" }, frame, !chart.hasBars && legend, asTable(chart));
  };
})();
