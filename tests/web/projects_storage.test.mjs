// Work survives reloads, crashes, other tabs, other releases, and storage that fails.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { load } from "../editors/support/project.mjs";
import {
  act,
  choose,
  downloaded,
  EXIT,
  exported,
  noise,
  notice,
  openExample,
  otherProjects,
  pickFiles,
  projectButton,
  row,
  seesOpen,
  seesText,
  typeAtEnd,
  unzipped,
} from "./projects/actions.mjs";
import { address, browser, checkAccessible, launchOptions, openIde, pagePath, screenshot } from "./support/ide.mjs";

const files = { "main.asm": "# ", "other.asm": EXIT };
const released = (name) => readFileSync(new URL(`projects/version1/${name}`, import.meta.url));
const banner = (page) => page.getByRole("region", { name: "Storage" });

/** Every record in the page's database, by key, with bytes as Latin-1 text. */
function stored(page) {
  return page.evaluate(`(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = request.onerror = () => resolve(request.result)));
    const opening = indexedDB.open("phobos");
    opening.onupgradeneeded = () => opening.transaction.abort(); // there is none, and it is not for us to make one
    const database = await result(opening);
    if (!database) return {};
    const store = database.transaction("records").objectStore("records");
    const [keys, records] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    database.close();
    const text = (_, value) => (value instanceof Uint8Array ? Array.from(value, (c) => String.fromCharCode(c)).join("") : value);
    return JSON.parse(JSON.stringify(Object.fromEntries(keys.map((key, i) => [key, records[i]])), text));
  })()`);
}

async function untilStored(page, text) {
  const deadline = Date.now() + 60_000;
  while (!Object.values(await stored(page)).some(({ bytes }) => bytes === text)) {
    assert.ok(Date.now() < deadline, `never stored: ${text}`);
  }
}

/** A profile in which a release with this version of the stored form has left these records. */
async function profileWith(version, records) {
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.route(address, (route) => route.fulfill({ body: "" }));
  await page.goto(address);
  await page.evaluate(`new Promise((resolve) => {
    const bytes = (key, value) => (key === "bytes" ? Uint8Array.from(value, (c) => c.charCodeAt(0)) : value);
    const request = indexedDB.open("phobos", ${version});
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("records");
      for (const [key, record] of Object.entries(JSON.parse(${JSON.stringify(records)}, bytes))) store.put(record, key);
    };
    request.onsuccess = () => resolve(request.result.close());
  })`);
  return context;
}

/** Whether the browser asks before it closes the page. */
async function warnsOnClosing(page) {
  // Playwright accepts a dialog that comes before anything listens.
  const warns = new Promise((resolve) => {
    page.once("dialog", (dialog) => resolve(dialog.dismiss().then(() => true)));
    page.once("close", () => resolve(false));
  });
  await page.close({ runBeforeUnload: true });
  return warns;
}

test("a reload right after a key loses nothing, even if the database has not taken it", async () => {
  const page = await openIde({ files });
  for (const key of "abc") {
    await typeAtEnd(page, key);
    await page.reload();
  }
  await seesText(page, "# abc");
  // A transaction that never ends holds up all that come after it.
  await page.evaluate(`new Promise((resolve) => {
    indexedDB.open("phobos").onsuccess = ({ target }) => {
      const store = target.result.transaction("records", "readwrite").objectStore("records");
      const spin = () => void (store.count("").onsuccess = spin);
      resolve(spin());
    };
  })`);
  await typeAtEnd(page, "def");
  await page.reload();
  assert.deepEqual((await exported(page)).files, { ...files, "main.asm": "# abcdef" });
});

