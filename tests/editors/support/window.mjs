// What a user does and sees in a window of VS Code. Each method waits until the window shows what it needs.
import { join } from "node:path";
import { root } from "./project.mjs";

const screenshots = process.env.PHOBOS_SCREENSHOTS ?? join(root, "build/screenshots");

const literally = (text) => text.replace(/[$.?]/g, "\\$&");

export class Window {
  constructor(page) {
    this.page = page;
    this.keyboard = page.keyboard;
  }

  /** The first visible element that matches, and that holds `text`. */
  find(selector, text) {
    return this.page.locator(selector, { hasText: text }).filter({ visible: true }).first();
  }

  sees(selector, text) {
    return this.find(selector, text).waitFor();
  }

  seesNo(selector, text) {
    return this.find(selector, text).waitFor({ state: "detached" });
  }

  async screenshot(name) {
    await this.page.screenshot({ path: join(screenshots, `${name}.png`), animations: "disabled" });
  }

  /** The page inside the only webview. */
  webview() {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  // Commands

  /** Chooses from the list that is open at the top. */
  async pick(label, prefix = "") {
    await this.find(".quick-input-box input").fill(prefix + label);
    await this.find(".quick-input-list .monaco-list-row .label-name", new RegExp(`^${literally(label)}$`)).click();
  }

  async answer(question, label) {
    await this.sees(`.quick-input-box input[placeholder^="${question}"]`);
    await this.pick(label);
  }

  async command(title) {
    await this.keyboard.press("F1");
    await this.pick(title, ">");
  }

  /** Chooses from an element's context menu. A menu that has only just opened ignores the mouse. */
  async choose(element, label) {
    await element.click({ button: "right" });
    await this.find(".monaco-menu .action-item", label).hover();
    await this.sees(".monaco-menu .action-item.focused", label);
    await this.keyboard.press("Enter");
  }

  // The editor

  async openFile(name) {
    await this.keyboard.press("Control+Shift+E");
    await this.find(".explorer-item", name).dblclick();
    await this.sees(`.editor-instance .monaco-editor.focused[data-uri$="/${name}"] .view-line`);
  }

  /** A word of the code. It is an element of its own once the language server has coloured it. */
  word(text) {
    return this.find(".editor-instance .view-line > span > span", new RegExp(`^\\s*${literally(text)}\\s*$`));
  }

  clickOn(text) {
    return this.word(text).click();
  }

  /** The colour in which a word is drawn. */
  colourOf(text) {
    return this.word(text).evaluate((word) => word.ownerDocument.defaultView.getComputedStyle(word).color);
  }

  // The debugger

  press(button) {
    return this.find(`.debug-toolbar .action-label[aria-label^="${button}"]:not(.disabled)`).click();
  }

  /** A stop moves the focus to the editor, which would close a menu that was opened too early. */
  async seesStopAt(file, line) {
    await this.sees('.debug-call-stack [data-index="0"] .stack-frame', new RegExp(`${literally(file)}\\s*${line}:`));
    await this.sees(`.monaco-editor.focused[data-uri$="/${file}"] .debug-top-stack-frame-line`);
  }

  seesTheEnd() {
    return this.seesNo(".debug-toolbar");
  }

  seesVariable(name, value) {
    return this.sees(".debug-variables .expression", new RegExp(`^${literally(name)} =\\s*${value}\\b`));
  }

  chooseForVariable(name, label) {
    return this.choose(this.find(".debug-variables .expression .name", name), label);
  }
}
