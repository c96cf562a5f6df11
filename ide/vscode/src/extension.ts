import type * as vscode from "vscode";
import { registerDebugger } from "./debugger";
import { Engine } from "./engine";
import { languageClient } from "./language";
import { registerLaunching } from "./launch";
import { registerOrigin } from "./origin";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const engine = await Engine.load(context);
  const client = languageClient(engine);
  context.subscriptions.push(client, ...registerDebugger(engine), ...registerLaunching(), ...registerOrigin());
  await client.start();
}