test("work in a page from disk survives the killing of the browser", async (t) => {
  const profile = mkdtempSync(join(tmpdir(), "phobos-"));
  t.after(() => rmSync(profile, { recursive: true, maxRetries: 5 }));
  const url = pathToFileURL(pagePath).href;
  const launch = () => load("playwright-core").chromium.launchPersistentContext(profile, launchOptions);

  const first = await launch();
  t.after(() => first.close());
  const page = await openIde({ context: first, url, files });
  await typeAtEnd(page, "homework");
  await untilStored(page, "# homework");
  const { processInfo } = await (await first.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const closed = first.waitForEvent("close");
  process.kill(processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
  await closed;

  const second = await launch();
  try {
    await seesText(await openIde({ context: second, url }), "# homework");
  } finally {
    await second.close();
  }
});

test("a key stores only its own file", async () => {
  const page = await openIde({ files });
  await untilStored(page, EXIT);
  await page.evaluate(`{
    const { put } = IDBObjectStore.prototype;
    written = [];
    IDBObjectStore.prototype.put = function (record, key) {
      if (record.bytes) written.push(record.name);
      return put.call(this, record, key);
    };
  }; 0`);
  await typeAtEnd(page, "x");
  await untilStored(page, "# x");
  assert.deepEqual(await page.evaluate("written"), ["main.asm"]);
});

test("two tabs see each other's changes", async () => {
  const one = await openIde({ files });
  await untilStored(one, EXIT);
  const two = await openIde({ context: one.context() });
  await typeAtEnd(one, "one ");
  await seesText(two, "# one");
  await typeAtEnd(two, "two");
  await seesText(one, "# one two");
  await act(two, "other.asm", "Delete");
  await row(one, "other.asm").waitFor({ state: "detached" });
  assert.deepEqual((await exported(one)).files, { "main.asm": "# one two" });

  await choose(two, "Delete project");
  await notice(one, "deleted in another tab").getByRole("button", { name: "Undo" }).click();
  await seesText(one, "# one two");
});

test("tabs that did not hear of each other's edits keep both, and an edit outlives a deletion", async () => {
  const context = await browser.newContext();
  await context.addInitScript(`
    BroadcastChannel.prototype.postMessage = () => {};
    addEventListener("focus", (event) => event.isTrusted && event.target === window && event.stopImmediatePropagation());`);
  const one = await openIde({ context, files });
  await untilStored(one, EXIT);
  const two = await openIde({ context });
  await typeAtEnd(one, "one");
  await act(one, "other.asm", "Delete");
  await typeAtEnd(two, "two");
  await row(two, "other.asm").click();
  await seesText(two, "syscall");
  await typeAtEnd(two, "nop");
  await untilStored(one, "# one");
  await untilStored(one, `${EXIT}nop`);

  for (const page of [one, two]) {
    await page.evaluate("dispatchEvent(new Event('focus'))");
    await notice(page, "both versions are kept").waitFor();
    assert.deepEqual((await exported(page)).files, {
      "main.asm": "# two",
      "main (conflict).asm": "# one",
      "other.asm": `${EXIT}nop`,
    });
  }
});

test("each tab comes back to its own project and file", async () => {
  const one = await openIde({ files });
  await row(one, "other.asm").click();
  const two = await openIde({ context: one.context(), files: { "b.asm": "" } });
  await Promise.all([one.reload(), two.reload()]);
  await seesOpen(one, "other.asm");
  await seesOpen(two, "b.asm");
});

test("full storage is reported until there is room, and then catches up", async () => {
  const context = await browser.newContext();
  const tools = await context.newCDPSession(await context.newPage());
  const { origin } = new URL(address);
  await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 500_000 });
  const page = await openIde({ context, files });
  await untilStored(page, EXIT);
  await pickFiles(page, { "large.bin": noise(1_000_000) });
  await seesOpen(page, "large.bin");
  await row(page, "main.asm").click();
  await typeAtEnd(page, "more");
  await banner(page).getByText("storage is full").waitFor();
  assert.ok(
    Object.values(await stored(page)).some(({ bytes }) => bytes === "# "),
    "the old text must stay",
  );
  await checkAccessible(page);
  await screenshot(page, "projects-full");
  const { bytes } = await downloaded(page, () =>
    banner(page).getByRole("button", { name: "Download my work" }).click(),
  );
  assert.equal(unzipped(bytes).files["main.asm"], "# more");
  assert.equal(await warnsOnClosing(page), true);

  await tools.send("Storage.overrideQuotaForOrigin", { origin });
  await banner(page).waitFor({ state: "detached" });
  await untilStored(page, "# more");
  assert.equal(await warnsOnClosing(page), false);
});

test("output that does not fit in storage does not keep typing out of it", async () => {
  const context = await browser.newContext();
  await context.addInitScript(`
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (record, key) {
      if (record.name === "out") throw new DOMException("", "QuotaExceededError");
      return put.call(this, record, key);
    };`);
  const writer = '.data\nname: .asciiz "out"\n.text\nla $a0, name\nli $a1, 1\nli $v0, 13\nsyscall\n# ';
  const page = await openIde({ context, files: { "main.asm": writer } });
  await page.keyboard.press("F5");
  await banner(page).getByText("storage is full").waitFor();
  await typeAtEnd(page, "more");
  await untilStored(page, `${writer}more`);
});

