"use strict";

const ROWS_AT_ONCE = 400;
const VERDICTS = ["AC", "WA", "PE", "TLE", "MLE", "OLE", "RE", "CE", "JE", "MISSING", "UNCLEAR"];
const byId = (id) => document.getElementById(id);
const read = (id) => JSON.parse(byId(id).textContent);
const data = read("summary");
const view = { subset: null, sort: null, direction: 1, limit: ROWS_AT_ONCE, rows: [], open: null };

// The only way that anything enters the page: a string becomes a text node.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

const link = (text, onclick) => make("button", { className: "link", onclick }, text);
const soft = (text) => text && make("span", { className: "soft" }, text);
const points = (value) => (value === null ? "–" : String(Math.round(value * 100) / 100));
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const partOf = (row, problem) => row.parts.find((part) => part.problem === problem.id);
const tone = (verdict) => ({ AC: "good", MISSING: "", UNCLEAR: "part", JE: "part" })[verdict] ?? "bad";
const badge = (verdict) => make("span", { className: `badge ${tone(verdict)}` }, verdict);

const columns = [
  { title: data.isClass ? "Student" : "Source", key: (row) => row.name, className: "left" },
  { title: "Total", key: (row) => row.total ?? -1, className: "total" },
  ...data.problems.flatMap((problem) => [
    { title: "Score", className: "first", key: (row) => partOf(row, problem)?.score ?? -1 },
    ...problem.groups.map((group) => ({
      title: group.name || "cases",
      key: (row) => partOf(row, problem)?.passed?.[group.name] ?? -1,
    })),
  ]),
];

function cellsOf(row, problem) {
  const part = partOf(row, problem);
  const blank = (text) => make("td", { colSpan: problem.groups.length, className: "soft" }, text);
  if (!part) return [make("td", { className: "first" }), blank("")];
  const text = `${part.score === null ? "" : points(part.score)} ${part.verdict}${part.overridden ? " ✎" : ""}`;
  const score = make("td", { className: "first" }, text);
  if (!part.passed) return [score, blank(part.words)];
  const groups = problem.groups.map(({ name, total }) => {
    const passed = part.passed[name];
    if (passed === total) return make("td", { className: "good" }, "✓");
    return passed ? make("td", { className: "part" }, `${passed}/${total}`) : make("td", { className: "bad" }, "✗");
  });
  return [score, groups];
}

function rowElement(row) {
  const name = make("th", { scope: "row" }, link(row.name, () => showDetail(row)), row.id !== row.name && [" ", soft(row.id)]);
  const total = make("td", { className: "total" }, points(row.total));
  return make("tr", {}, name, total, data.problems.map((problem) => cellsOf(row, problem)));
}

function drawGrid() {
  const words = byId("search").value.split(/\s+/).filter(Boolean);
  const matches = (row, word) =>
    VERDICTS.includes(word)
      ? row.parts.some((part) => part.verdict === word)
      : `${row.name} ${row.id ?? ""}`.toLowerCase().includes(word.toLowerCase());
  view.rows = (view.subset ?? data.rows).filter((row) => words.every((word) => matches(row, word)));
  if (view.sort) {
    const { key } = view.sort;
    const collator = new Intl.Collator(undefined, { numeric: true });
    const order = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
    view.rows.sort((a, b) => view.direction * order(key(a), key(b)));
  }
  const visible = view.rows.slice(0, view.limit).map((row) => (row.element ??= rowElement(row)));
  byId("grid").tBodies[0].replaceChildren(...visible);
  byId("shown").textContent = `${view.rows.length} of ${data.rows.length}`;
  byId("more").hidden = visible.length === view.rows.length;
  byId("more").textContent = `Show more (${view.rows.length - visible.length} left)`;
  byId("clear").hidden = !view.subset;
}

