/**
 * Draws an Experiment on the plot.
 * @typedef {import("../kmeans.js").Point} Point
 */
import "../chart.js";
import "../plot.js";
import { asLabelled, LESSON_AXES } from "../axes.js";
import { all, fill, one, showValues, showWhen } from "../dom.js";
import { evaluate, squaredDistance } from "../kmeans.js";
import { twoDecimals } from "../numbers.js";
import { Prediction } from "./prediction.js";
import { DOUBTFUL, Strip } from "./strip.js";
import { Table } from "./table.js";
import { View } from "./view.js";

export class PlotView extends View {
  plot = /** @type {import("../plot.js").KmeansPlot} */ (one("kmeans-plot"));
  #chart = /** @type {import("../chart.js").ErrorChart} */ (one("error-chart"));
  #markerSwitch = /** @type {HTMLInputElement | null} */ (document.querySelector("#show-marker"));
  #gap = JSON.parse(this.plot.dataset.gap || "null");
  #tools = this.plot.dataset.tools?.split(" ") ?? [];
  /** @type {number[]} */
  #labelsBefore = [];
  #strip = this.#tools.includes("silhouette") ? new Strip(() => this.redraw()) : null;
  #table = all("#table").length ? new Table(this.plot, () => this.redraw()) : null;
  /** @type {Map<HTMLElement, Prediction>} */
  #predictions = new Map();

