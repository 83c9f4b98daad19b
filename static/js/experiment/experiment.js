/**
 * The state of the step on screen: what the server last said, with this page's own moves on top.
 * Sends `change` for whatever needs drawing. Besides: `move` when the centers are to be shown at once,
 * `jump` when they may glide, `placed` when a move has ended, and `taken-over` when the learner interrupts.
 *
 * @typedef {import("../kmeans.js").Point} Point
 * @typedef {import("../kmeans.js").Setting} Setting
 * @typedef {import("../outbox.js").Position} Position
 * @typedef {object} StepState as `attempts/{id}/steps/{key}/` returns it
 * @property {string} key
 * @property {{id: number, number: number, points: Point[]}} dataset
 * @property {Point[]} centers
 * @property {Setting} setting
 * @property {Point[]} start
 * @property {Setting} first_setting
 * @property {boolean} settled
 * @property {boolean} revealed
 * @property {{centroid: Point, minimum: number} | null} reveal
 * @property {number | null} best_of_one
 * @property {Position[]} history
 * @property {number[] | null} silhouettes
 * @property {string | null} digits
 */
import { evaluate, FRESH_RUNS, statesOf } from "../kmeans.js";
import { outbox, stamp } from "../outbox.js";
import { call } from "../session.js";
import { Gesture } from "./gesture.js";

const CHART_SAMPLES = 360;
const CHART_RESTARTS = ["clear", "new-data", "first-data", "own-photo", "unit"];
const RUNS = ["run", "random-start", "plus-plus", "restarts", "choose-k", "unit", "outlier"];
const RETRY_MS = 2000;

export class Experiment extends EventTarget {
  #selected = 0;
  /** @type {Point[]} */
  centers = [];
  /** @type {Setting} */
  setting = {};
  /** The states since the centers were last placed, which trails show and "step back" retraces. @type {{centers: Point[], setting: Setting}[]} */
  trajectory = [];
  lastSource = "";
  /** The stages of the run that led here, if one did. @type {Point[][]} */
  stages = [];
  /** The latest press whose result is still to come from the server. @type {Position | null} */
  awaiting = null;
  /** What the teacher has ruled. */
  ruling = { stopped: false, held: false };
  gesture = new Gesture((source, trail, index) =>
    index < this.centers.length ? this.#place(source, trail) : this.pressRemotely("outlier"),
  );
  /** @type {import("../chart.js").ChartSample[]} */
  #samples = [];
  /** Positions whose outcome this page knows already. @type {Set<string>} */
  #foreseen = new Set();
  #hasOutlier;
  #moves = 0;
  #syncs = 0;
  #stale = false;
  #retry = 0;