function narrow(label, rows) {
  view.subset = rows;
  byId("clear").textContent = `${label} ✕`;
  byId("search").value = "";
  drawGrid();
  byId("students").scrollIntoView();
  byId(rows ? "clear" : "search").focus();
}

function drawHeader() {
  const cells = columns.map((column) => {
    const onclick = () => {
      view.direction = view.sort === column ? -view.direction : 1;
      view.sort = column;
      cells.forEach((other) => other.removeAttribute("aria-sort"));
      cell.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
      drawGrid();
    };
    const cell = make("th", { scope: "col", className: column.className ?? "" }, make("button", { onclick }, column.title));
    return cell;
  });
  const problems = data.problems.map(({ id, groups }) => make("th", { colSpan: groups.length + 1, className: "first" }, id));
  byId("grid").tHead.append(make("tr", {}, make("td", { colSpan: 2 }), problems), make("tr", {}, cells));
}

function drawScores() {
  const graded = data.rows.filter((row) => row.total !== null);
  const totals = graded.map((row) => row.total).sort((a, b) => a - b);
  const middle = (totals.length - 1) / 2;
  const figures = {
    Graded: `${graded.length} of ${data.rows.length}`,
    Mean: points(totals.length ? totals.reduce((a, b) => a + b) / totals.length : null),
    Median: points(totals.length ? (totals[Math.floor(middle)] + totals[Math.ceil(middle)]) / 2 : null),
    [`Full marks (${points(data.maxTotal)})`]: totals.filter((total) => total >= data.maxTotal).length,
    "Nothing handed in": data.rows.filter((row) => row.parts.every((part) => part.verdict === "MISSING")).length,
  };
  for (const [name, value] of Object.entries(figures)) {
    byId("figures").append(make("div", {}, make("dt", {}, name), make("dd", {}, value)));
  }
  const bins = Array.from({ length: 11 }, () => []);
  graded.forEach((row) => bins[Math.min(10, Math.floor((row.total * 10) / (data.maxTotal || 1) + 1e-9))].push(row));
  const tallest = Math.max(1, ...bins.map((bin) => bin.length));
  bins.forEach((bin, index) => {
    const from = points((data.maxTotal * index) / 10);
    const range = index < 10 ? `${from} to under ${points((data.maxTotal * (index + 1)) / 10)}` : "full marks";
    const bar = make("i", {});
    bar.style.height = `${(bin.length / tallest) * 125}px`;
    const properties = { ariaLabel: `${range}: ${count(bin.length, "student")}`, disabled: !bin.length };
    const onclick = () => narrow(`Total: ${range}`, bin);
    byId("histogram").append(make("button", { ...properties, onclick }, bin.length || "", bar, soft(index < 10 ? `${from}+` : from)));
  });
}

const rowOf = new Map(data.rows.flatMap((row) => row.parts.map((part) => [part.index, row])));

function drawCauses() {
  const most = Math.max(...data.causes.map(({ students }) => students.length));
  const lines = data.causes.map(({ title, students, problems, members }) => {
    const show = () => narrow(title, [...new Set(members.map((index) => rowOf.get(index)))]);
    const bar = make("i", {});
    bar.style.width = `${(students.length / most) * 100}%`;
    const facts = `${count(students.length, "student")} · ${problems.join(", ")}`;
    return make("tr", {}, make("th", { scope: "row", className: "wrap" }, link(title, show)), make("td", { className: "rate" }, bar), make("td", { className: "left wrap" }, facts));
  });
  byId("causes").append(...lines);
  byId("by-cause").hidden = !lines.length;
}

function drawClusters() {
  const items = data.clusters.slice(0, 40).map(({ members, description, problem, hints }) => {
    const who = count(members.length, "student");
    const show = () => narrow(`${who} alike in ${problem}`, members.map((index) => rowOf.get(index)));
    return make("li", {}, link(who, show), ` ${description}`, make("div", { className: "soft" }, [problem, ...hints].join(" · ")));
  });
  byId("clusters").append(...(items.length ? items : [make("li", {}, soft("No two students fail the same cases."))]));
}

