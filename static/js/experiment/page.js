/** What the page does in every step that moves centers: joins its buttons and its teacher to the Experiment. */
import { all, ask, one } from "../dom.js";
import { feedback, showSaving, step, tasks, teacher, unfinished, urls } from "../lesson/page.js";
import { outbox } from "../outbox.js";
import { offerAutoplay } from "./autoplay.js";
import { Experiment } from "./experiment.js";

export const experiment = new Experiment(step, urls, all("[value=outlier]").length > 0);
const { gesture } = experiment;
const more = /** @type {HTMLDetailsElement} */ (one("#more"));

/** @type {HTMLInputElement[]} */ (all("[data-axis]")).forEach((slider, axis) => {
  slider.addEventListener("input", () => {
    const point = experiment.selectedPlace.map((value, each) => (each === axis ? slider.valueAsNumber : value));
    experiment.move({ index: experiment.selected, source: "slider", point });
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
    if (source === "new-data" && all("#new-data-dialog").length && !(await ask("#new-data-dialog"))) return;
    // That button is about to be hidden, and would take the focus with it.
    if (source === "first-data") one("[data-source=new-data], #own-photo").focus();
    if (experiment.accepts(source))
      experiment.pressRemotely(source, { k: Number(button.dataset.k), unit: button.dataset.unit });
  });
}

for (const button of all("#autoplay")) offerAutoplay(experiment, button);

one(".remarks").addEventListener("click", (event) => {
  const { presses, opensSliders } = /** @type {HTMLElement} */ (event.target).dataset;
  if (presses) one(`[data-source=${presses}]`).click();
  if (opensSliders === undefined) return;
  more.open = true;
  one("[data-axis]").focus();
});
// On a phone the heading makes way, so that the charts show beneath the task.
one(".dock .buttons").addEventListener("click", () => {
  const isCramped = matchMedia("(orientation: portrait)").matches && tasks.present.matches("[data-kind=goal]");
  if (isCramped && all(".charts.first").length) tasks.present.scrollIntoView({ block: "start" });
});
// On a phone the drawer would cover the next task.
tasks.addEventListener("change", () => {
  if (matchMedia("(orientation: portrait)").matches && !gesture.source) more.open = false;
});

async function mayReveal() {
  const forfeits = () => all("[data-forfeits]").length > 0;
  if (!forfeits()) return true;
  // The move just made may be the one that meets the goal.
  gesture.finish();
  await outbox.flush();
  await feedback.upToDate;
  return !forfeits() || ask("#reveal-dialog");
}

teacher.addEventListener("change", () => experiment.obey(teacher.ruling));
teacher.addEventListener("worked-elsewhere", () => experiment.sync());
experiment.obey(teacher.ruling);
unfinished.push(() => gesture.source !== "");
experiment.addEventListener("change", showSaving);

for (const name of ["pagehide", "leaving"]) addEventListener(name, () => gesture.finish());
addEventListener("visibilitychange", () => (document.hidden ? gesture.finish() : experiment.sync()));
if (outbox.delivered) experiment.sync();
