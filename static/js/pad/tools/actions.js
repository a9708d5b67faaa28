// The buttons around the text, and the count of keystrokes saved.

import { byId, icon, keepFocus, rewrite } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { toast } from "../../ui/toast.js";
import { settings } from "../settings.js";
import { Sending } from "./sending.js";
import { toggleReading } from "./speech.js";

/** @import { Engine } from "../../engine/engine.js" */
/** @import { Typing } from "../../field/typing.js" */

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {{typing: Typing, engine: Engine, autosave: import("../autosave.js").Autosave}} parts
 */
export function mountActions(textarea, { typing, engine, autosave }) {
  const sending = new Sending(textarea, typing, autosave);

  for (const button of document.querySelectorAll("button")) {
    if (button.dataset.icon) keepFocus(button).append(icon(button.dataset.icon));
  }

  byId("clear").addEventListener("click", () => sending.clear());
  byId("copy").addEventListener("click", () => sending.copy());
  byId("speak").addEventListener("click", () => toggleReading(textarea, byId("speak")));
  byId("menu").addEventListener("click", () => {
    // Behind a dialog the text is inert, so keys that are still on their way go in first.
    Promise.all([import("./menu.js"), typing.settled()]).then(
      ([{ openMenu }]) => openMenu(sending, typing, engine),
      () => toast("The menu could not be loaded. Check the connection, and reload."),
    );
  });

  const send = keepFocus(byId("send"));
  send.addEventListener("click", () => sending.send());
  settings.watch("sendBy", () => {
    send.textContent = sending.sendsByShare ? t("Send") : t("Copy & new");
    send.title = t(sending.sendsByShare ? "Share the text, and start a new one" : "Copy the text, and start a new one");
  });

  settings.watch("numberKeys", (on) => {
    byId("number-hint").hidden = !on;
    byId("function-hint").hidden = on;
  });
  typing.on("saved", showSaved);
}

/** @param {{saved: number, keys: number}} count */
function showSaved({ saved, keys }) {
  const share = Math.round((100 * saved) / (saved + keys));
  rewrite(byId("saved"), saved > 0 ? t(saved === 1 ? "1 key saved" : "{count} keys saved", { count: saved }) : "");
  rewrite(byId("saved-share"), saved > 0 ? ` · ${share}%` : "");
}
