// What a test file imports: chromium.mjs, with every test failing on a mishap and leaving nothing open.
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { browser, mishaps } from "./chromium.mjs";

export * from "./chromium.mjs";

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(mishaps.splice(0), []);
});
after(() => browser.close());
