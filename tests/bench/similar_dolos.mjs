// similar_dolos.mjs DOLOS-CORE FOLDER K W: prints the pairs that dolos-core finds among the files of a
// folder. Its tokens are mnemonics, directives and kinds of operand, as its grammars give kinds of node.
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { pathToFileURL } from "node:url";

const [library, folder, k, w] = process.argv.slice(2);
const { File, FingerprintIndex, Region, TokenizedFile } = await import(pathToFileURL(join(library, "dist/index.js")));

function kindOf(word, isFirst) {
  if (word.endsWith(":")) return "label";
  if (word.startsWith("$")) return "register";
  if (word.startsWith('"')) return "string";
  if (/^[-\d']/.test(word)) return "number";
  return isFirst ? word.toLowerCase() : "name";
}

function tokenize(name) {
  const file = new File(parse(name).name, readFileSync(join(folder, name), "utf8"));
  const tokens = [], regions = [];
  file.lines.forEach((line, row) => {
    for (const found of line.matchAll(/#.*|"(?:[^"\\]|\\.)*"|'\\?.'|[\w.]+\s*:|[-$%\w.]+/g)) {
      if (found[0].startsWith("#")) break;
      tokens.push(kindOf(found[0], /^\s*(?:[\w.]+\s*:\s*)?$/.test(line.slice(0, found.index))));
      regions.push(new Region(row, found.index, row, found.index + found[0].length));
    }
  });
  return new TokenizedFile(file, tokens, regions);
}

const index = new FingerprintIndex(Number(k), Number(w));
index.addFiles(readdirSync(folder).map(tokenize));
const pairs = index.allPairs().map((pair) => ({ a: pair.leftFile.path, b: pair.rightFile.path, score: pair.similarity }));
console.log(JSON.stringify(pairs));
