// Text that comes from the browser: physical keys, input methods, the device's own keyboard and the clipboard.

import { settings } from "../settings.js";

/** @import { Actions } from "./actions.js" */
/** @import { Field } from "./field.js" */
/** @import { Action, Queue } from "./queue.js" */

const TYPING =
  /^(insert(Text|CompositionText|FromComposition|LineBreak|Paragraph)|delete(Content|Word|Composition).*)$/;

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {{field: Field, queue: Queue, actions: Actions}} parts
 * @param {{onKey: () => void, isSpaced: () => boolean}} typing
 */
export function followNativeInput(textarea, { field, queue, actions }, { onKey, isSpaced }) {
  /** The action of a key whose effect Python decides. @param {InputEvent} event */
  function keyOf({ inputType, data }) {
    if (inputType === "insertLineBreak" || inputType === "insertParagraph") return actions.key("\n");
    if (inputType === "deleteContentBackward") return actions.backspace();
    return inputType === "insertText" && isOneCharacter(data) ? actions.key(data ?? "") : null;
  }

  /** The same change as the browser's, for doing later. @param {InputEvent} event @returns {Action[] | null} */
  function deferred({ inputType, data }) {
    if (inputType === "insertText" || inputType === "insertFromPaste") return [actions.insert(data ?? "")];
    if (inputType === "deleteContentBackward") return [actions.command("delete")];
    if (inputType === "deleteContentForward") return [actions.command("forwardDelete")];
    if (inputType === "historyUndo") return [actions.history("undo")];
    if (inputType === "historyRedo") return [actions.history("redo")];
    const direction = inputType.match(/^deleteWord(Backward|Forward)$/)?.[1].toLowerCase();
    const selectWord = direction ? actions.modifySelection("extend", direction, "word") : null;
    return selectWord && [selectWord, actions.command("delete")];
  }

  /** The device's keyboard types for itself, but knows nothing of the space that our pick brought. @param {InputEvent} event */
  function isOurs({ data }) {
    return (
      queue.up && (!settings.get("deviceKeyboard") || queue.busy || (isSpaced() && /^[\s\p{P}]$/u.test(data ?? "")))
    );
  }

  textarea.addEventListener("beforeinput", (event) => {
    if (field.editing || field.composing) return;
    queue.noticeCaret();
    const key = keyOf(event);
    if (key) onKey();
    const ours = key && isOurs(event) ? [key] : queue.busy && deferred(event);
    if (!ours || !event.cancelable) return queue.drain();
    event.preventDefault();
    for (const action of ours) queue.add(action);
  });

  textarea.addEventListener("input", (event) => {
    if (field.editing) return;
    const { inputType = "", data } = /** @type {InputEvent} */ (event);
    if (inputType === "historyUndo") field.restoreCaretAfterUndo();
    const change = field.catchUp();
    // A phone keyboard's clipboard inserts text just as its suggestions do, so neither counts as typed.
    const typed = TYPING.test(inputType) && (inputType !== "insertText" || !data || isOneCharacter(data));
    queue.report(inputType.startsWith("history") ? { type: "undone" } : typed ? change : { type: "moved" });
  });

  textarea.addEventListener("compositionstart", () => {
    queue.noticeCaret();
    queue.drain();
    field.composing = true;
  });
  textarea.addEventListener("compositionend", () => {
    field.composing = false;
  });

  document.addEventListener("selectionchange", () => queue.noticeCaret());
  textarea.addEventListener("blur", () => queue.add({ plain: () => ({ type: "flush", finished: false }) }));

  settings.watch("deviceKeyboard", (on) => {
    textarea.setAttribute("autocapitalize", on ? "sentences" : "off");
    textarea.setAttribute("autocorrect", on ? "on" : "off");
  });
}

/** @param {string | null} data */
function isOneCharacter(data) {
  return /^.$/su.test(data ?? "");
}
