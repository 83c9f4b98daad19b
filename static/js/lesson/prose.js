/** What an author can put into prose: terms that open the glossary, and the number line. */
import { all, one } from "../dom.js";

export function enliven() {
  addEventListener("click", openGlossary);
  // A conclusion may bring one later.
  for (const name of ["input", "htmx:after:swap"]) addEventListener(name, drawNumberLines, { capture: true });
  drawNumberLines();
}

/** @param {MouseEvent} event */
function openGlossary(event) {
  const link = /** @type {HTMLElement} */ (event.target).closest("[href^='#term-'], [href='#glossary']");
  if (!link) return;
  event.preventDefault();
  const dialog = /** @type {HTMLDialogElement} */ (one("#glossary"));
  const { compare } = new Intl.Collator(document.documentElement.lang);
  const entries = all("dl > div", dialog).sort((a, b) => compare(a.dataset.order ?? "", b.dataset.order ?? ""));
  one("dl", dialog).append(...entries);
  const chosen = entries.find((entry) => `#${entry.id}` === link.getAttribute("href"));
  for (const entry of entries) entry.hidden = Boolean(chosen) && entry !== chosen;
  one("a", dialog).hidden = !chosen;
  if (dialog.open) one("dl", dialog).focus();
  else dialog.showModal();
}

/** @param {Event} [event] */
function drawNumberLines(event) {
  for (const line of all(".number-line")) {
    const slider = /** @type {HTMLInputElement} */ (one("input", line));
    if (event?.target === slider) event.stopPropagation(); // it is no answer to the question around it
    /** @type {number[]} */
    const dots = JSON.parse(line.dataset.dots ?? "");
    for (const output of all("output", line)) {
      const terms = dots.map((dot) => Math.abs(dot - slider.valueAsNumber) ** Number(output.dataset.power));
      const sum = `${terms.join(" + ")} = ${terms.reduce((a, b) => a + b)}`;
      if (output.textContent !== sum) output.textContent = sum;
    }
  }
}
