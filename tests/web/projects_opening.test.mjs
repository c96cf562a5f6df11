// ZIPs, folders, dropped files and links, sound and otherwise.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  answer,
  choose,
  EXIT,
  exported,
  noise,
  notice,
  otherProjects,
  pickFiles,
  projectButton,
  seesOpen,
  zipOf,
} from "./projects/actions.mjs";
import {
  address,
  browser,
  checkAccessible,
  linkTo,
  openIde,
  pagePath,
  screenshot,
  seesStatus,
} from "./support/ide.mjs";

const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, i) => i));

/** The archive with every `from` changed to `to`, both in Latin-1 and of one length. */
function patched(zip, from, to) {
  return Buffer.from(zip.toString("latin1").replaceAll(from, to), "latin1");
}

/** The archive with a field of its first entry changed, by its offset in the local header. */
function withField(zip, offset, bytes, value) {
  const copy = Buffer.from(zip);
  copy.writeUIntLE(value, offset, bytes);
  copy.writeUIntLE(value, copy.indexOf("PK\x01\x02") + offset + 2, bytes);
  return copy;
}

function folderOf(t, files) {
  const top = mkdtempSync(join(tmpdir(), "phobos-"));
  t.after(() => rmSync(top, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, name)), { recursive: true });
    writeFileSync(join(top, name), content);
  }
  return top;
}

test("a ZIP opens as the user meant", async () => {
  const page = await openIde();
  const cases = {
    bytes: [
      zipOf({ "a.bin": EVERY_BYTE, "z.s": "\ufeffx\r\n" }),
      { "a.bin": EVERY_BYTE.toString("latin1"), "z.s": "\xef\xbb\xbfx\r\n" },
      "z.s",
    ],
    mac: [
      zipOf({
        "hw/": "",
        "hw/a.asm": "a",
        "hw/src/Main.asm": "m",
        "hw/.DS_Store": "",
        "__MACOSX/hw/._a.asm": "",
        "hw/.git/HEAD": "",
      }),
      { "a.asm": "a", "src/Main.asm": "m" },
      "src/Main.asm",
    ],
    paths: [
      zipOf({ "../../a.asm": "1", "/etc/b": "2", "C:\\x\\c": "3", "x\\": "", "./é\n": "4" }),
      { "a.asm": "1", "etc/b": "2", "x/c": "3", é_: "4" },
      "a.asm",
    ],
    names: [
      patched(
        patched(zipOf({ "caf1.s": "437", na22ve: "8", "e\u0301": "nfd" }), "caf1", "caf\x82"),
        "na22",
        "na\xc3\xaf",
      ),
      { "café.s": "437", naïve: "8", é: "nfd" },
      "café.s",
    ],
    twice: [
      patched(zipOf({ "a1.s": "1", "a2.s": "2", "a3.s": "1", b: "file", "b/c": "inner" }), /a[23]\.s/g, "a1.s"),
      { "a1.s": "1", "a1 (2).s": "2", b: "file", b_c: "inner" },
      "a1.s",
      "names that were taken",
    ],
    "CS1-Dr-Mario": [
      zipOf({ "demo.asm": "", "drmario.asm": "" }),
      { "demo.asm": "", "drmario.asm": "" },
      "drmario.asm",
    ],
    json: [zipOf({ "phobos.json": "{", "a.s": "" }), { "a.s": "" }, "a.s", "settings in phobos.json were not used"],
    values: [
      zipOf({ "phobos.json": '{"version":1,"settings":{"seed":[]}}', "a.s": "" }),
      { "a.s": "" },
      "a.s",
      '"seed" is not text',
    ],
  };
  for (const [name, [zip, files, open, remark]] of Object.entries(cases)) {
    await pickFiles(page, { [`${name}.zip`]: zip });
    await projectButton(page, name).waitFor();
    await seesOpen(page, open);
    if (remark) await notice(page, remark).waitFor();
    assert.deepEqual((await exported(page)).files, files);
  }
  await choose(page, "All projects");
  await checkAccessible(page);
  await screenshot(page, "projects-all");
  await page.getByRole("button", { name: "Open bytes" }).click();
  await seesOpen(page, "z.s");
});

test("a ZIP that cannot be opened says why, and changes nothing", async () => {
  const page = await openIde({ files: { "main.asm": EXIT } });
  const sound = zipOf({ "a.asm": "some text" }, { level: 0 });
  const cases = {
    "text.zip": ["hello", "it is not a ZIP file"],
    "short.zip": [sound.subarray(0, -30), "cut short"],
    "flipped.zip": [patched(sound, "some", "same"), "a.asm is damaged"],
    "locked.zip": [withField(sound, 6, 2, 1), "password"],
    "bzip.zip": [withField(sound, 8, 2, 12), "compressed in a way"],
    "large.zip": [withField(sound, 22, 4, 2 ** 31), "more than 64 MB"],
    "bomb.zip": [withField(zipOf({ zeros: Buffer.alloc(2 ** 23) }), 22, 4, 100), "zeros is damaged"],
    "many.zip": [
      zipOf(Object.fromEntries(Array.from({ length: 5001 }, (_, i) => [`f${i}`, ""])), { level: 0 }),
      "more than 5,000 files",
    ],
    "long.zip": [zipOf({ ["x".repeat(501)]: "" }), "longer than 500"],
    "deep.zip": [zipOf({ [`${"a/".repeat(32_000)}b`]: "" }), "longer than 500"],
    "empty.zip": [zipOf({ ".git/HEAD": "" }), "holds no files"],
    "later.zip": [zipOf({ "phobos.json": '{"version":2}', "a.s": "" }), "later version of phobos"],
    "other.rar": ["Rar!", "only ZIP"],
  };
  for (const [name, [bytes, why]] of Object.entries(cases)) {
    await pickFiles(page, { [name]: bytes });
    await notice(page, `Cannot open ${name}: `).filter({ hasText: why }).waitFor();
  }
  assert.deepEqual([(await exported(page)).files, await otherProjects(page)], [{ "main.asm": EXIT }, []]);
});

