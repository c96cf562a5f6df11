// One pair: why it scored what it did, and its code side by side.
"use strict";

globalThis.report.pairView = (() => {
  const { data, element, count, names } = globalThis.report;
  const HUES = [210, 35, 140, 320, 180, 265, 70, 5];
  const HEADINGS = { code: "Matching code", data: "Matching data", comment: "Same comments" };
  const percent = (share) => `${Math.round(share * 100)}%`;

  function tint(node, passage) {
    node.classList.add("tinted");
    node.style.setProperty("--hue", HUES[passage.index % HUES.length]);
    return node;
  }

  function explain(pair) {
    const broken = pair.sides.some((side) => data.submissions[side].error);
    const flow = broken ? "what the lines that assemble compute" : "what the assembled code computes";
    const code = pair.method === "flow" ? flow : "tokens, less names and registers";
    return [
      pair.identical ? "The files are identical. " : pair.same_file && "A file is identical in both. ",
      `Compared by ${code}. With rare code counting most, ${percent(pair.of_a)} of the left is also on the right, `,
      `and ${percent(pair.of_b)} of the right is on the left. `,
      pair.passage && !pair.identical && "The score comes from one passage, not from the whole. ",
      pair.short && element("strong", {}, "There is so little code that students who work alone often write the same."),
    ];
  }

  function describe(author, pair) {
    const other = pair.score < author.best ? author.best : author.second_best;
    const alone = data.submissions.length <= 2;
    return element("div", {},
      element("strong", {}, names.of(author)),
      !alone && element("span", { className: "faint" }, ` · best score with anyone else ${other.toFixed(2)}`),
      author.error && element("div", { className: "faint" }, `Does not assemble: ${names.message(author.error)}`),
      author.cut && element("div", { className: "faint" }, "Too large to be compared in full."),
      author.notes && !names.hidden && element("div", { className: "faint" }, author.notes.trim()));
  }

  // Returns the pane, and its lines by their numbers in the submission.
  function makeCode(files, authors) {
    const lines = [];
    const pane = element("div", { className: "code", tabIndex: 0 });
    files.forEach((file, index) => {
      const section = element("div", { className: "file" }, element("h2", {}, names.file(file.path, index)));
      const texts = names.lines(file.text, authors);
      texts.forEach(([code, comment], offset) => {
        const line = element("div", { className: "line" }, element("span", {}, code, comment && element("span", {}, comment)));
        line.dataset.number = offset + 1;
        lines[file.first + offset] = line;
        section.append(line);
      });
      for (const offset of file.starter) lines[file.first + offset].classList.add("starter");
      if (texts.length < file.count) {
        section.append(element("p", { className: "faint" }, `${count(file.count - texts.length, "more line")} not shown`));
      }
      pane.append(section);
    });
    return { pane, lines };
  }

  const linesOf = (side, [first, last]) => side.lines.slice(first, last + 1).filter(Boolean);

  function paint(side, range, passage, choose) {
    for (const line of linesOf(side, range)) {
      if (passage.kind === "comment") {
        const comment = line.firstChild.lastElementChild;
        const onclick = (event) => { event.stopPropagation(); choose(); };
        comment?.replaceWith(element("mark", { onclick }, comment.textContent));
      } else if (!line.classList.contains("matched")) {
        tint(line, passage).classList.add("matched");
        line.onclick = () => { if (getSelection().isCollapsed) choose(); };
      }
    }
  }

  function makeButton(passage, sides, onclick) {
    const place = (side, range) => {
      const numbers = linesOf(side, range).map((line) => line.dataset.number);
      return numbers.length > 1 ? `${numbers[0]}–${numbers.at(-1)}` : (numbers[0] ?? "not shown");
    };
    const others = passage.holders - 2;
    const places = sides.map((side, index) => place(side, passage.ranges[index])).join(" and ");
    if (passage.kind === "comment") {
      const text = sides[0].lines[passage.ranges[0][0]]?.firstChild.lastElementChild?.textContent;
      return element("button", { onclick }, text ?? places,
        element("small", {}, others > 0 ? `also in ${count(others, "other")}` : "only in these two"));
    }
    return tint(element("button", { onclick }, places,
      element("small", {}, others > 0 ? `also in up to ${count(others, "other")}` : "in part only in these two")), passage);
  }

  // Returns the columns, and functions that move by some passages and to the strongest.
  function makeColumns(pair) {
    const authors = pair.sides.map((index) => data.submissions[index]);
    const sides = pair.sides.map((index) => makeCode(data.code[index], authors));
    const passages = pair.passages.map(([kind, a, aLast, b, bLast, holders]) => ({ kind, ranges: [[a, aLast], [b, bLast]], holders }));
    const heaviest = passages[0];
    const kinds = Object.keys(HEADINGS);
    passages.sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || a.ranges[0][0] - b.ranges[0][0]);
    const list = element("div", { className: "passages" }, passages.length === 0 && element("p", {}, "No passage matches."));
    const columns = element("div", { className: "columns" }, list,
      sides.map((side, index) => element("div", { className: "side" }, describe(authors[index], pair), side.pane)));
    let current = -1;

    // The side that was clicked stays where it is, if the passage starts in view.
    function choose(index, clicked) {
      for (const line of columns.querySelectorAll(".current")) line.classList.remove("current");
      passages[current]?.button.removeAttribute("aria-current");
      current = index;
      const { ranges, button } = passages[index];
      button.setAttribute("aria-current", "true");
      button.scrollIntoView({ block: "nearest" });
      const lines = sides.map((side, at) => linesOf(side, ranges[at]));
      const inView = clicked === undefined ? -1 : lines[clicked][0].offsetTop - sides[clicked].pane.scrollTop;
      sides.forEach((side, at) => {
        for (const line of lines[at]) line.classList.add("current");
        if (lines[at].length > 0) side.pane.scrollTop = lines[at][0].offsetTop - (inView >= 0 ? inView : 60);
      });
    }

    passages.forEach((passage, index) => {
      passage.index = index;
      if (passage.kind !== passages[index - 1]?.kind) list.append(element("h2", {}, HEADINGS[passage.kind]));
      passage.button = list.appendChild(makeButton(passage, sides, () => choose(index)));
      sides.forEach((side, at) => paint(side, passage.ranges[at], passage, () => choose(index, at)));
    });
    const step = (by) => { if (passages[current + by]) choose(current + by); };
    return { columns, step, start: () => heaviest && choose(heaviest.index) };
  }

  const shown = data.pairs.filter((pair) => pair.passages);

  // Shows the pair of this rank in `parent`. Returns how to move among its passages, or null if the
  // page does not have its code.
  return (parent, rank) => {
    const at = shown.findIndex((pair) => pair.rank === rank);
    if (at < 0) return null;
    const pair = shown[at];
    const link = (other, text) => other && element("a", { href: `#pair-${other.rank}` }, text);
    const { columns, step, start } = makeColumns(pair);
    parent.append(
      element("nav", {},
        element("a", { href: "#" }, "All pairs"),
        element("strong", {}, `Pair ${rank}: score ${pair.score.toFixed(2)}`),
        link(shown[at - 1], "Previous pair"), link(shown[at + 1], "Next pair"),
        element("span", { className: "faint" }, "Click a passage, or press n and p.",
          data.starter.length > 0 && " Starter code is in grey italics.")),
      element("p", {}, explain(pair)), columns);
    start();
    return step;
  };
})();
