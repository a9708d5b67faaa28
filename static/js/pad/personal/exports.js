// Files in and out: export and import.

import { el } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { settings } from "../settings.js";
import { listDrafts, mergeDrafts } from "../storage/drafts.js";
import { counted } from "./parts.js";

/** @import { Drafts } from "../drafts.js" */
/** @import { WordsApi } from "./words.js" */

// These describe the device or the moment, so an export leaves them out and an import leaves them alone.
const LOCAL_SETTINGS = ["private", "mode", "second", "labels", "deviceKeyboard", "showKeys"];

// An export's other parts, when Python is not there to write them. docs/learning.md gives the format.
const NO_WORDS = {
  format: "foreword-export",
  version: 1,
  ...{ added: [], blocked: [], shortcuts: {}, clock: 0, words: {}, once: [], new: [], forms: {}, phrases: {} },
};
const PYTHON_PATIENCE_MS = 3000;

/** @param {WordsApi} words @param {Drafts} [current] */
export async function exportEverything(words, current) {
  const { engine } = words;
  await Promise.race([
    engine.ready,
    new Promise((resolve) => setTimeout(resolve, engine.state === "failed" ? 0 : PYTHON_PATIENCE_MS)),
  ]);
  // With storage refused, an export is the only way to keep anything.
  const stored = current ? await listDrafts().catch(() => []) : [];
  const open = current?.text && !current.isPrivate ? [{ text: current.text, updated: Date.now() }] : [];
  const others = stored.filter(({ id }) => current?.isPrivate || id !== current?.id);
  const drafts = [...open, ...others.map(({ text, updated }) => ({ text, updated }))];
  // An import takes a file with no settings for one of `foreword learn`'s, and resets none. So the pad always writes one.
  const changed = portable(settings.snapshot());
  const parts = {
    drafts,
    settings: Object.keys(changed).length || !current ? changed : { theme: settings.get("theme") },
  };
  const day = new Date().toISOString().slice(0, 10);
  if (engine.state !== "ready") {
    const name = saveFile(`foreword-drafts-${day}.json`, JSON.stringify({ ...NO_WORDS, ...parts }));
    const rest = t("Your words are still here, and can be exported once suggestions work.");
    return `${t("Exported drafts and settings as {name}.", { name })} ${rest}`;
  }
  await words.save();
  const name = saveFile(`foreword-${day}.json`, await engine.call("export_all", parts));
  return t("Exported as {name}. It holds what you wrote, so keep it to yourself.", { name });
}

/** @param {string} download the file's name, which is returned @param {string} json */
function saveFile(download, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  el("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return download;
}

/**
 * Python checks the whole file before anything changes.
 * @param {WordsApi} words @param {File} file @param {boolean} hasDrafts whether drafts and settings have a place here
 */
export async function importEverything(words, file, hasDrafts) {
  let imported;
  try {
    await words.engine.call("check_import_size", { size: file.size });
    imported = await words.change("import_all", { text: await readText(file) });
  } catch (error) {
    throw refusal("{name} was not imported.", file, error);
  }
  const merged = { words: counted(imported.words) };
  const onlyWords = !Object.keys(imported.settings).length && !imported.drafts.length;
  if (!hasDrafts || onlyWords) return t("Merged {words}.", merged);
  // A file lists only the settings that were changed: the others were at their defaults.
  const local = Object.entries(settings.snapshot()).filter(([name]) => LOCAL_SETTINGS.includes(name));
  settings.restore({ ...Object.fromEntries(local), ...portable(imported.settings) });
  return mergeDrafts(imported.drafts).then(
    (added) =>
      t("Merged {words} and {drafts}.", { ...merged, drafts: counted(added, "1 new draft", "{count} new drafts") }),
    () => t("Merged {words}, but the drafts could not be stored. Keep the file.", merged),
  );
}

/** @param {string} label @param {File} file @param {any} cause */
function refusal(label, { name }, cause) {
  return new Error(`${t(label, { name })} ${t(cause.message)}`);
}

/** @param {Record<string, unknown>} values */
function portable(values) {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !LOCAL_SETTINGS.includes(name)));
}

/** An export may have been saved again by an editor. @param {File} file */
async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error("It is not plain text in UTF-8 or UTF-16, or it is damaged.");
  }
}
