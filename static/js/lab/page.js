/** An analysis in the lab: step through its run on any two columns, or place the points by hand. */
import "../chart.js";
import "../plot.js";
import { all, embedded, one, showValues, showWhen } from "../dom.js";
import { assign } from "../kmeans.js";
import { twoDecimals } from "../numbers.js";
import { savePicture } from "./picture.js";

/** @typedef {import("../kmeans.js").Point} Point */
/** @type {{names: string[], points: string, spreads: number[], trajectory: number[][][], iterations: number}} */
const { names, points: pointsUrl, spreads, trajectory, iterations } = embedded("analysis");
const numbers = new Float64Array(await (await fetch(pointsUrl)).arrayBuffer());
const points = Array.from({ length: numbers.length / names.length }, (_, row) =>
  Array.from(numbers.subarray(row * names.length, (row + 1) * names.length)),
);
const plot = /** @type {import("../plot.js").KmeansPlot} */ (one("kmeans-plot"));
const chart = /** @type {import("../chart.js").ErrorChart} */ (one("error-chart"));
const pickers = /** @type {HTMLSelectElement[]} */ (all("[data-column]"));
const sliders = /** @type {HTMLInputElement[]} */ (all("[data-axis]"));
const selector = /** @type {HTMLSelectElement | undefined} */ (all("#selected")[0]);
const byHand = all("#by-hand")[0];

/** @param {number[][]} rows */
const measured = (rows) => rows.map((row) => row.map((value, column) => value / spreads[column]));
const data = measured(points);
const samples = trajectory.map((centers) => ({ error: assign(data, measured(centers)).error, stop: true }));
const last = trajectory.length - 1;

/** -1 once a point has been moved by hand. */
let stage = byHand?.dataset.opensAtStart === undefined ? last : 0;
let centers = trajectory[stage];
let view = viewOfColumns();
let isDrawn = true;

function viewOfColumns() {
  const [across, up] = pickers.map((picker) => picker.selectedIndex);
  /** @param {number[]} row @returns {Point} */
  const project = (row) => [row[across], row[up]];
  /** @type {import("../axes.js").Axes} */
  const axes = { x: rangeOf(across), y: rangeOf(up), names: [names[across], names[up]] };
  sliders.forEach((slider, axis) => {
    [slider.min, slider.max] = (axis ? axes.y : axes.x).map(String);
  });
  return { columns: [across, up], project, axes, points: points.map(project) };
}

/** @param {number} column @returns {[number, number]} */
function rangeOf(column) {
  const values = [...points, ...trajectory[0], ...trajectory[last]].map((row) => row[column]);
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const margin = (high - low || Math.abs(high) || 1) * 0.07;
  return [low - margin, high + margin];
}

function draw() {
  isDrawn = true;
  const { labels, error } = assign(data, measured(centers));
  const selected = selector?.selectedIndex;
  const paths = centers.map((_, index) => trajectory.slice(0, stage + 1).map((at) => view.project(at[index])));
  plot.show({ points: view.points, centers: centers.map(view.project), labels, selected, paths, axes: view.axes });
  chart.show({ samples, cursor: stage });
  sliders.forEach((slider, axis) => {
    slider.value = String(centers[selected ?? 0][view.columns[axis]]);
  });
  const isOrdinary = error === 0 || (error >= 1 && error < 1e9);
  showValues({
    error: isOrdinary ? twoDecimals(error) : error.toPrecision(5),
    stage: String(stage === last ? iterations : stage),
  });
  showWhen({ "on-the-way": stage >= 0, "by-hand": stage < 0 });
}

function redraw() {
  if (isDrawn) requestAnimationFrame(draw);
  isDrawn = false;
}

/** Only the two columns on the plot change. @param {number} index @param {Point} place */
function place(index, place) {
  centers = centers.map((center) => [...center]);
  view.columns.forEach((column, axis) => {
    centers[index][column] = place[axis];
  });
  plot.state.centers = centers.map(view.project);
  stage = -1;
  redraw();
}

for (const button of all("[data-stage]")) {
  button.addEventListener("click", () => {
    const wanted = { first: 0, back: stage - 1, next: stage + 1, last }[button.dataset.stage ?? ""] ?? 0;
    stage = Math.min(last, Math.max(0, wanted));
    centers = trajectory[stage];
    redraw();
  });
}
for (const picker of pickers) {
  picker.addEventListener("change", () => {
    view = viewOfColumns();
    redraw();
  });
}
for (const slider of sliders) {
  slider.addEventListener("input", () =>
    place(selector?.selectedIndex ?? 0, [sliders[0].valueAsNumber, sliders[1].valueAsNumber]),
  );
}
selector?.addEventListener("change", redraw);
plot.addEventListener("center-select", (event) => {
  if (selector) selector.selectedIndex = /** @type {CustomEvent} */ (event).detail;
  plot.state.selected = selector?.selectedIndex;
  redraw();
});
plot.addEventListener("center-move", (event) => {
  const { index, point } = /** @type {CustomEvent} */ (event).detail;
  place(index, point);
});
byHand?.addEventListener("submit", () => one("[name=centers]").setAttribute("value", JSON.stringify(centers)));
// A start that could not be sent has been put back in the form.
const unsent = JSON.parse(all("[name=centers]")[0]?.getAttribute("value") || "null");
if (unsent?.length === centers.length && unsent[0].length === names.length) [centers, stage] = [unsent, -1];
one("#save-picture").addEventListener("click", () => savePicture(plot));
draw();
