/** Signing out saves first, works with no connection, and leaves nothing to the next person at this browser. */
import { all, ask, showWhen } from "./dom.js";
import { forgetDrafts } from "./drafts.js";
import { outbox } from "./outbox.js";
import { csrfToken, markSignedOut, userChanged } from "./session.js";

const PATIENCE_MS = 3000;

function hideFromOthers() {
  const changed = userChanged();
  document.body.classList.toggle("other-user", changed);
  showWhen({ "other-user": changed });
  if (changed) for (const dialog of all("dialog[open]")) /** @type {HTMLDialogElement} */ (dialog).close();
}

/** @param {SubmitEvent} event */
async function signOut(event) {
  const { action } = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  dispatchEvent(new Event("leaving"));
  if (outbox.waiting.length) {
    await Promise.race([outbox.flush(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    if (outbox.waiting.length && !(await ask("#unsaved-dialog"))) return;
  }
  forgetDrafts();
  markSignedOut();
  hideFromOthers();
  try {
    const response = await fetch(action, { method: "POST", headers: { "X-CSRFToken": csrfToken() } });
    if (response.ok) location.assign(response.url);
  } catch {
    // The mark has signed this browser out, and the page says so.
  }
}

export function watchSigningOut() {
  for (const form of all("#sign-out, #logout-form")) form.addEventListener("submit", signOut);
  for (const name of ["focus", "pageshow", "visibilitychange"]) addEventListener(name, hideFromOthers);
  setInterval(hideFromOthers, 1000);
}
