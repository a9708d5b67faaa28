// The dialog for export, import, learning from files and erasing.

import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { caption } from "../../ui/rows.js";
import { toast } from "../../ui/toast.js";
import { eraseEverything } from "../storage/erase.js";
import { exportEverything, importEverything } from "./exports.js";
import { button } from "./parts.js";
import { describePersistence } from "./persistence.js";

/** @import { Drafts } from "../drafts.js" */
/** @import { WordsApi } from "./words.js" */

/** @param {WordsApi} words @param {Drafts} [draft] the extension has none, and exports only words */
export async function openData(words, draft) {
  const closed = new AbortController();
  const outcome = el("p", { class: "notice outcome", role: "status" });
  const progress = el("progress", { "aria-label": t("Progress"), hidden: true });
  const actions = el("fieldset", { class: "data-actions" });

  /** One job at a time, and its outcome stays in view. @param {() => Promise<string>} job */
  const run = async (job) => {
    const pressed = /** @type {HTMLElement} */ (document.activeElement);
    actions.disabled = true;
    outcome.textContent = "";
    progress.hidden = false;
    progress.removeAttribute("value");
    outcome.classList.remove("refused");
    const message = await job().catch((error) => {
      outcome.classList.add("refused");
      return error.message;
    });
    actions.disabled = false;
    progress.hidden = true;
    if (closed.signal.aborted) return toast(message);
    outcome.textContent = message;
    (pressed.closest("[hidden]") ? actions.querySelector("button") : pressed)?.focus();
    outcome.scrollIntoView({ block: "nearest" });
  };

  /** @param {string} label @param {object} attributes @param {(files: File[]) => Promise<string>} job */
  const fileButton = (label, attributes, job) => {
    const input = el("input", { type: "file", hidden: true, ...attributes });
    input.addEventListener("change", () => {
      const files = [...(input.files ?? [])];
      input.value = ""; // so that the same file can be chosen again
      if (files.length) run(() => job(files));
    });
    return el(
      "span",
      {},
      button(label, () => input.click()),
      input,
    );
  };

  /** @param {File[]} files */
  const study = async (files) => {
    const { learnFromFiles } = await import("./learn-files.js");
    return learnFromFiles(words, files, closed.signal, (share) => {
      if (share === null) progress.removeAttribute("value");
      else progress.value = share;
    }).finally(offerUndo);
  };
  const undoLesson = async () => {
    await words.change("undo_lesson", {}).finally(offerUndo);
    return t("What those files taught is gone.");
  };
  const undo = row(
    "Undo the last learning",
    "What you have typed since stays.",
    button("Undo", () => run(undoLesson)),
  );
  const offerUndo = async () => {
    undo.hidden = !(await words.engine.call("can_undo_lesson").catch(() => false));
  };
  undo.hidden = true;
  offerUndo();

  actions.append(
    row(
      "Learn from my writing",
      "Documents, WhatsApp or Telegram exports, and mail. They stay on this device.",
      fileButton("Choose", { multiple: true }, study),
    ),
    undo,
    row(
      "Export everything",
      draft ? "Words, shortcuts, drafts and settings, as one file." : "Words and shortcuts, as one file.",
      button("Export", () => run(() => exportEverything(words, draft))),
    ),
    row(
      "Import",
      "Adds an export to what is here.",
      fileButton("Import", { accept: ".json,application/json" }, ([file]) =>
        importEverything(words, file, Boolean(draft)).finally(offerUndo),
      ),
    ),
    row(
      "Erase everything",
      "From this browser, in every tab.",
      button("Erase", () => erase(Boolean(draft)), { class: "button danger" }),
    ),
  );
  const note = el("p", {
    class: "note",
    text: draft ? await describePersistence() : "All of it stays on this device.",
  });
  openDialog("My data", note, actions, progress, outcome).addEventListener("close", () => closed.abort());
}

/** @param {string} title @param {string} note @param {HTMLElement} control */
function row(title, note, control) {
  return el("div", { class: "row" }, el("span", { class: "entry" }, ...caption(title, note)), control);
}

/** @param {boolean} hasDrafts */
async function erase(hasDrafts) {
  const what = hasDrafts
    ? "Your learned, added and blocked words, shortcuts, drafts and settings will be gone for good."
    : "Your learned, added and blocked words and your shortcuts will be gone for good.";
  if (await confirmDialog("Erase everything?", what, "Erase everything")) {
    await eraseEverything(() => toast("Close Foreword’s other tabs to finish erasing."));
  }
}
