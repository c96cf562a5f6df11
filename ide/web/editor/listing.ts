import { signal } from "@preact/signals";

export const showsMachineCode = signal(false);
