import { computed, type Signal } from "@preact/signals";
import { preferenceIn } from "../ui/preference";
import { projectId } from "./current";

/** A preference that each project has its own value of. It is no part of the project's ZIP or link. */
export function projectPreference<T>(name: string, usual: T): Signal<T> {
  const key = computed(() => `${name}.${projectId.value}`);
  return preferenceIn(key, usual);
}
