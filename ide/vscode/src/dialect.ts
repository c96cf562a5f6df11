/** Sets the dialect that the engine has found a program to be in. */
import * as vscode from "vscode";

/** The body of the event phobos/otherDialect. */
export interface OtherDialect {
  dialect: string;
  title: string;
}

/** The language server's command, which by itself would last only until the server stops. */
export const setDialectCommand = "phobos.setDialect";

/** In the workspace's settings, or in the user's if there is no workspace. Launches follow both. */
export async function setDialect(dialect: string): Promise<void> {
  const configuration = vscode.workspace.getConfiguration("phobos");
  const known = configuration.inspect<object>("settings");
  if (vscode.workspace.workspaceFolders) {
    await configuration.update("settings", { ...known?.workspaceValue, dialect }, vscode.ConfigurationTarget.Workspace);
  } else {
    await configuration.update("settings", { ...known?.globalValue, dialect }, vscode.ConfigurationTarget.Global);
  }
}

/** For a run that has failed. If its dialect is from a launch configuration or an assignment, ours would not count. */
export async function offerDialect(session: vscode.DebugSession, { dialect, title }: OtherDialect): Promise<void> {
  const settings = vscode.workspace.getConfiguration("phobos", session.workspaceFolder);
  if (session.configuration.dialect !== settings.get<{ dialect?: string }>("settings")?.dialect) return;
  const chosen = await vscode.window.showInformationMessage(
    `This program works as ${title}. Was it written for that?`,
    `Use ${title}'s dialect`,
  );
  if (chosen) await setDialect(dialect);
}
