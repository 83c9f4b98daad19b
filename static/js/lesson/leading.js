/** Follows the teacher: pauses, closed steps, the held button and new comments. Only an idle page polls. */
import { all, one, showWhen } from "../dom.js";
import { outbox } from "../outbox.js";
import { call } from "../session.js";

const QUIET_MS = 3500;

/**
 * Sends `change` when the ruling may have changed, and `worked-elsewhere` when a poll finds progress that is new here.
 * @typedef {{paused: boolean, hold_centroid: boolean, closed_steps: string[]}} Controls
 */
export class Teacher extends EventTarget {
  ruling = { stopped: false, held: false };
  #step;
  #feedback;
  #urls;
  #timer = 0;

  /**
   * @param {string} step
   * @param {import("./feedback.js").Feedback} feedback
   * @param {{positions: string, answers: string, news: string}} urls
   * @param {Controls} controls
   */
  constructor(step, feedback, urls, controls) {
    super();
    this.#step = step;
    this.#feedback = feedback;
    this.#urls = urls;
    outbox.addEventListener("receipt", (event) => {
      const { detail } = /** @type {CustomEvent} */ (event);
      if ([urls.positions, urls.answers].includes(detail.url)) this.#apply(detail);
    });
    addEventListener("visibilitychange", () => this.#poll());
    this.#apply({ controls });
  }

  /** @param {{controls: Controls, feedback?: string, unread_comment?: string | null}} news */
  #apply(news) {
    const { paused, hold_centroid: held, closed_steps: closedSteps } = news.controls;
    const closed = closedSteps.includes(this.#step);
    this.ruling = { stopped: paused || closed, held };
    this.dispatchEvent(new Event("change"));
    one(".workspace").inert = paused || closed;
    showWhen({ paused, "step-closed": closed && !paused, held });
    for (const link of all("[data-open-step]")) link.hidden = closedSteps.includes(link.dataset.openStep ?? "");
    offer("unread-comment", news.unread_comment);
    if (news.feedback) this.#feedback.refresh(news.feedback);
    this.#pollLater();
  }

  #pollLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#poll(), QUIET_MS);
  }

  async #poll() {
    if (document.hidden) return;
    const asked = this.#timer;
    const { status, data } = await call(this.#urls.news, { poll: true });
    if (asked !== this.#timer) return; // a receipt came meanwhile, and is newer
    if (data.code === "not_authenticated" || status === 200) showWhen({ "signed-out": status !== 200 });
    if (data.code === "not_found") return location.reload(); // the class was erased, or the student removed
    if (status !== 200) return this.#pollLater();
    offer("survey", data.survey);
    if (data.feedback !== one("#notes").dataset.token) this.dispatchEvent(new Event("worked-elsewhere"));
    this.#apply(data);
  }
}

/** Shows the notice with this link, or hides it. @param {string} name @param {string | null} [address] */
function offer(name, address) {
  one(`#${name}`).setAttribute("href", address ?? "");
  showWhen({ [name]: Boolean(address) });
}
