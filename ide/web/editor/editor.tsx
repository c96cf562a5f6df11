/** The editor's pane. */
import "./editor.css";
import "./codemirror.css";
import { FileCode } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { showHelp } from "../help/topics";
import { openName } from "../projects/project";
import { Empty } from "../ui/empty";
import { shortcut } from "../ui/shortcuts";
import { UnplacedTrouble } from "./debugging/trouble";
import { featuresFor } from "./features";
import { contents, textFile } from "./files/contents";
import type { TextFile } from "./files/text_file";
import { UnreadableFile } from "./files/unreadable";
import { Header } from "./header";
import { isAssembly } from "./language/sync";
import { showsMachineCode } from "./listing";
import { show, showNothing, view } from "./view";
import { closePopup, popup } from "./widgets/popup";

function helpOnWord(): void {
  const word = view.hasFocus ? view.state.wordAt(view.state.selection.main.head) : null;
  showHelp(word ? view.state.sliceDoc(word.from, word.to) : undefined);
}

shortcut("F1", helpOnWord, "Help on the word at the cursor");

/** Cards stay beside the gutters when the text scrolls sideways, so their style needs to know how wide those are. */
function measureGutters(host: HTMLElement): () => void {
  const gutters = host.querySelector<HTMLElement>(".cm-gutters");
  const observer = new ResizeObserver(() => host.style.setProperty("--gutters", `${gutters?.offsetWidth}px`));
  if (gutters) observer.observe(gutters);
  return () => observer.disconnect();
}

function Text({ file }: { file: TextFile }): VNode {
  const host = useRef<HTMLDivElement>(null);
  const assembly = isAssembly(file.name);
  const listing = showsMachineCode.value;
  const asking = popup.value;

  useLayoutEffect(() => {
    host.current?.append(view.dom);
    return showNothing;
  }, []);
  useLayoutEffect(() => {
    closePopup();
    show(file, featuresFor(file, { assembly, listing }));
    return host.current ? measureGutters(host.current) : undefined;
  }, [file, assembly, listing]);

  // It takes the focus whenever that would otherwise be nowhere: at the start, and after a popup.
  useLayoutEffect(() => {
    if (!asking && document.activeElement === document.body) view.focus();
  }, [file, asking]);

  return (
    <div class="editor-body">
      <div ref={host} class="editor-text" />
      <span id="editor-way-out" hidden>
        Tab indents. To leave the editor, press Escape and then Tab.
      </span>
      {asking}
    </div>
  );
}

export function Editor(): VNode {
  const name = openName.value;
  if (name === undefined)
    return <Empty icon={FileCode}>This project has no files yet. Add one, or drop some here.</Empty>;
  const content = contents.value.get(name);
  const file = textFile(name);
  return (
    <section class="editor" aria-label="Editor">
      <Header name={name} file={file} />
      <UnplacedTrouble />
      {file && <Text file={file} />}
      {content && "format" in content && <UnreadableFile name={name} content={content} />}
    </section>
  );
}
