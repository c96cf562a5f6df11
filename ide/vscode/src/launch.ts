/** Decides what F5 and the editor's run button start. */
import { dirname } from "node:path";
import * as vscode from "vscode";
import { complain } from "./complain";
import type { DevicesPanel } from "./devices/panel";
import { language } from "./language";
import type { Suites } from "./tests/suites";

export const debugType = "phobos";
export const cannotRun = "The program cannot run.";

/** With no `program`, it is the file in the active editor. */
const openFile: vscode.DebugConfiguration = { type: debugType, request: "launch", name: "Run the open MIPS file" };

/** Saves every changed file, since any may be a module of the program. Gives the path, or says why not. */
async function savedProgram(document: vscode.TextDocument | undefined): Promise<string | undefined> {
  let problem;
  if (document?.languageId !== language) problem = "Open the MIPS file that you want to run, and try again.";
  else if (document.isUntitled) problem = "Save this file first, with a name that ends in .asm.";
  else if (document.uri.scheme !== "file") problem = "Save a copy of this file on the computer, and run that.";
  else {
    await vscode.workspace.saveAll(false);
    if (!document.isDirty) return document.uri.fsPath;
    problem = "This file could not be saved, so it was not run.";
  }
  complain(cannotRun, problem);
  return undefined;
}

/** While the devices' tab is the active one, it is the program beside it that is meant. */
function openDocument(): vscode.TextDocument | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return (activeTextEditor ?? visibleTextEditors.find(({ document }) => document.languageId === language))?.document;
}

/** A configuration whose attributes are packed, so that nothing in them can be taken for a variable. */
export function literalLaunch(attributes: object): vscode.DebugConfiguration {
  return { ...openFile, literal: encodeURIComponent(JSON.stringify(attributes)) };
}

function unpacked({ literal, ...others }: vscode.DebugConfiguration): vscode.DebugConfiguration {
  return typeof literal === "string" ? { ...others, ...(JSON.parse(decodeURIComponent(literal)) as object) } : others;
}

/** A test is launched on its assignment's folder. */
async function defaultProgram({ test }: vscode.DebugConfiguration): Promise<string | undefined> {
  const file = await savedProgram(openDocument());
  return file && test ? dirname(file) : file;
}

const configurations = (devices: DevicesPanel, suites: Suites): vscode.DebugConfigurationProvider => ({
  provideDebugConfigurations: () => [{ ...openFile, program: "${file}" }],

  // Without a launch.json, this is given next to nothing.
  resolveDebugConfiguration: (_folder, given) => ({ ...openFile, ...given }),

  // The open file's name goes in only now, since it could look like a variable.
  async resolveDebugConfigurationWithSubstitutedVariables(folder, substituted) {
    const given = unpacked(substituted);
    const program: unknown = given.program ?? (await defaultProgram(given));
    if (program === undefined) return undefined;
    const settings = vscode.workspace.getConfiguration("phobos", folder).get<object>("settings");
    const panes = { console: "client", devices: "client", internalConsoleOptions: "neverOpen" };
    const options = await suites.optionsFor(program as string);
    return { ...settings, ...options, ...devices.settingsOf(program as string), ...panes, ...given, program };
  },
});

async function start(file: vscode.Uri | undefined, noDebug: boolean): Promise<void> {
  if (file) await vscode.window.showTextDocument(file);
  const uri = openDocument()?.uri;
  const folder = uri && vscode.workspace.getWorkspaceFolder(uri);
  await vscode.debug.startDebugging(folder, openFile, { noDebug });
}

export function registerLaunching(devices: DevicesPanel, suites: Suites): vscode.Disposable[] {
  return [
    vscode.debug.registerDebugConfigurationProvider(debugType, configurations(devices, suites)),
    vscode.commands.registerCommand("phobos.debug", (file?: vscode.Uri) => start(file, false)),
    vscode.commands.registerCommand("phobos.run", (file?: vscode.Uri) => start(file, true)),
  ];
}
