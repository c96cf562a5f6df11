// The first of the page's three scripts: its data, a way to make elements, and what people and
// files are called with names shown or hidden. Text from submissions only ever becomes text nodes.
"use strict";

globalThis.report = (() => {
  const data = JSON.parse(document.getElementById("data").textContent);

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    for (const child of children.flat(2)) if (child || child === 0) made.append(child);
    return made;
  }

  const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

  return { data, element, count };
})();

globalThis.report.names = (() => {
  const { data } = globalThis.report;
  const everyone = [...data.submissions, ...data.not_compared];
  const BLANK = "▒▒▒";

  // Numbers follow the ranking, since the order of the ids would give the names away.
  const numbers = new Map();
  const ranked = data.pairs.flatMap((pair) => pair.sides.map((side) => data.submissions[side]));
  for (const author of [...ranked, ...[...data.submissions].sort((a, b) => b.best - a.best), ...everyone]) {
    if (!numbers.has(author)) numbers.set(author, numbers.size + 1);
  }

  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const WORD = /[\p{L}\p{M}\p{N}]+/gu;

  // The words of a name, an address or an id. A short one would blank too much code.
  function wordsOf(author) {
    const texts = [author, ...author.partners].flatMap((one) => [one.id, one.name, one.email?.split("@")[0] ?? ""]);
    const words = plain(texts.join(" ")).match(WORD) ?? [];
    return words.filter((word) => word.length >= (/^\d+$/.test(word) ? 4 : /^\w+$/.test(word) ? 3 : 2));
  }

  // Whether a word of the text names somebody. Either may run a name together, as "doejane".
  function isAmong(word, known) {
    const own = plain(word);
    const joins = (name) => name !== own && own.length >= 3 && /^[a-z]{6,}$/.test(name) &&
      (name.startsWith(own) || name.endsWith(own));
    const holds = (name) => (name.length >= 4 || /[^ -~]/.test(name)) && own.includes(name);
    return known.some((name) => name === own || joins(name) || holds(name));
  }

  const blankWords = (text, known) => text.replace(WORD, (word) => (isAmong(word, known) ? BLANK : word));

  const LABELLED = new RegExp(
    "\\b((?:author|student|name|partner|member|nombre|autor|alumno|aluno|auteur|nom|" +
      "e-?mail|login|user ?name|(?:student|net|user|cruz|utor|z)?id)s?\\b[^:：]{0,24}?(?:[:：]|\\s[-–—](?=\\s))).*",
    "iu",
  );
  const SIGNED = /(\b(?:written|created|made|coded|submitted) by\b|^[#"\s]*(?:by|signed)\b|\bcopyright\b|@author).*/i;
  const ADDRESS = /[^\s@#"]+@[^\s@"]+|https?:[^\s"]+|\b[a-z]?\d{7,}\b/gi;

  // For a comment or a string.
  const blankProse = (text, known) =>
    blankWords(text.replace(ADDRESS, BLANK), known).replace(LABELLED, `$1 ${BLANK}`).replace(SIGNED, `$1 ${BLANK}`);

  // A statement's first word stays, or Addison would lose every "add".
  function blankCode(code, known) {
    if (/^\s*\.include\b/i.test(code)) return `.include "${BLANK}" `;
    const [, label, firstWord, rest] = /^(\s*(?:[^\s:"]+\s*:)?\s*)([.a-z]{0,9}(?!\S))?(.*)/is.exec(code);
    const parts = rest.split(/("(?:[^"\\]|\\.)*"?)/);
    const blankPart = (part) => (part.startsWith('"') ? blankProse(part, known) : blankWords(part, known));
    const isName = firstWord && known.includes(plain(firstWord));
    return blankWords(label, known) + (isName ? BLANK : firstWord ?? "") + parts.map(blankPart).join("");
  }

  // The code of a line and its comment. A # in quotes opens none.
  function splitLine(line) {
    const code = /^(?:[^#"']|"(?:[^"\\]|\\.)*"?|'(?:\\?.')?)*/.exec(line)[0];
    return [code, line.slice(code.length)];
  }

  const names = {
    hidden: false,

    of(author) {
      const term = author.term > 0 ? ` (${names.term(author.term)})` : "";
      if (names.hidden) return `${author.partners.length > 0 ? "Group" : "Student"} ${numbers.get(author)}${term}`;
      const each = (one) => (one.name && one.name !== one.id ? `${one.name} (${one.id})` : one.id);
      return [author, ...author.partners].map(each).join(", ") + term;
    },

    term: (number) => (names.hidden ? `earlier term ${number}` : `earlier: ${data.earlier[number - 1]}`),

    file: (path, index) => (names.hidden ? `file ${index + 1}` : path),

    // Messages about a submission name its files and quote its text, so they are hidden whole.
    message: (text) => (names.hidden ? "(hidden with the names)" : text),

    // Each line of a file as its code and its comment. A copy may keep the name of the other author.
    lines(text, authors) {
      const lines = text.split("\n").slice(0, -1).map(splitLine);
      if (!names.hidden) return lines;
      const known = authors.flatMap(wordsOf);
      const body = lines.findIndex(([code]) => !/^\s*(\.(data|text|globl|include)\b.*)?$/i.test(code));
      return lines.map(([code, comment], index) => {
        const inHeader = (body < 0 || index < body) && /[\p{L}\p{N}]/u.test(comment);
        return [blankCode(code, known), inHeader ? `# ${BLANK}` : blankProse(comment, known)];
      });
    },
  };
  return names;
})();
