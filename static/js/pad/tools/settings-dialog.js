// The Settings dialog.

import { openDialog } from "../../ui/dialog.js";
import { el, switchInput } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { caption, settingRow } from "../../ui/rows.js";
import { CHOICES, settings } from "../settings.js";
import { languageRows } from "./language-rows.js";
import { canShare } from "./sending.js";

/** @import { Name } from "../settings.js" */

const SIZES = ["Small", "Medium", "Large", "Huge"];

/** @param {Name} name @param {string} label @param {string} [note] */
function toggle(name, label, note) {
  const input = switchInput((on) => settings.set(name, on));
  input.checked = Boolean(settings.get(name));
  return settingRow(label, note, input);
}

/**
 * Every option is in view, so that one tap or one dwell sets it.
 * @param {Name} name @param {string} label
 * @param {string[] | ((value: number) => string)} wording for each of the setting's CHOICES
 * @param {string} [note]
 */
function choice(name, label, wording, note) {
  const options = (CHOICES[name] ?? []).map((value, index) => {
    const onchange = () => settings.set(name, value);
    const input = el("input", { type: "radio", name, checked: settings.get(name) === value, onchange });
    return el("label", {}, input, Array.isArray(wording) ? t(wording[index]) : wording(Number(value)));
  });
  const legend = el("legend", {}, ...caption(label, note));
  return el("fieldset", { class: "setting" }, legend, el("div", { class: "segments" }, ...options));
}

/** @param {number} milliseconds */
const seconds = (milliseconds) =>
  milliseconds ? `${(milliseconds / 1000).toLocaleString(document.documentElement.lang)} s` : t("Off");

/** @param {import("../../engine/engine.js").Engine} engine @param {HTMLElement} modelFile opens a model from disk */
export function openSettings(engine, modelFile) {
  openDialog(
    "Settings",
    el("h3", { text: t("Suggestions") }),
    choice("suggestions", "Number of suggestions", ["Three", "Five"]),
    toggle("filterProfanity", "Never suggest profanity"),
    toggle("suggestEmoji", "Suggest emoji"),
    toggle("inlineCompletion", "Show the completion in the text", "With a physical keyboard"),
    toggle("numberKeys", "Pick with the keys 1 to 5", "With a physical keyboard"),

    el("h3", { text: t("Correction") }),
    choice("strength", "Autocorrect", ["Off", "Gentle", "Normal", "Eager"]),
    toggle("backspaceUndoes", "Backspace undoes a correction"),
    toggle("autoCapitalize", "Start sentences with a capital"),
    toggle("doubleSpacePeriod", "Two spaces end a sentence", "On the on-screen keys"),

    el("h3", { text: t("Appearance") }),
    choice("theme", "Theme", ["Automatic", "Light", "Dark"]),
    choice("textSize", "Text size", SIZES),

    el("h3", { text: t("Keys and buttons") }),
    choice("keySize", "Key size", SIZES),
    choice("showKeys", "On-screen keys", ["On touch screens", "Always", "Never"]),
    "vibrate" in navigator && navigator.maxTouchPoints > 0 && toggle("vibrate", "Keys vibrate"),
    canShare && choice("sendBy", "The send button", ["Shares", "Copies"], "Then it starts a new text"),

    el("h3", { text: t("For unsteady hands") }),
    toggle("swipe", "Swipe to type", "And slide on the space bar to move the caret"),
    toggle("keyRepeat", "Held keys repeat"),
    choice("longPressMs", "Long press takes", seconds),
    choice("doubleStrikeMs", "Ignore a second strike within", seconds),
    choice("dwellMs", "Dwell to press", seconds, "Rest the pointer on a key or button, or hold a finger on a key"),

    el("h3", { text: t("Languages") }),
    ...languageRows(engine),
    modelFile,
  );
}