test("a folder opens from the picker", async (t) => {
  const top = folderOf(t, { "lab/a.asm": "a", "lab/sub/b.txt": "b", "lab/.git/HEAD": "" });
  const page = await openIde();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose(page, "Open a folder")]);
  await chooser.setFiles(join(top, "lab"));
  await projectButton(page, "lab").waitFor();
  assert.deepEqual((await exported(page)).files, { "a.asm": "a", "sub/b.txt": "b" });
});

test("a dropped program starts a project, more files join it, and a folder starts another", async (t) => {
  const top = folderOf(t, { "hw1.asm": EXIT, "data.txt": "d", "lab/main.s": "m", "lab/sub/b.txt": "b" });
  const page = await openIde();
  const browserInput = await page.context().newCDPSession(page);
  async function drop(name) {
    const drag = (type) =>
      browserInput.send("Input.dispatchDragEvent", {
        type,
        x: 500,
        y: 200,
        data: { items: [], files: [join(top, name)], dragOperationsMask: 1 },
      });
    await drag("dragEnter");
    await drag("dragOver");
    await page.getByText("Drop to open").waitFor();
    await screenshot(page, "projects-drop");
    await drag("drop");
    await page.getByText("Drop to open").waitFor({ state: "detached" });
  }
  await drop("hw1.asm");
  await projectButton(page, "hw1").waitFor();
  await drop("data.txt");
  await seesOpen(page, "data.txt");
  assert.deepEqual((await exported(page)).files, { "hw1.asm": EXIT, "data.txt": "d" });
  await drop("lab");
  await projectButton(page, "lab").waitFor();
  assert.deepEqual((await exported(page)).files, { "main.s": "m", "sub/b.txt": "b" });
});

test("a shared link carries files, settings and the open file to another browser, and runs nothing", async () => {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  const page = await openIde({
    context,
    files: { "main.asm": EXIT, "dir/__proto__.bin": EVERY_BYTE },
    settings: { delay_slots: true },
  });
  await page.getByTitle("dir/__proto__.bin").click();
  await page.getByRole("button", { name: "Share" }).click();
  await notice(page, "Link copied.").waitFor();
  const other = await openIde({ url: await page.evaluate("navigator.clipboard.readText()") });
  await seesOpen(other, "dir/__proto__.bin");
  await seesStatus(other, "Ready");
  assert.deepEqual(await exported(other), await exported(page));
  assert.equal(other.url(), address);
});

test("a link never replaces work, nor piles up untouched copies", async () => {
  const files = { "main.asm": EXIT };
  const page = await openIde({ files });
  const follow = async () => {
    await page.evaluate(`location.hash = "${linkTo(files)}"`);
    await page.waitForURL(address);
  };
  await follow();
  assert.deepEqual(await otherProjects(page), []);
  await pickFiles(page, { "main.asm": "# mine" });
  await notice(page, "Replaced").waitFor();
  await page.reload();
  assert.deepEqual((await exported(page)).files, { "main.asm": "# mine" });
  await follow();
  await follow();
  await projectButton(page, "Test (2)").waitFor();
  assert.deepEqual([(await exported(page)).files, await otherProjects(page)], [files, ["Test"]]);
  await notice(page, "“Test” is still as you left it").getByRole("button", { name: "Open that" }).click();
  await projectButton(page, "Test").waitFor();
});

test("a link that was cut short, or is a later version's, says so", async () => {
  const link = linkTo({ "main.asm": EXIT });
  const page = await openIde({ url: address + link.slice(0, 100) });
  await notice(page, "cut short").waitFor();
  await projectButton(page, "Welcome").waitFor();
  const cuts = [1, 2, 3, 4].map((lost) => [link.slice(0, -lost), "cut short"]);
  for (const [text, why] of [
    ["hello", "holds no project"],
    ...cuts,
    [link.replace("v1", "v2"), "later version"],
    ["#v1=", "cut short"],
  ]) {
    await notice(page, "Cannot open the link").getByRole("button", { name: "Dismiss" }).click();
    await choose(page, "Open a link");
    await answer(page, text);
    await notice(page, why).waitFor();
  }
});

test("a link from a file, or a long one, comes with a word and can be pasted", async () => {
  const page = await openIde({ url: pathToFileURL(pagePath).href, files: { "noise.bin": noise(3000) }, theme: "dark" });
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByText("will not work for others").waitFor();
  await page.getByText("mail or chat may cut it short").waitFor();
  await checkAccessible(page);
  await screenshot(page, "projects-share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();

  const other = await openIde();
  await choose(other, "Open a link");
  await answer(other, `See <${link.replace(/.{72}/g, "$& ")}>.`); // as a mail program leaves it
  await seesOpen(other, "noise.bin");

  await pickFiles(other, { "more.bin": noise(1_000_000) });
  await seesOpen(other, "more.bin");
  await other.getByRole("button", { name: "Share" }).click();
  await other.getByRole("dialog", { name: "Too large for a link" }).waitFor();
});
