// The values that a slider stops at. A scale has the range of the slider's positions, and goes between those and
// values. Each position has a value of its own, so every press of an arrow key changes something.
/* exported scaleOf */

const withDigits = (value, digits) => Number(value.toPrecision(digits));

// Undoes the error of a product such as 3 * 0.1.
const tidy = (value) => withDigits(value, 15);

// Returns a round step that goes at least 30 times into the range. Where it can, it is one that leads
// from end to end, and through the start, without a short step.
function stepOf({ low, high, start = low }) {
  const coarse = Number(`1e${Math.floor(Math.log10((high - low) / 30))}`);
  const steps = [coarse, coarse / 2, coarse / 4, coarse / 5, coarse / 10].map(tidy);
  const meets =
    (...values) =>
    (step) =>
      values.every((v) => Math.abs(v / step - Math.round(v / step)) < 1e-6);
  return steps.find(meets(low, high, start)) ?? steps.find(meets(low, high)) ?? coarse;
}

// The positions are the multiples of a step. The outermost stand for the ends, which need not be multiples.
function linearScale(control) {
  const { low, high, whole } = control;
  const step = whole || high === low ? 1 : stepOf(control);
  const nearest = (value) => tidy(Math.round(value / step) * step);
  const range = { min: nearest(low), max: nearest(high), step };
  return {
    range,
    positionOf: nearest,
    valueAt: (at) => (nearest(at) === range.min ? low : nearest(at) === range.max ? high : nearest(at)),
  };
}

// The positions count a list of round values with about equal ratios. It has the ends and the start.
function logScale({ low, high, start = low, whole }) {
  const STEPS = 100;
  const ratio = (high / low) ** (1 / STEPS);
  const digits = Math.min(Math.max(1 + Math.ceil(-Math.log10(ratio - 1)), 2), 15);
  const given = [low, start, high];
  const inner = Array.from({ length: STEPS - 1 }, (_, i) => low * ratio ** (i + 1))
    .filter((value) => Math.abs(Math.log(value / start)) > Math.log(ratio) / 2) // the start replaces the nearest
    .map((value) => withDigits(value, digits))
    .map((value) => (whole ? Math.round(value) : value))
    .filter((value) => low < value && value < high);
  const values = [...new Set([...given, ...inner])].sort((a, b) => a - b);
  return {
    range: { min: 0, max: values.length - 1, step: 1 },
    positionOf(value) {
      const distances = values.map((other) => Math.abs(other - value));
      return distances.indexOf(Math.min(...distances));
    },
    valueAt: (at) => values[at],
  };
}

function scaleOf(control) {
  const scale = control.log ? logScale(control) : linearScale(control);
  // Six digits are shown, or as many more as a narrow range needs to tell its values apart.
  const { low, high } = control;
  const narrowness = Math.log10(Math.max(-low, high) / (high - low || 1));
  const digits = Math.min(Math.max(6, 4 + Math.ceil(narrowness)), 15);
  return { ...scale, textOf: (value) => String(Number.isInteger(value) ? value : withDigits(value, digits)) };
}
