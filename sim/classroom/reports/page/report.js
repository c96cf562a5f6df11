// The script of report.html: the table of students, and the view of one of them. students.c writes the data.
// Everything that a student wrote goes into the page as a text node.
"use strict";

const ROWS_AT_FIRST = 100;
const MOST_SQUARES = 120; // in a row; with more tests than that it only counts them
const MOST_REMARK_LETTERS = 200;
const MOST_TESTS_NAMED = 3; // under a marked line
const OUTCOMES = { p: "passed", d: "passed with a deduction", f: "failed", z: "not tried" };

const readData = (id) => JSON.parse(document.getElementById(id).textContent);
const { max, sections, tests, students } = readData("class");

/** An element with these attributes and children. A function is a listener, and what is empty is left out. */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

/** Without case or accents, so that "nunez" finds "Núñez". */
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const signed = (number) => (number > 0 ? `+${number}` : number);
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most)}\u2026` : text);
const testTitle = ({ name, hidden }) => (hidden ? `${name} (hidden test ${hidden})` : name);
const countPassed = (student) => student.tests.replace(/[fz]/g, "").length;

students.forEach((student, index) => {
  student.index = index;
  student.words = fold([student.id, student.name, student.email, student.group, student.remarks, student.notes].join(" "));
});

// The table

function squares(student) {
  const summary = `${countPassed(student)} of ${tests.length} passed`;
  if (tests.length > MOST_SQUARES) return summary;
  const each = [...student.tests].map((letter, i) =>
    make("i", { class: letter, title: `${testTitle(tests[i])}: ${OUTCOMES[letter]}` }),
  );
  return make("span", { role: "img", "aria-label": summary }, each);
}

const linkTo = (student, text) => make("a", { href: `#s${student.index}` }, text);
const anyHas = (key) => students.some((student) => key in student && student[key] !== "");

// A column is sorted by its `value`. Its cell shows that too, unless it has a `draw`.
const columns = [
  { title: "Id", kind: "id", value: (student) => student.id, draw: (student) => linkTo(student, student.id) },
  anyHas("name") && { title: "Name", kind: "words", value: (student) => student.name || undefined },
  {
    title: "Score",
    max,
    kind: "n",
    value: (student) => student.score,
    draw: (student) => make("b", {}, student.score ?? "none"),
  },
  ...(sections.length > 1 ? sections : []).map((section, i) => ({
    title: section.name,
    max: section.max,
    kind: "n",
    value: (student) => (student.noWork ? undefined : student.subtotals[i]),
  })),
  anyHas("adjustment") && {
    title: "Adjusted",
    kind: "n",
    value: (student) => student.adjustment,
    draw: (student) => signed(student.adjustment),
  },
  anyHas("change") && {
    title: "Regrade",
    kind: "n",
    value: (student) => student.change,
    draw: (student) => signed(student.change),
  },
  { title: "Tests", kind: "squares", value: countPassed, draw: squares },
  {
    title: "Remarks",
    kind: "words",
    value: (student) => student.remarks || student.notes || undefined,
    draw: (student) => [
      shortened(student.remarks, MOST_REMARK_LETTERS),
      " ",
      make("small", {}, shortened(student.notes, MOST_REMARK_LETTERS)),
    ],
  },
].filter(Boolean);

