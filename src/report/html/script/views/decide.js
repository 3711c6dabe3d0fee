// Everything that waits for the teacher.

import { listAt } from "../class/lists.js";
import { make, prose } from "../parts/dom.js";
import { heading, remark } from "../parts/layout.js";
import { questionItems } from "../parts/questions.js";
import { review } from "../review/server.js";
import { say } from "../words.js";

export function decideView(place) {
  const { title, entries } = listAt(place);
  if (!entries.length) return [heading(title), remark(say("decide.none"))];
  const count = say("count.questions", { count: entries.length });
  return [
    heading(title, { facts: [count, !review && prose(say("decide.how"))] }),
    make("section.card.urgent", questionItems(entries, 100)),
  ];
}
