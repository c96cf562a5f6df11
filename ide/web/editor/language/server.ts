/** The connection to the language server, which is started again if it dies. */
import { LSPClient, type Transport } from "@codemirror/lsp-client";
import { signal } from "@preact/signals";
import DOMPurify from "dompurify";
import type { ClientCapabilities, PublishDiagnosticsParams, ShowMessageParams } from "vscode-languageserver-protocol";
import { connect } from "../../engine/connect";
import { complain, notify } from "../../ui/notices";
import { uriOf } from "./places";
import { ProjectWorkspace } from "./workspace";

/** A server that has died this often within a minute is left until the user asks. */
const mostDeaths = 3;
const minuteMs = 60_000;

/** Counts the servers that have been started. Each must be told the settings. */
export const starts = signal(0);

/** The latest diagnostics of each URI. */
export const published = signal<ReadonlyMap<string, PublishDiagnosticsParams>>(new Map());

const clientCapabilities: ClientCapabilities = {
  workspace: { workspaceEdit: { documentChanges: true } },
  textDocument: {
    // Students type the operands themselves, often after a Tab, and a snippet's would be left behind them.
    completion: { completionItem: { snippetSupport: false } },
    publishDiagnostics: { relatedInformation: true, versionSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } }, disabledSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    rename: { prepareSupport: true },
  },
};

export const client = new LSPClient({
  rootUri: uriOf(""),
  timeout: minuteMs,
  workspace: (owner) => new ProjectWorkspace(owner),
  extensions: [{ clientCapabilities }],
  sanitizeHTML: (html) => DOMPurify.sanitize(html, { ALLOWED_TAGS: ["p", "pre", "code", "br"], ALLOWED_ATTR: [] }),
  notificationHandlers: {
    "textDocument/publishDiagnostics"(_, params: PublishDiagnosticsParams) {
      published.value = new Map(published.value).set(params.uri, params);
      return true;
    },
    "window/showMessage"(_, { message }: ShowMessageParams) {
      complain(message);
      return true;
    },
  },
});

export const workspace = client.workspace as ProjectWorkspace;

const unanswered = new Set<(error: Error) => void>();
let deaths: number[] = [];

/** It rejects with the server's reason, or if the server dies first. */
export function ask<Result>(method: string, params: object = {}): Promise<Result> {
  return new Promise((resolve, reject) => {
    unanswered.add(reject);
    client
      .request<object, Result>(method, params)
      .then(resolve, ({ message }: Error) => reject(new Error(message)))
      .finally(() => unanswered.delete(reject));
  });
}

function start(): void {
  const handlers = new Set<(message: string) => void>();
  const server = connect("lsp", {
    receive: (message) => handlers.forEach((handle) => handle(JSON.stringify(message))),
    ended: (failure) => recover(failure ?? "The language server stopped."),
  });
  const transport: Transport = {
    send: (message) => server.receive(JSON.parse(message)),
    subscribe: (handler) => handlers.add(handler),
    unsubscribe: (handler) => handlers.delete(handler),
  };
  client.connect(transport);
  starts.value++;
}

function recover(failure: string): void {
  client.disconnect();
  published.value = new Map();
  unanswered.forEach((reject) => reject(new Error(failure)));
  unanswered.clear();
  deaths = [...deaths.filter((time) => time > Date.now() - minuteMs), Date.now()];
  if (deaths.length < mostDeaths) {
    notify(`${failure} Checking as you type has been started again, and your work is safe.`);
    start();
  } else {
    const action = { label: "Try again", run: start };
    notify(`${failure} Checking as you type is off, and your work is safe.`, { kind: "error", action });
  }
}

start();
