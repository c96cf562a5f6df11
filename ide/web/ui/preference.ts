import { signal, type ReadonlySignal, type Signal } from "@preact/signals";

/** The number is the version of the stored form. */
const prefix = "phobos.1.";

/** A signal whose value, which is JSON, lasts to the next visit. Without storage it lasts for this one. */
export function preference<T>(name: string, usual: T): Signal<T> {
  return preferenceIn(signal(name), usual);
}

/** The same, with a value for each name that `name` takes. */
export function preferenceIn<T>(name: ReadonlySignal<string>, usual: T): Signal<T> {
  const value = signal(usual);
  let known = usual;
  name.subscribe((now) => (value.value = known = stored(now, usual)));
  value.subscribe((now) => {
    if (now !== known) store(name.peek(), now);
    known = now;
  });
  return value;
}

function stored<T>(name: string, usual: T): T {
  try {
    const value: unknown = JSON.parse(localStorage.getItem(prefix + name) ?? "null");
    return value !== null && (usual === undefined || typeof value === typeof usual) ? (value as T) : usual;
  } catch {
    return usual;
  }
}

function store(name: string, value: unknown): void {
  try {
    localStorage.setItem(prefix + name, JSON.stringify(value ?? null));
  } catch {
    // The projects' own storage tells the user.
  }
}
