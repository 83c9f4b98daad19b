/** Each button in a table's head sorts by its column, and a second press turns the order round. */
import { all, one } from "./dom.js";

const table = one("table[data-sortable]");
const body = /** @type {HTMLTableSectionElement} */ (one("tbody", table));
const rows = [...body.rows];
const headings = all("thead th:has(button)", table);
const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });

/** A figure ends its cell, after any tag. @param {HTMLElement} cell */
function valueIn(cell) {
  const text = cell.textContent.trim();
  if (!cell.matches(".figure")) return text || null;
  const figure = text.match(/([\d.]+)%$/);
  return figure && Number(figure[1]);
}

headings.forEach((heading, column) => {
  one("button", heading).addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const entries = rows.map((row) => ({ row, value: valueIn(row.cells[column]) }));
    entries.sort(({ value: a }, { value: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null); // blanks last, either way
      return sign * (typeof a === "number" ? a - Number(b) : compare(a, String(b)));
    });
    body.append(...entries.map(({ row }) => row));
  });
});
