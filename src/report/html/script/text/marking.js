// Which lines of an output are wrong. The page does not know the problem's rule, so past the line
// that the judge refused it marks only what differs by more than spacing, case or spelling of numbers.

import { linesOf, pairedLines, pairsAround } from "./alignment.js";

/** In place of the number of the first wrong line, where that is not known. */
export const SOMEWHERE = 0;

/** Each is { i, j, isWrong }, with a place in each text or undefined. */
export function comparedRows(expected, written, firstWrong) {
  const texts = [expected, written].map(({ text }) => linesOf(text));
  const cuts = [expected, written].map(({ omitted }) => omitted > 0);
  const fractions = expected.text.match(/\.\d+/g) ?? [];
  const decimals = fractions.reduce((most, it) => Math.max(most, it.length - 1), 0);
  const loose = texts.map((lines) => lines.map((line) => looseLine(line, Math.min(decimals, 20))));
  const rows = markedRows(loose, pairsSkippingBlanks(loose, cuts), cuts, firstWrong, "");
  const refused = rows.filter(({ j }) => firstWrong === SOMEWHERE || j === firstWrong - 1);
  if (!refused.length || refused.some((row) => row.isWrong)) return rows;
  // The judge refused a line that reads the same, so here every character counts.
  return markedRows(texts, pairedLines(...texts, cuts.includes(true)), cuts, firstWrong);
}

function looseLine(line, decimals) {
  const words = line.replace(/\\r$/, "").trim().toLowerCase().split(/\s+/);
  const rounded = (word) => String(Number(Number(word).toFixed(decimals)));
  return words.map((it) => (decimals && /^-?\d+\.\d+$/.test(it) ? rounded(it) : it)).join(" ");
}

function pairsSkippingBlanks([left, right], cuts) {
  const [lefts, rights] = [left, right].map((lines) => [...lines.keys()].filter((at) => lines[at]));
  const filled = [lefts.map((at) => left[at]), rights.map((at) => right[at])];
  const pairs = pairedLines(...filled, cuts.includes(true)).filter((it) => !it.includes(undefined));
  const anchors = pairs.map(([i, j]) => [lefts[i], rights[j]]);
  return pairsAround(anchors, left.length, right.length);
}

/** A line that one side lacks reads as `absent`. */
function markedRows([left, right], pairs, [isLeftCut, isRightCut], firstWrong, absent) {
  let [leftSeen, rightSeen] = [0, 0];
  return pairs.map(([i, j]) => {
    if (i !== undefined) leftSeen = i + 1;
    if (j !== undefined) rightSeen = j + 1;
    // Where a text is cut, what seems to be missing from it may not be.
    const isPastCut =
      (isLeftCut && leftSeen === left.length) || (isRightCut && rightSeen === right.length);
    const isPastRight = rightSeen + (j === undefined ? 1 : 0) >= firstWrong;
    const differs = (left[i] ?? absent) !== (right[j] ?? absent);
    return { i, j, isWrong: isPastRight && !isPastCut && differs };
  });
}
