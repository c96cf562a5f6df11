/** Connects VS Code to the debug adapter, and the adapter to the program's console. */
import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import type { Server } from "../../engine/server";
import { complain } from "./complain";
import { Console } from "./console/console";
import type { DevicesPanel, ShownRun } from "./devices/panel";
import { offerDialect, type OtherDialect } from "./dialect";
import type { Engine } from "./engine";
import { cannotRun, debugType } from "./launch";

/** VS Code's own dialog for a failed launch would send a student with a typing error to launch.json. */
function takeOverRefusal(response: DebugProtocol.ErrorResponse): void {
  if (response.command !== "launch" || response.success) return;
  const format = response.message ?? "";
  response.body = { error: { id: 0, format, showUser: false } };
  complain(cannotRun, format);
}

class Adapter implements vscode.DebugAdapter, ShownRun {
  private readonly toEditor = new vscode.EventEmitter<DebugProtocol.ProtocolMessage>();
  readonly onDidSendMessage = this.toEditor.event;
  private readonly server: Server;

  /** Our own requests, whose numbers go down from -1 so as never to be one of VS Code's. */
  private readonly waiting = new Map<number, (response: DebugProtocol.Response) => void>();
  private asked = 0;

  constructor(
    engine: Engine,
    readonly session: vscode.DebugSession,
    private readonly devices: DevicesPanel,
    private console?: Console,
  ) {
    const client = {
      receive: (message: unknown) => this.receive(message as DebugProtocol.Event | DebugProtocol.Response),
      ended: (failure?: string) => this.ended(failure),
    };
    this.server = engine.start("dap", client, session.workspaceFolder);
    devices.attach(this);
    console?.attach({
      takesInput: !session.configuration.test,
      input: (input) => void session.customRequest("phobos/input", input),
      stop: () => void vscode.debug.stopDebugging(session),
    });
  }

  handleMessage(message: vscode.DebugProtocolMessage): void {
    this.server.receive(message);
  }

  /** A picture's traffic need not go round by way of the editor's window. */
  request(command: string, args: object): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.waiting.set(--this.asked, ({ success, body, message }) =>
        success ? resolve(body) : reject(new Error(message)),
      );
      this.server.receive({ seq: this.asked, type: "request", command, arguments: args });
    });
  }

  dispose(): void {
    this.server.stop();
    this.releaseConsole();
    this.devices.detach(this);
  }

  private releaseConsole(): void {
    this.console?.detach();
    this.console = undefined;
  }

  private receive(message: DebugProtocol.Event | DebugProtocol.Response): void {
    const paneHasKeys = this.devices.follow(this, message);
    if ("event" in message) {
      this.console?.follow(message, { mayFocus: !paneHasKeys });
      if (message.event === "phobos/otherDialect") void offerDialect(this.session, message.body as OtherDialect);
      if (message.event.startsWith("phobos/")) return;
    } else if (message.request_seq < 0) {
      this.waiting.get(message.request_seq)?.(message);
      this.waiting.delete(message.request_seq);
      return;
    } else {
      takeOverRefusal(message as DebugProtocol.ErrorResponse);
      // A restart begins the next run before this one is disposed of, and it should have the same terminal.
      if (message.command === "disconnect") this.releaseConsole();
    }
    this.toEditor.fire(message);
  }

  private ended(failure?: string): void {
    if (!failure) return;
    complain("The program cannot go on.", failure);
    const terminated: DebugProtocol.Event = { seq: 0, type: "event", event: "terminated" };
    this.toEditor.fire(terminated);
  }
}

export function registerDebugger(engine: Engine, devices: DevicesPanel): vscode.Disposable[] {
  const consoles: Console[] = [];
  const consoleFor = (session: vscode.DebugSession) => {
    if (session.configuration.console !== "client") return undefined;
    if (consoles.every((console) => console.inUse)) consoles.push(new Console());
    return consoles.find((console) => !console.inUse);
  };
  const factory: vscode.DebugAdapterDescriptorFactory = {
    createDebugAdapterDescriptor: (session) =>
      new vscode.DebugAdapterInlineImplementation(new Adapter(engine, session, devices, consoleFor(session))),
  };
  return [vscode.debug.registerDebugAdapterDescriptorFactory(debugType, factory)];
}
