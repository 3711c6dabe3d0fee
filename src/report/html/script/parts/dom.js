// The only way that anything enters the page. A string becomes a text node, never markup.

import { hrefOf } from "../address.js";

/**
 * make("p.soft.small", { title }, "text", [more, children]). The properties may be left out. Those
 * with a dash are attributes. A child that is false, null, undefined or empty is skipped.
 */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) setProperties(element, children.shift());
  return fill(element, children);
}

function setProperties(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name === "style") Object.assign(element.style, value);
    else if (name === "role" || name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

export function link(place, ...children) {
  return make("a", { href: hrefOf(place) }, children);
}

export function button(selector, label, onclick) {
  return make(selector, { type: "button", onclick }, label);
}

export function soft(...children) {
  return make("span.soft", children);
}

/** A sentence of the judge's, with what it has between backticks as code. */
export function prose(sentence) {
  const pieces = sentence.split(/`([^`\n]+)`/);
  return pieces.map((piece, place) => (place % 2 ? make("code", piece) : piece));
}

export function separated(items, separator) {
  return items.filter(Boolean).map((item, place) => (place ? [separator, item] : item));
}
