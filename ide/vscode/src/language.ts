/** Connects VS Code to the language server. */
import * as vscode from "vscode";
import {
  AbstractMessageReader,
  AbstractMessageWriter,
  DidChangeConfigurationNotification,
  LanguageClient,
  type DataCallback,
  type Message,
  type MessageTransports,
  type Middleware,
} from "vscode-languageclient/node";
import type { Client, Server } from "../../engine/server";
import { setDialect, setDialectCommand } from "./dialect";
import type { Engine } from "./engine";
import type { Suites } from "./tests/suites";

export const language = "mips";

class FromServer extends AbstractMessageReader implements Client {
  private readonly messages = new vscode.EventEmitter<Message>();

  listen(callback: DataCallback): vscode.Disposable {
    return this.messages.event(callback);
  }

  receive(message: unknown): void {
    this.messages.fire(message as Message);
  }

  /** The language client starts a server again if it did not ask for the end. */
  ended(failure?: string): void {
    if (failure) void vscode.window.showErrorMessage(failure);
    this.fireClose();
  }
}

class ToServer extends AbstractMessageWriter {
  constructor(private readonly server: Server) {
    super();
  }

  write(message: Message): Promise<void> {
    this.server.receive(message);
    return Promise.resolve();
  }

  end(): void {
    this.server.stop();
  }
}

const middleware = (suites: Suites): Middleware => ({
  executeCommand: (command, args, next) =>
    command === setDialectCommand ? setDialect(String(args[0])) : (next(command, args) as unknown),
  workspace: {
    // The server asks for one section, which is its settings.
    async configuration(params, token, next) {
      const [settings] = (await next(params, token)) as [object | null];
      return [{ ...settings, ...suites.sharedLanguage() }];
    },
  },
});

export function languageClient(engine: Engine, suites: Suites): LanguageClient {
  const connect = (): Promise<MessageTransports> => {
    const reader = new FromServer();
    const server = engine.start("lsp", reader, vscode.workspace.workspaceFolders?.[0]);
    return Promise.resolve({ reader, writer: new ToServer(server) });
  };
  // Other schemes hold copies, such as a file's last commit, whose errors would be listed twice.
  const schemes = ["file", "untitled", ...(vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.scheme)];
  const documentSelector = schemes.map((scheme) => ({ language, scheme }));
  const client = new LanguageClient("phobos", "phobos", connect, { documentSelector, middleware: middleware(suites) });
  suites.onDidChangeLanguage(() => {
    void client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  });
  return client;
}