test("when a later release takes the database, the open project is still downloaded, and the rest named", async () => {
  const page = await openIde({ files });
  await choose(page, "Duplicate project");
  await projectButton(page, "Test copy").waitFor();
  await typeAtEnd(page, "stored");
  await untilStored(page, "# stored");
  await page.evaluate("void indexedDB.open('phobos', 2)");
  await banner(page).getByText("A later version of phobos").waitFor();
  await typeAtEnd(page, " and not");
  const download = () => downloaded(page, () => banner(page).getByRole("button", { name: "Download my work" }).click());
  await download();
  await notice(page, "The ZIP lacks “Test”").waitFor();

  await openExample(page, "Dots and Boxes");
  await projectButton(page, "Dots and Boxes").waitFor();
  const entries = load("fflate").unzipSync((await download()).bytes);
  assert.equal(String(Buffer.from(entries["Test copy/main.asm"])), "# stored and not");
  assert.equal(String(Buffer.from(entries["Test copy/other.asm"])), EXIT);
});

test("with storage blocked everything works, and all projects download together and open again", async () => {
  const context = await browser.newContext();
  await context.addInitScript(`
    for (const name of ["indexedDB", "localStorage", "BroadcastChannel"]) {
      Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });
    }`);
  const page = await openIde({ context, files });
  await banner(page).getByText("does not let this page store").waitFor();
  await typeAtEnd(page, "first");
  await choose(page, "Duplicate project");
  await projectButton(page, "Test copy").waitFor();
  await act(page, "main.asm", "Delete");
  await choose(page, /^Test$/);
  await seesText(page, "# first");
  const { bytes } = await downloaded(page, () =>
    banner(page).getByRole("button", { name: "Download my work" }).click(),
  );
  assert.equal(await warnsOnClosing(page), true);

  const elsewhere = await openIde();
  await pickFiles(elsewhere, { "all.zip": bytes });
  await notice(elsewhere, "Opened 2 projects.").waitFor();
  assert.deepEqual((await exported(elsewhere)).files, { ...files, "main.asm": "# first" });
  assert.deepEqual(await otherProjects(elsewhere), ["Test copy"]);
});

test("if the browser's data is cleared, the open project is stored again", async () => {
  const page = await openIde({ files });
  await untilStored(page, EXIT);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Storage.clearDataForOrigin", { origin: new URL(address).origin, storageTypes: "all" });
  await untilStored(page, EXIT);
  await page.reload();
  assert.deepEqual((await exported(page)).files, files);
});

test("what a later release stored is refused and left untouched", async () => {
  const records = { "project/x": { title: "later" } };
  const page = await openIde({ context: await profileWith(2, JSON.stringify(records)) });
  await banner(page).getByText("A later version of phobos").waitFor();
  await typeAtEnd(page, "# mine");
  assert.deepEqual(await stored(page), records);
});

test("what version 1 stored, linked and zipped still opens", async () => {
  const lab = {
    files: { "main.asm": "# caf\xc3\xa9\r\nli $v0, 10\r\nsyscall\r\n", "lib/data.bin": "\x00\xff" },
    manifest: { name: "Lab 1", settings: { delay_slots: true, args: "a b" }, open: "lib/data.bin" },
  };
  async function check(page) {
    await projectButton(page, "Lab 1").waitFor();
    const {
      files,
      manifest: { name, settings, open },
    } = await exported(page);
    assert.deepEqual({ files, manifest: { name, settings, open } }, lab);
  }
  await check(await openIde({ url: address + String(released("link.txt")).trim() }));
  const fresh = await openIde();
  await pickFiles(fresh, { "x.zip": released("project.zip") });
  await check(fresh);

  const records = String(released("stored.json"));
  const context = await profileWith(1, records);
  await context.clock.setFixedTime(Math.max(...Object.values(JSON.parse(records)).map(({ time = 0 }) => time)));
  const page = await openIde({ context });
  await check(page);
  assert.deepEqual(await otherProjects(page), []);
  await choose(page, "Recently deleted");
  await page.getByRole("button", { name: "Restore Scratch" }).waitFor();
  await page.getByRole("button", { name: "Restore old.asm" }).click();
  await seesText(page, "# old");
});
