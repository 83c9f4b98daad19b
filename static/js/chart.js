/**
 * <error-chart>: the error against the order in which positions were recorded.
 * With the `magnified` attribute the scale is stretched near the lowest error, so that a close search shows too.
 *
 * @typedef {{error: number, stop: boolean}} ChartSample `stop` is where the learner let go
 * @typedef {object} ChartState
 * @property {ChartSample[]} samples
 * @property {{value: number, label: string} | null} [level] a line across, such as the minimum
 * @property {number} [cursor] the sample that is on the plot now
 * @property {{index: number, symbol: string}[]} [marks]
 */
import { svg } from "./dom.js";
import { shortNumber } from "./numbers.js";

const MARGIN = { left: 44, right: 10, top: 16, bottom: 8 };
const FEWEST_COLUMNS = 20;

export class ErrorChart extends HTMLElement {
  /** @type {ChartState} */
  state = { samples: [] };
  #size = { width: 0, height: 0 };
  #drawing = svg("svg", { "aria-hidden": "true" });
  #backdrop = svg("g", {});
  #backdropKey = "";
  #line = svg("path", { class: "line" });
  #stops = svg("path", { class: "stops" });
  #cursor = svg("circle", { class: "cursor", r: 0 });
  // Drawn in pixels, so that its text is the same size on every screen.
  #observer = new ResizeObserver(([entry]) => {
    this.#size = entry.contentRect;
    this.show(this.state);
  });

  connectedCallback() {
    this.#drawing.append(this.#backdrop, this.#line, this.#stops, this.#cursor);
    this.append(this.#drawing);
    this.#observer.observe(this);
  }

  disconnectedCallback() {
    this.#observer.disconnect();
  }

  /** @param {ChartState} state */
  show(state) {
    this.state = state;
    const { width, height } = this.#size;
    if (!width) return;
    const { samples, level, cursor = samples.length - 1, marks = [] } = state;
    const errors = [...samples.map((sample) => sample.error), ...(level ? [level.value] : [])];
    const { ticks, share } = (this.hasAttribute("magnified") ? magnifiedScale : plainScale)(errors);
    const columns = Math.max(samples.length - 1, FEWEST_COLUMNS);
    const x = (/** @type {number} */ index) => MARGIN.left + (index / columns) * (width - MARGIN.left - MARGIN.right);
    // The symbols of marks get a line of their own, beneath the level's label.
    const top = MARGIN.top * (level && marks.length ? 2 : 1);
    const y = (/** @type {number} */ error) => height - MARGIN.bottom - share(error) * (height - top - MARGIN.bottom);

    const backdropKey = JSON.stringify([width, height, ticks, level, marks, marks.length && columns]);
    if (backdropKey !== this.#backdropKey) {
      this.#backdropKey = backdropKey;
      const across = (/** @type {number} */ value) => `M${MARGIN.left} ${y(value)}H${width - MARGIN.right}`;
      this.#backdrop.replaceChildren(
        ...ticks.flatMap((value) => [
          svg("path", { class: "grid", d: across(value) }),
          svg("text", { x: MARGIN.left - 6, y: y(value) + 4, "text-anchor": "end" }, shortNumber(value)),
        ]),
        ...marks.flatMap(({ index, symbol }) => [
          svg("path", { class: "mark", d: `M${x(index)} ${top}V${y(0)}` }),
          svg("text", { class: "symbol", x: x(index), y: top - 4, "text-anchor": "middle" }, symbol),
        ]),
      );
      if (level) {
        this.#backdrop.append(
          svg("path", { class: "level", d: across(level.value) }),
          svg(
            "text",
            { class: "level-label", x: x(columns), y: MARGIN.top - 5, "text-anchor": "end" },
            `- - ${level.label}`,
          ),
        );
      }
    }

    const places = samples.map((sample, index) => `${x(index).toFixed(1)} ${y(sample.error).toFixed(1)}`);
    this.#line.setAttribute("d", places.length ? `M${places.join("L")}` : "");
    this.#stops.setAttribute("d", places.map((place, index) => (samples[index].stop ? `M${place}h0` : "")).join(""));
    this.#cursor.setAttribute("r", samples[cursor] ? "4.5" : "0");
    this.#cursor.setAttribute("cx", String(x(cursor)));
    this.#cursor.setAttribute("cy", String(y(samples[cursor]?.error ?? 0)));
  }
}

/** @param {number[]} errors */
function plainScale(errors) {
  const top = roundUp(errors.reduce((a, b) => Math.max(a, b), 0) || 1);
  return { ticks: [0, top / 2, top], share: (/** @type {number} */ error) => error / top };
}

/** Logarithmic in the excess over the lowest error, and nearly linear within 2% of it. @param {number[]} errors */
function magnifiedScale(errors) {
  const lowest = Math.min(...errors);
  if (!(errors.length && lowest > 0)) return { ...plainScale(errors), ticks: [] };
  const power = 10 ** (Math.floor(Math.log10(lowest)) - 2);
  const [bottom, top] = [Math.floor(lowest / power) * power, roundUp(Math.max(...errors, lowest * 1.1))];
  const stretched = (/** @type {number} */ error) => Math.log1p((error - bottom) / (0.02 * bottom));
  const middle = bottom + 0.02 * bottom * Math.expm1(stretched(top) / 2);
  return {
    ticks: [bottom, Number(middle.toPrecision(3)), top],
    share: (/** @type {number} */ error) => stretched(error) / stretched(top),
  };
}

/** The next round number whose half is round too. @param {number} value */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  const top = power * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * power >= value) ?? 10);
  return Number(top.toPrecision(2));
}

customElements.define("error-chart", ErrorChart);
