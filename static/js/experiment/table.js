/**
 * What data from a table adds to a step: real axes, names, known groups and each cluster's profile.
 * @typedef {import("../kmeans.js").Point} Point
 */
import { asLabelled, fromDrawing, LESSON_AXES, spotOf } from "../axes.js";
import { all, embedded, fill, one, showValues } from "../dom.js";
import { countsOf, misplacedAmong } from "../groups.js";
import { squaredDistance } from "../kmeans.js";
import { plain } from "../text.js";

const REACH = 0.3;
const figure = new Intl.NumberFormat(document.documentElement.lang, { maximumSignificantDigits: 3 });

/** @param {Point[]} points @param {Point} place */
function nearest(points, place) {
  const distances = points.map((point) => squaredDistance(point, place));
  return distances.indexOf(Math.min(...distances));
}

export class Table {
  /** The dot that was searched for or pointed at. @type {number | undefined} */
  picked;
  /** @type {{axes: Partial<import("../axes.js").Axes>, names: string[], groups: number[], group_names: string[]}} */
  #given = embedded("table");
  /** The one that stays picked when the pointer leaves. @type {number | undefined} */
  #found;
  #onPick;
  axes = { ...LESSON_AXES, ...this.#given.axes };

  /** @param {import("../plot.js").KmeansPlot} plot @param {() => void} onPick */
  constructor(plot, onPick) {
    const { names } = this.#given;
    one("#names").append(...[...names].sort(new Intl.Collator().compare).map((name) => new Option("", name)));
    this.#onPick = onPick;
    for (const search of /** @type {HTMLInputElement[]} */ (all("#search, [list=names]"))) {
      search.addEventListener("input", () => {
        const [typed, spelt] = [plain(search.value), names.map(plain)];
        const index = spelt.includes(typed) ? spelt.indexOf(typed) : spelt.findIndex((name) => name.includes(typed));
        this.#found = typed && index >= 0 ? index : undefined;
        this.#pick(this.#found);
      });
    }
    plot.field.addEventListener("pointermove", (event) => {
      if (event.buttons || !names.length) return;
      const place = fromDrawing(LESSON_AXES, spotOf(plot.field, event));
      const index = nearest(plot.state.points, place);
      this.#pick(squaredDistance(plot.state.points[index], place) < REACH ** 2 ? index : this.#found);
    });
    plot.field.addEventListener("pointerleave", () => this.#pick(this.#found));
  }

  /** @param {Point[]} points @param {Point} place */
  pickNear(points, place) {
    this.#found = nearest(points, place);
    this.#pick(this.#found);
  }

  /** @param {number | undefined} index */
  #pick(index) {
    if (index === this.picked) return;
    this.picked = index;
    this.#onPick();
  }

  /** The dots in a cluster that another group leads, or null if no groups are known. @param {number[]} labels @param {number} k */
  misplaced(labels, k) {
    const { groups } = this.#given;
    return groups.length ? misplacedAmong(groups, labels, k) : null;
  }

  /** @param {{points: Point[], centers: Point[], labels: number[], picked?: number}} shown @param {boolean} isRevealed */
  show({ points, centers, labels, picked }, isRevealed) {
    const { names, groups } = this.#given;
    const counts = countsOf(groups, labels, centers.length);
    /** @type {Record<string, string>} */
    const values = {};
    centers.forEach((center, index) => {
      const cells = groups.length
        ? counts[index].map((count) => (isRevealed ? String(count) : "?"))
        : asLabelled(this.axes, center).map(figure.format);
      for (const [column, cell] of cells.entries()) values[`profile-${index}-${column}`] = cell;
      values[`nearest-${index}`] = names[nearest(points, center)] ?? "";
    });
    showValues(values);
    const label = one("#picked");
    const [x, y] = picked === undefined ? [] : asLabelled(this.axes, points[picked]).map(figure.format);
    const name = names[picked ?? -1];
    const text = name ? fill(label.dataset.sentence, { name, x, y, cluster: labels[picked ?? 0] + 1 }) : "";
    if (label.textContent !== text) label.textContent = text;
  }
}
