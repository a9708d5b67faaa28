// Wires the parts of the page together.

import { languageTag } from "../engine/site.js";
import { attach } from "../field/attach.js";
import { mountKeys } from "../field/keys/mount.js";
import { byId } from "../ui/element.js";
import { toast } from "../ui/toast.js";
import { dwellToPress, filterStrikes } from "./accessibility.js";
import { applyAppearance } from "./appearance.js";
import { Autosave } from "./autosave.js";
import { mountEmoji } from "./emoji/opener.js";
import { startEngine } from "./engine.js";
import { chooseKeyboard } from "./keyboard-choice.js";
import { settleLanguage } from "./language.js";
import { mountModeSwitch } from "./mode-switch.js";
import { showOpening } from "./opening.js";
import { startPersonal } from "./personal/index.js";
import { settings } from "./settings.js";
import { mountOffline, mountStartup } from "./status.js";
import { restoreSettings } from "./storage/settings.js";
import { mountActions } from "./tools/actions.js";
import { holdInstallOffer } from "./tools/install.js";

const textarea = /** @type {HTMLTextAreaElement} */ (byId("text"));
const strip = byId("strip");

byId("no-scripts").remove();
restoreSettings();
await settleLanguage();
const engine = startEngine();
applyAppearance();
holdInstallOffer();
chooseKeyboard(textarea, byId("keyboard-switch"));

filterStrikes(textarea, strip);
const { dataset } = document.documentElement;
const touchScreen = matchMedia("(pointer: coarse)");
const typing = attach(textarea, {
  engine,
  settings,
  history: { undo: () => autosave.drafts.undo(), redo: () => autosave.drafts.redo() },
  page: { strip, emoji: byId("emoji-offers"), isDocked: () => dataset.keys === "shown" || touchScreen.matches },
});
const autosave = new Autosave(textarea, typing);
typing.on("ready", () => {
  dataset.engine = "ready";
});
typing.on("early-swipe", () => toast("Swiping works once suggestions have loaded. Until then, tap the keys."));
showOpening(engine, typing);
startPersonal({ engine, typing, draft: autosave.drafts });
mountStartup(engine, byId("status"));
mountModeSwitch(engine, byId("modes"), byId("model-file"));
mountOffline(engine, { notices: byId("status"), beside: byId("modes"), explanation: byId("offline-state") });
mountActions(textarea, { typing, engine, autosave });

const keyboard = mountKeys(byId("keys"), typing, { engine, settings, styled: document.documentElement, emoji: true });
mountEmoji({ root: byId("emoji-panel"), typing, keyboard }, byId("emoji"), () => engine.model.language);
dwellToPress();

function followLanguage() {
  textarea.dir = engine.model.layout.direction;
  textarea.lang = languageTag(engine.model.language);
}

followLanguage();
engine.on("model", followLanguage);

// With the device's own keyboard, the focus would raise it over a page that the user has yet to see.
if (dataset.keys !== "device") typing.focus();
