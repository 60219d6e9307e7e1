// Figures as people read them, spelled as the command line spells them.

const numberFormats = [];
const toPlaces = (value, places) =>
  (numberFormats[places] ??= new Intl.NumberFormat("en", { maximumFractionDigits: places })).format(value);

// To four significant digits, or to the unit if it is larger.
function number(value) {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 1e-9 || size >= 1e15) return value.toExponential(3).replace("+", "");
  return toPlaces(value, Math.max(0, 3 - Math.floor(Math.log10(size))));
}

// A chance just short of certain never reads as 100%.
function percent(chance) {
  const shortfall = 100 * (1 - chance);
  const isNearlyAll = shortfall >= 1e-11 && shortfall < 0.01;
  return `${isNearlyAll ? toPlaces(100 * chance, 1 - Math.floor(Math.log10(shortfall))) : number(100 * chance)}%`;
}

const oneIn = (chance) => (chance > 0 ? `1 in ${number(1 / chance)}` : "never");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
