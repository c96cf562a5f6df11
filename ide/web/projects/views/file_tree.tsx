/** The files as a tree. Only the rows in view are in the page, so that thousands cost no more than ten. */
import "./file_tree.css";
import { computed, effect, signal } from "@preact/signals";
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight, Download, Ellipsis, File, FileCode, FilePlus, Pencil, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { indexAfterKey } from "../../ui/arrows";
import { Menu, type MenuItem } from "../../ui/menu";
import { deletePath } from "../changes";
import { fileNames, openName, projectId } from "../current";
import { baseName, foldersOf, isSource } from "../names";
import { downloadPath } from "../saving";
import { type Row, rowsOf } from "../tree";
import { askForNewFile, askToRename } from "./naming";

/** A project of more files opens with its folders closed. */
const MOST_UNFOLDED = 30;

const openFolders = signal<ReadonlySet<string>>(new Set());
const rows = computed(() => rowsOf(fileNames.value, openFolders.value));

/** The row that the keys act on. */
const cursor = signal("");
const cursorIndex = computed(() =>
  Math.max(
    0,
    rows.value.findIndex(({ path }) => path === cursor.value),
  ),
);

effect(() => {
  void projectId.value;
  const names = fileNames.peek();
  openFolders.value = new Set(names.length <= MOST_UNFOLDED ? names.flatMap(foldersOf) : []);
});

effect(() => {
  void projectId.value;
  goTo(openName.value ?? "");
});

function goTo(path: string): void {
  const closed = foldersOf(path).filter((folder) => !openFolders.peek().has(folder));
  if (closed.length > 0) openFolders.value = new Set([...openFolders.peek(), ...closed]);
  cursor.value = path;
}

export function FileTree(): VNode {
  const tree = useRef<HTMLDivElement>(null);
  const all = rows.value;
  const at = cursorIndex.value;
  const list = useVirtualizer({
    count: all.length,
    getScrollElement: () => tree.current,
    estimateSize: () => 28,
    overscan: 8,
    // The cursor's row must be in the page for aria-activedescendant.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), at])].sort((a, b) => a - b),
  });
  useEffect(() => list.scrollToIndex(at), [cursor.value]);

  return (
    <div
      ref={tree}
      class="tree"
      role="tree"
      aria-label="Files"
      aria-activedescendant={`tree-row-${at}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="none" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = all[index];
          return (
            row && (
              <TreeRow
                key={row.path}
                row={row}
                index={index}
                top={start}
                atCursor={index === at}
                measure={list.measureElement}
              />
            )
          );
        })}
      </div>
    </div>
  );
}

interface TreeRowProps {
  row: Row;
  index: number;
  top: number;
  atCursor: boolean;
  measure: (element: HTMLElement | null) => void;
}

function TreeRow({ row, index, top, atCursor, measure }: TreeRowProps): VNode {
  const name = baseName(row.path);
  const Icon = iconOf(row);
  return (
    <div
      ref={measure}
      id={`tree-row-${index}`}
      class={atCursor ? "tree-row tree-cursor" : "tree-row"}
      style={{ top }}
      data-index={index}
      role="treeitem"
      aria-level={row.depth + 1}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-selected={row.path === openName.value}
      aria-expanded={row.isFolder ? openFolders.value.has(row.path) : undefined}
    >
      <div
        class="tree-name"
        style={{ "--depth": row.depth }}
        title={row.path}
        onClick={() => choose(row)}
        onContextMenu={showActions}
      >
        <Icon aria-hidden="true" />
        <span>{name}</span>
      </div>
      <Menu compact icon={Ellipsis} label="Actions" tabIndex={atCursor ? 0 : -1} items={actionsFor(row)} />
    </div>
  );
}

function iconOf({ path, isFolder }: Row): typeof File {
  if (isFolder) return openFolders.value.has(path) ? ChevronDown : ChevronRight;
  return isSource(path) ? FileCode : File;
}

function actionsFor(row: Row): MenuItem[] {
  return [
    ...(row.isFolder ? [{ label: "New file here…", icon: FilePlus, action: () => askForNewFile(`${row.path}/`) }] : []),
    { label: "Rename…", icon: Pencil, key: "F2", action: () => rename(row) },
    { label: "Download", icon: Download, action: () => void downloadPath(row.path) },
    { label: "Delete", icon: Trash2, key: "Delete", action: () => remove(row) },
  ];
}

function showActions(event: MouseEvent): void {
  event.preventDefault();
  const button = (event.currentTarget as HTMLElement).nextElementSibling as HTMLElement;
  // A menu that opened while the mouse's button is down would close as it comes up.
  if (event.buttons === 0) button.click();
  else addEventListener("pointerup", () => setTimeout(() => button.click()), { once: true });
}

function choose({ path, isFolder }: Row): void {
  cursor.value = path;
  if (!isFolder) {
    openName.value = path;
    return;
  }
  const open = new Set(openFolders.value);
  if (!open.delete(path)) open.add(path);
  openFolders.value = open;
}

function rename({ path }: Row): void {
  askToRename(path, (newPath) => {
    if (openFolders.value.has(path)) openFolders.value = new Set(openFolders.value).add(newPath);
    goTo(newPath);
  });
}

/** The cursor stays where it was, and the focus in the tree. */
function remove(row: Row): void {
  const index = rows.value.indexOf(row);
  document.querySelector<HTMLElement>(".tree")?.focus();
  deletePath(row.path);
  cursor.value = (rows.value[index] ?? rows.value.at(-1))?.path ?? "";
}

function onKeyDown(event: KeyboardEvent): void {
  const row = rows.value[cursorIndex.value];
  if (!row || event.target !== event.currentTarget || event.ctrlKey || event.altKey) return;
  const isOpen = openFolders.value.has(row.path);
  const { key } = event;

  if (key === "Enter" || key === " ") choose(row);
  else if (row.isFolder && key === (isOpen ? "ArrowLeft" : "ArrowRight")) choose(row);
  else if (key === "F2") rename(row);
  else if (key === "Delete" || (key === "Backspace" && event.metaKey)) remove(row);
  else {
    const next = event.metaKey ? undefined : pathAfterKey(key, row);
    if (next === undefined) return;
    cursor.value = next;
  }
  event.preventDefault();
}

/** A letter goes to the next name that starts with it. */
function pathAfterKey(key: string, row: Row): string | undefined {
  const [all, at] = [rows.value, cursorIndex.value];
  if (key === "ArrowLeft") return foldersOf(row.path).at(-1);
  if (key === "ArrowRight") return row.isFolder ? all[at + 1]?.path : undefined;
  if (key.length > 1) return all[indexAfterKey(key, "column", at, all.length) ?? -1]?.path;
  const onwards = [...all.slice(at + 1), ...all.slice(0, at)];
  return onwards.find(({ path }) => baseName(path).toLowerCase().startsWith(key.toLowerCase()))?.path;
}
