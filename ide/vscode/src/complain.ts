import * as vscode from "vscode";

/** Shows an error that may quote a user's file. A notification would make a link of [this](command:that). */
export function complain(text: string): void {
  void vscode.window.showErrorMessage(text.replaceAll("](", "] ("));
}
