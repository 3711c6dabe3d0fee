// What the class has in common, as cards. With a `problem`, each keeps to that one.

import { countRows } from "../class/figures.js";
import { clusterTitle, shortfallTitle } from "../class/lists.js";
import { caseCalled, causes, clusters, disputes, nearlyRight, twins } from "../class/results.js";
import { causeTitle, headcount, listed, say } from "../words.js";
import { barList } from "./charts.js";
import { link, make, prose, soft } from "./dom.js";
import { callout, card, longList, remark } from "./layout.js";
import {
  caseLink,
  causeAddress,
  clusterAddress,
  nearlyRightAddress,
  problemLink,
  twinsAddress,
} from "./links.js";

function within(problem, findings) {
  return findings.filter((finding) => !problem || finding.problem === problem);
}

/** Each set has a `label` and its `members`. */
function setBars(sets, most, problem) {
  const largest = Math.max(1, ...sets.map(({ members }) => countRows(members)));
  const items = sets.map(({ label, members }) => ({
    label,
    note: !problem && listed([...new Set(members.map((part) => part.problem.id))], 4),
    share: countRows(members) / largest,
    figure: headcount(countRows(members)),
  }));
  return barList(items, most);
}

export function causeCard(most, problem) {
  const sets = [];
  for (const cause of causes) {
    const members = within(problem, cause.members);
    const label = link(causeAddress(cause.kind, problem), prose(causeTitle(cause)));
    if (members.length) sets.push({ label, members, isKnown: cause.kind !== null });
  }
  sets.sort((a, b) => b.isKnown - a.isKnown || countRows(b.members) - countRows(a.members));
  const body = sets.length ? setBars(sets, most, problem) : remark(say("causes.empty"));
  return card(say("causes.title"), null, body);
}

export function clusterCard(most, problem) {
  const sets = within(problem, clusters).map((cluster) => ({
    label: link(clusterAddress(cluster), clusterTitle(cluster)),
    members: cluster.members,
  }));
  const body = sets.length ? setBars(sets, most, problem) : remark(say("alike.empty"));
  return card(say("alike.title"), null, body);
}

export function nearlyRightCard(most, problem) {
  const sets = within(problem, nearlyRight).map((group) => ({
    label: link(nearlyRightAddress(group), prose(shortfallTitle(group))),
    members: group.members,
  }));
  const body = sets.length ? setBars(sets, most, problem) : remark(say("nearly.empty"));
  return card(say("menu.nearly"), null, body);
}

export function twinCard(most, problem) {
  const searches = within(problem, twins).map((search) =>
    make("li", problemLink(search.problem), make("div", twinFindings(search, most))),
  );
  return card(say("menu.twins"), null, make("ul.searches", searches));
}

function twinFindings({ isTooShort, sets, withheld, notCompared }, most) {
  return [
    isTooShort && soft(say("twins.tooShort")),
    !isTooShort && !sets.length && !withheld && soft(say("twins.none")),
    longList("ul", sets, most, (set) => {
      const names = set.members.map((part) => part.row.name);
      return make("li", link(twinsAddress(set), listed(names, 4)));
    }),
    !isTooShort && withheld > 0 && soft(say("twins.withheld", { count: withheld })),
    notCompared > 0 && make("small", say("twins.notCompared", { count: notCompared })),
  ];
}

export function disputeCallout(problem, onlyCase) {
  const found = within(problem, disputes).filter((it) => !onlyCase || it.case === onlyCase.name);
  if (!found.length) return null;
  const items = longList("ul", found, 4, (dispute) =>
    make(
      "li",
      [problemLink(dispute.problem), " / ", caseLink(caseCalled(dispute.problem, dispute.case))],
      ` · ${say("dispute.agree", dispute)}`,
    ),
  );
  return callout("open", say("dispute.title"), items);
}