  /** @param {import("./experiment.js").Experiment} experiment @param {import("../lesson/tasks.js").Tasks} tasks */
  constructor(experiment, tasks) {
    super(experiment, tasks);
    const redraw = () => this.redraw();
    experiment.addEventListener("placed", () => this.#announce());
    experiment.addEventListener("jump", () => {
      this.#labelsBefore = this.plot.state.labels;
      this.glideFrom(this.plot.state.centers);
    });
    experiment.addEventListener("move", () => {
      // Keys can come faster than frames, and each starts from where the last one ended.
      Object.assign(this.plot.state, { centers: experiment.centers, extra: experiment.outlier });
    });
    for (const task of all(".task[data-kind=prediction]")) {
      const prediction = new Prediction(task, () => {
        if (prediction === this.prediction) this.plot.state.extra = prediction.place;
        redraw();
      });
      this.#predictions.set(task, prediction);
    }
    this.#markerSwitch?.addEventListener("change", redraw);
    this.draw();
  }

  /** While one is the present task, the plot is its own. */
  get prediction() {
    return this.#predictions.get(this.tasks.present);
  }

  /** While a question about a table is asked, the plot is for looking up dots, and its clusters hold still. */
  get lookUp() {
    return this.tasks.present.matches("[data-kind=goal], [data-kind=prediction]") ? null : this.#table;
  }

  draw() {
    const { step, samples } = this.experiment;
    const { prediction } = this;
    const shown = prediction?.draw() ?? this.#picture();
    const { centers, labels, error } = shown;
    const { scale, unit } = (prediction?.given ?? this.experiment).setting;
    const names = all("[data-unit]").find((button) => button.dataset.unit === unit)?.dataset;
    this.plot.show({
      ...shown,
      extraKind: prediction ? "prediction" : "outlier",
      axes:
        this.#table?.axes ?? (names && { ...LESSON_AXES, units: scale, names: [names.xAxis ?? "", names.yAxis ?? ""] }),
      regions: this.#tools.includes("regions") && centers.length > 1 ? regions(centers, scale) : [],
      squares: this.#tools.includes("squares"),
      area: JSON.parse(this.tasks.present.dataset.area ?? "null"),
    });
    this.#table?.show(this.plot.state, step.revealed);
    this.plot.classList.toggle("untouched", !samples.length && !prediction);
    const ringed = this.plot.state.ringed?.length ?? 0;
    showWhen({ ringed: ringed > 0 });
    showValues({ ringed: String(ringed) });

    const level = step.reveal?.minimum ?? step.best_of_one;
    const label = fill(this.#chart.dataset.levelLabel, { value: twoDecimals(level ?? 0) });
    this.#chart.show({ samples, level: level === null ? null : { value: level, label } });
    this.#drawFigures(centers, labels, error);
    this.#drawSelector();
    this.drawControls();
    one(".dock").inert = Boolean(prediction);
  }

  #picture() {
    const { step, selected, setting, outlier, trajectory, lastSource } = this.experiment;
    const centers = this.centersNow();
    const { points, labels, error } = evaluate(step.dataset.points, centers, setting);
    const hasArrived = String(centers) === String(trajectory.at(-1)?.centers);
    const silhouettes = String(centers) === String(step.centers) ? step.silhouettes : null;
    this.#strip?.show(silhouettes, labels, points);
    const before = hasArrived && ["centroid", "assign"].includes(lastSource) && trajectory.at(-2);
    const earlier = before ? evaluate(step.dataset.points, before.centers, before.setting).labels : labels;
    const way = this.#tools.includes("trails") ? trajectory.slice(0, hasArrived ? undefined : -1) : [];
    const swing = lastSource === "assign" ? this.shareGlided : 1;
    return {
      ...{ points, centers, labels, error, selected, extra: outlier, gap: step.reveal && this.#gap },
      marker: this.#markerSwitch?.checked ? step.reveal?.centroid : null,
      paths: centers.map((_, index) => way.flatMap((state) => state.centers.slice(index, index + 1))),
      ringed:
        (step.revealed && !silhouettes ? this.#table?.misplaced(labels, centers.length) : null) ??
        [...labels.keys()].filter((n) => (silhouettes ? silhouettes[n] < DOUBTFUL : labels[n] !== earlier[n])),
      picked: this.#table?.picked ?? this.#strip?.picked,
      swing: swing < 1 ? { from: this.#labelsBefore, share: swing } : undefined,
    };
  }

  /** @param {Point[]} centers @param {number[]} labels @param {number} error */
  #drawFigures(centers, labels, error) {
    const { step, selectedPlace, samples } = this.experiment;
    const sizes = centers.map((_, index) => labels.filter((label) => label === index).length);
    const [x, y] = asLabelled(this.plot.state.axes ?? LESSON_AXES, selectedPlace);
    /** @type {Record<string, string>} */
    const values = { error: twoDecimals(error), x: twoDecimals(x), y: twoDecimals(y) };
    sizes.forEach((size, index) => {
      values[`size-${index}`] = String(size);
    });
    if (step.best_of_one !== null) {
      values["share-of-one"] = twoDecimals((100 * error) / step.best_of_one);
    }
    if (step.reveal) {
      const { centroid, minimum } = step.reveal;
      values.minimum = twoDecimals(minimum);
      values.excess = twoDecimals(labels.length * squaredDistance(centers[0], centroid));
    }
    showValues(values);
    showWhen({
      "button-pressed": step.revealed,
      revealed: step.reveal !== null,
      "not-revealed": step.reveal === null,
      // A task may ask for just that, and the question after it for what became of the point.
      "empty-cluster":
        sizes.includes(0) && this.tasks.present.matches("[data-kind=goal]:not([data-excuses~=empty-cluster])"),
      "empty-chart": samples.length === 0,
      ...Object.fromEntries([...Array(8).keys()].map((index) => [`has-${index}`, index < centers.length])),
    });
  }

  #drawSelector() {
    const { centers, selected } = this.experiment;
    /** @type {HTMLInputElement[]} */ (all("[name=selected]")).forEach((radio, index) => {
      radio.checked = (radio.value === "outlier" ? centers.length : index) === selected;
    });
  }

  #announce() {
    const { step, centers, selected, selectedPlace, setting } = this.experiment;
    const region = one("#announcement");
    const [x, y] = asLabelled(this.plot.state.axes ?? LESSON_AXES, selectedPlace).map(twoDecimals);
    region.textContent = fill(region.dataset.sentence, {
      point: this.plot.handles[selected]?.ariaLabel ?? "",
      x,
      y,
      error: twoDecimals(evaluate(step.dataset.points, centers, setting).error),
    });
  }
}

/**
 * The part of the plot that is nearest to each center. The page loads d3-delaunay only where a step shows these.
 * @param {Point[]} centers @param {Point} [scale] @returns {Point[][]}
 */
function regions(centers, [across, up] = [1, 1]) {
  const measured = centers.map(([x, y]) => [x * across, y * up]);
  const cells = d3.Delaunay.from(measured).voronoi([0, 0, LESSON_AXES.x[1] * across, LESSON_AXES.y[1] * up]);
  return centers.map((_, index) => (cells.cellPolygon(index) ?? []).map(([x, y]) => [x / across, y / up]));
}
