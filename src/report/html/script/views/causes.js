// Students who fail for one cause, or on the same cases.

import { address } from "../address.js";
import { countRows } from "../class/figures.js";
import { listAt } from "../class/lists.js";
import { causes, fromShelf } from "../class/results.js";
import { link, make, prose, separated } from "../parts/dom.js";
import { causeCard, clusterCard } from "../parts/findings.js";
import { card, columns, heading, longList } from "../parts/layout.js";
import { caseLink, causeAddress, problemLink } from "../parts/links.js";
import { memberTable } from "../parts/members.js";
import { colouredPieces } from "../parts/source.js";
import { groupButtons } from "../review/groups.js";
import { highlightedLines } from "../text/highlight.js";
import { causeTitle, headcount, said, say } from "../words.js";

export function causesView() {
  return [
    heading(say("menu.causes"), { facts: [say("causes.about")] }),
    columns(causeCard(30), clusterCard(30)),
  ];
}

function listHeading(list, ...facts) {
  const count = headcount(countRows(list.entries.map(({ part }) => part)));
  return heading(prose(list.title), {
    trail: [link(address("causes"), say("menu.causes"))],
    facts: [count, ...facts],
    aside: groupButtons(list),
  });
}

export function causeView(place) {
  const list = listAt(place);
  if (!list) return null;
  const { kind } = list.subject;
  const found = kind && { title: say("causes.where"), of: ({ part }) => causeInCode(part, kind) };
  return [
    listHeading(list, place.options.problem),
    make("section.card.flush", memberTable(list.entries, place, found)),
  ];
}

/** The student's own line, where it is known. */
function causeInCode(part, kind) {
  const { diagnoses, code, language } = fromShelf(part.detail);
  const { file, line, message } = diagnoses.find((it) => it.kind === kind);
  const source = code.find(({ name }) => name === file);
  const pieces = source && highlightedLines(source, language)[line - 1];
  if (!pieces) return prose(said(message));
  const where = make("small", say("source.place", { file, line }));
  return [make("code.excerpt", { title: said(message) }, colouredPieces(pieces)), where];
}

export function clusterView(place) {
  const list = listAt(place);
  if (!list) return null;
  const { problem, cases } = list.subject;
  const failed = longList("p.names", cases, 40, (at) => caseLink(problem.cases[at]));
  const found = { title: say("menu.causes"), of: ({ part }) => causeLinks(part) };
  return [
    listHeading(list, problemLink(problem)),
    cases.length > 0 && card(say("count.cases", { count: cases.length }), null, failed),
    make("section.card.flush", memberTable(list.entries, place, found)),
  ];
}

function causeLinks(part) {
  const own = causes.filter(({ members }) => members.includes(part));
  const links = own.map((cause) => link(causeAddress(cause.kind), prose(causeTitle(cause))));
  return separated(links, say("list.separator"));
}
