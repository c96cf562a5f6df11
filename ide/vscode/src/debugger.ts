/** Connects VS Code to the debug adapter, and the adapter to the program's console. */
import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import type { Server } from "../../engine/server";
import { complain } from "./complain";
import { Console } from "./console/console";
import type { Engine } from "./engine";
import { cannotRun, debugType } from "./launch";

/** VS Code's own dialog for a failed launch would send a student with a typing error to launch.json. */
function takeOverRefusal(response: DebugProtocol.ErrorResponse): void {
  if (response.command !== "launch" || response.success) return;
  const format = response.message ?? "";
  response.body = { error: { id: 0, format, showUser: false } };
  complain(cannotRun, format);
}

class Adapter implements vscode.DebugAdapter {
  private readonly toEditor = new vscode.EventEmitter<DebugProtocol.ProtocolMessage>();
  readonly onDidSendMessage = this.toEditor.event;
  private readonly server: Server;

  constructor(
    engine: Engine,
    session: vscode.DebugSession,
    private readonly console?: Console,
  ) {
    const client = {
      receive: (message: unknown) => this.receive(message as DebugProtocol.ProtocolMessage),
      ended: (failure?: string) => this.ended(failure),
    };
    this.server = engine.start("dap", client, session.workspaceFolder);
    console?.attach({
      input: (input) => void session.customRequest("phobos/input", input),
      stop: () => void vscode.debug.stopDebugging(session),
    });
  }

  handleMessage(message: vscode.DebugProtocolMessage): void {
    this.server.receive(message);
  }

  dispose(): void {
    this.server.stop();
    this.console?.detach();
  }

  private receive(message: DebugProtocol.ProtocolMessage): void {
    if (message.type === "event") {
      const event = message as DebugProtocol.Event;
      this.console?.follow(event);
      if (event.event.startsWith("phobos/")) return;
    }
    if (message.type === "response") takeOverRefusal(message as DebugProtocol.ErrorResponse);
    this.toEditor.fire(message);
  }

  private ended(failure?: string): void {
    if (!failure) return;
    complain("The program cannot go on.", failure);
    const terminated: DebugProtocol.Event = { seq: 0, type: "event", event: "terminated" };
    this.toEditor.fire(terminated);
  }
}

export function registerDebugger(engine: Engine): vscode.Disposable[] {
  const consoles: Console[] = [];
  const consoleFor = (session: vscode.DebugSession) => {
    if (session.configuration.console !== "client") return undefined;
    if (consoles.every((console) => console.inUse)) consoles.push(new Console());
    return consoles.find((console) => !console.inUse);
  };
  const factory: vscode.DebugAdapterDescriptorFactory = {
    createDebugAdapterDescriptor: (session) =>
      new vscode.DebugAdapterInlineImplementation(new Adapter(engine, session, consoleFor(session))),
  };
  return [vscode.debug.registerDebugAdapterDescriptorFactory(debugType, factory)];
}
