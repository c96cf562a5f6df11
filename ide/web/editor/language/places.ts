/** Between the protocol's URIs and positions, and the project's names and the editor's offsets. */
import type { Text } from "@codemirror/state";
import type { Position, Range, TextDocumentPositionParams } from "vscode-languageserver-protocol";
import { enginePath, nameOfEnginePath } from "../../engine/paths";
import type { TextFile } from "../files/text_file";

export function uriOf(name: string): string {
  return `file://${enginePath(name).split("/").map(encodeURIComponent).join("/")}`;
}

export function nameOf(uri: string): string {
  const path = decodeURIComponent(uri.slice("file://".length));
  return nameOfEnginePath(path) ?? path;
}

export function positionOf(doc: Text, offset: number): Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

/** What is past the end of a line, or of the text, means that end. */
export function offsetOf(doc: Text, { line, character }: Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

export function spanOf(doc: Text, range: Range): { from: number; to: number } {
  return { from: offsetOf(doc, range.start), to: offsetOf(doc, range.end) };
}

export function documentOf(file: TextFile): { textDocument: { uri: string } } {
  return { textDocument: { uri: uriOf(file.name) } };
}

export function cursorOf(file: TextFile): TextDocumentPositionParams {
  return { ...documentOf(file), position: positionOf(file.state.doc, file.state.selection.main.head) };
}
