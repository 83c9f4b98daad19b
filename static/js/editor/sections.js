/** A step's form shows one section at a time, with its preview. The address says which. All of them are sent. */
import { all, one } from "../dom.js";

const QUIET_MS = 350;
const ERRORS = ".field-errors, .errorlist, .note.error, [aria-invalid=true]";

/** @param {HTMLFormElement} form */
export function showOneSection(form) {
  const sections = all(".sections > section");
  const present = /** @type {HTMLInputElement} */ (one("[name=section]"));
  const preview = previewOf(form);
  const linkTo = (/** @type {Element} */ section) => one(`.step-editor nav [href="#${section.id}"]`);
  const faulty = sections.filter((section) => section.querySelector(ERRORS));
  for (const section of faulty) linkTo(section).classList.add("faulty");

  /** @param {Element} shown */
  function show(shown) {
    for (const section of sections) {
      section.hidden = section !== shown;
      linkTo(section).ariaCurrent = section === shown ? "true" : null;
    }
    present.value = shown.id;
    preview();
  }

  function follow() {
    const target = document.getElementById(location.hash.slice(1));
    const section = target?.closest(".sections > section");
    show(section ?? sections[0]);
    if (!target || !section) return;
    if (target === section) target.tabIndex = -1;
    target.focus({ preventScroll: true });
    (target === section ? one("h2", section) : target).scrollIntoView({ block: "nearest" });
  }

  // Sections do not pile up in the history, so that Back leaves the page.
  one(".step-editor nav").addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    history.replaceState(history.state, "", event.target.hash);
    follow();
  });
  addEventListener("hashchange", follow);
  const urgent = faulty[0] ?? sections.find((section) => section.querySelector("[data-restored]"));
  if (urgent) show(urgent);
  else follow();
}

/** Gives a function that asks for it again. @param {HTMLFormElement} form */
function previewOf(form) {
  const box = one("#preview");
  const language = /** @type {HTMLSelectElement} */ (one("#preview-language"));
  let timer = 0;

  async function refresh() {
    const [body, asked] = [new FormData(form), timer];
    body.delete("form_id"); // which would mark the form as handled
    body.set("preview-language", language.value);
    const reply = await fetch(box.dataset.url ?? "", { method: "POST", body, redirect: "error" }).catch(() => null);
    const html = reply?.ok ? await reply.text() : null;
    if (asked !== timer) return;
    one("#preview-failed").hidden = html !== null;
    if (html !== null) box.innerHTML = html;
  }

  function later(wait = QUIET_MS) {
    clearTimeout(timer);
    timer = setTimeout(refresh, wait);
  }

  form.addEventListener("input", () => later());
  form.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement) || !target.lang || target.lang === language.value) return;
    language.value = target.lang;
    later(0);
  });
  // It is no part of the step, so changing it leaves nothing unsaved.
  language.addEventListener("input", (event) => {
    event.stopPropagation();
    later(0);
  });
  return () => later(0);
}
