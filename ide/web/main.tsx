import "./theme.css";
import { render } from "preact";
import { start } from "./projects/project";
import { App } from "./shell/app";

await start();
render(<App />, document.body);
