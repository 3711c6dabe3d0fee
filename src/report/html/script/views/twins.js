// Programs that are the same but for names, comments and layout, side by side.

import { address, hrefOf, withOptions } from "../address.js";
import { listAt } from "../class/lists.js";
import { fromShelf, groupedBy } from "../class/results.js";
import { sideBySide } from "../parts/comparison.js";
import { link, make, soft } from "../parts/dom.js";
import { twinCard } from "../parts/findings.js";
import { heading, longList, remark } from "../parts/layout.js";
import { problemLink, studentLink } from "../parts/links.js";
import { colouredPieces } from "../parts/source.js";
import { numberedLine, omission } from "../parts/texts.js";
import { pairsAround } from "../text/alignment.js";
import { highlightedLines } from "../text/highlight.js";
import { headcount, listed, say } from "../words.js";

export function twinsView(place) {
  if (place.names.length) return twinSetView(place);
  return [
    heading(say("menu.twins"), { facts: [say("twins.about")] }),
    twinCard(30),
    remark(say("twins.caution")),
  ];
}

function twinSetView(place) {
  const list = listAt(place);
  if (!list) return null;
  const { entries, subject: set } = list;
  const pair = ["left", "right"].map((side, usual) => {
    const named = entries.findIndex(({ row }) => row.key === place.options[side]);
    const at = named < 0 ? usual : named;
    const entry = entries[at];
    const title = () => studentLink(entry, address(place.view, place.names), at);
    return { side, at, title, ...fromShelf(entry.part.detail), ...fromShelf(set.prints[at]) };
  });
  const renamed = renamedIn(...pair);
  const names = entries.map(({ row }) => row.name);
  return [
    heading(listed(names, 4), {
      trail: [link(address("twins"), say("menu.twins")), problemLink(entries[0].part.problem)],
      facts: [headcount(entries.length), say("twins.length", { count: set.words })],
    }),
    entries.length > 2 &&
      make(
        "div.columns",
        pair.map((twin) => twinChooser(place, entries, twin)),
      ),
    remark(say(renamed.length ? "twins.renamed" : "twins.sameNames", { count: renamed.length })),
    pair[0].files.map((_, at) => filesSideBySide(pair, at, renamed)),
    remark(say("twins.caution")),
  ];
}

function twinChooser(place, entries, twin) {
  const chips = longList("p.chips", entries, 20, ({ row }, at) => {
    const href = hrefOf(withOptions(place, { [twin.side]: row.key }));
    const properties = { href, "data-focus": `${twin.side}-${at}` };
    return make(at === twin.at ? "a.chip.active" : "a.chip", properties, row.name);
  });
  return make("div", chips);
}

/** [left, right] for each name that differs. */
function renamedIn(left, right) {
  const pairs = left.names.map((name, at) => [name, right.names[at]]);
  const differing = pairs.filter(([own, other]) => own !== other);
  return groupedBy(differing, String).map(([first]) => first);
}

function filesSideBySide(pair, at, renamed) {
  const sides = pair.map((twin, side) => {
    const { name, lines: starts } = twin.files[at];
    const file = twin.code.find((it) => it.name === name) ?? { name, text: "" };
    const marked = new Set(renamed.map((names) => names[side]));
    const title = [twin.title(), " ", soft(name)];
    return { file, starts, marked, title, lines: highlightedLines(file, twin.language) };
  });
  const [left, right] = sides;
  const pairs = pairsAround(sharedStarts(left, right), left.lines.length, right.lines.length);
  const lines = pairs.map(([i, j]) => make("div.pair", twinLine(left, i), twinLine(right, j)));
  const ends = sides.map(({ file }) => make("div", omission(file.omitted)));
  return sideBySide(left.title, right.title, make("div.lines", lines), make("div.pair", ends));
}

/** The lines that start at the same token of both programs. */
function sharedStarts(left, right) {
  const rightLines = new Map(right.starts.map(([line, tokens]) => [tokens, line]));
  const anchors = left.starts.map(([line, tokens]) => [line - 1, rightLines.get(tokens) - 1]);
  return anchors.filter(([i, j]) => i < left.lines.length && j < right.lines.length);
}

function twinLine({ lines, marked }, at) {
  if (at === undefined) return numberedLine(null, "", "absent");
  return numberedLine(at + 1, colouredPieces(lines[at], marked));
}
