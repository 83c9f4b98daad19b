/** The replay page: play, pause, step, scrub. */
import "../chart.js";
import "../plot.js";
import "../shortcuts.js";
import { all, embedded, fill, one, showValues, showWhen } from "../dom.js";
import { twoDecimals } from "../numbers.js";
import { Timeline } from "./timeline.js";

const FRAME_MS = 100;
const REST_AT_STOP_MS = 500;

const timeline = new Timeline(embedded("recording"));
const sources = embedded("sources");
const plot = /** @type {import("../plot.js").KmeansPlot} */ (one("kmeans-plot"));
const chart = /** @type {import("../chart.js").ErrorChart} */ (one("error-chart"));
const scrubber = /** @type {HTMLInputElement} */ (one("#scrubber"));
const speed = /** @type {HTMLSelectElement} */ (one("#speed"));
const clock = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "medium",
  timeZone: scrubber.dataset.timeZone,
});
const last = timeline.frames.length - 1;
let frame = 0;
let timer = 0;

/** @param {number} index */
function show(index) {
  frame = index;
  const now = timeline.at(frame);
  const { number, step, source, at } = now.position;
  const label = fill(chart.dataset.levelLabel, { value: twoDecimals(now.minimum ?? 0) });
  const { kind } = now;
  showWhen({ experiment: kind === "experiment", painting: kind === "painting", gallery: kind === "gallery" });
  const picture = /** @type {import("../pictures/painted-photo.js").PaintedPhoto} */ (one(`[data-when=${kind}] > *`));
  if (kind === "experiment") plot.show(now.plot);
  else picture.show(now.picture);
  chart.show({ ...now.chart, level: now.minimum === null ? null : { value: now.minimum, label } });
  scrubber.value = String(number);
  for (const input of all("input[name=at]")) input.setAttribute("value", String(number));
  for (const button of all("[data-step]")) button.ariaCurrent = button.dataset.step === step ? "step" : null;
  followInMoments(number);
  showValues({
    error: twoDecimals(now.error),
    credit: now.credit,
    number: String(number),
    source: sources[source],
    time: clock.format(at * 1000),
    place: now.places.map((place) => `(${place.map(twoDecimals).join(",\u00a0")})`).join(" "),
  });
}

/** Marks the latest moment, and keeps it in the list's view. @param {number} number of a position */
function followInMoments(number) {
  const [list, moments] = [one(".moments"), all(".moments button")];
  const latest = moments.findLast((moment) => Number(moment.dataset.at) <= number);
  if (latest?.ariaCurrent) return;
  for (const moment of moments) moment.ariaCurrent = moment === latest ? "true" : null;
  list.scrollTop = (latest?.offsetTop ?? 0) - list.clientHeight / 2;
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  showWhen({ playing: false, paused: true });
}

function playOn() {
  if (frame === last) return pause();
  const wait = timeline.frames[frame].stop ? REST_AT_STOP_MS : FRAME_MS;
  timer = setTimeout(() => {
    show(frame + 1);
    playOn();
  }, wait / Number(speed.value));
}

function toggle() {
  if (timer) return pause();
  if (frame === last) show(0);
  showWhen({ playing: true, paused: false });
  playOn();
}

/** @param {number} number of a position, from 1 */
function goTo(number) {
  pause();
  show(timeline.stops[Math.min(Math.max(number, 1), timeline.stops.length) - 1]);
}

/** @param {number} by */
function stepBy(by) {
  const { position, stop } = timeline.frames[frame];
  goTo(position.number + (by > 0 && !stop ? 0 : by));
}

one("#play").addEventListener("click", toggle);
one("#back").addEventListener("click", () => stepBy(-1));
one("#forward").addEventListener("click", () => stepBy(1));
scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
addEventListener("click", (event) => {
  const link = /** @type {HTMLElement} */ (event.target).closest("[data-at]");
  if (!(link instanceof HTMLElement)) return;
  goTo(Number(link.dataset.at));
  one(".experiment > [data-when]:not([hidden])").scrollIntoView({ block: "nearest" });
});

// A comment that was put back brings its moment with it.
goTo(Number(all("input[name=at]")[0]?.getAttribute("value")) || scrubber.valueAsNumber);
