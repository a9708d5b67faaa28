// Where a model's bytes come from: one of the site's modes, or a file that the user opened.

import { download, openCache } from "./downloads.js";
import { root, site, storageName } from "./site.js";

/** @import { Source } from "./types.js" */

/** The mode of a model opened from disk. No file has this name, so no mode of the site does. */
export const OWN_MODE = "/own";
// The limit of the format, applied before a huge file is read into memory.
const MAX_FILE_MB = 64;
const OWN_URL = new URL("own-model", root);

/** @param {string} name */
export const findMode = (name) => site.modes.find(({ model }) => model.mode === name);

/**
 * @param {string | File} choice a mode's name, or a file
 * @param {Source} source
 * @param {(bytes: number) => void} onBytes
 * @returns {Promise<{mode: string, name: string, bytes: ArrayBuffer}>}
 */
export async function readModel(choice, source, onBytes) {
  const file = choice === OWN_MODE ? await keptOwnModel() : choice;
  if (file instanceof File) {
    if (file.size > MAX_FILE_MB * 2 ** 20) throw new Error(`The page opens models of up to ${MAX_FILE_MB} MiB.`);
    return { mode: OWN_MODE, name: file.name, bytes: await file.arrayBuffer() };
  }
  const mode = findMode(file ?? "");
  if (!mode) throw new Error("That model is no longer here.");
  const response = await download(mode.file, source, onBytes);
  return { mode: mode.model.mode, name: "model.msgpack", bytes: await response.arrayBuffer() };
}

/** The last model opened from disk, if there is one. */
export async function keptOwnModel() {
  try {
    const kept = await caches.match(OWN_URL, { cacheName: storageName("user") });
    return kept && new File([await kept.blob()], decodeURIComponent(kept.headers.get("X-Name") ?? ""));
  } catch {
    return undefined;
  }
}

/**
 * @param {File} file
 * @returns {Promise<boolean>} whether a later visit will find it
 */
export async function keepOwnModel(file) {
  const cache = await openCache(storageName("user"));
  const response = new Response(file, { headers: { "X-Name": encodeURIComponent(file.name) } });
  return (
    (await cache?.put(OWN_URL, response).then(
      () => true,
      () => false,
    )) ?? false
  );
}
