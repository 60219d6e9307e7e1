// Every figure comes from the tool as text, so the page rounds nothing.

const grouped = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

// The size of a figure like `~12.5%` or `1,200`, or of the top of a range. It serves to sort and to draw, and is never shown.
function sizeOf(text) {
  if (text == null) return null;
  return parseFloat(text.replace(/^.*–|^under |^over |[~,]/g, "")) / (text.endsWith("%") ? 100 : 1);
}
