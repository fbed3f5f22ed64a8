"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const shared = (index) => data.shared[index];
// Thousands of rows at once would make every keystroke slow.
const ROWS_AT_ONCE = 200;
const TONES = ["bad", "unknown", "doubtful", "aside", "good"];
const FILTERS = ["search", "answer", "pool", "cause", "environment"];

// Strings among the children become text nodes, never markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const paragraph = (text) => element("p", {}, text);
const answer = ([word, tone]) => element("span", { className: `answer ${tone}` }, word);
const detail = ([label, text]) => element("p", { className: "detail" }, element("b", {}, `${label}: `), text);
const gravity = ([, tone]) => TONES.indexOf(tone);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const tableRow = (head, ...cells) =>
  element("tr", {}, element("th", { scope: "row" }, head), ...cells.map((cell) => element("td", {}, ...[cell].flat())));

function readCard(indices) {
  const [level, name, message, ...details] = indices.map(shared);
  return { level, name, message, details };
}

function readWorkload({ name, environment, standing, cells, file, findings }) {
  const read = ([card, cause, columns, file, line, source]) =>
    ({ ...readCard(shared(card)), cause, columns: shared(columns), file: shared(file), line, source: shared(source) });
  findings = findings.map(read).sort((a, b) => gravity(a.level) - gravity(b.level));
  const text = [name, shared(file), ...findings.flatMap((it) => [it.name, it.message, it.file])].join("\n").toLowerCase();
  return { name, environment: shared(environment), standing: shared(standing), cells: shared(cells), findings, text };
}

const workloads = data.workloads.map(readWorkload).sort((a, b) => gravity(a.standing) - gravity(b.standing));
const causes = data.causes.map(({ card, count }) => ({ ...readCard(card), count }));
const standings = new Set(workloads.map((workload) => workload.standing[0]));

function findingCard(finding) {
  const card = element("article", {}, element("p", {}, answer(finding.level), element("code", {}, finding.name)));
  card.append(paragraph(finding.message));
  if (finding.line) card.append(element("p", { className: "place" }, `${finding.file}:${finding.line}`));
  if (finding.source) card.append(element("pre", {}, element("mark", {}, finding.source.trim())));
  card.append(...finding.details.map(detail));
  return card;
}

function causeCard(cause) {
  const card = findingCard(cause);
  const onclick = () => {
    location.hash = new URLSearchParams({ cause: cause.name });
    byId("cause").focus();
  };
  card.prepend(element("button", { type: "button", onclick }, cause.count));
  return card;
}

function toggle(button, row, workload) {
  const isOpen = button.ariaExpanded === "true";
  button.ariaExpanded = String(!isOpen);
  if (isOpen) return row.nextElementSibling.remove();
  const cards = element("div", { className: "findings" }, ...workload.findings.map(findingCard));
  row.after(element("tr", {}, element("td", { colSpan: data.pools.length + 2, className: "open" }, cards)));
}

function workloadRow(workload) {
  const button = element("button", { type: "button", ariaExpanded: "false" }, workload.name);
  const cell = (said) => (said ? answer(said) : element("span", { title: "cannot reach the pool" }, "\u2013"));
  const row = tableRow(workload.findings.length ? button : workload.name, ...[workload.standing, ...workload.cells].map(cell));
  button.onclick = () => toggle(button, row, workload);
  return row;
}

let matching = [];
let shown = 0;

function showMore(count = ROWS_AT_ONCE) {
  const rows = matching.slice(shown, shown + count).map(workloadRow);
  rows.forEach((row) => byId("matrix").tBodies[0].append(row));
  shown += rows.length;
  byId("more").hidden = shown === matching.length;
  return rows;
}

// With a pool chosen, the answer is the one on that pool, where any way not to start is a failure.
function hasAnswer({ standing, cells }, word, column) {
  if (column < 0) return standings.has(word) ? standing[0] === word : cells.some((cell) => cell?.[0] === word);
  const [own, tone] = cells[column];
  return own === word || (tone === "bad" && word === "fails") || (tone === standing[1] && standing[0] === word);
}

