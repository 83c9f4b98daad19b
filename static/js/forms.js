/** What every form does in the browser. lessons/posting is the server's half. */
import { all, showWhen } from "./dom.js";
import { keepSent } from "./drafts.js";
import { call, cookie, csrfToken, page, pageUser, userChanged } from "./session.js";

// After this a press is let through again, as the first may have been stopped. The server acts once anyway.
const BUSY_MS = 8000;
const RENEW_EVERY_MS = 60_000;
const WORK_OFFLINE = "#sign-out, #logout-form, .ask";
const FIELD_ERRORS = "main .field-errors, main .errorlist";
const PAGE_ERRORS = "main .note.error:not([hidden]), .errornote, .messagelist .error";
const [largestText, largestRequest] = (page.largestForm ?? "").split(" ").map(Number);
let renewedAt = 0;
let wasClicked = false;
let hasJustAnswered = false;

/**
 * The browser's own error page would take the place of this one. So the server is asked first, since a laptop
 * reaches its own with no network.
 * @param {() => void} goOn
 */
async function ifServerAnswers(goOn) {
  const { status } = await call(page.sessionUrl ?? "", { poll: true });
  showWhen({ "form-cut-off": !status });
  hasJustAnswered = status > 0;
  if (hasJustAnswered) goOn();
  hasJustAnswered = false;
}

/** @param {HTMLFormElement} form */
function isTooLarge(form) {
  const entries = [...new FormData(form)];
  const texts = /** @type {[string, string][]} */ (entries.filter(([, value]) => typeof value === "string"));
  const isMultipart = form.enctype === "multipart/form-data";
  const text = new Blob(isMultipart ? texts.flat() : [new URLSearchParams(texts).toString()]).size;
  return text > largestText || new Blob(entries.flat()).size > largestRequest;
}

/** Runs before any other handler. @param {SubmitEvent} event */
function check(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method === "dialog") return;
  const tooLarge = isTooLarge(form);
  // A browser may not know that its network is cut. A form that cannot risk that has `data-asks-first`.
  const isInDoubt =
    !(hasJustAnswered || form.matches(WORK_OFFLINE)) && (!navigator.onLine || "asksFirst" in form.dataset);
  const isRefused = tooLarge || form.hasAttribute("aria-busy");
  showWhen({ "too-large": tooLarge, "form-cut-off": false, "text-restored": false, "press-again": false });
  if (isRefused || isInDoubt) {
    event.preventDefault();
    event.stopPropagation();
    if (!isRefused) ifServerAnswers(() => form.requestSubmit(event.submitter));
  }
  // Signing in from another tab replaces the token that this page's forms were made with.
  if (form.form_id && csrfToken() && !userChanged()) form.csrfmiddlewaretoken.value = csrfToken();
}

/** The second half of a double click may land on the page that the first led to, and undo it. @param {MouseEvent} event */
function dropLateClick(event) {
  if (event.detail > 1 && !wasClicked) {
    event.preventDefault();
    event.stopPropagation();
  } else wasClicked = true;
}

/** @param {MouseEvent} event */
function stayWhenOffline(event) {
  const link = /** @type {Element} */ (event.target).closest("a[href]:not([href^='#'], [download])");
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || navigator.onLine) return;
  event.preventDefault();
  ifServerAnswers(() => open(link.href, link.target || "_self"));
}

/** Runs after every other handler. @param {SubmitEvent} event */
function leave(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.form_id || event.defaultPrevented) return;
  keepSent(form);
  setBusy(form, true);
  setTimeout(() => setBusy(form, false), BUSY_MS);
}

/** @param {Element} form @param {boolean} busy */
function setBusy(form, busy) {
  if (busy) form.setAttribute("aria-busy", "true");
  else form.removeAttribute("aria-busy");
  for (const progress of all("progress.working", form)) progress.hidden = !busy;
}

/** Back may bring this very page back. A press on it is then a new one, unless the first never got through. */
function comeBack() {
  for (const form of all("form[aria-busy]")) setBusy(form, false);
  const id = cookie("kmeans_handled") ?? "";
  const fresh = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 16).toString(16)).join("");
  for (const field of all("[name=form_id]")) if (field.getAttribute("value") === id) field.setAttribute("value", fresh);
}

/** Typing is activity, though it sends nothing. @param {Event} event */
async function noteTyping(event) {
  const { form, type } = /** @type {HTMLInputElement} */ (event.target);
  if (!form || type === "range") return;
  form.dataset.edited = "";
  if (!pageUser || Date.now() - renewedAt < RENEW_EVERY_MS) return;
  renewedAt = Date.now();
  const { status } = await call(page.sessionUrl ?? "");
  if (status === 403 || status === 200) showWhen({ "signed-out": status === 403 });
}

function showRefusal() {
  const error = all(FIELD_ERRORS)[0] ?? all(PAGE_ERRORS)[0];
  if (!error) return;
  // The history then holds this page's address and not its post, which Back could not show.
  history.replaceState(history.state, "", location.href);
  error.closest("form")?.setAttribute("data-edited", "");
  error.closest("details")?.setAttribute("open", "");
  all("[aria-invalid=true]", error.parentElement ?? error)[0]?.focus({ preventScroll: true });
  error.scrollIntoView({ block: "center" });
}

export function watchForms() {
  addEventListener("click", dropLateClick, { capture: true });
  addEventListener("click", stayWhenOffline);
  addEventListener("submit", check, { capture: true });
  addEventListener("submit", leave);
  addEventListener("input", noteTyping);
  addEventListener("online", () => showWhen({ "form-cut-off": false }));
  addEventListener("load", showRefusal);
  addEventListener("htmx:after:swap", (event) => event.target instanceof HTMLFormElement && showRefusal());
  addEventListener("pageshow", (event) => event.persisted && comeBack());
  // The browser would cut a longer paste short without a word. The server says how much too long it is.
  for (const box of all("textarea[maxlength]")) box.removeAttribute("maxlength");
}
