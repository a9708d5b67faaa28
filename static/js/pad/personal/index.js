// All that is the user's own: drafts, learned words, and the controls for them.

import { menuItem } from "../../ui/dialog.js";
import { byId, el, icon, switchInput } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { settings } from "../settings.js";
import { followErase } from "../storage/erase.js";
import { mountNotices } from "./notices.js";
import { reporting } from "./parts.js";
import { Words } from "./words.js";

/**
 * @param {object} parts
 * @param {import("../../engine/engine.js").Engine} parts.engine
 * @param {import("../../field/typing.js").Typing} parts.typing
 * @param {import("../drafts.js").Drafts} parts.draft
 */
export function startPersonal({ engine, typing, draft }) {
  followErase();
  const words = new Words(engine, typing);
  const showData = reporting(async () => (await import("./data-dialog.js")).openData(words, draft));

  mountNotices(byId("notices"), { draft, words, openData: showData });
  byId("personal-menu").append(
    menuItem(
      "drafts",
      "Drafts",
      reporting(async () => (await import("./drafts-dialog.js")).openDrafts(draft)),
    ),
    menuItem(
      "words",
      "My words",
      reporting(async () => new (await import("./words-dialog.js")).WordsDialog(words)),
    ),
    menuItem("install", "My data", showData),
    privateSwitch(),
  );
  typing.on(
    "hold",
    reporting(async ({ word }) => (await import("./word-menu.js")).openWordMenu(words, word)),
  );
}

function privateSwitch() {
  const input = switchInput((on) => settings.set("private", on));
  settings.watch("private", (on) => {
    input.checked = on;
  });
  return el("label", { class: "menu-item private-switch" }, icon("lock"), t("Private typing"), input);
}
