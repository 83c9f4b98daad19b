/**
 * An attempt as a film: one frame for each sample of a trail, and one where each move ended.
 *
 * @typedef {import("../kmeans.js").Point} Point
 * @typedef {import("../kmeans.js").Setting} Setting
 * @typedef {{number: number, step: string, dataset: number, source: string, centers: Point[], setting: Setting, trail: Point[][], at: number}} Recorded
 * @typedef {object} Recording
 * @property {Recorded[]} positions in order of arrival
 * @property {Record<number, {number: number, points: Point[], digits: string | null, starts: Record<string, Point[]>}>} datasets
 * @property {Record<string, {kind: string, photo: {url: string, credit: string} | null, gap: [number, number] | null, reveals: boolean, units: {key: string, x: string, y: string}[], axes: Partial<import("../axes.js").Axes> | null}>} steps
 * @property {{number: number, symbol: string}[]} marks
 * @typedef {{position: Recorded, centers: Point[], setting: Setting, stop: boolean, error: number}} Frame
 */
import { asLabelled, LESSON_AXES } from "../axes.js";
import { evaluate, FRESH_RUNS, statesOf } from "../kmeans.js";

// Older parts of the way would only bury the data.
const PATH_FRAMES = 600;

export class Timeline {
  /** @type {Frame[]} */
  frames = [];
  /** The index of the frame on which each position ends. @type {number[]} */
  stops = [];
  /** @type {Map<string, {frames: Frame[], marks: {index: number, symbol: string}[]}>} */
  #steps = new Map();
  /** Each frame's index among those of its step. @type {number[]} */
  #indexInStep = [];

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    for (const position of recording.positions) {
      const { points, starts } = recording.datasets[position.dataset];
      const step = this.#steps.get(position.step) ?? { frames: [], marks: [] };
      this.#steps.set(position.step, step);
      // A drag's trail shows where it began. A press has none, so the chart begins with the start.
      if (position.source === "centroid" && !step.frames.length) {
        const [centers, setting] = [starts[position.step], { ...position.setting, assigned_to: undefined }];
        step.frames.push({ position, centers, setting, stop: false, error: evaluate(points, centers, setting).error });
      }
      for (const state of statesOf(position)) {
        const frame = { position, ...state, error: evaluate(points, state.centers, state.setting).error };
        this.#indexInStep.push(step.frames.push(frame) - 1);
        this.frames.push(frame);
      }
      this.stops.push(this.frames.length - 1);
    }
    for (const { number, symbol } of recording.marks) {
      const frame = this.stops[number - 1];
      const { marks = [] } = this.#steps.get(this.frames[frame].position.step) ?? {};
      const [index, last] = [this.#indexInStep[frame], marks.at(-1)];
      if (last?.index === index) last.symbol += symbol;
      else marks.push({ index, symbol });
    }
  }

  /** What the plot and the chart show at one frame. @param {number} index */
  at(index) {
    const { position, centers, setting, error } = this.frames[index];
    const { points: data, starts, number, digits } = this.recording.datasets[position.dataset];
    const { points, labels } = evaluate(data, centers, setting);
    const { kind, photo, gap, reveals, units, axes: ofATable } = this.recording.steps[position.step];
    const unit = units.find(({ key }) => key === setting.unit);
    /** @type {import("../axes.js").Axes} */
    const axes = { ...LESSON_AXES, units: setting.scale, names: unit && [unit.x, unit.y], ...ofATable };
    const { frames = [], marks = [] } = this.#steps.get(position.step) ?? {};
    const cursor = this.#indexInStep[index];
    const soFar = frames.slice(0, cursor + 1).filter((frame) => frame.position.dataset === position.dataset);
    const reveal = reveals && soFar.find((frame) => frame.stop && frame.position.source === "centroid");
    // A run from a new start, or with another k, owes nothing to the way before it.
    const isFresh = (/** @type {Frame} */ frame) => FRESH_RUNS.includes(frame.position.source);
    const latest = soFar.findLast(isFresh)?.position;
    const shown = soFar.slice(latest ? soFar.findIndex((frame) => frame.position === latest) : 0).slice(-PATH_FRAMES);
    const trajectory = [
      ...(shown[0] === soFar[0] && !latest ? [starts[position.step]] : []),
      ...shown.map((frame) => frame.centers),
    ];
    return {
      position,
      kind,
      error,
      // A later photo is the student's own, which the server never had.
      picture: { points, centers, labels, digits, photo: number ? null : photo?.url, revealed: true },
      credit: number ? "" : (photo?.credit ?? ""),
      places: kind === "experiment" ? centers.map((center) => asLabelled(axes, center)) : [],
      minimum: reveal ? reveal.error : null,
      chart: { samples: frames, cursor, marks },
      plot: {
        points,
        centers,
        labels,
        axes,
        marker: reveal ? reveal.centers[0] : null,
        gap: reveal ? gap : null,
        paths: centers.map((_, center) => trajectory.map((at) => at[center]).filter(Boolean)),
        stops: shown.flatMap((frame) => (frame.stop ? frame.centers : [])),
      },
    };
  }
}
