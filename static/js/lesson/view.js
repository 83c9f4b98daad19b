/**
 * Draws an Experiment, at most once a frame.
 * @typedef {import("../kmeans.js").Point} Point
 */
import "../chart.js";
import "../plot.js";
import { LESSON_AXES } from "../axes.js";
import { all, fill, one, showValues, showWhen } from "../dom.js";
import { evaluate, squaredDistance } from "../kmeans.js";
import { twoDecimals } from "../numbers.js";
import { outbox } from "../outbox.js";
import { regions } from "./regions.js";

const GLIDE_MS = 600;
const LONGEST_GLIDE_MS = 1800;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class View {
  plot = /** @type {import("../plot.js").KmeansPlot} */ (one(".experiment kmeans-plot"));
  #chart = /** @type {import("../chart.js").ErrorChart} */ (one("error-chart"));
  #markerSwitch = /** @type {HTMLInputElement | null} */ (document.querySelector("#show-marker"));
  #gap = JSON.parse(this.plot.dataset.gap || "null");
  #tools = this.plot.dataset.tools?.split(" ") ?? [];
  #frame = 0;
  /** @type {{stages: Point[][], since: number} | null} */
  #glide = null;
  #experiment;

  /** @param {import("./experiment.js").Experiment} experiment */
  constructor(experiment) {
    this.#experiment = experiment;
    const redraw = () => this.redraw();
    experiment.addEventListener("change", redraw);
    experiment.addEventListener("placed", () => this.#announce());
    experiment.addEventListener("jump", () => {
      const stages = experiment.stages.length ? experiment.stages : [this.plot.state.centers];
      this.#glide = reducedMotion.matches ? null : { stages, since: performance.now() };
      redraw();
    });
    experiment.addEventListener("move", () => {
      this.#glide = null;
      // Keys can come faster than frames, and each starts from where the last one ended.
      Object.assign(this.plot.state, { centers: experiment.centers, extra: experiment.outlier });
    });
    this.#markerSwitch?.addEventListener("change", redraw);
    outbox.addEventListener("change", redraw);
    for (const name of ["online", "offline", "htmx:after:swap"]) addEventListener(name, redraw);
    this.#draw();
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const { step, selected, samples, setting, outlier, trajectory } = this.#experiment;
    const centers = this.#centersNow();
    const { points, labels, error } = evaluate(step.dataset.points, centers, setting);
    const unit = all("[data-unit]").find((button) => button.dataset.unit === setting.unit)?.dataset;
    const hasArrived = String(centers) === String(trajectory.at(-1)?.centers);
    const marker = this.#markerSwitch?.checked ? step.reveal?.centroid : null;
    this.plot.show({
      ...{ points, centers, labels, selected, marker, extra: outlier, gap: step.reveal && this.#gap },
      axes: unit && { ...LESSON_AXES, units: setting.scale, names: [unit.xAxis ?? "", unit.yAxis ?? ""] },
      regions: this.#tools.includes("regions") ? regions(centers, setting.scale) : [],
      paths: this.#tools.includes("trails")
        ? centers.map((_, index) =>
            trajectory.slice(0, hasArrived ? undefined : -1).flatMap((state) => state.centers.slice(index, index + 1)),
          )
        : [],
    });

    const level = step.reveal?.minimum ?? step.best_of_one;
    const label = fill(this.#chart.dataset.levelLabel, { value: twoDecimals(level ?? 0) });
    this.#chart.show({ samples, level: level === null ? null : { value: level, label } });
    this.#drawFigures(centers, labels, error);
    this.#drawControls();
  }

  /** @param {Point[]} centers @param {number[]} labels @param {number} error */
  #drawFigures(centers, labels, error) {
    const { step, selectedPlace, samples, setting } = this.#experiment;
    const sizes = centers.map((_, index) => labels.filter((label) => label === index).length);
    const [[x, y], [across, up]] = [selectedPlace, setting.scale ?? [1, 1]];
    /** @type {Record<string, string>} */
    const values = { error: twoDecimals(error), x: twoDecimals(x * across), y: twoDecimals(y * up) };
    sizes.forEach((size, index) => {
      values[`size-${index}`] = String(size);
    });
    if (step.best_of_one !== null) {
      values["best-of-one"] = twoDecimals(step.best_of_one);
      values["share-of-one"] = twoDecimals((100 * error) / step.best_of_one);
    }
    if (step.reveal) {
      const { centroid, minimum } = step.reveal;
      values.minimum = twoDecimals(minimum);
      values.excess = twoDecimals(labels.length * squaredDistance(centers[0], centroid));
    }
    showValues(values);
    showWhen({
      revealed: step.reveal !== null,
      "not-revealed": step.reveal === null,
      "empty-cluster": sizes.includes(0),
      "empty-chart": samples.length === 0,
      "later-data": step.dataset.number > 0,
      assigned: !setting.assigned_to,
      updated: Boolean(setting.assigned_to),
      ...Object.fromEntries([...Array(8).keys()].map((index) => [`has-${index}`, index < centers.length])),
    });
  }

  #drawControls() {
    const { centers, selected, selectedPlace, setting, trajectory, awaiting, gesture, ruling } = this.#experiment;
    const inputs = (/** @type {string} */ selector) => /** @type {HTMLInputElement[]} */ (all(selector));
    inputs("[data-axis]").forEach((slider, axis) => {
      slider.value = twoDecimals(selectedPlace[axis]);
    });
    inputs("[name=selected]").forEach((radio, index) => {
      radio.checked = (radio.value === "outlier" ? centers.length : index) === selected;
    });
    const cutOff = !navigator.onLine || outbox.obstacle !== "";
    for (const button of all("[data-needs-server]")) {
      const isHeld = ruling.held && button.dataset.needsServer === "holdable";
      button.ariaDisabled = String(cutOff || isHeld || !this.#experiment.accepts(button.dataset.source ?? ""));
    }
    const chosen = awaiting ?? this.#experiment;
    for (const button of all("[data-k]"))
      button.ariaPressed = String(Number(button.dataset.k) === chosen.centers.length);
    for (const button of all("[data-unit]")) button.ariaPressed = String(button.dataset.unit === chosen.setting.unit);
    if (this.#tools.includes("phases")) {
      one("[data-source=assign]").ariaDisabled = String(awaiting !== null || !setting.assigned_to);
      one("[data-source=back]").ariaDisabled = String(awaiting !== null || trajectory.length < 2);
      if (setting.assigned_to) one("[data-source=centroid]").ariaDisabled = "true";
    }
    const saved = !gesture.source && !outbox.waiting.length && !outbox.setAside.length;
    showWhen({ "cut-off": cutOff, saved, "not-saved": !saved });
  }

  /** @returns {Point[]} */
  #centersNow() {
    const { centers } = this.#experiment;
    if (!this.#glide) return centers;
    const { stages, since } = this.#glide;
    const duration = Math.min(GLIDE_MS * stages.length, LONGEST_GLIDE_MS);
    const progress = ((performance.now() - since) / duration) * stages.length;
    const stage = Math.floor(progress);
    if (stage >= stages.length || stages[stage].length !== centers.length) return centers;
    this.redraw();
    const [to, eased] = [stages[stage + 1] ?? centers, 1 - (1 - (progress - stage)) ** 3];
    return stages[stage].map(([x, y], index) => [x + (to[index][0] - x) * eased, y + (to[index][1] - y) * eased]);
  }

  #announce() {
    const { step, centers, selected, selectedPlace, setting } = this.#experiment;
    const region = one("#announcement");
    region.textContent = fill(region.dataset.sentence, {
      point: this.plot.handles[selected]?.ariaLabel ?? "",
      x: twoDecimals(selectedPlace[0] * (setting.scale?.[0] ?? 1)),
      y: twoDecimals(selectedPlace[1] * (setting.scale?.[1] ?? 1)),
      error: twoDecimals(evaluate(step.dataset.points, centers, setting).error),
    });
  }
}
