/**
 * Keeps a form's text in this tab from the press until the server has handled it, and puts it back if it never did.
 * Only the same account gets it back. Passwords and files are never kept.
 *
 * @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field
 * @typedef {{id: string, leftBy?: string, values: Record<string, string[]>}} Draft
 */
import { all, one, showWhen } from "./dom.js";
import { cookie, pageUser } from "./session.js";
import { Shelf } from "./storage.js";

const everyones = new Shelf("sessionStorage", "kmeans-draft:");
export const drafts = new Shelf("sessionStorage", `kmeans-draft:${pageUser}:`);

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

/** A page may have several forms for one address. A field named "action" hides the form's own. @param {HTMLFormElement} form */
const keyOf = (form) =>
  `${new URL(form.getAttribute("action") ?? "", location.href).pathname} ${fieldsOf(form)[0]?.name ?? ""}`;

/** @param {Field} field @returns {field is HTMLInputElement} */
const isTick = (field) => field.type === "checkbox" || field.type === "radio";

/** Hidden fields are kept too: they say what the text was typed over. @param {HTMLFormElement} form @param {HTMLFormElement} [sent] */
function keep(form, sent) {
  /** @type {Draft} */
  const draft = { id: form.form_id.value, leftBy: sent?.form_id.value, values: {} };
  for (const field of fieldsOf(form)) {
    draft.values[field.name] ??= [];
    if (!isTick(field) || field.checked) draft.values[field.name].push(field.value);
  }
  drafts.set(keyOf(form), draft);
}

/** Call before the page is left. @param {HTMLFormElement} [sent] */
export function keepDrafts(sent) {
  if (!pageUser) return;
  for (const form of postForms()) if (form === sent || "edited" in form.dataset) keep(form, sent);
}

export function forgetDrafts() {
  for (const key of everyones.keys()) everyones.remove(key);
}

/** Gives the fields on screen that changed. @param {HTMLFormElement} form @param {Draft} draft */
function putBack(form, { id, values }) {
  // With the same id, a form whose reply was lost is not acted on again.
  form.form_id.value = id;
  return fieldsOf(form).filter((field) => {
    const kept = values[field.name];
    if (!kept || (isTick(field) ? field.checked === kept.includes(field.value) : field.value === kept[0])) return false;
    if (isTick(field)) field.checked = !field.checked;
    else field.value = kept[0];
    return field.type !== "hidden";
  });
}

/** The page's other forms keep their text only if the press led back to them. */
function forgetHandled() {
  const [handled, here] = [cookie("kmeans_handled"), postForms().map(keyOf)];
  for (const key of handled ? drafts.keys() : []) {
    const { id, leftBy } = drafts.get(key) ?? {};
    if (id === handled || (leftBy === handled && !here.includes(key))) drafts.remove(key);
  }
}

export function restoreDrafts() {
  for (const key of everyones.keys()) if (!key.startsWith(`${pageUser}:`)) everyones.remove(key);
  forgetHandled();
  /** @type {Field[]} */
  const restored = [];
  let wasPressed = false;
  for (const form of postForms()) {
    const draft = drafts.get(keyOf(form));
    // A form that the server shows again has newer text.
    if (!draft?.values || form.querySelector("[aria-invalid=true]")) continue;
    const changed = putBack(form, draft);
    restored.push(...changed);
    wasPressed ||= draft.id === draft.leftBy;
    drafts.remove(keyOf(form));
    if (!changed.length) continue;
    form.dataset.edited = "";
    keep(form); // through a reload too
  }
  for (const field of restored) field.closest("details")?.setAttribute("open", "");
  // The browser scrolls to the top, or to an anchor, as the page loads.
  addEventListener("load", () => restored[0]?.scrollIntoView({ block: "center" }));
  const isExplained = all("main .note.error, .messagelist .error").some((note) => !note.hidden);
  showWhen({ "text-restored": restored.length > 0, "press-again": wasPressed && !restored.length && !isExplained });

  one("#sign-in-again").addEventListener("click", () => keepDrafts());
  one("#discard-drafts").addEventListener("click", () => {
    for (const form of postForms()) drafts.remove(keyOf(form));
    location.reload();
  });
}