function drawAlerts() {
  const questions = data.rows.flatMap((row) => {
    const about = (question) => row.parts.filter((part) => part.question === question).map((part) => part.problem);
    const asked = [row.question, ...row.parts.map(({ question }) => question && `${about(question).join(", ")}: ${question}`)];
    return [...new Set(asked)].filter(Boolean).map((text) => make("li", {}, link(row.name, () => showDetail(row)), " ", text));
  });
  const warnings = data.warnings.map((text) => make("li", {}, text));
  for (const [title, items] of [["⚠ Is our answer right?", warnings], ["⚠ For you to decide", questions]]) {
    if (items.length) byId("alerts").append(make("section", { className: "alert" }, make("h2", {}, `${title} (${items.length})`), make("ul", {}, items)));
  }
}

function drawRates() {
  for (const problem of data.problems) {
    const rate = (one) => one.failed / (one.ran || 1);
    const failing = problem.cases.filter((one) => one.failed).sort((a, b) => rate(b) - rate(a));
    const lines = failing.map((one) => {
      const index = problem.cases.indexOf(one);
      const fails = (part) => part?.passed && read(`detail-${part.index}`).failures.some(([place]) => place === index);
      const show = () => narrow(`Failing ${one.name}`, data.rows.filter((row) => fails(partOf(row, problem))));
      const bar = make("i", {});
      bar.style.width = `${rate(one) * 100}%`;
      const figure = `${Math.round(rate(one) * 100)}% (${one.failed} of ${one.ran})`;
      return make("tr", {}, make("th", { scope: "row" }, link(one.name, show)), make("td", { className: "rate" }, bar), make("td", {}, figure));
    });
    const rest = soft(` · ${problem.cases.length - failing.length} of ${count(problem.cases.length, "case")} never failed`);
    byId("rates").append(make("div", {}, make("h3", {}, problem.id, rest), make("div", { className: "scroll" }, make("table", {}, make("tbody", {}, lines)))));
  }
}

const quoted = (title, text) => text && [soft(title), make("pre", {}, text)];

function failureElement(problem, [index, verdict, message, hint, diff, omitted, stderr, exchange], isFirst) {
  const { name, input, command, files = [] } = problem.cases[index];
  const lineOf = ({ sign, before, marked, after }) =>
    make("div", { className: { "-": "bad", "+": "good" }[sign] ?? "" }, sign, before, make("mark", {}, marked), after);
  return make(
    "details",
    { open: isFirst },
    make("summary", {}, badge(verdict), ` ${name} `, soft(message)),
    hint && make("p", {}, `Hint: ${hint}`),
    quoted("Command", command),
    files.map(([title, text]) => make("div", {}, quoted(title, text) || soft(title))),
    quoted(exchange ? "The interactor's input" : "Input", input),
    quoted("Exchange", exchange),
    diff && [soft("− expected, + output"), make("pre", {}, diff.header, diff.lines.map(lineOf), omitted)],
    quoted("stderr", stderr),
  );
}

function diagnosisElement({ file, line, message, patch }) {
  const lineOf = (text, index) => make("div", { className: index < 2 ? "soft" : ({ "-": "bad", "+": "good" }[text[0]] ?? "") }, text);
  return [
    make("p", {}, file && make("strong", {}, `${file}, line ${line}: `), message),
    quoted("With this patch it passes every case", patch?.trimEnd().split("\n").map(lineOf)),
  ];
}

function smallestElement({ verdict, input, answer, output }) {
  const texts = [["Input", input], ["Expected", answer], ["Output", output]];
  const summary = make("summary", {}, badge(verdict), " the smallest failing input");
  return make("details", { open: true }, summary, texts.map(([title, text]) => quoted(title, text || "(empty)")));
}

