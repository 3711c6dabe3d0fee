// Students who fail only by their format or by one cause, with what each would score.

import { address } from "../address.js";
import { listAt, shortfallTitle } from "../class/lists.js";
import { nearlyRight } from "../class/results.js";
import { link, make, prose, soft } from "../parts/dom.js";
import { card, heading, longList, longTable, numberTitle, remark } from "../parts/layout.js";
import { nearlyRightAddress, problemLink } from "../parts/links.js";
import { nameCell } from "../parts/members.js";
import { creditButton } from "../review/groups.js";
import { review } from "../review/server.js";
import { headcount, listed, points, said, say } from "../words.js";

export function nearlyRightView(place) {
  if (place.names.length) return oneGroupView(place);
  const how = !review && prose(say("nearly.how"));
  const groups = longList("div.stacked", nearlyRight, 12, (group) => {
    const title = link(nearlyRightAddress(group), prose(shortfallTitle(group)));
    const facts = soft(` · ${group.problem.id} · ${headcount(group.members.length)}`);
    return card([title, facts], creditButton(group), findingTable(group));
  });
  return [
    heading(say("menu.nearly"), { facts: [say("nearly.about"), how] }),
    nearlyRight.length ? groups : remark(say("nearly.empty")),
  ];
}

function oneGroupView(place) {
  const list = listAt(place);
  if (!list) return null;
  const group = list.subject;
  return [
    heading(prose(list.title), {
      trail: [link(address("nearly"), say("menu.nearly"))],
      facts: [problemLink(group.problem), headcount(group.members.length)],
      aside: creditButton(group),
    }),
    make("section.card", findingTable(group)),
  ];
}

function findingTable(group) {
  const from = nearlyRightAddress(group);
  const titles = [
    say("column.name"),
    numberTitle(say("nearly.now")),
    numberTitle(say("nearly.would")),
    say("nearly.what"),
  ];
  const lines = longTable("table.members", titles, listAt(from).entries, (entry, at) => {
    const { score, wouldScore, causes } = group.findings[at];
    const would =
      wouldScore === null ? soft(say("nearly.unknown")) : make("strong", points(wouldScore));
    return make(
      "tr",
      nameCell(entry, from, at),
      make("td.number", points(score)),
      make("td.number", would),
      make("td.wide", prose(listed(causes.map((cause) => said(cause))))),
    );
  });
  const hasUnknown = group.findings.some(({ wouldScore }) => wouldScore === null);
  return [lines, hasUnknown && remark(prose(say("nearly.whyUnknown")))];
}
