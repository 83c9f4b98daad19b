/**
 * What every view of an Experiment does: it draws at most once a frame, lets centers glide, and lights the buttons.
 * @typedef {import("../kmeans.js").Point} Point
 */
import { all, one, showWhen } from "../dom.js";
import { twoDecimals } from "../numbers.js";
import { outbox } from "../outbox.js";

const GLIDE_MS = 600;
const LONGEST_GLIDE_MS = 1800;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class View {
  #frame = 0;
  /** @type {{stages: Point[][], since: number} | null} */
  #glide = null;

  /** @param {import("./experiment.js").Experiment} experiment @param {import("../lesson/tasks.js").Tasks} tasks */
  constructor(experiment, tasks) {
    this.experiment = experiment;
    this.tasks = tasks;
    const redraw = () => this.redraw();
    for (const sender of [experiment, tasks, outbox]) sender.addEventListener("change", redraw);
    for (const name of ["online", "offline", "htmx:after:swap"]) addEventListener(name, redraw);
    experiment.addEventListener("move", () => {
      this.#glide = null;
    });
  }

  /** Each kind has its own. */
  draw() {}

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.draw();
    });
  }

  /** By way of the run's stages, if it was a run. @param {Point[]} centers */
  glideFrom(centers) {
    const stages = this.experiment.stages.length ? this.experiment.stages : [centers];
    this.#glide = reducedMotion.matches ? null : { stages, since: performance.now() };
    this.redraw();
  }

  /** Of the first stage. */
  get shareGlided() {
    return eased(Math.min(1, this.#stagesPassed));
  }

  get #stagesPassed() {
    if (!this.#glide) return Infinity;
    const { stages, since } = this.#glide;
    return ((performance.now() - since) / Math.min(GLIDE_MS * stages.length, LONGEST_GLIDE_MS)) * stages.length;
  }

  /** @returns {Point[]} */
  centersNow() {
    const { centers } = this.experiment;
    const [stages, passed] = [this.#glide?.stages ?? [], this.#stagesPassed];
    const stage = Math.floor(passed);
    if (stages[stage]?.length !== centers.length) return centers;
    this.redraw();
    const [to, share] = [stages[stage + 1] ?? centers, eased(passed - stage)];
    return stages[stage].map((from, index) => from.map((value, axis) => value + (to[index][axis] - value) * share));
  }

  drawControls() {
    const { step, selectedPlace, setting, trajectory, awaiting, ruling } = this.experiment;
    /** @type {HTMLInputElement[]} */ (all("[data-axis]")).forEach((slider, axis) => {
      slider.value = twoDecimals(selectedPlace[axis]);
    });
    const cutOff = !navigator.onLine || outbox.obstacle !== "";
    for (const button of all("[data-needs-server]")) {
      const isHeld = ruling.held && button.dataset.needsServer === "holdable";
      button.ariaDisabled = String(cutOff || isHeld || !this.experiment.accepts(button.dataset.source ?? ""));
    }
    const chosen = awaiting ?? this.experiment;
    // The step's start is no result, so its k has yet to be pressed.
    const k = !awaiting && String(chosen.centers) === String(step.start) ? 0 : chosen.centers.length;
    for (const button of all("[data-k]")) button.ariaPressed = String(Number(button.dataset.k) === k);
    for (const button of all("[data-unit]")) button.ariaPressed = String(button.dataset.unit === chosen.setting.unit);
    if (all("[data-source=assign]").length) {
      one("[data-source=assign]").ariaDisabled = String(awaiting !== null || !setting.assigned_to);
      one("[data-source=back]").ariaDisabled = String(awaiting !== null || trajectory.length < 2);
      if (setting.assigned_to) one("[data-source=centroid]").ariaDisabled = "true";
    }
    const named = all(".instruction strong", this.tasks.present).map((words) => words.textContent.trim());
    for (const button of all(".dock .buttons button")) {
      const isNext = named.includes(button.textContent.trim()) && !button.matches("[data-k]");
      button.classList.toggle("primary", isNext);
    }
    showWhen({
      "cut-off": cutOff && outbox.obstacle !== "signed-out",
      "first-data": step.dataset.number === 0,
      "later-data": step.dataset.number > 0,
    });
  }
}

/** @param {number} share */
function eased(share) {
  return 1 - (1 - share) ** 3;
}
