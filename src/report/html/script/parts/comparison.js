// The expected text beside the program's. What is right is green, and what is wrong is red.

import { differingPart, linesOf } from "../text/alignment.js";
import { comparedRows } from "../text/marking.js";
import { say } from "../words.js";
import { button, make } from "./dom.js";
import { fold } from "./layout.js";
import { LINES_AT_FIRST, numberedLine, omission, panelNote } from "./texts.js";

/** At least this many lines are shown on each side of the first wrong one. */
const LINES_AROUND = 4;

/**
 * Marks the lines that differ from `firstWrong` on, since the problem's rule accepted the others.
 * Without it nothing is marked: the run failed, or the answer is only one of several.
 */
export function comparison(expected, written, firstWrong = Infinity) {
  const [left, right] = [linesOf(expected.text), linesOf(written.text)];
  const rows = comparedRows(expected, written, firstWrong);
  const ends = make("div.pair", ending(expected), ending(written));
  const body = foldedAroundFirstWrong(rows, ({ i, j, isWrong }) =>
    make(
      "div.pair",
      side(i, left[i], isWrong && (right[j] ?? ""), "good"),
      side(j, right[j], isWrong && (left[i] ?? ""), "bad"),
    ),
  );
  return sideBySide(say("case.expected"), say("case.output"), body, ends);
}

function foldedAroundFirstWrong(rows, draw) {
  const first = rows.findIndex((row) => row.isWrong);
  const count = first + LINES_AROUND > LINES_AT_FIRST ? first - LINES_AROUND : 0;
  const holder = make("div.lines");
  const earlier = button("button.more", say("text.showStart", { count }), () =>
    earlier.replaceWith(make("div.lines", rows.slice(0, count).map(draw))),
  );
  return [count > 0 && earlier, holder, fold(holder, rows.slice(count), LINES_AT_FIRST, draw)];
}

function ending({ text, omitted }) {
  return make("div", text === "" && !omitted ? panelNote(say("text.empty")) : omission(omitted));
}

/** `other` is false for a line that is not marked. */
function side(place, line, other, tone) {
  if (place === undefined) return numberedLine(null, "", "absent");
  if (other === false) return numberedLine(place + 1, line);
  return numberedLine(place + 1, markedText(differingPart(line, other)), tone);
}

function markedText({ before, marked, after }) {
  const isBlank = /^\s+$/.test(marked);
  const shown = isBlank ? marked.replaceAll(" ", "·").replaceAll("\t", "→") : marked;
  return [before, shown && make("mark", shown), after];
}

export function sideBySide(leftTitle, rightTitle, ...children) {
  const titles = make("figcaption.pair", make("span", leftTitle), make("span", rightTitle));
  return make("figure.panel.sides", titles, children);
}

/** The judge's own diff, which starts at the first difference however far in that is. */
export function firstDifference(diff) {
  const starts = diff.header.match(/-(\d+)\S* \+(\d+)/);
  let [leftNumber, rightNumber] = starts ? starts.slice(1).map(Number) : [];
  const [left, right] = [[], []];
  for (const line of diff.lines) {
    if (line.sign === " ") evenOut(left, right);
    const [leftTone, rightTone] = line.sign === " " ? [] : ["good", "bad"];
    if (line.sign !== "+") left.push(diffLine(starts && leftNumber++, line, leftTone));
    if (line.sign !== "-")
      right.push(diffLine(starts && rightNumber++, asPrinted(line), rightTone));
  }
  evenOut(left, right);
  const holder = make("div.lines");
  const more = fold(holder, left, LINES_AT_FIRST, (line, at) => make("div.pair", line, right[at]));
  return sideBySide(say("case.expectedThere"), say("case.outputThere"), holder, more);
}

/** A line that the rule accepts is given as the answer spells it. */
function asPrinted(line) {
  return line.as_printed ? { before: line.as_printed, marked: "", after: "" } : line;
}

function diffLine(number, line, tone) {
  return numberedLine(number, markedText(line), tone);
}

function evenOut(left, right) {
  while (left.length < right.length) left.push(numberedLine(null, "", "absent"));
  while (right.length < left.length) right.push(numberedLine(null, "", "absent"));
}
