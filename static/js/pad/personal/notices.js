// The lines under the top bar that say when something is not being kept.

import { el, keepFocus } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { settings } from "../settings.js";
import { health, whyNotSaving } from "../storage/health.js";
import { install } from "../tools/install.js";
import { button } from "./parts.js";
import { askForPersistence, dismissInstallHint, INSTALL_HINT } from "./persistence.js";

/** @import { Drafts } from "../drafts.js" */

/**
 * @param {HTMLElement} region
 * @param {{draft: Drafts, words: EventTarget, openData: () => unknown}} parts
 */
export function mountNotices(region, { draft, words, openData }) {
  region.ariaLive = "polite";
  const [storage, privacy, hint] = ["storage", "privacy", "install"].map((name) => notice(region, name));

  health.addEventListener("change", () => {
    const why = whyNotSaving();
    storage(
      why && t("Not saving. {reason} You can keep typing; copy your text before you leave.", { reason: t(why) }),
      { Export: openData },
    );
  });

  const showPrivacy = () => {
    if (settings.get("private")) {
      privacy("Private: not learning or saving.", { "Turn off": () => settings.set("private", false) });
    } else {
      privacy(draft.isPrivate ? "Written in private, so not saved." : "", { "Save it": () => draft.makePublic() });
    }
  };
  settings.watch("private", showPrivacy);
  let wasPrivate = false;
  draft.addEventListener("change", () => {
    if (wasPrivate !== draft.isPrivate) showPrivacy();
    wasPrivate = draft.isPrivate;
  });

  /** @param {() => unknown} [next] */
  const dismiss = (next) => () => {
    hint("", {});
    dismissInstallHint();
    return next?.();
  };
  askForPersistence(words, () => hint(INSTALL_HINT, { Install: dismiss(install), OK: dismiss() }));
}

/**
 * Returns a function that shows a message with its buttons, or hides the line when given "".
 * @param {HTMLElement} region
 * @param {string} name
 */
function notice(region, name) {
  const line = el("div", { class: "notice personal-notice", "data-notice": name, hidden: true });
  region.append(line);
  return (/** @type {string} */ message, /** @type {Record<string, () => unknown>} */ actions) => {
    const buttons = Object.entries(actions).map(([label, act]) =>
      keepFocus(button(label, act, { class: "button quiet" })),
    );
    line.replaceChildren(el("span", { text: t(message) }), ...buttons);
    line.hidden = !message;
  };
}
