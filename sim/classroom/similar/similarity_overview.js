// The class as a whole, and moving between that and a pair.
"use strict";

(() => {
  const { data, element, count, names, pairView } = globalThis.report;
  const BINS = 20;
  const FIRST_ROWS = 20;
  const current = data.submissions.filter((author) => author.term === 0);
  const bests = current.map((author) => author.best).sort((a, b) => a - b);
  const byId = new Map(data.submissions.map((author) => [author.id, author]));
  const faint = (...text) => element("p", { className: "faint" }, text);
  const section = (heading, ...parts) => element("section", {}, element("h2", {}, heading), parts);

  // Shows some of `items` in `parent`, and returns a button for the next ones.
  function inPortions(parent, items, make) {
    let next = 0;
    const more = element("button", { onclick: () => add() });
    function add() {
      const portion = items.slice(next, next + Math.max(FIRST_ROWS, 2 * next));
      parent.append(...portion.map(make));
      next += portion.length;
      more.hidden = next >= items.length;
      more.textContent = `Show more (${items.length - next} left)`;
    }
    add();
    return element("p", {}, more);
  }

  function list(items, make) {
    const parent = element("ul", {});
    return [parent, inPortions(parent, items, (item) => element("li", {}, make(item)))];
  }

  function bar(property, size) {
    const made = element("b", {});
    made.style[property] = size;
    return made;
  }

  function introduction() {
    const earlier = data.submissions.length - current.length;
    return [
      element("p", {},
        `${count(current.length, "submission")} compared with each other`,
        data.earlier.length > 0 && ` and with ${earlier.toLocaleString("en")} of earlier terms`, ". ",
        data.starter.length > 0 ? `Starter code is not counted: ${data.starter.map(names.file).join(", ")}.` : "No starter code was named."),
      element("p", { className: "caution" },
        "A score is a reason to look, not a finding. Code is also alike when it comes from a lecture, a handout or ",
        "a tutor, when students were allowed to work together, and when a short exercise has one natural answer. ",
        "Nothing here says who wrote it first.",
        current.length < 10 && " With so few submissions, phobos cannot tell well what is common in this assignment."),
    ];
  }

  function distribution() {
    const bins = Array(BINS).fill(0);
    for (const best of bests) bins[Math.min(BINS - 1, Math.floor(best * BINS))]++;
    const tallest = Math.max(...bins);
    const columns = bins.map((size, index) => element("div", {
      className: index / BINS >= data.cluster_score ? "high" : "",
      title: `${(index / BINS).toFixed(2)} to ${((index + 1) / BINS).toFixed(2)}: ${count(size, "submission")}`,
    }, size > 0 && size, bar("height", `${size > 0 ? 2 + (size / tallest) * 110 : 0}px`)));
    const median = (bests[(bests.length - 1) >> 1] + bests[bests.length >> 1]) / 2;
    return section("Each submission's highest score",
      element("div", { className: "histogram" }, columns),
      element("div", { className: "axis faint" }, ["0", "0.25", "0.5", "0.75", "1"].map((tick) => element("span", {}, tick))),
      faint(`The median is ${median.toFixed(2)}. Look first at the pairs that stand apart from the crowd.`),
      median >= data.cluster_score && current.length >= 5 && element("p", { className: "caution" },
        "Most of the class has a close match. The assignment may leave little choice, or there may be starter code ",
        "that you have not named with --starter."));
  }

  function remarks(pair) {
    const cluster = data.submissions[pair.sides[0]].cluster;
    return [
      pair.identical ? "identical" : pair.same_file && "an identical file",
      pair.short && "short",
      pair.method === "tokens" && "by tokens",
      pair.sides.some((side) => data.submissions[side].error) && "does not assemble",
      !pair.identical && [pair.passage && "one passage", pair.comments >= 0.3 && "same comments", pair.data >= 0.3 && "same data"],
      pair.score >= data.cluster_score && `cluster ${cluster}`,
    ].flat().filter(Boolean).map((text) => element("span", { className: "tag" }, text));
  }

  function pairRow(pair) {
    const below = bests.filter((best) => best < pair.score).length;
    const meter = `meter ${pair.score >= data.cluster_score ? "high" : ""}`;
    return element("tr", {},
      element("td", { className: "figure" }, pair.rank),
      element("td", { className: "figure" }, pair.score.toFixed(2),
        element("span", { className: meter }, bar("width", `${pair.score * 100}%`))),
      element("td", { className: "figure" }, `${Math.floor((100 * below) / bests.length)}%`),
      pair.sides.map((side) => element("td", {}, names.of(data.submissions[side]))),
      element("td", {}, remarks(pair)),
      element("td", { className: "figure" }, pair.passages && element("a", { href: `#pair-${pair.rank}` }, "Compare")));
  }

  function pairTable(pairs) {
    const body = element("tbody", {});
    const headings = ["Rank", "Score", "Above", "Submission", "Submission", "Remarks", "Code"];
    const head = element("thead", {}, element("tr", {}, headings.map((text) => element("th", {}, text))));
    return [element("div", { className: "wide" }, element("table", {}, head, body)), inPortions(body, pairs, pairRow)];
  }

  function pairs() {
    const table = element("div", {}, pairTable(data.pairs));
    function oninput(event) {
      const wanted = event.target.value.trim().toLowerCase();
      const fits = (side) => names.of(data.submissions[side]).toLowerCase().includes(wanted);
      table.replaceChildren(...pairTable(data.pairs.filter((pair) => pair.sides.some(fits))));
    }
    return section("Pairs, most alike first",
      element("p", {}, element("input", { type: "search", placeholder: "Find a student", ariaLabel: "Find a student", oninput })),
      table,
      faint("“Above” is the share of the class whose highest score is lower than the pair's. ",
        data.pairs.some((pair) => pair.short) && "“Short” programs are often alike by chance. ",
        data.pairs.length < data.pair_count && `similarity.json lists ${count(data.pair_count, "pair")}. `,
        data.pairs.some((pair) => !pair.passages) && "To see the code of a pair without a link, run phobos similar on fewer submissions."));
  }

  function clusterDetails(members) {
    const own = data.pairs.filter((pair) => pair.score >= data.cluster_score && data.submissions[pair.sides[0]].cluster === members[0].cluster);
    members.sort((a, b) => b.best - a.best);
    const some = members.slice(0, 4).map(names.of).join("; ") + (members.length > 4 ? "; …" : "");
    const details = element("details", {}, element("summary", {},
      element("strong", {}, `Cluster ${members[0].cluster}`), `: ${count(members.length, "submission")}, up to ${members[0].best.toFixed(2)} `,
      element("span", { className: "faint" }, some)));
    details.addEventListener("toggle", () => {
      if (members.length > 4) details.append(element("p", {}, members.map(names.of).join("; ")));
      details.append(...pairTable(own));
    }, { once: true });
    return details;
  }

  function clusters() {
    const all = [];
    for (const author of data.submissions) if (author.cluster) (all[author.cluster - 1] ??= []).push(author);
    const parent = element("div", {});
    return section("Clusters",
      faint(all.length === 0 ? `No pair scores ${data.cluster_score} or more.`
        : `Submissions that are joined by pairs which score ${data.cluster_score} or more. Two members need not be alike themselves.`),
      parent, inPortions(parent, all, clusterDetails));
  }

  function identicalFiles() {
    const holder = (copy) => names.of(byId.get(copy.id)) + (names.hidden ? "" : `: ${copy.path}`);
    return data.identical_files.length > 0 && section("Identical files",
      faint("These differ at most in their encoding and line endings. If one is yours, name it with --starter."),
      list(data.identical_files, (file) => `${count(file.lines, "line")} in ${file.copies.map(holder).join("; ")}`));
  }

  function reservations() {
    const why = (author) => (author.cut ? "it is too large to be compared in full"
      : author.error ? names.message(author.error) : "little of its code has any effect by itself");
    const byTokens = data.submissions.filter((author) => author.tokens);
    return [
      byTokens.length > 0 && section("Compared by tokens too",
        faint("The assembler could not give all of their code, so each of their pairs has the higher of two scores: ",
          "of what did assemble, and of the tokens. Tokens are easier to disguise."),
        list(byTokens, (author) => `${names.of(author)}: ${why(author)}`)),
      data.not_compared.length > 0 && section("Not compared",
        list(data.not_compared, (author) => `${names.of(author)}: ${names.message(author.reason)}`)),
      data.unmatched_files.length > 0 && section("Files that belong to no student",
        list(data.unmatched_files, (file) => names.message(`${file.path}: ${file.reason}`))),
    ];
  }

  const hiding = element("input", { type: "checkbox", autocomplete: "off", onchange: () => redraw() });
  const hidingNote = element("p", { className: "faint" },
    "Hidden: file names, opening comments, lines such as “Author:”, addresses, and the names and ids that the download gives. ",
    "Any other name may still show. This file still holds everything, so share a print of it, not the file.");
  const overview = element("main", { className: "overview" });
  const pair = element("main", { className: "pair" });
  let stepPassage = null;
  let overviewScroll = 0;

  function route() {
    if (!overview.hidden) overviewScroll = scrollY;
    const rank = Number(/^#pair-(\d+)$/.exec(location.hash)?.[1]);
    pair.replaceChildren();
    overview.hidden = true;
    pair.hidden = false;
    document.body.className = "comparing";
    stepPassage = pairView(pair, rank);
    if (stepPassage) return;
    overview.hidden = false;
    pair.hidden = true;
    document.body.className = "";
    scrollTo(0, overviewScroll);
  }

  function redraw() {
    names.hidden = hiding.checked;
    hidingNote.hidden = !names.hidden;
    const ranking = data.pairs.length > 0 ? [distribution(), pairs(), clusters()] : faint("There is no pair to show.");
    overview.replaceChildren(element("div", {}, introduction(), ranking, identicalFiles(), reservations()));
    route();
  }

  history.scrollRestoration = "manual";
  addEventListener("hashchange", route);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "n" || event.key === "p") stepPassage?.(event.key === "n" ? 1 : -1);
  });
  document.body.append(
    element("header", {}, element("h1", {}, "Similarity"), element("label", {}, hiding, " Hide names"), hidingNote),
    overview, pair);
  redraw();
})();
