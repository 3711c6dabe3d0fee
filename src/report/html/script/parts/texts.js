// What a case or a program holds, with numbered lines. An excerpt is { text, omitted }.

import { linesOf } from "../text/alignment.js";
import { byteSize, say } from "../words.js";
import { make } from "./dom.js";
import { fold } from "./layout.js";

export const LINES_AT_FIRST = 24;

export function numberedLine(number, content, tone = "plain") {
  return make(`div.line.${tone}`, { "data-line": number ?? "" }, make("span", content));
}

export function panel(title, ...children) {
  return make("figure.panel", make("figcaption", title), children);
}

export function panelNote(text) {
  return make("p.note", text);
}

export function omission(bytes) {
  return bytes > 0 && panelNote(say("text.omitted", { size: byteSize(bytes) }));
}

export function textPanel(title, excerpt) {
  if (!excerpt) return null;
  const lines = linesOf(excerpt.text);
  const holder = make("div.lines");
  const more = fold(holder, lines, LINES_AT_FIRST, (line, place) => numberedLine(place + 1, line));
  const body = lines.length ? holder : panelNote(say("text.empty"));
  return panel(title, body, more, omission(excerpt.omitted));
}

/** For a compiler's messages and the like, whose lines have no numbers. */
export function logPanel(title, excerpt) {
  const element = textPanel(title, excerpt);
  element?.classList.add("log");
  return element;
}

export function filePanel(title, { bytes, content }) {
  if (content) return textPanel(title, content);
  return panel(title, panelNote(say("text.binary", { size: byteSize(bytes) })));
}
