/** The lesson page: joins its controls to the Experiment. */
import { all, ask, embedded, one } from "../dom.js";
import { outbox } from "../outbox.js";
import { offerAutoplay } from "./autoplay.js";
import { Experiment } from "./experiment.js";
import { Feedback } from "./feedback.js";
import { followTheTeacher } from "./leading.js";
import { runPrediction } from "./prediction.js";
import { Question } from "./question.js";
import { View } from "./view.js";

const urls = embedded("urls");
const experiment = new Experiment(embedded("step"), urls, all("[value=outlier]").length > 0);
const feedback = new Feedback(urls.feedback);
const { plot } = new View(experiment);
const { gesture } = experiment;

/** @param {Event} event */
const detail = (event) => /** @type {CustomEvent} */ (event).detail;

plot.addEventListener("center-select", (event) => experiment.select(detail(event)));
plot.addEventListener("center-release", () => gesture.finish());
plot.addEventListener("center-move", (event) => {
  experiment.move(detail(event));
  if (detail(event).source === "key") gesture.finishAfterPause();
});

all("[name=selected]").forEach((radio, index) => {
  radio.addEventListener("change", () =>
    experiment.select(radio.matches("[value=outlier]") ? experiment.centers.length : index),
  );
});

/** @type {HTMLInputElement[]} */ (all("[data-axis]")).forEach((slider, axis) => {
  slider.addEventListener("input", () => {
    const index = experiment.selected;
    const [x, y] = experiment.selectedPlace;
    experiment.move({ index, source: "slider", point: axis ? [x, slider.valueAsNumber] : [slider.valueAsNumber, y] });
  });
  // With keys, every stroke is a change. With a pointer, only letting go is, and not if it returns to its start.
  slider.addEventListener("change", () => gesture.finishAfterPause());
  slider.addEventListener("pointerup", () => setTimeout(() => gesture.finish()));
  slider.addEventListener("pointercancel", () => gesture.finishAfterPause());
  slider.addEventListener("blur", () => gesture.source === "slider" && gesture.finish());
});

for (const button of all("[data-source]")) {
  button.addEventListener("click", async () => {
    const source = button.dataset.source ?? "";
    if (button.ariaDisabled === "true") return;
    if (button.dataset.needsServer === undefined) return experiment.pressLocally(source);
    if (source === "centroid" && !(await mayReveal())) return;
    // That button is about to be hidden, and would take the focus with it.
    if (source === "first-data") one("[data-source=new-data]").focus();
    if (experiment.accepts(source))
      experiment.pressRemotely(source, { k: Number(button.dataset.k), unit: button.dataset.unit });
  });
}

for (const button of all("#autoplay")) offerAutoplay(experiment, button);
for (const form of all(".ask")) new Question(/** @type {HTMLFormElement} */ (form), urls.answers, experiment.step.key);
all(".prediction").forEach(runPrediction);

async function mayReveal() {
  // The history entry remembers the dataset that was asked about, also through a reload.
  const dataset = experiment.step.dataset.id;
  const forfeits = () => one("#notes").dataset.forfeits !== undefined && history.state?.asked !== dataset;
  if (!forfeits()) return true;
  // The move just made may be the one that meets the goal.
  gesture.finish();
  await outbox.flush();
  await feedback.upToDate;
  if (!forfeits()) return true;
  history.replaceState({ asked: dataset }, "");
  return ask("#reveal-dialog");
}

followTheTeacher(experiment, feedback, urls, embedded("controls"));

for (const name of ["pagehide", "leaving"]) addEventListener(name, () => gesture.finish());
addEventListener("visibilitychange", () => (document.hidden ? gesture.finish() : catchUp()));
// Work left by an earlier page can be saved after this page was made, but before this script ran.
if (outbox.delivered) catchUp();

function catchUp() {
  experiment.sync();
  feedback.refresh();
}
