/** A check: its questions, its clock and handing in. Only the server says when it has closed. */
import { all, ask, embedded, fill, one, showValues, showWhen } from "../dom.js";
import { Feedback } from "../lesson/feedback.js";
import { Question } from "../lesson/question.js";
import { outbox } from "../outbox.js";
import { isFirstVisit, serverTime } from "../session.js";
import "./items.js";

// A teacher may give more time, reopen it or release its results.
const LOOK_EVERY_MS = 15_000;
const LOOK_WHEN_OVER_MS = 3000;

const urls = embedded("urls");
const feedback = new Feedback(urls.feedback);
const forms = /** @type {HTMLFormElement[]} */ (all(".ask"));
const questions = forms.map((form) => new Question(form, urls.answers));
const phase = () => `${one("#notes").dataset.closed} ${one("#notes").dataset.showsResults}`;
const phaseAsDrawn = phase();
let lookedAt = Date.now();

function showSaving() {
  const saved = !(outbox.waiting.length || questions.some((question) => question.isAboutToSave));
  showWhen({ saved, "not-saved": !saved });
  if (saved) showWhen({ "cannot-hand-in": false });
}

function saveNow() {
  for (const question of questions) question.saveIfComplete();
}

function tick() {
  const { closes, closed } = one("#notes").dataset;
  const left = closes && !closed ? Math.ceil((Date.parse(closes) - serverTime()) / 1000) : Infinity;
  // A due time that is days away needs no clock.
  for (const clock of all("#clock")) {
    clock.hidden = left > 36_000;
    clock.classList.toggle("late", left <= 60);
  }
  const shown = Math.max(0, left);
  showValues({ "time-left": `${Math.floor(shown / 60)}:${String(shown % 60).padStart(2, "0")}` });
  showWhen({ "last-minute": 50 < left && left <= 60, "time-up": left <= 0 });
  if (left <= 0) saveNow();
  for (const part of all("#questions, #hand-in")) part.inert = left <= 0;
  if (document.hidden || Date.now() - lookedAt < (left <= 0 ? LOOK_WHEN_OVER_MS : LOOK_EVERY_MS)) return;
  lookedAt = Date.now();
  feedback.refresh();
}

/** @param {HTMLFormElement} form */
async function handIn(form) {
  saveNow();
  const open = questions.flatMap((question, index) => (question.isAnswered ? [] : [index + 1]));
  showValues({ unanswered: open.map((number) => fill(one("[data-each]").dataset.each, { number })).join(", ") });
  showWhen({ unanswered: open.length > 0 });
  if (!(await ask("#hand-in-dialog"))) return;
  await outbox.flush();
  // An answer that came after it would be late.
  if (outbox.waiting.some(({ url }) => url === urls.answers)) {
    showWhen({ "cannot-hand-in": true });
    return form.scrollIntoView({ block: "center" }); // clear of the notice about the connection
  }
  form.requestSubmit();
}

for (const form of /** @type {HTMLFormElement[]} */ (all("#hand-in"))) {
  one("button", form).addEventListener("click", (event) => {
    event.preventDefault();
    handIn(form);
  });
}

outbox.addEventListener("change", showSaving);
outbox.addEventListener("receipt", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  if (detail.url === urls.answers) feedback.refresh(detail.feedback);
});
addEventListener("input", showSaving);
addEventListener("question-shown", showSaving, { capture: true });
addEventListener("htmx:after:swap", () => {
  if (phase() === phaseAsDrawn) return;
  saveNow();
  location.reload();
});
addEventListener("pagehide", saveNow);
addEventListener("visibilitychange", () => (document.hidden ? saveNow() : feedback.refresh()));
// What the last page sent as it was left may have been stored after this one was made.
if (outbox.delivered || !isFirstVisit) feedback.refresh();
showSaving();
tick();
setInterval(tick, 250);
