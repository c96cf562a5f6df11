/** What the rest of the page knows of projects: the open one's signals, and the ways to change it. */
export { saveFile, saveSettings, writeFromProgram } from "./changes";
export type { Settings } from "./contents";
export { edits, files, openName, projectId, projectName, settings } from "./current";
export { projectPreference } from "./preference";
export { start } from "./start";
