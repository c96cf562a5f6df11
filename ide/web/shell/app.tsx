/** The page: a bar above, the panes, and the timeline below. */
import "./app.css";
import type { VNode } from "preact";
import { ProgramDialog } from "../console/dialogs";
import { StorageBanner } from "../projects/menus";
import { Status } from "../run/status";
import { TestBanner } from "../tests/banner";
import { Timeline } from "../timeline/timeline";
import { Notices } from "../ui/notices";
import { Bar } from "./bar";
import { Panes } from "./panes";

export function App(): VNode {
  return (
    <div class="app">
      <Bar />
      <StorageBanner />
      <TestBanner />
      <main>
        <Panes />
        <ProgramDialog />
        <Notices />
      </main>
      <footer>
        <Status />
        <Timeline />
      </footer>
    </div>
  );
}
