/** The fix for a program that was written for another simulator. */
import { saveSettings, settings } from "../projects/project";
import { notify } from "../ui/notices";

/** The language server's command, whose argument is the dialect. */
export const setDialectCommand = "phobos.setDialect";

export function setDialect(dialect: string): void {
  saveSettings({ ...settings.peek(), dialect });
  notify(`This project's dialect is now ${dialect}. You can change it in Settings.`);
}
