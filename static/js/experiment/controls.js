/** A step with a plot: joins the plot to the Experiment. */
import { all, showWhen } from "../dom.js";
import { tasks } from "../lesson/page.js";
import { experiment } from "./page.js";
import { PlotView } from "./plot-view.js";

const view = new PlotView(experiment, tasks);
const { plot } = view;
const { gesture } = experiment;

/** @param {Event} event */
const detail = (event) => /** @type {CustomEvent} */ (event).detail;

plot.addEventListener("center-select", (event) => view.prediction || experiment.select(detail(event)));
plot.addEventListener("center-release", () => gesture.finish());
plot.addEventListener("center-move", (event) => {
  if (view.prediction) return view.prediction.moveTo(detail(event).point);
  if (view.lookUp) {
    if (detail(event).source !== "tap") showWhen({ "looking-up": true });
    return view.lookUp.pickNear(plot.state.points, detail(event).point);
  }
  experiment.move(detail(event));
  if (detail(event).source === "key") gesture.finishAfterPause();
});
tasks.addEventListener("change", () => showWhen({ "looking-up": false }));

all("[name=selected]").forEach((radio, index) => {
  radio.addEventListener("change", () =>
    experiment.select(radio.matches("[value=outlier]") ? experiment.centers.length : index),
  );
});
