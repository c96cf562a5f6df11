/** A problem with the buttons that mend it. */
import { Wrench } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CodeAction } from "vscode-languageserver-protocol";
import { withProjectNames } from "../../engine/paths";
import { setDialect, setDialectCommand } from "../../settings/dialect";
import { hasAssignment } from "../../tests/assignment";
import { Button } from "../../ui/button";
import { complain } from "../../ui/notices";
import { textFile } from "../files/contents";
import { applyEdit } from "../language/edits";
import { uriOf } from "../language/places";
import { ask } from "../language/server";
import type { Problem } from "./diagnostics";
import { MessageView } from "./message";

/** The server gives those of the whole line. An assignment's tests would keep its dialect, so no other is offered. */
export async function fixesOf({ name, range, text }: Problem): Promise<CodeAction[]> {
  const params = { textDocument: { uri: uriOf(name) }, range, context: { diagnostics: [] } };
  const all = await ask<CodeAction[]>("textDocument/codeAction", params).catch(() => []);
  return all
    .filter(({ command }) => command?.command !== setDialectCommand || !hasAssignment.peek())
    .filter(({ diagnostics }) => diagnostics?.some(({ message }) => withProjectNames(message).startsWith(text)) ?? true);
}

export function applyFix(problem: Problem, { edit, command, disabled }: CodeAction): void {
  if (edit) applyEdit(edit).catch(complain);
  else if (command?.command === setDialectCommand) setDialect(String(command.arguments?.[0]));
  else complain(disabled?.reason);
  textFile(problem.name)?.view?.focus();
}

export function ProblemView({ problem }: { problem: Problem }): VNode {
  const [fixes, setFixes] = useState<CodeAction[]>([]);
  useEffect(() => void fixesOf(problem).then(setFixes), [problem]);
  return (
    <MessageView message={problem} here={problem.name}>
      {fixes.map((fix) => (
        <Button icon={Wrench} class="message-fix" onClick={() => applyFix(problem, fix)}>
          {fix.title}
        </Button>
      ))}
    </MessageView>
  );
}