const groups = [
  ["All students", () => true],
  ["Below full marks", (student) => student.score < max],
  ["Full marks or more", (student) => student.score >= max],
  ["To review", (student) => student.review],
  ["Changed by the regrade", (student) => "change" in student],
  ["Adjusted", (student) => "adjustment" in student],
  ["Late", (student) => student.late],
  ["Broke a rule", (student) => student.brokeRule],
  ["Nothing to grade", (student) => student.noWork],
  ["Without a grade", (student) => !("score" in student)],
].filter(([, holds]) => students.some(holds));

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** Those with no value come last, whichever way it is. */
function sorted(column, descending) {
  const keyed = students.map((student) => ({ student, key: column.value(student) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
    const order = typeof a === "number" ? a - b : collator.compare(a, b);
    return descending ? -order : order;
  });
  return keyed.map(({ student }) => student);
}

const table = { column: undefined, descending: false, order: students, shown: students, drawn: 0 };

const options = (titles) => titles.map((title, value) => make("option", { value }, title));
const search = make("input", { type: "search", placeholder: "Id, name or remark", "aria-label": "Search", input: filter });
const groupChoice = make("select", { "aria-label": "Show", change: filter }, options(groups.map(([title]) => title)));
const testChoice = make(
  "select",
  { "aria-label": "Failed test", change: filter },
  options(["Any result in the tests", ...tests.map((test) => `Failed ${testTitle(test)}`)]),
);
const tally = make("span", { class: "soft", role: "status" });
const rows = make("tbody", {});
const more = make("button", { class: "more", click: () => drawUpTo(Infinity) });
const headings = columns.map((column) =>
  make(
    "th",
    { class: column.kind, scope: "col" },
    make("button", { click: () => sortBy(column) }, column.title),
    "max" in column && make("small", {}, `of ${column.max}`),
  ),
);

function drawUpTo(count) {
  for (const student of table.shown.slice(table.drawn, count)) {
    const cells = columns.map(({ kind, value, draw }) => make("td", { class: kind }, (draw ?? value)(student)));
    rows.append(make("tr", {}, cells));
  }
  table.drawn = Math.min(count, table.shown.length);
  more.hidden = table.drawn === table.shown.length;
  more.textContent = `Show the other ${table.shown.length - table.drawn}`;
}

function filter() {
  const words = fold(search.value).split(/\s+/);
  const [, isInGroup] = groups[groupChoice.selectedIndex] ?? [];
  const test = testChoice.selectedIndex - 1;
  table.shown = table.order.filter(
    (student) =>
      isInGroup(student) &&
      (test < 0 || student.tests[test] === "f") &&
      words.every((word) => student.words.includes(word)),
  );
  tally.textContent = `${table.shown.length} of ${students.length}`;
  table.drawn = 0;
  rows.replaceChildren();
  drawUpTo(ROWS_AT_FIRST);
}

function sortBy(column) {
  table.descending = table.column === column && !table.descending;
  table.column = column;
  table.order = sorted(column, table.descending);
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[columns.indexOf(column)].setAttribute("aria-sort", table.descending ? "descending" : "ascending");
  filter();
}

// One student

function drawSums(student, sums) {
  const row = (points, total, text) =>
    make("tr", {}, make("td", { class: "n" }, points), make("td", { class: "n" }, total), make("td", {}, text));
  return make(
    "table",
    { "aria-label": "How the score adds up" },
    sums.map((line) => row(signed(line.points), line.total, line.text)),
    row("", make("b", {}, student.score), `Score, out of ${max}`),
  );
}

function drawFailure(failure, marks, jumpTo) {
  const test = tests[failure.test];
  const places = marks.filter((mark) => mark.test === failure.test);
  return make(
    "details",
    {},
    make(
      "summary",
      {},
      make("b", {}, testTitle(test)),
      ` ${failure.score}/${test.max}${test.extra ? " extra" : ""} `,
      make("code", {}, failure.verdict),
      ` ${failure.summary}`,
    ),
    places.map((mark) =>
      make(
        "p",
        {},
        make("button", { class: "link", click: () => jumpTo(mark) }, `${mark.path}:${mark.line}`),
        ` ${mark.text}`,
      ),
    ),
    failure.detail && make("pre", {}, failure.detail),
    failure.debug && make("p", { class: "soft" }, "To step through it: ", make("code", {}, failure.debug)),
  );
}

function drawResults(student, { sums, failures, messages, marks }, jumpTo) {
  const part = (title, content) => content && [make("h3", {}, title), content];
  const list = (lines) => lines && make("ul", {}, lines.map((line) => make("li", {}, line)));
  const remarks = `${student.remarks}\n${student.notes}`.trim();
  return [
    part("How the score adds up", "score" in student && drawSums(student, sums)),
    part(`Regrade: ${student.changeText}`, list(student.reasons)),
    part("Remarks", remarks && make("div", { class: "lines" }, remarks)),
    part("To review", list(student.review)),
    part("From the assembler", messages && make("pre", {}, messages)),
    part(
      `Tests: ${countPassed(student)} of ${tests.length} passed`,
      !student.noWork && failures.map((failure) => drawFailure(failure, marks, jumpTo)),
    ),
  ];
}

const placeOf = (path, line) => `${line}:${path}`;

/** For each marked place, each thing that is said of it, with the tests that say so. */
function gatherNotes(marks) {
  const notes = new Map();
  for (const { path, line, text, test } of marks) {
    const place = placeOf(path, line);
    if (!notes.has(place)) notes.set(place, new Map());
    if (!notes.get(place).has(text)) notes.get(place).set(text, []);
    if (test >= 0) notes.get(place).get(text).push(testTitle(tests[test]));
  }
  return notes;
}

function drawNote([text, titles]) {
  const others = titles.length - MOST_TESTS_NAMED;
  const named = titles.slice(0, MOST_TESTS_NAMED).join(", ") + (others > 0 ? ` and ${others} more` : "");
  return make("div", { class: "note" }, text, named && make("span", { class: "soft" }, ` \u2014 ${named}`));
}

/** Adds the element of each marked line to `marked`, by its place. */
function drawSource({ sources, marks }, marked) {
  if (sources.length === 0) return make("p", { class: "soft" }, "These results have no source of this student's.");
  const notes = gatherNotes(marks);
  return sources.map(({ path, first, lines, text }, i) => {
    const texts = text.split("\n").slice(0, -1);
    const drawn = texts.map((content, offset) => {
      const place = placeOf(path, first + offset);
      const line = make("div", { class: "line", "data-line": first + offset }, content);
      if (!notes.has(place)) return line;
      line.classList.add("marked");
      line.tabIndex = -1;
      marked.set(place, line);
      return [line, [...notes.get(place)].map(drawNote)];
    });
    const next = sources[i + 1]?.path === path ? sources[i + 1].first : lines + 1;
    const missing = next - first - texts.length;
    return [
      sources[i - 1]?.path !== path && make("h3", {}, path),
      drawn,
      missing > 0 && make("div", { class: "gap soft" }, `${missing} lines are left out, since the submission is large`),
    ];
  });
}

const dialog = make("dialog", { "aria-labelledby": "student", close: leaveStudent, keydown: stepByKey });
let opened;

/** The student who is so many rows from the open one, in the table as it is sorted and filtered. */
function neighbour(rowsOn) {
  const row = table.shown.indexOf(opened);
  return row < 0 ? undefined : table.shown[row + rowsOn];
}

function step(rowsOn) {
  const student = neighbour(rowsOn);
  if (student) location.replace(`#s${student.index}`);
}

function stepByKey({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  if (altKey || ctrlKey || metaKey || shiftKey) return;
  if (key === "ArrowLeft") step(-1);
  if (key === "ArrowRight") step(1);
}

function drawBar(student) {
  const stepper = (title, rowsOn) =>
    make("button", { disabled: neighbour(rowsOn) ? undefined : "", click: () => step(rowsOn) }, title);
  const score = "score" in student ? `${student.score} of ${max}` : "no grade";
  return make(
    "div",
    { class: "bar" },
    make("h2", { id: "student" }, `${student.name} ${student.id} `, make("small", {}, score)),
    make("a", { href: `./${student.feedback.split("/").map(encodeURIComponent).join("/")}` }, "Feedback"),
    stepper("Previous", -1),
    stepper("Next", 1),
    make("button", { click: () => dialog.close() }, "Close"),
  );
}

function openStudent(student) {
  const data = readData(`student${student.index}`);
  const marked = new Map();
  const jumpTo = ({ path, line }) => {
    marked.get(placeOf(path, line))?.focus({ preventScroll: true });
    marked.get(placeOf(path, line))?.scrollIntoView({ block: "center" });
  };
  const pane = (title, content) => make("section", { "aria-label": title, tabindex: 0 }, content);
  const results = pane("Results", drawResults(student, data, jumpTo));
  const source = pane("Source", drawSource(data, marked));
  const focused = dialog.querySelector(".bar button:focus")?.textContent;
  opened = student;
  dialog.replaceChildren(drawBar(student), make("div", { class: "panes" }, results, source));
  if (!dialog.open) dialog.showModal();

  // Stepping draws the buttons anew, and the one that was pressed should be ready to be pressed again.
  const buttons = [...dialog.querySelectorAll(".bar button:enabled")];
  (buttons.find((button) => button.textContent === focused) ?? buttons.at(-1)).focus();
  const [firstMarked] = marked.values();
  if (firstMarked) source.scrollTop = firstMarked.offsetTop - source.offsetTop - source.clientHeight / 3;
}

/** "#s" names no element, so the page stays where it is. */
function leaveStudent() {
  if (!dialog.open && /^#s\d+$/.test(location.hash)) location.replace("#s");
}

function followAddress() {
  const student = students[/^#s(\d+)$/.exec(location.hash)?.[1]];
  if (!student) dialog.close();
  else if (document.readyState !== "loading") openStudent(student);
}

document.querySelector("main").append(
  make("div", { class: "bar" }, search, groupChoice, testChoice, tally),
  make("div", { class: "wide" }, make("table", {}, make("thead", {}, make("tr", {}, headings)), rows)),
  more,
  dialog,
);
sortBy(columns[0]);
addEventListener("hashchange", followAddress);
addEventListener("DOMContentLoaded", followAddress);
