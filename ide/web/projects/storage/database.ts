/**
 * Records by key, in IndexedDB. A write never fails: it waits in an outbox until the browser has taken
 * it, and reads see the outbox too. So the page works the same when storage is full or blocked, and
 * catches up when it recovers.
 */
import { signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import { isProgramOutput, STORED_VERSION } from "./records";
import { dropNotes, leaveNote, readNotes } from "./rescue";

/** A key with its new record, or with none to remove it. */
export type Write = readonly [key: string, record?: object];

/** "later" means that a later release has stored work here, which this one must leave alone. */
export type StorageProblem = "full" | "blocked" | "later";

export const storageProblem = signal<StorageProblem | undefined>(undefined);

/** Whether the browser has taken every write. */
export const allStored = signal(true);

const STORE = "records";
const RETRY_MS = 2000;
const LONGEST_OPENING_MS = 8000;

const outbox = new Map<string, Write>();
const listeners: (() => void)[] = [];
let database: IDBPDatabase | undefined;
let otherTabs: BroadcastChannel | undefined;
let sending = false;

/** Resolves once storage is open or known not to be. */
export async function openStorage(): Promise<void> {
  // A tab in the background may have been frozen, and have missed what the others said.
  addEventListener("focus", announce);
  addEventListener("pagehide", rescue);
  addEventListener("beforeunload", (event) => {
    if (!rescue() && !storageProblem.value) event.preventDefault();
  });
  for (const entry of readNotes()) outbox.set(entry[0], entry);
  await Promise.race([connect(), new Promise((resolve) => setTimeout(resolve, LONGEST_OPENING_MS))]);
  if (!database) storageProblem.value ??= "blocked";
}

/** The listener is called whenever records may have changed other than by this tab's writes. */
export function onStorageChange(listener: () => void): void {
  listeners.push(listener);
}

/** The writes are stored all together or not at all, except that a program's output may come later. */
export function write(writes: Iterable<Write>): void {
  for (const entry of writes) outbox.set(entry[0], entry);
  if (!storageProblem.peek()) void send();
  allStored.value = outbox.size === 0;
}

/** The records whose keys start with `prefix`. Those in `known` are taken not to have changed. It can reject. */
export async function read<T>(prefix: string, known?: ReadonlyMap<string, T>): Promise<Map<string, T>> {
  const records = database ? await load(database, prefix, known).catch(giveUp) : new Map(known);
  for (const [key, record] of outbox.values()) {
    if (!record) records.delete(key);
    else if (key.startsWith(prefix)) records.set(key, record as T);
  }
  return records;
}

/** The stored keys that start with `prefix`, without the cost of reading their records. */
export async function storedKeys(prefix: string): Promise<string[]> {
  return ((await database?.getAllKeys(STORE, rangeOf(prefix))) ?? []) as string[];
}

/** Removes for good all whose keys start with these. It passes the outbox, so as to make room for it. */
export async function erase(prefixes: string[]): Promise<void> {
  for (const key of outbox.keys()) if (prefixes.some((prefix) => key.startsWith(prefix))) outbox.set(key, [key]);
  if (!database) return;
  const transaction = database.transaction(STORE, "readwrite");
  await Promise.all([...prefixes.map((prefix) => transaction.store.delete(rangeOf(prefix))), transaction.done]);
  otherTabs?.postMessage("changed");
  await send();
}

async function load<T>(from: IDBPDatabase, prefix: string, known?: ReadonlyMap<string, T>): Promise<Map<string, T>> {
  const { store } = from.transaction(STORE);
  const keys = (await store.getAllKeys(rangeOf(prefix))) as string[];
  const fetch = async (key: string) => known?.get(key) ?? ((await store.get(key)) as T);
  const records = known ? await Promise.all(keys.map(fetch)) : ((await store.getAll(rangeOf(prefix))) as T[]);
  return new Map(keys.map((key, index) => [key, records[index] as T]));
}

/** After a read has failed, the page goes on with the outbox alone until it has connected again. */
function giveUp(error: unknown): never {
  database?.close();
  database = undefined;
  fail(error);
  throw error;
}

function rangeOf(prefix: string): IDBKeyRange {
  return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}

function announce(): void {
  if (database) for (const listener of listeners) listener();
}

async function connect(): Promise<void> {
  try {
    // Firefox refuses this too when it blocks storage.
    otherTabs ??= Object.assign(new BroadcastChannel("phobos-projects"), { onmessage: announce });
    database = await openDB("phobos", STORED_VERSION, {
      upgrade: (fresh) => fresh.createObjectStore(STORE),
      blocking: disconnect,
      terminated: disconnect,
    });
  } catch (error) {
    fail(error);
    return;
  }
  await send();
  announce();
}

/** A later release wants the database, or the user has cleared the browser's data. */
function disconnect(): void {
  database?.close();
  database = undefined;
  void connect();
}

/** One transaction at a time, so that writes that come faster than the disk takes them are merged. */
async function send(): Promise<void> {
  if (sending || !database) return;
  sending = true;
  try {
    while (database && outbox.size > 0) {
      const urgent = usersWrites();
      const batch = urgent.length > 0 ? urgent : [...outbox.values()];
      await store(database, batch);
      for (const entry of batch) if (outbox.get(entry[0]) === entry) outbox.delete(entry[0]);
      otherTabs?.postMessage("changed");
    }
    if (!database) return;
    dropNotes();
    storageProblem.value = undefined;
    allStored.value = true;
  } catch (error) {
    fail(error);
  } finally {
    sending = false;
  }
}

/** These go first, so that output that does not fit cannot keep the user's typing from being stored. */
function usersWrites(): Write[] {
  return [...outbox.values()].filter(([, record]) => !isProgramOutput(record));
}

async function store(into: IDBPDatabase, batch: Write[]): Promise<void> {
  const transaction = into.transaction(STORE, "readwrite");
  const requests = batch.map(async ([key, record]) => {
    if (record) await transaction.store.put(record, key);
    else await transaction.store.delete(key);
  });
  try {
    await Promise.all([...requests, transaction.done]);
  } catch (error) {
    if (transaction.error) throw transaction.error;
    transaction.abort(); // a put threw, and the removals beside it must not go through
    throw error;
  }
}

function fail(error: unknown): void {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "VersionError") {
    storageProblem.value = "later";
    return;
  }
  storageProblem.value = name === "QuotaExceededError" ? "full" : "blocked";
  setTimeout(() => void (database ? send() : connect()), RETRY_MS);
}

/** A page that is closing cannot wait for its transaction. False if some writes may be lost. */
function rescue(): boolean {
  const writes = usersWrites();
  return writes.length === 0 || leaveNote(writes);
}
