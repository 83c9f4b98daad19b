/** An analysis in the lab: joins its plot, run, selection and tables. */
import "../chart.js";
import "../plot.js";
import { spotOf, toDrawing } from "../axes.js";
import { all, one, showValues, showWhen } from "../dom.js";
import { squaredDistance } from "../kmeans.js";
import { twoDecimals } from "../numbers.js";
import { analysis } from "./analysis.js";
import { keepNamesSaved } from "./names.js";
import { savePicture } from "./picture.js";
import { Projection } from "./projection.js";
import { RowTable } from "./row-table.js";
import { Run } from "./run.js";
import { Selection } from "./selection.js";
import { Silhouettes } from "./silhouettes.js";

/** @typedef {import("../kmeans.js").Point} Point */

// With more columns than this, no two of them show much of the whole.
const FEW_COLUMNS = 6;
// In hundredths of the plot.
const POINTER_REACH = 3;
const TAP_REACH = 7;

const plot = /** @type {import("../plot.js").KmeansPlot} */ (one("kmeans-plot"));
const chart = /** @type {import("../chart.js").ErrorChart} */ (one("error-chart"));
const pickers = /** @type {HTMLSelectElement[]} */ (all("[data-column]"));
const sliders = /** @type {HTMLInputElement[]} */ (all("[data-axis]"));
const selector = /** @type {HTMLSelectElement} */ (one("#selected"));
const folded = /** @type {HTMLDetailsElement} */ (chart.closest("details"));

const width = analysis.names.length;
const firstAxes = width > FEW_COLUMNS ? [width, width + 1] : analysis.order.slice(0, 2).sort();
for (const [axis, picker] of pickers.entries()) picker.selectedIndex = firstAxes[axis];

const run = new Run();
const selection = new Selection(redraw);
const table = new RowTable(redraw);
const silhouettes = new Silhouettes(selection, redraw);
let projection = project();
let isDrawn = true;

function project() {
  const chosen = pickers.map((picker) => picker.selectedIndex);
  const centers = [...analysis.trajectory[0], ...run.centers];
  const made = new Projection(chosen, [pickers[0].value, pickers[1].value], centers);
  sliders.forEach((slider, axis) => {
    [slider.min, slider.max] = (axis ? made.axes.y : made.axes.x).map(String);
  });
  return made;
}

function draw() {
  isDrawn = true;
  const { labels, error } = run.partition();
  const { points, axes } = projection;
  const [selected, centers] = [selector.selectedIndex, run.centers.map((center) => projection.of(center))];
  const isSaved = !run.isTrial && run.stage === run.trajectory.length - 1;
  const passed = isSaved ? [] : run.trajectory.slice(0, run.stage + 1);
  const paths = centers.map((_, index) => passed.map((at) => projection.of(at[index])));
  plot.show({ points, centers, labels, selected, paths, axes, ringed: selection.rows, picked: selection.picked });
  selection.show(labels);
  silhouettes.show(selection);
  table.show(selection, projection, labels, isSaved ? silhouettes.values : []);
  if (folded.open) {
    const samples = run.trajectory.map((at) => ({ error: run.partition(at).error, stop: true }));
    chart.show({ samples, cursor: run.stage });
    for (const [axis, slider] of sliders.entries()) slider.value = String(centers[selected][axis]);
  }
  const isOrdinary = error === 0 || (error >= 1 && error < 1e9);
  showValues({
    error: isOrdinary ? twoDecimals(error) : error.toPrecision(5),
    stage: String(run.updatesMade),
    iterations: String(run.iterations),
  });
  showWhen({ "on-the-way": !run.isUnrun, "by-hand": run.isUnrun, "own-start": run.isTrial });
}

function redraw() {
  if (isDrawn) requestAnimationFrame(draw);
  isDrawn = false;
}

/** @param {number} index @param {Point} spot */
function place(index, spot) {
  run.startFrom(run.centers.map((center, each) => (each === index ? projection.moved(center, spot) : center)));
  plot.state.centers = run.centers.map((center) => projection.of(center));
  redraw();
}

/** @param {Point} spot in the drawing @param {number} reach */
function rowNear(spot, reach) {
  /** @type {number | undefined} */
  let nearest;
  let least = reach ** 2;
  projection.points.forEach((point, row) => {
    const distance = squaredDistance(toDrawing(projection.axes, point), spot);
    if (distance < least) [nearest, least] = [row, distance];
  });
  return nearest;
}

for (const button of all("[data-stage]")) {
  button.addEventListener("click", async () => {
    showWhen({ "run-failed": !(await run.go(button.dataset.stage ?? "")) });
    redraw();
  });
}
for (const picker of pickers) {
  picker.addEventListener("change", () => {
    projection = project();
    redraw();
  });
}
for (const slider of sliders) {
  slider.addEventListener("input", () =>
    place(selector.selectedIndex, [sliders[0].valueAsNumber, sliders[1].valueAsNumber]),
  );
}
selector.addEventListener("change", redraw);
folded.addEventListener("toggle", redraw);
plot.addEventListener("center-select", (event) => {
  selector.selectedIndex = /** @type {CustomEvent} */ (event).detail;
  plot.state.selected = selector.selectedIndex;
  redraw();
});
plot.addEventListener("center-move", (event) => {
  const { index, point, source } = /** @type {CustomEvent} */ (event).detail;
  // A finger cannot hover, so here a tap picks a row.
  if (source === "tap") selection.hold(rowNear(toDrawing(projection.axes, point), TAP_REACH));
  else place(index, point);
});
plot.field.addEventListener("pointermove", (event) => {
  if (!event.buttons) selection.pointAt(rowNear(spotOf(plot.field, event), POINTER_REACH));
});
plot.field.addEventListener("pointerleave", () => selection.pointAt(undefined));

const start = one("[name=centers]");
one("#by-hand").addEventListener("submit", () => start.setAttribute("value", JSON.stringify(run.trajectory[0])));
one("#drop-trial").addEventListener("click", () => {
  run.dropTrial();
  one("[data-stage=last]").focus({ preventScroll: true });
  redraw();
});
// A start that could not be sent has been put back in the form.
const unsent = JSON.parse(start.getAttribute("value") || "null");
if (unsent?.length === run.centers.length && unsent[0].length === width) run.startFrom(unsent);
for (const form of all("#names")) keepNamesSaved(/** @type {HTMLFormElement} */ (form), redraw);
one("#save-picture").addEventListener("click", () => savePicture(plot, run.isTrial ? [] : analysis.clusterNames));
draw();
