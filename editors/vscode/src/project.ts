// Many programs have .ini files. This tells those of an orx project from the rest, without starting the server.

import * as fs from "node:fs/promises";
import * as path from "node:path";

const settingsFile = ".cfgtool.ini";
const projectMarkers = [settingsFile, ".git", ".hg"];

/** Files that other tools keep, even in a game's folders. */
const foreignNames = new Set([settingsFile, "desktop.ini", "imgui.ini", "mypy.ini", "pytest.ini", "tox.ini"]);

/** Keys that orx has, and that other programs are unlikely to. */
const orxKeys = [
  "AnimationSet", "ChildList", "CheckMask", "FXList", "FrustumFar", "FrustumHeight", "FrustumWidth", "Graphic",
  "KeyDuration", "ParentCamera", "PartList", "Pivot", "SelfFlags", "SetList", "SlotList", "SoundList", "StartAnim",
  "TextureOrigin", "TextureSize", "TrackList", "TriggerList", "ViewportList",
];
const assignment = String.raw`(${orxKeys.join("|")})[ \t]*\+?=`;
const include = String.raw`(@)[^@\n]+\.ini@`;
/** A sign of orx config is a line that sets one of those keys, or that includes a file. */
const signs = new RegExp(String.raw`^[ \t]*(?:${assignment}|${include})`, "gm");

// These bound the search, since the folder may be someone's whole home.
const maxFolders = 2000;
const maxFiles = 200;
const maxFileSize = 1 << 20;

export function hasIniExtension(file: string): boolean {
  return /\.ini$/i.test(file);
}

export function isForeign(file: string): boolean {
  return foreignNames.has(path.basename(file).toLowerCase());
}

/** looksLikeOrx reports whether a text has two different signs of orx config. One may be chance. */
export function looksLikeOrx(text: string): boolean {
  const found = Array.from(text.matchAll(signs), ([, key, includeMark]) => key ?? includeMark);
  return new Set(found).size >= 2;
}

/** projectOf returns the nearest checkout or folder with settings around a file, and at most the workspace folder. */
export async function projectOf(file: string, workspaceFolder: string): Promise<string> {
  let folder = path.dirname(file);
  while (path.relative(workspaceFolder, folder) !== "" && folder !== path.dirname(folder)) {
    const found = await Promise.all(projectMarkers.map((name) => exists(path.join(folder, name))));
    if (found.includes(true)) {
      break;
    }
    folder = path.dirname(folder);
  }
  return folder;
}

/** isOrxProject looks for settings or orx config in a folder, and down to `depth` levels below it, nearest first. */
export async function isOrxProject(root: string, depth = Infinity): Promise<boolean> {
  if (await exists(path.join(root, settingsFile))) {
    return true;
  }
  const pending = [{ folder: root, level: 0 }];
  let filesRead = 0;
  // The loop also visits the folders that it adds to pending.
  for (const { folder, level } of pending) {
    const entries = await fs.readdir(folder, { withFileTypes: true }).catch(() => []);
    // A checkout inside this one is a project of its own.
    if (level > 0 && entries.some((entry) => projectMarkers.includes(entry.name))) {
      continue;
    }
    for (const entry of entries) {
      const name = path.join(folder, entry.name);
      const isSkipped = entry.name.startsWith(".") || entry.name === "node_modules";
      if (entry.isDirectory() && !isSkipped && level < depth && pending.length < maxFolders) {
        pending.push({ folder: name, level: level + 1 });
      } else if (entry.isFile() && hasIniExtension(name) && filesRead < maxFiles) {
        filesRead++;
        if (looksLikeOrx(await readSmall(name))) {
          return true;
        }
      }
    }
  }
  return false;
}

/** readSmall returns "" for a file that is large or cannot be read. */
async function readSmall(file: string): Promise<string> {
  try {
    const { size } = await fs.stat(file);
    return size <= maxFileSize ? await fs.readFile(file, "utf8") : "";
  } catch {
    return "";
  }
}

function exists(file: string): Promise<boolean> {
  return fs.access(file).then(() => true, () => false);
}
