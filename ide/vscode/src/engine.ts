/** The WebAssembly engine that the extension holds. Each server gets a thread of its own. */
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import type * as vscode from "vscode";
import { ThreadServer } from "../../engine/node_thread";
import type { Client, Protocol, Server } from "../../engine/server";

export class Engine {
  private constructor(
    private readonly module: WebAssembly.Module,
    private readonly workerScript: string,
  ) {}

  static async load(context: vscode.ExtensionContext): Promise<Engine> {
    const bytes = await readFile(context.asAbsolutePath("engine.wasm"));
    const module = await WebAssembly.compile(new Uint8Array(bytes));
    return new Engine(module, context.asAbsolutePath("worker.js"));
  }

  start(protocol: Protocol, client: Client, workspace?: vscode.WorkspaceFolder): Server {
    const folder = workspace?.uri.fsPath ?? homedir();
    return new ThreadServer(this.workerScript, { module: this.module, protocol, folder }, client);
  }
}
