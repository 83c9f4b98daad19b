/**
 * Turns pointers and keys on a <kmeans-plot> into its events.
 * @typedef {import("./kmeans.js").Point} Point
 * @typedef {{index: number, point: Point, source: string}} CenterMove
 */
import { fromDrawing, LESSON_AXES, spotOf, toDrawing } from "./axes.js";
import { squaredDistance } from "./kmeans.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_AFTER_PX = 2;
const DISC_RADIUS_PX = 12;

/** @param {import("./plot.js").KmeansPlot} plot */
export function listenForMoves(plot) {
  const { field } = plot;
  /** @type {{pointer: number, index: number, from: Point, center: Point, selected: number, moved: boolean} | null} */
  let drag = null;
  let pressedHandle = false;

  /** @param {string} name @param {unknown} [detail] */
  const send = (name, detail) => plot.dispatchEvent(new CustomEvent(name, { detail }));
  // Everything here is in the drawing's units, from 0 to 100, so that it feels the same on any axes.
  const axes = () => plot.state.axes ?? LESSON_AXES;
  const places = () => plot.places.map((place) => toDrawing(axes(), place));
  /** @param {number} value */
  const inside = (value) => Math.min(100, Math.max(0, value));
  /** @param {number} index @param {Point} place @param {string} source */
  const move = (index, [x, y], source) =>
    send("center-move", { index, point: fromDrawing(axes(), [inside(x), inside(y)]), source });
  /** @param {Event} event */
  const handleOf = (event) => plot.handles.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  /** @param {Point} a @param {Point} b */
  const pixelsBetween = (a, b) => (Math.sqrt(squaredDistance(a, b)) * field.clientWidth) / 100;

  /** Handles are larger than they look and can overlap, so the nearest wins, and the top one on a tie. @param {Point} place @param {number} top */
  function nearestCenter(place, top) {
    const distances = places().map((at, index) => (plot.handles[index].inert ? Infinity : squaredDistance(at, place)));
    const least = Math.min(...distances);
    return distances[top] === least ? top : distances.indexOf(least);
  }

  /** @param {number} index @param {Point} place */
  function tap(index, place) {
    plot.handles[index].focus({ preventScroll: true });
    move(index, place, "tap");
    send("center-release");
  }

  field.addEventListener("pointerdown", (event) => {
    if (drag) return;
    pressedHandle = handleOf(event) >= 0;
    if (!pressedHandle || event.button !== 0) return;
    const from = spotOf(field, event);
    const index = nearestCenter(from, handleOf(event));
    const selected = plot.state.selected ?? 0;
    drag = { pointer: event.pointerId, index, from, center: places()[index], selected, moved: false };
    plot.handles[index].setPointerCapture(event.pointerId);
    plot.handles[index].focus({ preventScroll: true });
    send("center-select", index);
  });
  // Or the browser would focus the handle on top, which may not be the nearest.
  field.addEventListener("mousedown", (event) => event.preventDefault());

  field.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const { index, from, center } = drag;
    const place = spotOf(field, event);
    drag.moved ||= pixelsBetween(place, from) >= DRAG_AFTER_PX;
    if (drag.moved) move(index, [center[0] + place[0] - from[0], center[1] + place[1] - from[1]], "drag");
  });

  /** @param {PointerEvent} event */
  function letGo(event) {
    if (drag?.pointer !== event.pointerId) return;
    const { index, from, center, selected, moved } = drag;
    drag = null;
    // Handles have an invisible rim, and a phone hands them nearby touches too. Neither may swallow a tap beside them.
    const reach = index === selected ? DISC_RADIUS_PX : plot.handles[index].offsetWidth / 2;
    if (event.type === "pointerup" && !moved && pixelsBetween(from, center) > reach) tap(selected, from);
    else send("center-release");
  }
  field.addEventListener("pointerup", letGo);
  field.addEventListener("pointercancel", letGo);

  // A click, unlike a pointerdown, does not come from a swipe that scrolls the page.
  field.addEventListener("click", (event) => {
    if (pressedHandle || handleOf(event) >= 0) return;
    tap(plot.state.selected ?? 0, spotOf(field, event));
  });

  field.addEventListener("focusin", (event) => send("center-select", handleOf(event)));

  field.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const index = handleOf(event);
    const [x, y] = places()[index];
    const stride = event.shiftKey ? 0.1 : 1;
    send("center-select", index);
    move(index, [x + arrow[0] * stride, y + arrow[1] * stride], "key");
  });
}
