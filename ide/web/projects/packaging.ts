/** The examples, which are read from games/ as the page is built. It runs in ide/. */
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Settings } from "./contents";

interface PackedExample {
  group: string;
  name: string;
  description: string;
  files: Record<string, string>;
  settings: Settings;
}

const GAMES = "../games";

function example(name: string, description: string, paths: string[], settings: Settings = {}): Omit<PackedExample, "group"> {
  const files = paths.map((path): [string, string] => [basename(path), readFileSync(join(GAMES, path), "utf8")]);
  return { name, description, files: Object.fromEntries(files), settings };
}

function folder(name: string): string[] {
  return readdirSync(join(GAMES, name)).map((file) => join(name, file));
}

/** What the page holds as `examples`, which must be JSON. A first visit opens on the first. */
export function gatherExamples(): PackedExample[] {
  const groups = {
    Learn: [
      example("Welcome", "Print, read a number and loop", ["examples/welcome.asm"]),
      example("Recursion", "Watch the frames pile up on the stack", ["examples/factorial.asm"]),
      example("Linked list", "Nodes on the heap, with arrows for pointers", ["examples/linked_list.asm"]),
      example("Find the bug", "A wrong answer, and phobos says why", ["examples/find_the_bug.asm"]),
      example("Floating point", "A square root by Newton's method", ["examples/square_root.asm"]),
      example("Files", "Read one file and write another", ["examples/shout.asm", "examples/message.txt"]),
      example("Dialogs", "Ask and answer in boxes", ["examples/dialogs.asm"]),
    ],
    Play: [
      example("Bouncing square", "An animation on the Bitmap Display", ["examples/bounce.asm"]),
      example("Sketch pad", "Draw with the keyboard", ["examples/sketch.asm"]),
      example("Keypad", "The keys and digits of Digital Lab Sim", ["examples/keypad.asm"]),
      example("Ode to Joy", "A tune in MIDI notes", ["examples/tune.asm"]),
      example("Guessing game", "Find the secret number; a program of many files", folder("guess"), { args: "levels" }),
      example("Dots and Boxes", "Try to beat the computer, in colour", folder("dots"), { args: "bitmap" }),
    ],
  };
  return Object.entries(groups).flatMap(([group, examples]) => examples.map((example) => ({ group, ...example })));
}
