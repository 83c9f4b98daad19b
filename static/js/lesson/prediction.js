/** The plot of a prediction. Its sliders hold the answer, and the plot is another way to move them. */
import { LESSON_AXES } from "../axes.js";
import { all, one } from "../dom.js";
import { evaluate } from "../kmeans.js";
import { twoDecimals } from "../numbers.js";

/** @param {HTMLElement} widget */
export function runPrediction(widget) {
  const plot = /** @type {import("../plot.js").KmeansPlot} */ (one("kmeans-plot", widget));
  const sliders = /** @type {HTMLInputElement[]} */ (all("input", widget));
  const form = /** @type {HTMLFormElement} */ (widget.closest("form"));
  const { points, centers, center, scale, axes: names } = JSON.parse(one("script", widget).textContent ?? "");
  const { labels } = evaluate(points, centers, { scale });
  const axes = names ? { ...LESSON_AXES, units: scale, names } : LESSON_AXES;

  function draw() {
    const marker = JSON.parse(all("[data-target]", form)[0]?.dataset.target ?? "null");
    const paths = centers.map((/** @type {number[]} */ from, /** @type {number} */ index) =>
      marker && index === center ? [from, marker] : [],
    );
    const [x, y] = sliders.map((slider) => slider.valueAsNumber);
    plot.show({ points, centers, labels, extra: [x, y], selected: centers.length, marker, paths, axes });
    sliders.forEach((slider, axis) => {
      slider.nextElementSibling?.replaceChildren(twoDecimals(slider.valueAsNumber * scale[axis]));
    });
  }

  plot.addEventListener("center-move", (event) => {
    sliders.forEach((slider, axis) => {
      slider.value = twoDecimals(/** @type {CustomEvent} */ (event).detail.point[axis]);
    });
    form.dispatchEvent(new Event("input"));
  });
  form.addEventListener("question-shown", draw);
  draw();
}
