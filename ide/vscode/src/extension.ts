import * as vscode from "vscode";
import { registerDebugger } from "./debugger";
import { DevicesPanel } from "./devices/panel";
import { Engine } from "./engine";
import { languageClient } from "./language";
import { registerLaunching } from "./launch";
import { registerOrigin } from "./origin";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const engine = await Engine.load(context);
  const client = languageClient(engine);
  const devices = new DevicesPanel(context);
  context.subscriptions.push(
    client,
    ...registerDebugger(engine, devices),
    ...registerLaunching(devices),
    ...registerOrigin(),
    vscode.commands.registerCommand("phobos.showDisplay", () => devices.showDisplay()),
  );
  await client.start();
}
