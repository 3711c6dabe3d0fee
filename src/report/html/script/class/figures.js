// Counts and averages. Work that is on no roster has no part in an average.

import { groupedBy, rows } from "./results.js";

export const BINS = 11;

export function gradedRows() {
  return rows.filter((row) => !row.isOffRoster && row.total !== undefined);
}

export function scoresOn(problem) {
  const scored = problem.parts.filter((part) => !part.row.isOffRoster && part.score !== undefined);
  return scored.map((part) => part.score);
}

export function mean(values) {
  return values.length ? values.reduce((sum, value) => sum + value) / values.length : undefined;
}

export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return sorted.length ? (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2 : undefined;
}

/** Each bin has a tenth of the range, and the last has full marks. */
export function binOf(score, most) {
  return Math.min(BINS - 1, Math.floor((score * 10) / (most || 1) + 1e-9));
}

/** [verdict, count], with the passes first and then the commonest. */
export function verdictCounts(problem) {
  const sets = groupedBy(problem.parts, (part) => part.verdict);
  const counts = sets.map((set) => [set[0].verdict, set.length]);
  return counts.sort((a, b) => (b[0] === "AC") - (a[0] === "AC") || b[1] - a[1]);
}

export function countRows(members) {
  return new Set(members.map((part) => part.row)).size;
}

/** By the points, since a group can pass every case and still earn nothing. */
export function groupTone(part, group) {
  const [passed, score] = part.groups[group.place];
  if (passed === group.total && score >= group.max) return "good";
  return passed === 0 || (score === 0 && passed === group.total) ? "bad" : "partial";
}