function codeElement({ name, text, cut }, diagnoses) {
  const numbers = text.trimEnd().split("\n").map((_, index) => index + 1);
  const isNamed = (number) => diagnoses.some(({ file, line }) => file === name && line === number);
  const lines = text.trimEnd().split("\n").map((line, index) => (isNamed(index + 1) ? make("span", { className: "bad" }, `${line}\n`) : `${line}\n`));
  const listing = make("pre", { className: "code" }, soft(numbers.join("\n")), make("code", {}, lines));
  return make("div", {}, soft(cut ? `${name} (the start; the rest is not in this page)` : name), listing);
}

function partElement(part) {
  const problem = data.problems.find(({ id }) => id === part.problem);
  const detail = read(`detail-${part.index}`);
  const groups = detail.groups.map((group) => {
    const passed = make("td", { className: group.passed === group.total ? "good" : "bad" }, `${group.passed}/${group.total} passed`);
    const remark = group.blocked_by ? `needs ${group.blocked_by.join(", ")} to pass first` : group.hint;
    const score = make("td", {}, `${points(group.score)}/${points(group.max_score)}`);
    return make("tr", {}, make("th", { scope: "row" }, group.name || "cases"), passed, score, make("td", { className: "left wrap soft" }, remark));
  });
  const judged = detail.judged === null ? "" : ` (judged ${points(detail.judged)})`;
  const origin = [detail.source, detail.language].filter(Boolean).join(" · ");
  const [full, brief] = [true, false].map((wanted) => detail.failures.filter((failure) => failure.length > 3 === wanted));
  const results = [
    detail.notes.map((note) => make("p", {}, note)),
    detail.diagnoses.map(diagnosisElement),
    detail.smallest && smallestElement(detail.smallest),
    quoted("Compiler", detail.compiler),
    make("table", {}, make("tbody", {}, groups)),
    full.map((failure, index) => failureElement(problem, failure, index === 0)),
    brief.length > 0 &&
      make("details", {}, make("summary", {}, count(brief.length, "more failure")), brief.map((one) => failureElement(problem, one, false))),
  ];
  return [
    make("h3", {}, badge(part.verdict), ` ${part.problem}: ${points(part.score)} of ${points(part.max)}${judged} `, soft(origin || part.words)),
    make("div", { className: "pair" }, make("div", {}, results), make("div", {}, detail.code.map((file) => codeElement(file, detail.diagnoses)))),
  ];
}

function showDetail(row) {
  view.open = row;
  byId("detail-title").replaceChildren(make("span", {}, row.name, " ", soft(`${row.id ?? ""} · total ${points(row.total)}`)));
  byId("detail-body").replaceChildren(make("div", {}, row.question && make("p", {}, `⚠ ${row.question}`), row.parts.map(partElement)));
  if (!byId("detail").open) byId("detail").showModal();
  byId("detail").scrollTop = 0;
}

function step(by) {
  const row = view.rows[view.rows.indexOf(view.open) + by];
  if (row) showDetail(row);
}

byId("search").oninput = drawGrid;
byId("clear").onclick = () => narrow("", null);
byId("more").onclick = () => {
  view.limit += ROWS_AT_ONCE;
  drawGrid();
};
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("close").onclick = () => byId("detail").close();
byId("detail").onclose = () => view.open.element?.querySelector("button").focus();
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (byId("detail").open) {
    if (event.key === "j" || event.key === "k") step(event.key === "j" ? 1 : -1);
  } else if (event.key === "/" && event.target !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  }
};

byId("title").textContent = data.title;
byId("about").textContent = `${data.problems.map(({ id }) => id).join(", ")} · ${data.sandbox}`;
byId("about").title = data.gaps.join("; ");
byId("overview").hidden = !data.isClass;
if (data.isClass) {
  drawScores();
  drawCauses();
  drawClusters();
}
drawAlerts();
drawHeader();
drawGrid();
drawRates();
if (!data.isClass && data.rows.length === 1) showDetail(data.rows[0]);
