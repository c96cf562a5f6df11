// The heap's picture, for graphs of every shape.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { load, root } from "../editors/support/project.mjs";

const contents = ["forest", "layout", "arrows"].map((name) => `export * from "./${name}";`).join("");
const stdin = { contents, resolveDir: join(root, "ide/web/inspect/heap") };
const [bundle] = load("esbuild").buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles;
const { findShapes, layOut, arrowsOf } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);

/** Gives whole numbers below a limit. */
function seeded(seed) {
  return (limit) => (seed = (seed * 48271) % 2147483647) % limit;
}

/** A node of words, each of which is a link to an address, null, or the text of a value. */
function nodeOf(address, words) {
  const fields = words.map((word, index) => {
    const field = { offset: 4 * index, size: 4, text: String(word) };
    if (typeof word === "number") return { ...field, kind: "link", node: word, target: { address: word } };
    return { ...field, kind: word === null ? "null" : "value" };
  });
  return { name: `${address}`, address, size: 4 * words.length, fields, roots: [] };
}

test("any graph is drawn whole, with no box on another", () => {
  const random = seeded(1);
  for (let round = 0; round < 300; round++) {
    const count = 1 + random(30);
    const word = () => [null, String(random(100000)), 64 * random(count + 1)][random(3)];
    const longest = 1 + random(9);
    const nodes = Array.from({ length: count }, (_, index) =>
      nodeOf(64 * index, Array.from({ length: 1 + random(longest) }, word)),
    );
    const { boxes, width, height } = layOut(findShapes(nodes), 200 + random(600));
    assert.deepEqual(
      boxes.map(({ branch }) => branch.node).sort((a, b) => a.address - b.address),
      nodes,
    );
    for (const a of boxes) {
      assert.ok(a.x >= 0 && a.y >= 0 && a.x + a.width <= width && a.y + a.height <= height, `round ${round}`);
      const overlaps = (b) =>
        a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      assert.ok(!boxes.some(overlaps), `round ${round}`);
    }
    const paths = arrowsOf(boxes).map(({ path }) => path);
    assert.equal(paths.length, nodes.flatMap(({ fields }) => fields).filter(({ kind }) => kind === "link").length);
    assert.doesNotMatch(paths.join(), /NaN|Infinity/);
  }
});

test("a list, or a tree with parents, is drawn the same in whatever order it was allocated", () => {
  const random = seeded(2);
  const list = (at) => at.map((address, i) => nodeOf(address, [`${i}`, at[i + 1] ?? null]));
  const tree = (at) =>
    at.map((address, i) =>
      nodeOf(address, [at[(i - 1) >> 1] ?? null, `${i}`, at[2 * i + 1] ?? null, at[2 * i + 2] ?? null]),
    );
  const picture = (nodes) => layOut(findShapes(nodes), 400).boxes.map(({ x, y, branch }) => [x, y, branch.form]);
  const inOrder = Array.from({ length: 12 }, (_, index) => 64 * index);
  for (const [shape, form] of [
    [list, "list"],
    [tree, "tree"],
  ]) {
    assert.ok(picture(shape(inOrder)).every((box) => box[2] === form));
    for (let round = 0; round < 20; round++) {
      const shuffled = inOrder
        .map((address) => [random(1000), address])
        .sort(([a], [b]) => a - b)
        .map(([, address]) => address);
      assert.deepEqual(picture(shape(shuffled)), picture(shape(inOrder)));
    }
  }
});
