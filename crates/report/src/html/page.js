"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
// Thousands of rows at once would make every keystroke slow.
const ROWS_AT_ONCE = 200;
const TONES = ["bad", "unknown", "doubtful", "aside", "good"];

// Strings among the children become text nodes, never markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const paragraph = (text) => element("p", {}, text);
const answer = ([word, tone]) => element("span", { className: `answer ${tone}` }, word);
const gravity = ([, tone]) => TONES.indexOf(tone);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function findingCard(finding) {
  const card = element("article", {}, element("p", {}, answer(finding.level), element("code", {}, finding.rule)));
  card.append(paragraph(finding.message));
  if (finding.line) card.append(element("p", { className: "place" }, `${finding.file}:${finding.line}`));
  if (finding.source) {
    const line = `${String(finding.line).padStart(5)} | ${finding.source}`;
    card.append(element("pre", {}, element("mark", {}, line)));
  }
  for (const [label, text] of finding.details) {
    card.append(element("p", { className: "detail" }, element("b", {}, `${label}: `), text));
  }
  return card;
}

function causeCard(cause) {
  const card = findingCard(cause);
  const onclick = () => {
    byId("filters").reset();
    byId("cause").value = cause.key;
    filter();
    byId("cause").focus();
  };
  card.prepend(element("button", { type: "button", onclick }, counted(cause.count, "workload")));
  return card;
}

function toggle(button, row, workload) {
  const isOpen = button.ariaExpanded === "true";
  button.ariaExpanded = String(!isOpen);
  if (isOpen) return row.nextElementSibling.remove();
  const cards = workload.findings.toSorted((a, b) => gravity(a.level) - gravity(b.level)).map((finding) => findingCard(finding));
  row.after(element("tr", {}, element("td", { colSpan: data.pools.length + 2 }, ...cards)));
}

function workloadRow(workload) {
  const button = element("button", { type: "button", ariaExpanded: "false" }, workload.name);
  const cells = [workload.standing, ...workload.cells].map((cell) =>
    cell ? element("td", {}, answer(cell)) : element("td", { ariaLabel: "not reachable" }, "\u2013"));
  const row = element("tr", {}, element("th", { scope: "row" }, workload.findings.length ? button : workload.name), ...cells);
  button.onclick = () => toggle(button, row, workload);
  return row;
}

let matching = [];
let shown = 0;

function showMore() {
  const rows = matching.slice(shown, shown + ROWS_AT_ONCE).map(workloadRow);
  byId("matrix").tBodies[0].append(...rows);
  shown += rows.length;
  byId("more").hidden = shown === matching.length;
  byId("count").textContent = `${matching.length} of ${counted(data.workloads.length, "workload")}`;
  return rows;
}

// With a pool chosen, the answer is the one on that pool.
function filter() {
  const [search, standing, pool, cause] = ["search", "standing", "pool", "cause"].map((id) => byId(id).value);
  const words = search.toLowerCase().split(/\s+/);
  matching = data.workloads.filter((workload) => {
    const said = pool ? workload.cells[pool] : workload.standing;
    return said && (!standing || said[0] === standing)
      && (!cause || workload.findings.some((finding) => finding.key === cause))
      && words.every((word) => workload.text.includes(word));
  });
  shown = 0;
  byId("matrix").tBodies[0].replaceChildren();
  showMore();
}

function offer(id, options) {
  byId(id).append(...options.map(([value, text]) => element("option", { value }, text)));
}

function start() {
  byId("conclusion").append(...data.conclusion.map(paragraph));
  byId("remarks").append(...data.remarks.map(paragraph));
  for (const pool of data.poolCounts) {
    const cells = [element("td", {}, String(pool.nodes)), element("td", {}, ...pool.answers.flatMap((it) => [answer(it), " "]))];
    byId("pools").append(element("tr", {}, element("th", { scope: "row" }, pool.title), ...cells));
  }
  byId("pool-findings").append(...data.poolFindings.map((finding) => findingCard(finding)));
  byId("causes").append(...(data.causes.length ? data.causes.map(causeCard) : [paragraph("Nothing holds a workload up.")]));

  const answers = new Set();
  for (const workload of data.workloads) {
    const said = workload.findings.flatMap((finding) => [finding.rule, finding.message]);
    workload.text = [workload.name, workload.file, ...said].join("\n").toLowerCase();
    for (const cell of [workload.standing, ...workload.cells]) if (cell) answers.add(cell[0]);
  }
  data.workloads.sort((a, b) => gravity(a.standing) - gravity(b.standing));
  const titles = ["Workload", data.standingName, ...data.pools];
  byId("matrix").tHead.rows[0].append(...titles.map((title) => element("th", { scope: "col" }, title)));
  offer("standing", [...answers].sort().map((word) => [word, word]));
  offer("pool", [...data.pools.entries()]);
  offer("cause", data.causes.map((cause) => [cause.key, cause.key]));
  byId("search").oninput = filter;
  for (const id of ["standing", "pool", "cause"]) byId(id).onchange = filter;
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("more").onclick = () => showMore()[0].querySelector("button")?.focus();
  filter();
}

start();
