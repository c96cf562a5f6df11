/** The command "Where did this value come from?" */
import * as vscode from "vscode";
import { complain } from "./complain";
import { debugType } from "./launch";

/** What a variable's context menu passes. */
interface Clicked {
  container: { variablesReference?: number };
  variable: { name: string; evaluateName?: string };
}

async function subjectOf(clicked: Clicked | undefined): Promise<object | undefined> {
  if (clicked?.variable) {
    const { container, variable } = clicked;
    if (container.variablesReference) return { variablesReference: container.variablesReference, name: variable.name };
    return { expression: variable.evaluateName ?? variable.name };
  }
  const editor = vscode.window.activeTextEditor;
  const word = editor?.document.getWordRangeAtPosition(editor.selection.active);
  const expression = await vscode.window.showInputBox({
    title: "Where did this value come from?",
    prompt: "Name a register or a label.",
    value: word && editor?.document.getText(word),
  });
  if (!expression) return undefined;
  return { expression };
}

export async function traceOrigin(session: vscode.DebugSession, subject: object): Promise<void> {
  try {
    await session.customRequest("phobos/origin", subject);
  } catch (error) {
    complain("That value cannot be traced.", (error as Error).message);
  }
}

async function goToOrigin(clicked?: Clicked): Promise<void> {
  const session = vscode.debug.activeDebugSession;
  if (session?.type !== debugType) return;
  const subject = await subjectOf(clicked);
  if (subject) await traceOrigin(session, subject);
}

export function registerOrigin(): vscode.Disposable[] {
  return [vscode.commands.registerCommand("phobos.origin", goToOrigin)];
}
