// Learning from the user's files: the questions on the way, and what came of it.

import { readFiles } from "../../engine/reading.js";
import { openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { SOURCE } from "../site.js";
import { counted } from "./parts.js";

/** @import { Lesson, Question } from "../../engine/reading.js" */
/** @import { WordsApi } from "./words.js" */

/**
 * Nothing is kept unless all of the files are read.
 * @param {WordsApi} words
 * @param {File[]} files
 * @param {AbortSignal} signal
 * @param {(share: number | null) => void} onProgress
 */
export async function learnFromFiles(words, files, signal, onProgress) {
  try {
    const learned = await words.engine.call("learned_texts");
    const { mode } = words.engine.model;
    const result = await readFiles(files, { source: SOURCE, mode, learned, ask, onProgress, signal });
    if (result.words) await words.change("take_lesson", { lesson: result.lesson });
    return describe(result);
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    const advice = name === "DownloadError" ? t("Reading files needs a connection the first time.") : "";
    throw new Error(`${t("Nothing was learned.")} ${t(message.replace(/\.?$/, "."))} ${advice}`.trim());
  }
}

/** @param {Lesson} lesson */
function describe({ words, files, known, own_words: own, left_out: leftOut }) {
  const inFiles = (/** @type {number} */ count) => counted(count, "1 file", "{count} files");
  const name = files.length === 1 ? files[0] : inFiles(files.length);
  const nothing = known ? t("There was nothing new to learn.") : t("There were no words of yours to learn.");
  return [
    words ? t("Learned from {words} in {name}.", { words: counted(words), name }) : nothing,
    own.length > 0 && t("Your own words include {words}.", { words: own.join(", ") }),
    words > 0 && known > 0 && t("Text that had been learned before was not counted again."),
    leftOut.length > 0 && t("Left out {files}: {reason}.", { files: inFiles(leftOut.length), reason: leftOut[0] }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Question} question */
async function ask(question) {
  if (question.ask === "column") {
    const options = question.columns.map((value) => ({ value, note: "" }));
    return (
      await choose(
        "Which column?",
        t("Choose the one in {name} that holds your text.", { name: question.file }),
        "radio",
        options,
      )
    )[0];
  }
  const options = question.authors.map(([value, count]) => ({
    value,
    note: counted(count, "1 message", "{count} messages"),
  }));
  return choose(
    "Who are you?",
    t("Only your own messages are learned. Tick each name that is yours."),
    "checkbox",
    options,
  );
}

/**
 * @param {string} title
 * @param {string} text
 * @param {"radio" | "checkbox"} type
 * @param {{value: string, note: string}[]} options
 * @returns {Promise<string[]>} rejects if the dialog is dismissed
 */
function choose(title, text, type, options) {
  const inputs = options.map(({ value }) => el("input", { type, name: "choice", value }));
  const chosen = () => inputs.filter((input) => input.checked).map((input) => input.value);
  const rows = options.map(({ value, note }, index) => {
    const name = el(
      "span",
      { class: "entry" },
      el("bdi", { text: value }),
      note && el("span", { class: "note", text: note }),
    );
    return el("li", {}, el("label", { class: "choice" }, inputs[index], name));
  });
  const confirm = el("button", {
    class: "button",
    text: t("Learn"),
    disabled: true,
    onclick: () => dialog.close("chosen"),
  });
  const cancel = el("button", { class: "button quiet", text: t("Cancel"), onclick: () => dialog.close() });
  const list = el("ul", { class: "personal-list choices" }, ...rows);
  list.addEventListener("change", () => confirm.toggleAttribute("disabled", !chosen().length));
  const dialog = openDialog(title, el("p", { text }), list, el("div", { class: "dialog-buttons" }, cancel, confirm));
  return new Promise((resolve, reject) => {
    dialog.addEventListener("close", () =>
      dialog.returnValue === "chosen" ? resolve(chosen()) : reject(new Error("It was stopped.")),
    );
  });
}
