/** Finds the workspace's assignments, and keeps the test explorer in step with them. */
import { readdir, stat } from "node:fs/promises";
import { dirname, sep } from "node:path";
import * as vscode from "vscode";
import { assignmentFile, listTests, type Assignment, type Start } from "../../../engine/tests";
import type { Engine } from "../engine";
import { debugRequested, runRequested } from "./profiles";
import { Suite } from "./suite";

/** A checkout or an unpacked ZIP changes many files at once. */
const pauseMs = 300;

export class Suites implements vscode.Disposable {
  /** By the path of the assignment's file. */
  private readonly suites = new Map<string, Suite>();

  /** The same for every file of that name, even one that is not phobos's, which it may yet become. */
  private readonly candidates = new Map<string, vscode.Uri>();

  private readonly mistakes = vscode.languages.createDiagnosticCollection("phobos tests");
  private readonly languageChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeLanguage = this.languageChanged.event;
  private readonly subscriptions: vscode.Disposable[] = [this.mistakes, this.languageChanged];
  private readonly due = new Map<string, ReturnType<typeof setTimeout>>();
  private controller?: vscode.TestController;

  /** Files are read one after another, since each reading takes a thread. */
  private work: Promise<unknown> = Promise.resolve();

  private readonly start: Start = (client) => this.engine.start("dap", client);

  constructor(private readonly engine: Engine) {
    const watcher = vscode.workspace.createFileSystemWatcher("**/*");
    this.subscriptions.push(
      watcher,
      watcher.onDidCreate((uri) => this.changed(uri, true)),
      watcher.onDidDelete((uri) => this.changed(uri, true)),
      watcher.onDidChange((uri) => this.changed(uri, false)),
      vscode.workspace.onDidChangeTextDocument((event) => this.edited(event)),
      vscode.workspace.onDidChangeWorkspaceFolders(() => void this.search()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => void this.search()),
    );
    void this.search();
  }

  /** The options of the assignment in whose folder a program lies, as settings of a launch. */
  async optionsFor(program: string): Promise<Assignment["settings"] | undefined> {
    await this.work;
    return [...this.suites.values()].find(({ folder }) => folder === program || folder === dirname(program))?.assignment
      ?.settings;
  }

  /** Those options of the assignments that say what language their programs are in, if all have the same. */
  sharedLanguage(): object {
    const [first, ...others] = [...this.suites.values()].map(({ assignment }) => {
      const { dialect, exception_file, no_exception_file } = assignment?.settings ?? {};
      return JSON.stringify({ dialect, exception_file, no_exception_file });
    });
    return first && others.every((other) => other === first) ? (JSON.parse(first) as object) : {};
  }

  dispose(): void {
    for (const timer of this.due.values()) clearTimeout(timer);
    for (const each of this.subscriptions) each.dispose();
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.work.then(async () => {
      const before = JSON.stringify(this.sharedLanguage());
      await task();
      if (JSON.stringify(this.sharedLanguage()) !== before) this.languageChanged.fire();
    });
    this.work = done.catch(() => {});
    return done;
  }

  private soon(key: string, task: () => Promise<void>): void {
    clearTimeout(this.due.get(key));
    this.due.set(
      key,
      setTimeout(() => void task(), pauseMs),
    );
  }

  /** Reads the files that are new, or else `all`, and forgets those that have gone. */
  private search(all = false): Promise<void> {
    return this.inTurn(async () => {
      if (!vscode.workspace.isTrusted) return;
      const found = await vscode.workspace.findFiles(`**/${assignmentFile}`, "**/node_modules/**");
      const files = new Map(found.filter(({ scheme }) => scheme === "file").map((uri) => [uri.fsPath, uri]));
      for (const path of this.candidates.keys()) if (!files.has(path)) this.forget(path);
      for (const [path, file] of files) if (all || !this.candidates.has(path)) await this.read(file);
    });
  }

  /** A folder that is moved or deleted is one event, with none for the files in it. */
  private changed({ fsPath: path }: vscode.Uri, cameOrWent: boolean): void {
    if (/[\\/]\.(git|vscode)([\\/]|$)/.test(path)) return;
    if (cameOrWent) this.soon("", () => this.search());
    for (const [key, file] of this.candidates) {
      if (!path.startsWith(dirname(key) + sep)) continue;
      const suite = this.suites.get(key);
      if (suite) void markIfNewer(suite, path);
      const mayDiffer = path === key || cameOrWent || (suite && !suite.assignment);
      if (mayDiffer) this.soon(key, () => this.inTurn(() => this.readAgain(file)));
    }
  }

  private edited({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (contentChanges.length === 0) return;
    for (const suite of this.suites.values()) if (suite.holds(document.uri)) suite.markStale();
  }

  private async readAgain(file: vscode.Uri): Promise<void> {
    if (this.candidates.has(file.fsPath)) await this.read(file);
  }

  /** Other tools have files of this name, so one that cannot be read is phobos's only if it was, or has MIPS beside it. */
  private async read(file: vscode.Uri): Promise<void> {
    this.candidates.set(file.fsPath, file);
    try {
      const assignment = await listTests(this.start, dirname(file.fsPath));
      this.suiteOf(file).show(assignment);
    } catch (error) {
      if (this.suites.has(file.fsPath) || (await hasSources(dirname(file.fsPath))))
        this.suiteOf(file).showMistake((error as Error).message);
    }
  }

  private forget(path: string): void {
    this.candidates.delete(path);
    this.suites.get(path)?.dispose();
    this.suites.delete(path);
  }

  private suiteOf(file: vscode.Uri): Suite {
    this.controller ??= this.newController();
    const suite = this.suites.get(file.fsPath) ?? new Suite(this.controller, this.mistakes, file);
    this.suites.set(file.fsPath, suite);
    return suite;
  }

  /** It brings the Testing view with it, so there is none until there are tests. */
  private newController(): vscode.TestController {
    const controller = vscode.tests.createTestController("phobos", "phobos");
    const { Run, Debug } = vscode.TestRunProfileKind;
    const all = () => [...this.suites.values()];
    controller.refreshHandler = () => this.search(true);
    controller.createRunProfile("Run", Run, (request, token) =>
      runRequested({ controller, start: this.start, suites: all() }, request, token),
    );
    controller.createRunProfile("Debug", Debug, (request) => debugRequested(all(), request));
    this.subscriptions.push(controller);
    return controller;
  }
}

/** A run saves the files first, and the news of that may come after its results. */
async function markIfNewer(suite: Suite, path: string): Promise<void> {
  const changedAt = (await stat(path).catch(() => undefined))?.mtimeMs ?? Infinity;
  if (Math.floor(changedAt) > suite.testedAt) suite.markStale();
}

async function hasSources(folder: string): Promise<boolean> {
  const names = await readdir(folder).catch(() => []);
  return names.some((name) => /\.(asm|s|mips)$/i.test(name));
}
