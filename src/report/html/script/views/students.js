// The table of students, with a column for each problem.

import { hrefOf, withOptions } from "../address.js";
import { listAt } from "../class/lists.js";
import { isClass, partFor, problems, rows, summary } from "../class/results.js";
import { filtersOf, KINDS_OF_STUDENT } from "../class/selection.js";
import { groupStrip, rowMarks, shortBadge } from "../parts/badges.js";
import { link, make } from "../parts/dom.js";
import { heading, isPrinting, longTable, remark } from "../parts/layout.js";
import { studentAddress } from "../parts/links.js";
import { nameCell } from "../parts/members.js";
import { headcount, points, say } from "../words.js";

/** What the table needs, in pixels. With less room, a student's scores wrap below their name. */
const WIDTH_OF_NAMES = 380;
const WIDTH_OF_A_SCORE = 120;
const WIDEST_PAGE = 1440;
const COLUMNS_ON_PAPER = 4;

const roomForColumns = matchMedia(`(min-width: ${widthOfTable()}px)`);

function widthOfTable() {
  return WIDTH_OF_NAMES + WIDTH_OF_A_SCORE * problems.length;
}

function hasRoomForColumns() {
  if (isPrinting()) return problems.length <= COLUMNS_ON_PAPER;
  return roomForColumns.matches && widthOfTable() <= WIDEST_PAGE;
}

roomForColumns.addEventListener("change", () => {
  if (isPrinting()) return;
  document.querySelector("table.students")?.classList.toggle("wraps", !hasRoomForColumns());
});

export function studentsView(place) {
  const { entries } = listAt(place);
  const isFiltered = entries.length < rows.length;
  const count = isFiltered && say("list.position", { at: entries.length, of: rows.length });
  return [
    heading(say(isClass ? "menu.students" : "menu.programs"), {
      facts: [make("span", { role: "status" }, count || headcount(rows.length))],
    }),
    filterChips(place),
    make(
      "section.card.flush",
      entries.length ? studentTable(place, entries) : remark(say("students.none")),
    ),
    entries.length > 0 && make("p.remark.screen-only", say("students.legend")),
  ];
}

function filterChips(place) {
  const active = filtersOf(place.options).map(({ option, title }) => {
    const href = hrefOf(withOptions(place, { [option]: null }));
    return make("a.chip.active", { href, title: say("students.clear") }, title, " ✕");
  });
  const kinds = KINDS_OF_STUDENT.filter(
    (it) => it.name !== place.options.only && rows.some(it.has),
  );
  const offered = kinds.map((kind) =>
    make("a.chip", { href: hrefOf(withOptions(place, { only: kind.name })) }, say(kind.title)),
  );
  return make("p.chips", active, offered);
}

function studentTable(place, entries) {
  const titles = [
    sortingTitle(place, "th", "name", say("column.name")),
    sortingTitle(place, "th.number", "total", say("column.total"), maximumNote()),
    ...problems.map((it) => sortingTitle(place, "th", `score:${it.id}`, it.id, weightNote(it))),
  ];
  const selector = hasRoomForColumns() ? "table.students" : "table.students.wraps";
  return longTable(selector, titles, entries, (entry, at) =>
    make(
      "tr",
      nameCell(entry, place, at, rowMarks(entry.row)),
      make("td.number.total", points(entry.row.total)),
      problems.map((problem) => scoreCell(partFor(entry.row, problem), place, at)),
    ),
  );
}

function maximumNote() {
  return isClass && say("scores.outOf", { most: points(summary.maxTotal) });
}

function weightNote({ max, weight }) {
  const most = say("scores.outOf", { most: points(max) });
  return weight === 1 ? most : `${most} · × ${weight}`;
}

function sortingTitle(place, selector, sort, title, note) {
  const isSorted = place.options.sort === sort;
  const isDown = isSorted && place.options.order === "down";
  const sorter = link(
    withOptions(place, { sort, order: isSorted && !isDown ? "down" : null }),
    title,
  );
  sorter.dataset.focus = `sort-${sort}`;
  const order = isSorted ? (isDown ? "descending" : "ascending") : undefined;
  return make(selector, { scope: "col", "aria-sort": order }, sorter, note && make("small", note));
}

function scoreCell(part, from, at) {
  if (!part) return make("td");
  const score = part.score !== undefined && make("strong", points(part.score));
  const href = hrefOf(studentAddress({ row: part.row, part }, from, at));
  const content = make("a", { href }, score, shortBadge(part), groupStrip(part));
  return make("td.score", { "data-problem": part.problem.id }, content);
}
