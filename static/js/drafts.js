/**
 * Keeps a form's text in this tab when its page is left, and puts it back unless the server has handled it.
 * Only the same account gets it back. Passwords and files are never kept.
 *
 * @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field
 * @typedef {object} Draft
 * @property {string} id of the form
 * @property {boolean} sent whether these very values were
 * @property {string} leftBy the id of the form whose press left the page, if one did
 * @property {Record<string, string[]>} values
 */
import { all, one, showWhen } from "./dom.js";
import { cookie, pageUser, userChanged } from "./session.js";
import { Shelf } from "./storage.js";

const everyones = new Shelf("sessionStorage", "kmeans-draft:");
export const drafts = new Shelf("sessionStorage", `kmeans-draft:${pageUser}:`);
/** A student's unsent answers outlast the tab. */
export const answerDrafts = new Shelf("localStorage", `kmeans-draft:${pageUser}:`);
let leftBy = "";

const postForms = () =>
  /** @type {HTMLFormElement[]} */ (all("form[method=post]:not(#language, [data-no-draft])")).filter(
    (form) => form.form_id,
  );

/** @param {HTMLFormElement} form */
const fieldsOf = (form) =>
  /** @type {Field[]} */ ([...form.elements]).filter(
    (field) =>
      field.matches("textarea[name], select[name], input[name]:not([type=file], [type=submit], [type=password])") &&
      // A password that is being shown is a text field.
      !field.matches("[name=csrfmiddlewaretoken], [name=form_id], [autocomplete$=password]"),
  );

/**
 * A page may have several forms for one address, and `data-about` tells apart the things that one form serves in turn.
 * A field named "action" hides the form's own.
 * @param {HTMLFormElement} form
 */
const keyOf = (form) =>
  `${new URL(form.getAttribute("action") ?? "", location.href).pathname} ${fieldsOf(form)[0]?.name ?? ""}${form.dataset.about ?? ""}`;

/** @param {Field} field @returns {field is HTMLInputElement} */
const isTick = (field) => field.type === "checkbox" || field.type === "radio";

/**
 * Hidden fields are kept too, as they say what the text was typed over. One with `data-kept` is kept as that.
 * @param {HTMLFormElement} form @param {boolean} sent
 */
function keep(form, sent) {
  /** @type {Draft} */
  const draft = { id: form.form_id.value, sent, leftBy, values: {} };
  for (const field of fieldsOf(form)) {
    draft.values[field.name] ??= [];
    if (!isTick(field) || field.checked) draft.values[field.name].push(field.dataset.kept ?? field.value);
  }
  drafts.set(keyOf(form), draft);
}

/** @param {HTMLFormElement} form */
export function keepSent(form) {
  leftBy = form.form_id.value;
  delete form.dataset.edited;
  if (pageUser && postForms().includes(form)) keep(form, true);
}

export function forgetDrafts() {
  for (const shelf of [everyones, answerDrafts]) for (const key of shelf.keys()) shelf.remove(key);
}

/** Gives the fields on screen that changed. @param {HTMLFormElement} form @param {Draft} draft */
function putBack(form, { id, values }) {
  const fields = fieldsOf(form).filter((field) => {
    const kept = values[field.name];
    return kept && (isTick(field) ? field.checked !== kept.includes(field.value) : field.value !== kept[0]);
  });
  const typed = fields.filter((field) => field.type !== "hidden");
  // A correction was typed while an earlier press was on its way, so it goes on top of what that press saved.
  const isCorrection = id === cookie("kmeans_handled");
  const needsItsOwnBase = typed.length > 0 && !isCorrection;
  for (const field of fields) {
    if (isTick(field)) field.checked = !field.checked;
    // An empty hidden field is one that the page's script fills.
    else if (field.type !== "hidden" || needsItsOwnBase || !field.value) field.value = values[field.name][0];
  }
  // With the same id, a form whose reply was lost is not acted on again.
  if (!isCorrection) form.form_id.value = id;
  // Another admin may have removed a part. The editor's server can still merge what was typed into it.
  for (const [name, kept] of "editor" in form.dataset && needsItsOwnBase ? Object.entries(values) : []) {
    const gone = form.elements.namedItem(name) ? [] : kept;
    form.append(
      ...gone.map((value) => Object.assign(document.createElement("input"), { type: "hidden", name, value })),
    );
  }
  return typed;
}

/** What was not sent with a press that worked is kept only if that press led back to its form. */
function forgetHandled() {
  const [handled, here] = [cookie("kmeans_handled"), postForms().map(keyOf)];
  for (const key of drafts.keys()) {
    const draft = drafts.get(key);
    if (handled && draft?.leftBy === handled && (draft.sent || !here.includes(key))) drafts.remove(key);
  }
}

function restore() {
  /** @type {Field[]} */
  const restored = [];
  /** @type {HTMLFormElement | undefined} */
  let unsent;
  for (const form of postForms()) {
    // The browser would refill it after Back, with text that the hidden fields know nothing of.
    form.autocomplete = "off";
    const draft = drafts.get(keyOf(form));
    if (!draft?.values) continue;
    drafts.remove(keyOf(form));
    const changed = putBack(form, draft);
    restored.push(...changed);
    if (draft.sent) unsent = form;
    if (changed.length) form.dataset.edited = "";
  }
  for (const field of restored) field.closest("details")?.setAttribute("open", "");
  restored[0]?.setAttribute("data-restored", "");
  const isExplained = all("main .note.error, .messagelist .error").some((note) => !note.hidden);
  // The browser scrolls to the top, or to an anchor, as the page loads. The reason for a refusal stays in view.
  if (!isExplained) addEventListener("load", () => restored[0]?.scrollIntoView({ block: "center" }));
  showWhen({
    "text-restored": restored.length > 0,
    "press-again": Boolean(unsent) && !restored.length && !isExplained,
    "file-lost": Boolean(unsent?.querySelector("[type=file]")),
  });
}

export function watchDrafts() {
  for (const key of everyones.keys()) if (!key.startsWith(`${pageUser}:`)) everyones.remove(key);
  forgetHandled();
  restore();
  addEventListener("pagehide", () => {
    if (!userChanged()) for (const form of postForms()) if ("edited" in form.dataset) keep(form, false);
  });
  one("#discard-drafts").addEventListener("click", () => {
    for (const form of postForms()) delete form.dataset.edited;
    location.reload();
  });
}
