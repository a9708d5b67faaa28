// The options page: settings, the sites that are switched off, and the pad's own dialogs for the user's words.

import { defaultMode } from "../engine/site.js";
import { fillModes } from "../pad/mode-options.js";
import { openData } from "../pad/personal/data-dialog.js";
import { button } from "../pad/personal/parts.js";
import { WordsDialog } from "../pad/personal/words-dialog.js";
import { site } from "../pad/site.js";
import { byId, el } from "../ui/element.js";
import { settingRow } from "../ui/rows.js";
import { pauseSwitch, preferenceSwitch } from "./controls.js";
import { setPreferences, switchSite, watchPreferences } from "./preferences.js";
import { RemoteEngine } from "./remote-engine.js";

const engine = new RemoteEngine();
engine.connect();

/** Python's own page stores the words. @type {import("../pad/personal/words.js").WordsApi} */
const words = {
  engine,
  edit: (action, ...values) => words.change("edit_memory", { action, arguments: values }),
  save: () => engine.call("save"),
  async change(method, params) {
    const result = await engine.call(method, params);
    if (!(await words.save())) throw new Error("The browser refused to store the change.");
    return result;
  },
};

const mode = el("select", { onchange: () => setPreferences({ mode: mode.value }) });
const second = el("select", { onchange: () => setPreferences({ second: second.value }) });
const offSites = el("ul", { class: "personal-list" });

watchPreferences((preferences) => {
  fillModes(mode, site);
  mode.value = preferences.mode || defaultMode(site);
  fillModes(second, site, mode.value);
  second.value = preferences.second;
  second.selectedIndex = Math.max(second.selectedIndex, 0);
  offSites.replaceChildren(...preferences.offSites.map(offSite));
  if (!preferences.offSites.length) {
    offSites.append(el("li", { class: "note", text: "None. The toolbar button has a switch for each site." }));
  }
});

/** @param {string} name */
function offSite(name) {
  const turnOn = button("Turn on", () => switchSite(name, true), { class: "button quiet" });
  return el("li", {}, el("span", { class: "entry", text: name }), turnOn);
}

byId("options").append(
  el("p", { text: "Tab completes the word that you are typing. Alt+↓ steps into the list, and Escape hides it." }),
  el("h2", { text: "Suggestions" }),
  settingRow("Language and kind of writing", "", mode),
  site.modes.some(({ model }) => model.language !== site.modes[0].model.language)
    ? settingRow("Second language", "", second)
    : "",
  preferenceSwitch("autocorrect", "Autocorrect", "Backspace undoes a correction"),
  await pauseSwitch(),
  el("h2", { text: "Your words" }),
  preferenceSwitch("learn", "Learn from what I type", "Never in private windows, or from passwords, cards and codes"),
  el(
    "div",
    { class: "word-kinds" },
    button("My words", () => new WordsDialog(words)),
    button("My data", () => openData(words)),
  ),
  el("h2", { text: "Sites where Foreword is off" }),
  offSites,
  el("p", { class: "note" }, el("a", { href: "licences.txt", text: "Licences and credits" })),
);
