// Previous and next, in the list from which a student was opened.

import { address, hrefOf, parseAddress } from "../address.js";
import { listAt } from "../class/lists.js";
import { partFor, problemCalled } from "../class/results.js";
import { link, make, prose } from "../parts/dom.js";
import { studentAddress } from "../parts/links.js";
import { say } from "../words.js";

export function stepper({ names, options }, row) {
  let from = parseAddress(options.from ?? "students");
  if (!listAt(from)) from = address("students");
  const { title, entries } = listAt(from);
  const wasAt = Number(options.at) || 0;
  const at = entries[wasAt]?.row === row ? wasAt : entries.findIndex((it) => it.row === row);
  // A decision can take a student off the list, and the next one then has their place.
  const [before, after] = at < 0 ? [wasAt - 1, wasAt] : [at - 1, at + 1];

  function step(to, key, label) {
    const properties = { "data-focus": key, "data-key": key, title: `${label} (${key})` };
    const entry = entries[to];
    if (!entry) return make("a.button", { ...properties, tabIndex: 0, ariaDisabled: true }, label);
    // Unless the list names a problem, the one in hand stays open.
    const target = { ...entry, part: entry.part ?? partFor(entry.row, problemCalled(names[1])) };
    return make(
      "a.button",
      { ...properties, href: hrefOf(studentAddress(target, from, to)) },
      label,
    );
  }

  const back = link(from, "← ", prose(title));
  back.dataset.key = "u";
  const count = entries.length;
  return make(
    "nav.stepper",
    { "aria-label": title },
    back,
    make(
      "span",
      at < 0 ? say("list.left", { count }) : say("list.position", { at: at + 1, of: count }),
    ),
    step(before, "k", say("list.previous")),
    step(after, "j", say("list.next")),
  );
}
