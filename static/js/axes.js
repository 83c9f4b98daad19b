/**
 * The plot's axes. The drawing is 100 units square, with y downwards.
 *
 * @typedef {import("./kmeans.js").Point} Point
 * @typedef {object} Axes
 * @property {[number, number]} x
 * @property {[number, number]} y
 * @property {[number, number]} [units] what the tick labels are multiplied by
 * @property {[string, string]} [names]
 * @property {{low: number, high: number, is_log?: boolean}[]} [real] for a table, the values at the ends, or their logarithms
 */
import { svg } from "./dom.js";
import { shortNumber } from "./numbers.js";

/** @type {Axes} */
export const LESSON_AXES = { x: [0, 10], y: [0, 10] };

/** @param {Axes} axes @param {Point} point @returns {Point} */
export const toDrawing = ({ x, y }, point) => [
  ((point[0] - x[0]) / (x[1] - x[0])) * 100,
  ((y[1] - point[1]) / (y[1] - y[0])) * 100,
];

/** Rounded far below what shows, so that ten strides of 0.1 make exactly 1. @param {Axes} axes @param {Point} place @returns {Point} */
export const fromDrawing = ({ x, y }, [across, down]) => [
  x[0] + Number(((across / 100) * (x[1] - x[0])).toPrecision(13)),
  y[0] + Number((((100 - down) / 100) * (y[1] - y[0])).toPrecision(13)),
];

/** What the labels on the axes say of a place. @param {Axes} axes @param {Point} point @returns {number[]} */
export function asLabelled({ x, y, units = [1, 1], real }, point) {
  return point.map((value, axis) => {
    if (!real) return value * units[axis];
    const [{ low, high, is_log }, [from, to]] = [real[axis], [x, y][axis]];
    const along = low + ((value - from) / (to - from)) * (high - low);
    return is_log ? 10 ** along : along;
  });
}

/** Round values from low to high, about five of them. @param {number} low @param {number} high */
function ticks(low, high) {
  const rough = (high - low) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const stride = power * ([1, 2, 5].find((step) => step * power >= rough) ?? 10);
  const first = Math.ceil(low / stride - 1e-9);
  return Array.from({ length: Math.floor(high / stride + 1e-9) - first + 1 }, (_, n) => (first + n) * stride + 0);
}

/**
 * Ticks far from zero and close together, such as latitudes, are counted from a base that the axis's name gives.
 * @param {[number, number]} range @param {number} unit @param {string} name
 */
function labelled([low, high], unit, name) {
  const values = ticks(low * unit, high * unit);
  const stride = values[1] - values[0];
  const base = Math.abs(values[0]) > 2000 * stride ? Number(values[0].toPrecision(15)) : 0;
  const label = (/** @type {number} */ value) =>
    shortNumber(Math.round((value - base) / stride) * Number(stride.toPrecision(1)) + 0);
  return {
    name: base ? `${name} ${base < 0 ? "+" : "−"} ${Math.abs(base)}` : name,
    ticks: values.map((value) => ({ label: label(value), share: (100 * (value / unit - low)) / (high - low) })),
  };
}

/** @param {[number, number]} logarithms @param {string} name */
function inPowersOfTen([low, high], name) {
  const stride = Math.ceil((high - low) / 6);
  const steps = high - low < 1.5 ? [1, 2, 5] : high - low < 3.5 ? [1, 3] : [1];
  const values = [];
  for (let power = Math.floor(low); power <= high; power += stride)
    values.push(...steps.map((step) => step * 10 ** power));
  const all = values.map((value) => ({
    label: shortNumber(value),
    share: (100 * (Math.log10(value) - low)) / (high - low),
  }));
  return { name, ticks: all.filter(({ share }) => 0 <= share && share <= 100) };
}

/** @param {Axes} axes */
export function drawAxes({ x, y, units = [1, 1], names, real }) {
  const [across, up] = [x, y].map((range, axis) => {
    const name = names?.[axis] ?? "xy"[axis];
    if (!real) return labelled(range, units[axis], name);
    const { low, high, is_log } = real[axis];
    return is_log ? inPowersOfTen([low, high], name) : labelled([low, high], 1, name);
  });
  const lines = [
    ...across.ticks.map(({ share }) => `M${share} 0v100`),
    ...up.ticks.map(({ share }) => `M0 ${100 - share}h100`),
  ];
  return [
    svg("path", { class: "grid", d: `M0 0h100v100h-100z${lines.join("")}` }),
    ...across.ticks.map(({ label, share }) => svg("text", { x: share, y: 104.6, "text-anchor": "middle" }, label)),
    ...up.ticks.map(({ label, share }) =>
      svg("text", { x: label.length > 3 ? -0.7 : -1.6, y: 101.2 - share, "text-anchor": "end" }, label),
    ),
    // Outside the field, where they can hide no data.
    names
      ? svg("text", { x: 100, y: 110, "text-anchor": "end" }, across.name)
      : svg("text", { class: "axis-name", x: 101.5, y: 100.5 }, across.name),
    svg("text", { class: names ? "" : "axis-name", x: names ? 0 : 1.5, y: names ? -1.6 : -1.2 }, up.name),
  ];
}

/** Where in the drawing a pointer is. @param {Element} field @param {MouseEvent} event @returns {Point} */
export function spotOf(field, { clientX, clientY }) {
  const { left, top, width, height } = field.getBoundingClientRect();
  return [((clientX - left) / width) * 100, ((clientY - top) / height) * 100];
}
