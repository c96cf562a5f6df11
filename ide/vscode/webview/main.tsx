/** The devices' pane in a webview, with the extension for its host. */
import "./theme.css";
import { signal } from "@preact/signals";
import { render } from "preact";
import { Devices } from "../../devices/model";
import { Pane } from "../../devices/pane";
import type { Status } from "../../devices/records";
import type { FromPane, ToPane } from "../src/devices/messages";

declare function acquireVsCodeApi(): { postMessage(message: FromPane): void };

const extension = acquireVsCodeApi();
const status = signal<Status>("absent");
const waiting = new Map<number, (reply: { body?: unknown; cause?: string }) => void>();
let requests = 0;

function request<Body>(command: string, args: object): Promise<Body> {
  return new Promise((resolve, reject) => {
    waiting.set(++requests, ({ body, cause }) =>
      cause === undefined ? resolve(body as Body) : reject(new Error(cause)),
    );
    extension.postMessage({ kind: "request", id: requests, command, args });
  });
}

const devices = new Devices({
  status,
  request,
  origin: (expression) => extension.postMessage({ kind: "origin", expression }),
  remember: (settings) => extension.postMessage({ kind: "remember", settings }),
  saveFile: (name, bytes) => extension.postMessage({ kind: "save", name, bytes }),
});

addEventListener("message", ({ data: message }: MessageEvent<ToPane>) => {
  switch (message.kind) {
    case "run":
      devices.beginRun(true);
      break;
    case "devices":
      devices.receive(message.event);
      break;
    case "status":
      status.value = message.status;
      if (message.status !== "running") devices.wantsFocus.value = false;
      break;
    case "keysWanted":
      devices.wantsFocus.value = true;
      break;
    case "showDisplay":
      devices.showDisplay();
      break;
    case "reply":
      waiting.get(message.id)?.(message);
      waiting.delete(message.id);
  }
});

// The tab may get the focus only after the program has asked for keys, and gets it again when its title is clicked.
addEventListener("focus", () => {
  if (status.value === "running" && document.activeElement === document.body) devices.wantsFocus.value = true;
});

render(<Pane devices={devices} />, document.body);
extension.postMessage({ kind: "ready" });
