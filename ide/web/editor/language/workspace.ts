/** The documents that the language server has open. */
import { Workspace, type WorkspaceFile } from "@codemirror/lsp-client";
import type { Text, Transaction } from "@codemirror/state";
import type { TextFile } from "../files/text_file";
import { uriOf } from "./places";

interface Document extends WorkspaceFile {
  text: TextFile;
}

export class ProjectWorkspace extends Workspace {
  files: Document[] = [];

  private unsent: ReturnType<Workspace["syncFiles"]>[number][] = [];

  /** No version is used twice, so that nothing said of a closed document passes for one of the same name. */
  private lastVersion = 0;

  /** Opens these and closes the rest. False if they were the open ones already. */
  hold(wanted: TextFile[]): boolean {
    const closing = this.files.filter(({ text }) => !wanted.includes(text));
    const opening = wanted.filter((text) => !this.documentOf(text)).map((text) => this.newDocument(text));
    this.files = this.files.filter((document) => !closing.includes(document)).concat(opening);
    for (const { uri } of closing) this.client.didClose(uri);
    for (const document of opening) this.client.didOpen(document);
    return closing.length + opening.length > 0;
  }

  send(text: TextFile, { changes, newDoc }: Transaction): void {
    const file = this.documentOf(text);
    if (!file) return;
    const prevDoc: Text = file.doc;
    file.doc = newDoc;
    file.version = ++this.lastVersion;
    this.unsent.push({ file, prevDoc, changes });
    this.client.sync();
  }

  syncFiles() {
    return this.unsent.splice(0);
  }

  /** A document stays open whether or not the editor shows it. */
  openFile(): void {}
  closeFile(): void {}

  private documentOf(text: TextFile): Document | undefined {
    return this.files.find((document) => document.text === text);
  }

  private newDocument(text: TextFile): Document {
    const version = ++this.lastVersion;
    return {
      text,
      uri: uriOf(text.name),
      languageId: "mips",
      version,
      doc: text.state.doc,
      getView: () => text.view ?? null,
    };
  }
}
