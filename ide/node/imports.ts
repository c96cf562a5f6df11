/** What sim/platform/node/imports.h declares, but for signals, which are in waiting.ts. */
import * as fs from "node:fs";
import * as os from "node:os";
import { join } from "node:path";
import { Channel, type Descriptors } from "./descriptors";
import type { Disk } from "./disk";
import { codeOf, SystemError, withErrno } from "./errors";
import { type Link, Slot } from "./link";
import type { Memory, Pointer } from "./memory";
import { Zones } from "./zones";

export function processImports(memory: Memory, disk: Disk) {
  const zones = new Zones();
  return {
    node_process_id: () => process.pid,
    node_processors: () => os.availableParallelism?.() ?? Math.max(1, os.cpus().length), // from Node 18.14
    node_is_on_windows: () => disk.paths.windows,
    node_disks_ignore_case: () => ["win32", "darwin"].includes(process.platform),
    node_path_argument(typed: Pointer, out: Pointer): void {
      memory.append(out, Buffer.from(disk.paths.toProgram(memory.string(typed).toString())));
    },
    node_process_is_alive(id: number): boolean {
      try {
        return process.kill(id, 0);
      } catch (error) {
        return codeOf(error) === "EPERM";
      }
    },
    node_has_zone: (name: Pointer) => zones.has(memory.string(name).toString()),
    node_zone_offset(name: Pointer, moment: number, isDaylight: Pointer): number {
      const time = zones.timeAt(memory.string(name).toString(), moment);
      memory.view.setUint8(isDaylight, Number(time.isDaylight));
      return time.offset;
    },
  };
}

export function fileImports(memory: Memory, descriptors: Descriptors, disk: Disk) {
  const { R_OK, W_OK, X_OK } = fs.constants;
  const pathAt = (path: Pointer) => disk.paths.toSystem(memory.string(path));
  return {
    node_check_permission: withErrno((path: Pointer, permission: number) => {
      fs.accessSync(pathAt(path), [R_OK, W_OK, X_OK][permission]);
    }),
    node_copy_permissions: withErrno((path: Pointer, descriptor: number) => {
      fs.fchmodSync(descriptors.file(descriptor).native, fs.statSync(pathAt(path)).mode & 0o777);
    }),
    node_real_path: withErrno((path: Pointer, out: Pointer) => {
      if (!memory.append(out, disk.realPath(memory.string(path)))) throw new SystemError("ENOMEM");
    }),
    // Node opens files so that even Windows lets them be deleted while they are in use.
    node_open_temporary: withErrno((descriptor: Pointer) => {
      const path = join(os.tmpdir(), `phobos-${process.pid}-${Math.random().toString(36).slice(2)}`);
      memory.setWord(descriptor, descriptors.addFile(fs.openSync(path, "ax+", 0o600)));
      fs.unlinkSync(path);
    }),
  };
}

export function terminalImports(memory: Memory, descriptors: Descriptors, link: Link) {
  let isSilent = false;
  return {
    node_take_keys(echoes: number) {
      isSilent = !echoes;
      link.ask("takeKeys", !isSilent);
    },
    node_give_back_keys() {
      isSilent = false;
      link.ask("giveBackKeys");
    },
    node_holds_key_signal: () => Atomics.load(link.shared, Slot.HeldKeySignal),
    node_drop_typed() {
      const input = descriptors.stream(0);
      if (descriptors.terminals[0] && input instanceof Channel) input.drop();
    },
    node_echoes: () => descriptors.terminals[1] && !isSilent,
    node_terminal_size(columns: Pointer, rows: Pointer) {
      const size = link.ask("terminalSize");
      memory.setWord(columns, size[0]);
      memory.setWord(rows, size[1]);
    },
  };
}

export function childImports(memory: Memory, descriptors: Descriptors, link: Link) {
  return {
    node_start_copy(work: Pointer, context: Pointer): number {
      const socket = descriptors.addSocket();
      const stackPointer = memory.exports.__stack_pointer.value;
      const files = descriptors.files();
      link.tell("startCopy", { memory: memory.view.buffer, stackPointer, work, context, socket, files });
      return socket;
    },
    node_start_command(words: Pointer, count: number, folder: Pointer): number {
      const socket = descriptors.addSocket();
      const line = Array.from({ length: count }, (_, i) => memory.string(memory.word(words + 4 * i)).toString());
      link.tell("startCommand", socket, line, memory.string(folder).toString() || ".");
      return socket;
    },
    node_end_child(socket: number, kill: number): boolean {
      descriptors.close(socket);
      const succeeded = link.ask("endChild", socket, kill !== 0);
      link.dropInbox(socket);
      return succeeded;
    },
    node_set_watchdog: (seconds: number) => link.tell("setWatchdog", seconds),
  };
}
