/** The Help pane: the engine's manual, to browse or to search. */
import "./help.css";
import { batch } from "@preact/signals";
import { ArrowLeft, ChevronRight, SearchX } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { ButtonList } from "../editor/widgets/button_list";
import { IconButton } from "../ui/button";
import { Empty } from "../ui/empty";
import { KeyList, keysAbout, KeysPage } from "./keys";
import { TopicPage } from "./topic";
import { loadManual, openEntry, openSection, query, search, sections, type Entry, type Section } from "./topics";

export { showHelp } from "./topics";

interface Page {
  title?: string;
  body: ComponentChildren;
}

function Contents(): VNode {
  const rowOf = (title: string, about: string, section: Section | "keys") => ({
    choose: () => (openSection.value = section),
    content: (
      <>
        <span class="help-section">
          <b>{title}</b> <span>{about}</span>
        </span>
        <ChevronRight aria-hidden="true" />
      </>
    ),
  });
  const rows = sections.value.map((section) => rowOf(section.title, section.about, section));
  return (
    <ButtonList label="Contents" rows={[...rows, rowOf("Keys", "Everything here works from the keyboard.", "keys")]} />
  );
}

function EntryList({ label, entries }: { label: string; entries: Entry[] }): VNode {
  const rows = entries.map((entry) => ({
    choose: () => (openEntry.value = entry),
    content: (
      <span class="help-entry" data-section={entry.section.name}>
        <code>{entry.topic.title}</code>{" "}
        <span>{[entry.topic.fullName, entry.topic.summary].filter(Boolean).join(": ")}</span>
      </span>
    ),
  }));
  return <ButtonList label={label} rows={rows} />;
}

function currentPage(): Page {
  const [entry, section] = [openEntry.value, openSection.value];
  if (entry) return { title: entry.topic.title, body: <TopicPage entry={entry} /> };
  if (query.value.trim()) {
    const found = search(query.value);
    const keys = keysAbout(query.value.trim());
    if (found.length > 0 || keys.length > 0) {
      return {
        body: [
          found.length > 0 && <EntryList label="Results" entries={found} />,
          keys.length > 0 && <KeyList title="Keys" keys={keys} />,
        ],
      };
    }
    return { body: <Empty icon={SearchX}>Nothing matches. Try a name such as addi, or a word such as print.</Empty> };
  }
  if (section === "keys") return { title: "Keys", body: <KeysPage /> };
  if (!section) return { body: <Contents /> };
  const list = <EntryList label={section.title} entries={section.topics.map((topic) => ({ section, topic }))} />;
  return { title: section.title, body: [<p class="help-about">{section.about}</p>, list] };
}

function goBack(): void {
  if (openEntry.value) openEntry.value = undefined;
  else if (query.value) query.value = "";
  else openSection.value = undefined;
}

function onSearch(text: string): void {
  batch(() => {
    query.value = text;
    openEntry.value = undefined;
  });
}

/** Where each list was scrolled to, so that going back finds one's place. */
const scrolls = new Map<string, number>();

export function HelpPane(): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { title, body } = currentPage();
  const key = title ?? `?${query.value}`;
  useEffect(() => void loadManual(), []);

  // The row that was chosen has gone, and the focus would go with it.
  const hadFocus = scroller.current?.parentElement?.contains(document.activeElement);
  useLayoutEffect(() => {
    scroller.current?.scrollTo(0, scrolls.get(key) ?? 0);
    if (hadFocus && document.activeElement === document.body) scroller.current?.focus();
  }, [key]);

  return (
    <div class="help">
      <div class="help-search">
        {key !== "?" && <IconButton icon={ArrowLeft} label="Back in Help" onClick={goBack} />}
        <input
          type="search"
          aria-label="Search Help"
          placeholder="Search instructions, syscalls, messages…"
          autocapitalize="off"
          spellcheck={false}
          value={query.value}
          onInput={(event) => onSearch(event.currentTarget.value)}
          onKeyDown={(event) =>
            event.key === "Enter" && query.value.trim() && (openEntry.value = search(query.value)[0])
          }
        />
      </div>
      <div
        ref={scroller}
        class="help-page"
        role="region"
        aria-label={title ?? "Topics"}
        tabIndex={0}
        onScroll={(event) => scrolls.set(key, event.currentTarget.scrollTop)}
      >
        <div key={key}>
          {title && <h2>{title}</h2>}
          {body}
        </div>
      </div>
    </div>
  );
}
