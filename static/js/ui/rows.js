// The rows of a dialog or an options page. Labels and notes are translated here.

import { el } from "./element.js";
import { t } from "./labels.js";

/** @param {string} label @param {string} [note] */
export const caption = (label, note) => [t(label), note && el("span", { class: "note", text: t(note) })];

/** @param {string} label @param {string | undefined} note @param {HTMLElement} control */
export function settingRow(label, note, control) {
  return el("label", { class: "row setting" }, el("span", {}, ...caption(label, note)), control);
}