// The address is the one place for the filters, so that a link, a reload and Back all work.
function filter() {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const id of FILTERS) byId(id).value = state.get(id) ?? "";
  const [search, word, pool, name, environment] = FILTERS.map((id) => byId(id).value);
  const [column, cause] = [pool ? data.pools.indexOf(pool) : -1, causes.findIndex((it) => it.name === name)];
  const isThere = (finding) => column < 0 || !finding.columns.length || finding.columns.includes(column);
  const words = search.toLowerCase().split(/\s+/);
  matching = workloads.filter((workload) =>
    (column < 0 || workload.cells[column])
    && (!word || hasAnswer(workload, word, column))
    && (!name || workload.findings.some((finding) => finding.cause === cause && isThere(finding)))
    && (!environment || workload.environment === environment)
    && words.every((it) => workload.text.includes(it)));
  shown = 0;
  byId("matrix").tBodies[0].replaceChildren();
  byId("count").textContent = `${matching.length || "None"} of ${counted(workloads.length, "workload")}`;
  byId("none").hidden = matching.length > 0;
  showMore();
}

const chosen = () => new URLSearchParams(FILTERS.map((id) => [id, byId(id).value]).filter(([, value]) => value));

// A part that has nothing to show is left out.
function fill(id, children) {
  byId(id).append(...children);
  byId(id).closest("section").hidden = !children.length;
}

function offer(id, values) {
  byId(id).append(...[...new Set(values)].map((value) => element("option", { value }, value)));
  byId(id).parentElement.hidden = byId(id).length < (id === "environment" ? 3 : 2);
  byId(id).onchange = () => { location.hash = chosen(); };
}

function showSummary() {
  byId("conclusion").append(...data.conclusion.map(paragraph));
  byId("ending").append(answer(data.ending));
  byId("about").append(...data.about.map(detail));
  byId("remarks").append(...data.remarks.map(paragraph));
  const ofNodes = (isGrave) => data.poolFindings.filter((it) => it.isGrave === isGrave).map((it) => findingCard(readCard(it.card)));
  fill("problems", data.problems.map((text) => element("article", {}, answer(["error", "bad"]), text)));
  fill("causes", data.isClean ? [paragraph("Nothing holds a workload up.")] : [...ofNodes(true), ...causes.map(causeCard)]);
  fill("pools", data.poolCounts.map((it) => tableRow(it.title, String(it.nodes), it.answers.flatMap((said) => [answer(said), " "]))));
  byId("pool-findings").append(...ofNodes(false));
  fill("releases", data.releases.map((it) =>
    tableRow(it.name, it.kind, it.environment, it.judged ? "judged" : answer(["not judged", "bad"]))));
}

function start() {
  showSummary();
  const titles = ["Workload", data.standingName, ...data.pools];
  byId("matrix").tHead.rows[0].append(...titles.map((title) => element("th", { scope: "col" }, title)));
  byId("matrix").closest("section").hidden = !workloads.length;
  const said = [...new Set(workloads.map((it) => it.cells))].flat().filter(Boolean);
  const canFail = data.standingName === "verdict" && said.some(([, tone]) => tone === "bad");
  offer("answer", [...standings, ...said.map(([word]) => word), ...(canFail ? ["fails"] : [])].sort());
  offer("pool", data.pools);
  offer("cause", causes.map((cause) => cause.name));
  offer("environment", workloads.map((it) => it.environment).filter(Boolean).sort());
  // Typing is not a step of the history for each letter.
  byId("search").oninput = () => {
    history.replaceState(null, "", `#${chosen()}`);
    filter();
  };
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("more").onclick = () => showMore()[0].querySelector("button")?.focus();
  addEventListener("hashchange", filter);
  addEventListener("beforeprint", () => showMore(Infinity));
  filter();
}

start();