  /** @param {StepState} step @param {{positions: string, step: string}} urls @param {boolean} hasOutlier */
  constructor(step, urls, hasOutlier) {
    super();
    this.#hasOutlier = hasOutlier;
    this.step = step;
    this.urls = urls;
    this.#adopt(step);
    outbox.addEventListener("receipt", (event) => {
      const { url, results } = /** @type {CustomEvent<{url: string, results: {id: string}[]}>} */ (event).detail;
      if (this.#stale || (url === urls.positions && results.some(({ id }) => !this.#foreseen.has(id)))) this.sync();
    });
    outbox.addEventListener("change", () => {
      // A press that was refused, or that failed, gets no receipt.
      const isStuck = [...outbox.setAside, ...outbox.failing].some(
        ({ position }) => position?.id === this.awaiting?.id,
      );
      if (this.awaiting && isStuck) this.sync();
    });
  }

  /** The data point that can be dragged, if the step has one. It is numbered after the centers. */
  get outlier() {
    return this.#hasOutlier ? (this.setting.outlier ?? this.step.dataset.points.at(-1)) : undefined;
  }

  /** Never one that has gone, as when k falls. */
  get selected() {
    return Math.min(this.#selected, this.centers.length - (this.#hasOutlier ? 0 : 1));
  }

  /** Where the selected center, or the outlier, stands. */
  get selectedPlace() {
    return /** @type {Point} */ (this.centers[this.selected] ?? this.outlier);
  }

  /** The chart: what was recorded, then the gesture under way. */
  get samples() {
    const { source, trail } = this.gesture;
    const underWay = source ? this.#samplesOf({ trail, centers: this.centers, setting: this.setting }) : [];
    return [...this.#samples, ...underWay].slice(-CHART_SAMPLES);
  }

  /** @param {number} index */
  select(index) {
    this.#selected = index;
    this.#send("change");
  }

  /** A move under way when the teacher stops the class ends there, and is saved. @param {typeof this.ruling} ruling */
  obey(ruling) {
    this.ruling = ruling;
    if (ruling.stopped) this.gesture.finish();
    this.#send("change");
  }

  /** @param {import("../plot-input.js").CenterMove} move */
  move({ index, point, source }) {
    if (this.ruling.stopped) return;
    this.gesture.continueWith(source, index);
    this.centers = this.centers.map((center, other) => (other === index ? point : center));
    this.setting = {
      ...this.setting,
      assigned_to: undefined,
      ...(index === this.centers.length && { outlier: point }),
    };
    this.#send("taken-over");
    this.gesture.passThrough(this.centers);
    this.#moves++;
    this.#send("move");
    this.#send("change");
  }

  /** A button whose result the page can work out itself. @param {string} source */
  pressLocally(source) {
    this.gesture.finish();
    if (source === "reset") [this.centers, this.setting] = [this.step.start, this.step.first_setting];
    if (source === "assign") this.setting = { ...this.setting, assigned_to: undefined };
    if (source === "back") ({ centers: this.centers, setting: this.setting } = this.trajectory.at(-2) ?? this);
    if (source === "reset" || source === "back") this.#send("taken-over");
    this.#place(source, []);
    this.#send("jump");
  }

  /** Whether a button that needs the server can be pressed now. @param {string} source */
  accepts(source) {
    return !this.awaiting || [source, this.awaiting.source].every((each) => FRESH_RUNS.includes(each));
  }

  /** A button that needs the server: only it knows means and draws data. @param {string} source @param {{k?: number, unit?: string, colours?: Point[]}} [choice] */
  pressRemotely(source, { k, unit, colours } = {}) {
    this.gesture.finish();
    const { centers, setting } = source === "outlier" ? this : (this.awaiting ?? this);
    if (source === this.awaiting?.source && (k === centers.length || (unit && unit === setting.unit))) return; // a double click
    this.awaiting = this.#enqueue(source, [], {
      centers: k ? Array(k).fill(centers[0]) : centers, // their number is how k is chosen
      setting: unit ? { ...setting, unit } : setting,
      ...(colours && { colours }),
    });
    this.#send("change");
  }

  /** Catch up with the server, which also knows what other tabs and devices did. */
  async sync() {
    const [moves, pressed, turn] = [this.#moves, this.awaiting, ++this.#syncs];
    const hasArrived = !outbox.underWay.some(({ position }) => position === pressed);
    const { status, data } = await call(this.urls.step, { poll: true });
    if (turn !== this.#syncs) return; // a later call will know more
    clearTimeout(this.#retry);
    if (status !== 200) {
      if (status !== 404) this.#retry = setTimeout(() => this.sync(), RETRY_MS);
      return;
    }
    const wasAwaiting = this.awaiting;
    if (hasArrived && wasAwaiting === pressed) this.awaiting = null;
    // The answer predates a move made meanwhile, and must not pull the point from under the learner's finger.
    this.#stale = moves !== this.#moves || this.gesture.source !== "";
    if (this.#stale) {
      if (!this.gesture.source && !outbox.underWay.length) this.sync();
    } else {
      const sameData = data.dataset.id === this.step.dataset.id;
      const before = String(this.centers);
      this.#adopt(data);
      if (wasAwaiting || before !== String(this.centers)) this.#send(sameData ? "jump" : "move");
      if (wasAwaiting) this.#send("placed");
    }
    this.#send("change");
  }

  /** @param {StepState} step */
  #adopt(step) {
    const known = new Set(step.history.map(({ id }) => id));
    const unsent = outbox.waiting
      .flatMap(({ url, position }) =>
        position && url === this.urls.positions && !known.has(position.id) ? position : [],
      )
      .filter((position) => position.step === step.key && position.dataset === step.dataset.id)
      .filter((position) => position.source === "outlier" || !["centroid", ...RUNS].includes(position.source));
    const latest = unsent.at(-1);
    const isNewest = latest && step.history.every(({ made_at }) => Date.parse(made_at) <= Date.parse(latest.made_at));
    this.step = step;
    this.centers = isNewest ? latest.centers : step.centers;
    this.setting = isNewest ? latest.setting : step.setting;
    [this.#samples, this.stages, this.lastSource] = [[], [], ""];
    this.trajectory = [{ centers: step.start, setting: step.first_setting }];
    for (const position of [...step.history, ...unsent]) this.#chart(position);
  }

  /** @param {string} source @param {Point[][]} trail */
  #place(source, trail) {
    const position = this.#enqueue(source, trail);
    this.#foreseen.add(position.id);
    this.#chart(position);
    this.#send("placed");
    this.#send("change");
  }

  /** @param {string} source @param {Point[][]} trail @param {Partial<Position>} [wish] */
  #enqueue(source, trail, wish = {}) {
    this.#moves++;
    const { key: step, dataset } = this.step;
    const { centers, setting } = this;
    const position = { ...stamp(), step, dataset: dataset.id, source, centers, setting, trail, ...wish };
    outbox.add({ url: this.urls.positions, position });
    return position;
  }

  /** @param {Position} position */
  #chart(position) {
    // An update straight from the start has no trail, and would show no fall without the start before it.
    if (position.source === "centroid" && !this.#samples.length)
      this.#samples = this.#samplesOf({ ...this.trajectory[0], trail: [] });
    const before = CHART_RESTARTS.includes(position.source) ? [] : this.#samples;
    this.#samples = [...before, ...this.#samplesOf(position)].slice(-CHART_SAMPLES);

    const isRun = RUNS.includes(position.source);
    this.stages = isRun ? position.trail : [];
    this.lastSource = position.source;
    if (position.source === "back") this.trajectory = this.trajectory.slice(0, Math.max(1, this.trajectory.length - 1));
    else if (["centroid", "assign"].includes(position.source)) this.trajectory = [...this.trajectory, position];
    else if (position.source !== "held") this.trajectory = isRun ? statesOf(position) : [position];
  }

  /** @param {{trail: Point[][], centers: Point[], setting: Setting}} position */
  #samplesOf(position) {
    const { points } = this.step.dataset;
    return statesOf(position).map(({ centers, setting, stop }) => ({
      error: evaluate(points, centers, setting).error,
      stop,
    }));
  }

  /** @param {string} name */
  #send(name) {
    this.dispatchEvent(new Event(name));
  }
}
