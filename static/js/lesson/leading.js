/** Follows the teacher: pauses, closed steps, the held button and new comments. Only an idle page polls. */
import { all, one, showWhen } from "../dom.js";
import { outbox } from "../outbox.js";
import { call } from "../session.js";

const QUIET_MS = 3500;

/**
 * @typedef {{paused: boolean, hold_centroid: boolean, closed_steps: string[]}} Controls
 * @param {import("./experiment.js").Experiment} experiment
 * @param {import("./feedback.js").Feedback} feedback
 * @param {{positions: string, answers: string, news: string}} urls
 * @param {Controls} controls
 */
export function followTheTeacher(experiment, feedback, urls, controls) {
  let timer = 0;

  /** @param {{controls: Controls, feedback?: string}} news */
  function apply(news) {
    const { paused, hold_centroid: held, closed_steps: closedSteps } = news.controls;
    const closed = closedSteps.includes(experiment.step.key);
    experiment.obey({ stopped: paused || closed, held });
    one(".experiment").inert = paused || closed;
    showWhen({ paused, "step-closed": closed && !paused, held });
    for (const link of all("[data-open-step]")) link.hidden = closedSteps.includes(link.dataset.openStep ?? "");
    if (news.feedback) feedback.refresh(news.feedback);
    pollLater();
  }

  function pollLater() {
    clearTimeout(timer);
    timer = setTimeout(poll, QUIET_MS);
  }

  async function poll() {
    if (document.hidden) return;
    const asked = timer;
    const { status, data } = await call(urls.news, { poll: true });
    if (asked !== timer) return; // a receipt came meanwhile, and is newer
    if (data.code === "not_authenticated" || status === 200) showWhen({ "signed-out": status !== 200 });
    if (status !== 200) return pollLater();
    one("#unread-comment").setAttribute("href", data.unread_comment ?? "");
    showWhen({ "unread-comment": data.unread_comment !== null });
    apply(data);
  }

  outbox.addEventListener("receipt", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if ([urls.positions, urls.answers].includes(detail.url)) apply(detail);
  });
  addEventListener("visibilitychange", poll);
  apply({ controls });
}
