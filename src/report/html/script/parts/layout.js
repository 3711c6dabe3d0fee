// The shapes that every view is made of.

import { say } from "../words.js";
import { button, make, separated } from "./dom.js";

let printing = false;

/** Paper has no buttons, so on it a view shows all that it has. */
export function isPrinting() {
  return printing;
}

export function setPrinting(value) {
  printing = value;
}

/** `trail` leads up from here, `facts` go below the title, and `aside` beside it. */
export function heading(title, { trail = [], facts = [], aside } = {}) {
  return make(
    "header.heading",
    make(
      "div",
      trail.length > 0 && make("p.trail", separated(trail, " / ")),
      make("h1", { tabIndex: -1 }, title),
      facts.some(Boolean) && make("p.facts", separated(facts, " · ")),
    ),
    aside,
  );
}

export function card(title, aside, ...children) {
  return make("section.card", make("header", make("h2", title), aside), children);
}

export function columns(...cards) {
  return make("div.columns", cards);
}

export function callout(tone, title, ...children) {
  return make(`div.callout.${tone}`, title && make("h3", title), children);
}

export function remark(...children) {
  return make("p.remark", children);
}

export function table(selector, titles, body) {
  const cells = titles.map((title) => (title instanceof Node ? title : make("th", title)));
  return make(selector, make("thead", make("tr", cells)), body);
}

export function numberTitle(title) {
  return make("th.number", title);
}

/**
 * Fills `holder` with the first `most` items, and returns a button that adds the rest, if there are
 * any. Nothing in the page scrolls but the page.
 */
export function fold(holder, items, most, draw) {
  const shown = items.length > most * 1.25 ? most : items.length;
  appendEach(holder, items, 0, shown, draw);
  if (shown === items.length) return null;
  const more = button("button.more", say("list.showAll", { count: items.length }), () => {
    const last = holder.lastElementChild;
    appendEach(holder, items, shown, items.length, draw);
    more.remove();
    last.nextElementSibling.querySelector("a")?.focus({ preventScroll: true });
  });
  return more;
}

function appendEach(holder, items, from, to, draw) {
  for (let place = from; place < to; place++) holder.append(draw(items[place], place));
}

/** A list that is folded on the screen, and whole on paper. */
export function longList(selector, items, most, draw) {
  const holder = make(selector);
  return [holder, fold(holder, items, printing ? Infinity : most, draw)];
}

export function longTable(selector, titles, items, draw) {
  const [body, more] = longList("tbody", items, 100, draw);
  return [table(selector, titles, body), more];
}
