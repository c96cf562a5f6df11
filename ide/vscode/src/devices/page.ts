/** The webview's page. It may load its own script and style, and nothing else. */
import { randomBytes } from "node:crypto";
import * as vscode from "vscode";

export function pageOf(webview: vscode.Webview, folder: vscode.Uri): string {
  const nonce = randomBytes(16).toString("hex");
  const addressOf = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'">
    <title>Devices</title>
    <link rel="stylesheet" nonce="${nonce}" href="${addressOf("main.css")}">
  </head>
  <body><script nonce="${nonce}" src="${addressOf("main.js")}"></script></body>
</html>`;
}
