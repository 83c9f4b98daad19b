/**
 * The one calculation that also exists in Python (lessons/clustering/kmeans.py), because every frame needs it.
 * @typedef {number[]} Point
 */

const TIE_TOLERANCE = 1e-9;

/** In any number of dimensions. @param {number[]} a @param {number[]} b */
export function squaredDistance(a, b) {
  let sum = 0;
  for (let axis = 0; axis < a.length; axis++) sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  return sum;
}

/**
 * Give each point to its nearest center. A tie goes to the lowest index.
 * @param {number[][]} points
 * @param {number[][]} centers
 * @returns {{labels: number[], error: number}}
 */
export function assign(points, centers) {
  const distances = new Float64Array(centers.length);
  let error = 0;
  const labels = points.map((point) => {
    let least = Infinity;
    for (let index = 0; index < centers.length; index++) {
      distances[index] = squaredDistance(point, centers[index]);
      if (distances[index] < least) least = distances[index];
    }
    error += least;
    let label = 0;
    while (distances[label] > least * (1 + TIE_TOLERANCE)) label++;
    return label;
  });
  return { labels, error };
}

/**
 * The part of a position's state besides its centers.
 * @typedef {{unit?: string, scale?: [number, number], outlier?: Point, assigned_to?: Point[]}} Setting
 */

/**
 * The same calculation under a setting: in its unit, with its outlier, and with the labels of its phase.
 * @param {Point[]} data
 * @param {Point[]} centers
 * @param {Setting} setting
 */
export function evaluate(data, centers, { scale, outlier, assigned_to: assignedTo }) {
  const points = outlier ? [...data.slice(0, -1), outlier] : data;
  /** @param {Point[]} places @returns {Point[]} */
  const measured = (places) => (scale ? places.map(([x, y]) => [x * scale[0], y * scale[1]]) : places);
  const [from, to] = [measured(points), measured(centers)];
  const { labels, error } = assign(from, assignedTo ? measured(assignedTo) : to);
  if (!assignedTo) return { points, labels, error };
  return { points, labels, error: from.reduce((sum, point, n) => sum + squaredDistance(point, to[labels[n]]), 0) };
}

/**
 * The states that a position passed through. Its phase is only that of its end.
 * @param {{trail: Point[][], centers: Point[], setting: Setting}} position
 */
export const statesOf = ({ trail, centers, setting }) => [
  ...trail.map((at) => ({ centers: at, setting: { ...setting, assigned_to: undefined }, stop: false })),
  { centers, setting, stop: true },
];

/** The buttons whose run takes nothing from where the centers stood. */
export const FRESH_RUNS = ["choose-k", "unit", "random-start", "plus-plus", "restarts"];
