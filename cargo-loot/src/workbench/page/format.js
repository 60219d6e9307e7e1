// Counts. Every other figure comes from the tool as text, so the page rounds nothing.

const grouped = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
