/** Loaded by every page. */
import { all, showWhen } from "./dom.js";
import { watchDrafts } from "./drafts.js";
import { watchForms } from "./forms.js";
import { watchSaving } from "./saving.js";
import { pageUser } from "./session.js";
import { watchSigningOut } from "./signing-out.js";

// There is no e-mail to recover a mistyped new password with, so let people see what they typed.
for (const toggle of all("[data-reveals]")) {
  const input = /** @type {HTMLInputElement} */ (document.getElementById(toggle.dataset.reveals ?? ""));
  toggle.addEventListener("change", () => {
    input.type = input.type === "password" ? "text" : "password";
  });
}

for (const select of /** @type {HTMLSelectElement[]} */ (all("select[data-guess-time-zone]"))) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

for (const box of /** @type {HTMLInputElement[]} */ (all("[data-filters-rows]"))) {
  const plain = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  box.addEventListener("input", () => {
    for (const row of all("main > .table tbody tr")) row.hidden = !plain(row.textContent).includes(plain(box.value));
  });
}

for (const dialog of /** @type {HTMLDialogElement[]} */ (all("[data-opens-at-once]"))) dialog.showModal();

for (const button of all("[data-print]")) button.addEventListener("click", () => print());

// A table comes from a file or from pasted text: whichever was given last.
const sources = /** @type {HTMLInputElement[]} */ (all("#file, #pasted"));
for (const source of sources) {
  source.addEventListener("input", () => {
    for (const other of sources.filter((each) => each !== source && source.value)) {
      other.value = "";
      other.setCustomValidity("");
    }
  });
}

for (const input of /** @type {HTMLInputElement[]} */ (all("input[data-max-bytes]"))) {
  input.addEventListener("input", () => {
    const tooLarge = (input.files?.[0]?.size ?? 0) > Number(input.dataset.maxBytes);
    input.setCustomValidity(tooLarge ? (input.dataset.tooLarge ?? "") : "");
    input.reportValidity();
  });
}

// A lapsed session answers with the sign-in page, which is no fragment.
addEventListener("htmx:after:request", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.ctx.response.raw.redirected) event.preventDefault();
});

// A fragment that cannot be had must not leave a page that only looks up to date.
addEventListener("htmx:finally:request", (event) => {
  const { response, sourceElement } = /** @type {CustomEvent} */ (event).detail.ctx;
  if (!sourceElement?.closest("[data-reports-failure]")) return;
  showWhen({ "request-failed": !response || response.status >= 400 });
  // What was erased must not stay on the screen.
  if (response?.raw.redirected || response?.status === 404) location.reload();
});

for (const button of all("[data-confirm]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
}

for (const tools of all("[data-filters-choices]")) {
  const labels = all("fieldset label", tools.nextElementSibling ?? tools);
  tools.addEventListener("input", (event) => {
    const wanted = /** @type {HTMLInputElement} */ (event.target).value.toLowerCase();
    for (const label of labels) label.hidden = !label.textContent.toLowerCase().includes(wanted);
  });
  for (const button of all("button", tools)) {
    button.addEventListener("click", () => {
      for (const label of labels.filter((shown) => !shown.hidden)) {
        /** @type {HTMLInputElement} */ (label.firstElementChild).checked = button.dataset.ticks === "on";
      }
    });
  }
}

watchForms();
if (pageUser) {
  watchSaving();
  watchSigningOut();
  watchDrafts();
}
