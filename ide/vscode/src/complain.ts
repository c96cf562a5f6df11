import * as vscode from "vscode";

/**
 * Tells the user why what they asked for cannot be done. It is a dialog because a notification would cut the
 * reason short, and would make a link of any [text](command:...) that it quotes from a file.
 */
export function complain(heading: string, reason: string): void {
  void vscode.window.showErrorMessage(heading, { modal: true, detail: reason });
}
