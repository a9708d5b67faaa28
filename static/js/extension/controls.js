// The switches of the pop-up and the options page.

import { switchInput } from "../ui/element.js";
import { settingRow } from "../ui/rows.js";
import { setPreferences, watchPreferences } from "./preferences.js";

/** @import { Preferences } from "./preferences.js" */

/**
 * @param {string} label @param {string} note
 * @param {(preferences: Preferences) => boolean} isOn @param {(on: boolean) => unknown} turn
 */
export function switchRow(label, note, isOn, turn) {
  const input = switchInput(turn);
  watchPreferences((preferences) => {
    input.checked = isOn(preferences);
  });
  return settingRow(label, note, input);
}

/** @param {"paused" | "autocorrect" | "learn"} name @param {string} label @param {string} note */
export function preferenceSwitch(name, label, note) {
  const turn = (/** @type {boolean} */ on) => setPreferences({ [name]: on });
  return switchRow(label, note, (preferences) => preferences[name], turn);
}

export async function pauseSwitch() {
  const key = (await chrome.commands?.getAll())?.find(({ name }) => name === "pause")?.shortcut;
  return preferenceSwitch("paused", "Pause everywhere", key ?? "");
}
