/** The list of the project's files. */
import "./files_pane.css";
import { Plus, Upload } from "lucide-preact";
import type { VNode } from "preact";
import { IconButton } from "../ui/button";
import { Empty } from "../ui/empty";
import { fileNames } from "./current";
import { pickFiles } from "./opening";
import { FileTree } from "./views/file_tree";
import { askForNewFile } from "./views/naming";
import { SavedSign } from "./views/storage";

export function FilesPane(): VNode {
  return (
    <nav class="files" aria-label="Project">
      <div class="files-header">
        <h2>Files</h2>
        <IconButton icon={Plus} label="New file" onClick={() => askForNewFile()} />
        <IconButton icon={Upload} label="Open files" onClick={() => void pickFiles()} />
      </div>
      {fileNames.value.length > 0 ? (
        <FileTree />
      ) : (
        <Empty>
          <button type="button" class="link" onClick={() => askForNewFile()}>
            Make a file
          </button>
          , or drop some here.
        </Empty>
      )}
      <SavedSign />
    </nav>
  );
}
