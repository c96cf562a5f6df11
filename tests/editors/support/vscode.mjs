// A real VS Code with the extension installed: code-server, in headless Chromium.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { built, installed, load, scratch, version } from "./project.mjs";
import { Window } from "./window.mjs";

const patienceMs = 120_000;

const userSettings = {
  "chat.disableAIFeatures": true,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off", // as on a desktop
  "telemetry.telemetryLevel": "off", // the built-in extensions heed this, and not the flag
  "terminal.integrated.gpuAcceleration": "off", // so that a terminal's text is in the page
  "workbench.colorTheme": "Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Runs each part of `story` as a subtest, in one window that has `folder` open. */
export async function tell(t, story, folder) {
  const code = new VsCode();
  t.after(() => code.stop());
  await code.start();
  const window = await code.open(folder);

  // Each part starts where the last left off, so those after a failure could only wait in vain.
  let failed = false;
  for (const [name, part] of Object.entries(story)) {
    await t.test(name, { skip: failed }, async () => {
      try {
        await part(window, folder);
      } catch (error) {
        failed = true;
        await window.screenshot("failure");
        throw error;
      }
    });
  }
}

export class VsCode {
  async start() {
    const program = installed("CODE_SERVER", "code-server");
    const home = join(scratch, "home");
    const extensions = ["--extensions-dir", join(home, "extensions")];
    const env = {
      ...process.env,
      PATH: dirname(program) + delimiter + process.env.PATH, // it needs the newer Node that lies beside it
      XDG_CONFIG_HOME: home,
      XDG_DATA_HOME: home,
      EXTENSIONS_GALLERY: "{}",
    };
    mkdirSync(join(home, "code-server/User"), { recursive: true });
    writeFileSync(join(home, "code-server/User/settings.json"), JSON.stringify(userSettings));

    const vsix = built("PHOBOS_VSIX", `build/dist/phobos-${version}.vsix`);
    await promisify(execFile)(program, [...extensions, "--install-extension", vsix], { env });

    const flags = "--auth none --disable-telemetry --disable-update-check --disable-workspace-trust".split(" ");
    this.server = spawn(program, [...extensions, "--bind-addr", "127.0.0.1:0", ...flags], {
      env,
      stdio: ["ignore", "pipe", "pipe"],
      detached: true, // so that its own children can be ended with it
    });
    this.address = await addressOf(this.server);
    this.browser = await load("playwright-core").chromium.launch({
      executablePath: installed("CHROMIUM", "chromium"),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    });
  }

  async open(folder) {
    const page = await this.browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(patienceMs);
    await page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
    await page.goto(`${this.address}?folder=${encodeURIComponent(folder)}`);
    const window = new Window(page);
    await window.sees(".explorer-item");
    return window;
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode !== null) return;
    process.kill(-this.server.pid);
    await once(this.server, "exit");
  }
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let complaints = "";
    server.stderr.on("data", (text) => (complaints += text));
    server.on("error", reject).on("close", () => reject(new Error(`code-server did not start: ${complaints}`)));
    createInterface({ input: server.stdout }).on("line", (line) => {
      const address = /listening on (http:\S+)/.exec(line)?.[1];
      if (address) resolve(address);
    });
  });
}
