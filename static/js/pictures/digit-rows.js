/**
 * <digit-rows>: a row for each center, drawn as a picture, beside the drawings that are nearest to it.
 * With the `movable` attribute it sends the events that <kmeans-plot> does, putting a center on a pressed drawing.
 *
 * @typedef {import("../kmeans.js").Point} Point
 */
import { fill, make } from "../dom.js";
import { misplacedAmong } from "../groups.js";
import { brushOf, toBytes } from "./pixels.js";

const SIDE = 8;
/** @type {Record<string, number>} */
const STRIDES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };

class DigitRows extends HTMLElement {
  /** @type {import("./painted-photo.js").PictureState} */
  state = { points: [], centers: [], labels: [] };
  /** @type {{center: HTMLButtonElement, members: HTMLElement}[]} */
  #rows = [];
  /** @type {HTMLButtonElement[]} */
  #tiles = [];

  connectedCallback() {
    // Only one drawing is a stop for Tab, and the arrows lead to the rest.
    this.addEventListener("keydown", (event) => {
      const inOrder = this.#rows.flatMap(({ members }) => /** @type {HTMLElement[]} */ ([...members.children]));
      const at = inOrder.indexOf(/** @type {HTMLElement} */ (event.target));
      if (at < 0 || !STRIDES[event.key] || event.altKey) return;
      event.preventDefault();
      inOrder[Math.max(0, Math.min(inOrder.length - 1, at + STRIDES[event.key]))].focus();
    });
    this.addEventListener("focusin", ({ target }) => {
      if (this.#tiles.some((tile) => tile === target))
        for (const tile of this.#tiles) tile.tabIndex = tile === target ? 0 : -1;
    });
  }

  /** @param {import("./painted-photo.js").PictureState} state */
  show(state) {
    const { points, centers, labels, selected, revealed } = state;
    const digits = state.digits ?? "";
    if (centers.length !== this.#rows.length) this.#makeRows(centers.length);
    if (String(points) !== String(this.state.points)) this.#makeTiles(points);
    this.state = state;
    const misplaced = revealed ? misplacedAmong([...digits].map(Number), labels, centers.length) : [];
    const { centerLabel, drawingLabel, misplacedLabel } = this.dataset;
    this.#tiles.forEach((tile, n) => {
      tile.classList.toggle("misplaced", misplaced.includes(n));
      tile.ariaLabel = fill(misplaced.includes(n) ? misplacedLabel : drawingLabel, {
        digit: digits[n],
        number: labels[n] + 1,
      });
    });
    const focused = this.#tiles.find((tile) => tile === document.activeElement);
    this.#rows.forEach(({ center, members }, index) => {
      const own = this.#tiles.filter((_, n) => labels[n] === index);
      const isSame = own.length === members.childElementCount && own.every((tile) => tile.parentNode === members);
      if (!isSame) members.replaceChildren(...own);
      ink(center, centers[index]);
      center.ariaPressed = String(index === selected);
      center.ariaLabel = fill(centerLabel, { number: index + 1, count: own.length });
    });
    // Moving an element takes the focus from it.
    focused?.focus({ preventScroll: true });
  }

  /** @param {number} k */
  #makeRows(k) {
    this.#rows = Array.from({ length: k }, (_, index) => {
      const center = this.#button(() => this.#send("center-select", index));
      center.dataset.center = String(index);
      return { center, members: make("div") };
    });
    this.replaceChildren(...this.#rows.map(({ center, members }) => make("div", {}, center, members)));
  }

  /** @param {Point[]} points */
  #makeTiles(points) {
    this.#tiles = points.map((point, n) => {
      const tile = this.#button(() => {
        this.#send("center-move", { index: this.state.selected, point, source: "tap" });
        this.#send("center-release");
      });
      tile.tabIndex = n ? -1 : 0;
      tile.dataset.point = String(n);
      ink(tile, point);
      return tile;
    });
  }

  /** @param {() => void} onclick */
  #button(onclick) {
    const disabled = !this.hasAttribute("movable");
    return make("button", { type: "button", onclick, disabled }, make("canvas", { width: SIDE, height: SIDE }));
  }

  /** @param {string} name @param {unknown} [detail] */
  #send(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/** @param {HTMLElement} button @param {Point} point */
function ink(button, point) {
  const bytes = toBytes(point).flatMap((amount) => [255 - amount, 255 - amount, 255 - amount, 255]);
  const canvas = /** @type {HTMLCanvasElement} */ (button.firstChild);
  brushOf(canvas).putImageData(new ImageData(Uint8ClampedArray.from(bytes), SIDE), 0, 0);
}

customElements.define("digit-rows", DigitRows);
