/** Compares clusters with groups that are known, such as species. */

/** For each cluster, how many points of each group it has. @param {number[]} groups @param {number[]} labels @param {number} k */
export function countsOf(groups, labels, k) {
  const counts = Array.from({ length: k }, () => Array(Math.max(-1, ...groups) + 1).fill(0));
  for (const [point, group] of groups.entries()) counts[labels[point]][group]++;
  return counts;
}

/** The points in a cluster that another group leads. @param {number[]} groups @param {number[]} labels @param {number} k */
export function misplacedAmong(groups, labels, k) {
  const leaders = countsOf(groups, labels, k).map((counts) => counts.indexOf(Math.max(...counts)));
  return [...groups.keys()].filter((point) => groups[point] !== leaders[labels[point]]);
}
