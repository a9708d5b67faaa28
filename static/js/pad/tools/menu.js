// The menu. It and the dialogs behind it load when it is first opened.

import { menuItem, openDialog } from "../../ui/dialog.js";
import { byId, el } from "../../ui/element.js";
import { openAbout } from "./about.js";
import { canInstall, install } from "./install.js";
import { canShare } from "./sending.js";
import { openSettings } from "./settings-dialog.js";
import { toggleWhy } from "./why.js";

/** @import { Engine } from "../../engine/engine.js" */
/** @import { Typing } from "../../field/typing.js" */
/** @import { Sending } from "./sending.js" */

// Looked up once: between dialogs these are out of the document.
const personal = byId("personal-menu");
const modelFile = byId("model-file");
const offlineState = byId("offline-state");

/** @param {Sending} sending @param {Typing} typing @param {Engine} engine */
export function openMenu(sending, typing, engine) {
  if (document.querySelector("dialog[open]")) return;
  openDialog(
    "Menu",
    el(
      "div",
      { class: "menu-tiles" },
      menuItem("undo", "Undo", () => typing.undo()),
      menuItem("redo", "Redo", () => typing.redo()),
      canShare && menuItem("share", "Share", () => sending.share()),
      menuItem("mail", "E-mail", () => sending.email()),
    ),
    personal,
    el("hr"),
    menuItem("why", "Why these suggestions", () => toggleWhy(typing)),
    menuItem("settings", "Settings", () => openSettings(engine, modelFile)),
    canInstall() && menuItem("install", "Install as an app", install),
    menuItem("info", "Help and about", openAbout),
    offlineState,
  );
}
