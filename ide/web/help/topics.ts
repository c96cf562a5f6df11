/** The engine's manual, and which part of it is being read. */
import { batch, effect, signal, untracked } from "@preact/signals";
import { ask } from "../editor/language/server";
import { dialect } from "../editor/language/sync";
import { complain } from "../ui/notices";
import { showPane } from "../ui/panes";

export interface Part {
  syntax?: string;
  text: string;
  example?: string;
  becomes?: string;
}

export interface Topic {
  title: string;
  names: string[];
  fullName?: string;
  summary: string;
  parts: Part[];
  terms?: { name: string; meaning: string }[];
}

export interface Section {
  name: string;
  title: string;
  about: string;
  topics: Topic[];
}

export interface Entry {
  section: Section;
  topic: Topic;
}

export const sections = signal<Section[]>([]);

/** An entry lies over a search, which lies over a section, which lies over the contents. */
export const openEntry = signal<Entry | undefined>(undefined);
export const query = signal("");
export const openSection = signal<Section | "keys" | undefined>(undefined);

let loading: Promise<void> | undefined;

export function loadManual(): Promise<void> {
  return (loading ??= ask<{ sections: Section[] }>("phobos/help").then(
    (manual) => void (sections.value = manual.sections),
    (error) => {
      loading = undefined;
      complain(error);
    },
  ));
}

// Each dialect has its own instructions and syscalls.
effect(() => {
  void dialect.value;
  if (!loading) return;
  loading = openEntry.value = openSection.value = undefined;
  untracked(() => void loadManual());
});

function entries(): Entry[] {
  return sections.value.flatMap((section) => section.topics.map((topic) => ({ section, topic })));
}

/** A register or a directive is also found without its first character. */
function isNamed({ names }: Topic, wanted: string): boolean {
  return names.some((name) => name.toLowerCase() === wanted || name.replace(/^[$.](?=\D)/, "") === wanted);
}

/** The manual's word for one that a student may try. */
const synonyms = new Map([
  ["input", "read"],
  ["output", "print"],
  ["number", "integer"],
  ["text", "string"],
  ["quit", "exit"],
]);

export function hasWords(text: string, wanted: string): boolean {
  const has = (word: string) => text.toLowerCase().includes(word.toLowerCase());
  return wanted.split(/\s+/).every((word) => has(word) || has(synonyms.get(word) ?? word));
}

/** From 0, which is no match, up to that of a name. */
function closeness({ section, topic }: Entry, wanted: string): number {
  const hasAll = (text: string) => hasWords(text, wanted);
  if (isNamed(topic, wanted)) return 5;
  if (topic.names.some((name) => name.toLowerCase().startsWith(wanted))) return 4;
  if (hasAll(`${topic.title} ${topic.fullName ?? ""}`)) return 3;
  if (hasAll(`${section.title} ${topic.title} ${topic.summary}`)) return 2;
  return hasAll(`${topic.title} ${topic.parts.map(({ text }) => text).join(" ")}`) ? 1 : 0;
}

/** Undefined until the manual is loaded, or if it has no such topic. */
export function summaryOf(name: string): string | undefined {
  return entries().find(({ topic }) => topic.title === name)?.topic.summary;
}

/** The closest first. */
export function search(text: string): Entry[] {
  const wanted = text.trim().toLowerCase();
  const scored = entries().map((entry) => ({ entry, score: closeness(entry, wanted) }));
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}

/** Opens Help at an instruction, directive, register, syscall, message's code or section, or else searches for it. */
export function showHelp(topic?: string, within?: string): void {
  showPane("help");
  if (topic === undefined) return;
  void loadManual().then(() => {
    const section = topic === "keys" ? topic : sections.value.find(({ name }) => name === topic);
    const candidates = entries().filter((entry) => within === undefined || entry.section.name === within);
    const entry = candidates.find((candidate) => isNamed(candidate.topic, topic.toLowerCase()));
    batch(() => {
      openEntry.value = entry;
      openSection.value = entry?.section ?? section;
      query.value = entry || section ? "" : topic;
    });
  });
}
