// A student's code, with each diagnosis below its line.

import { linesOf } from "../text/alignment.js";
import { highlightedLines } from "../text/highlight.js";
import { said, say } from "../words.js";
import { make, prose } from "./dom.js";
import { numberedLine, omission, panel } from "./texts.js";

/** Names among `marked` stand out. */
export function colouredPieces(pieces, marked = new Set()) {
  return pieces.map(({ kind, text }) => {
    if (["name", "call"].includes(kind) && marked.has(text)) return make("mark", text);
    return kind && kind !== "name" ? make(`span.${kind}`, text) : text;
  });
}

/** As an address names a line. */
export function lineKey(file, line) {
  return `${file}:${line}`;
}

export function sourcePanel(file, { language, diagnoses }) {
  const lines = highlightedLines(file, language).map((pieces, place) => {
    const found = diagnoses.filter((it) => it.file === file.name && it.line === place + 1);
    if (!found.length) return numberedLine(place + 1, colouredPieces(pieces));
    const line = numberedLine(place + 1, colouredPieces(pieces), "flagged");
    line.dataset.target = lineKey(file.name, place + 1);
    line.tabIndex = -1;
    return [line, found.map((it) => make("p.annotation", prose(said(it.message))))];
  });
  return panel(file.name, make("div.lines", lines), omission(file.omitted));
}

export function patchPanel({ patch, file }, language) {
  const lines = [];
  let number;
  for (const line of linesOf(patch)) {
    const start = line.match(/^@@ -(\d+)/);
    if (start) {
      if (lines.length) lines.push(numberedLine(null, "⋯", "absent"));
      number = Number(start[1]);
    } else if (number !== undefined && !line.startsWith("\\")) {
      const [pieces] = highlightedLines({ name: file ?? "", text: line.slice(1) }, language);
      const tone = { "-": "bad", "+": "good" }[line[0]];
      const content = [`${line[0] ?? " "} `, colouredPieces(pieces)];
      lines.push(numberedLine(line[0] === "+" ? null : number++, content, tone));
    }
  }
  return panel(say("source.patch"), make("div.lines", lines));
}
