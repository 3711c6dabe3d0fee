// A link to each thing that the page names.

import { address, hrefOf } from "../address.js";
import { groupName } from "../words.js";
import { link, make } from "./dom.js";

/** `from` is the address of the list that the entry is in, and `at` its place there. */
export function studentAddress({ row, part, testCase }, from, at) {
  const names = part ? [row.key, part.problem.id] : [row.key];
  const list = from && { from: hrefOf(from).slice(2), at };
  return address("student", names, { case: testCase?.name, ...list });
}

export function studentLink(entry, from, at) {
  // A name that is written from the right must not turn its neighbours round.
  return link(studentAddress(entry, from, at), make("bdi", entry.row.name));
}

export function problemLink(problem) {
  return link(address("problem", [problem.id]), problem.id);
}

export function groupLink(group) {
  return link(address("group", [group.problem.id, group.name]), groupName(group));
}

export function caseAddress(testCase) {
  return address("case", [testCase.problem.id, testCase.name]);
}

export function caseLink(testCase) {
  return link(caseAddress(testCase), testCase.name);
}

export function causeAddress(kind, problem) {
  return address("cause", [kind ?? "none"], { problem: problem?.id });
}

export function clusterAddress(cluster) {
  return address("alike", [cluster.problem.id, cluster.id]);
}

export function nearlyRightAddress(group) {
  return address("nearly", [group.problem.id, group.kind]);
}

export function twinsAddress(set) {
  return address("twins", [set.members[0].problem.id, set.id]);
}

export function studentsAddress(options) {
  return address("students", [], options);
}
