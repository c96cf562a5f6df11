import * as vscode from "vscode";
import { registerDebugger } from "./debugger";
import { DevicesPanel } from "./devices/panel";
import { Engine } from "./engine";
import { languageClient } from "./language";
import { registerLaunching } from "./launch";
import { registerOrigin } from "./origin";
import { Suites } from "./tests/suites";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const engine = await Engine.load(context);
  const devices = new DevicesPanel(context);
  const suites = new Suites(engine);
  const client = languageClient(engine, suites);
  context.subscriptions.push(
    client,
    suites,
    ...registerDebugger(engine, devices),
    ...registerLaunching(devices, suites),
    ...registerOrigin(),
    vscode.commands.registerCommand("phobos.showDisplay", () => devices.showDisplay()),
  );
  await client.start();
}
