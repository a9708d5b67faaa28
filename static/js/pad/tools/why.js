// The "why" panel: each suggestion's probability and the n-gram behind it. It follows the typing.

import { byId, el, icon, keepFocus } from "../../ui/element.js";
import { t } from "../../ui/labels.js";

/** @import { Typing } from "../../field/typing.js" */
/** @typedef {Awaited<ReturnType<Typing["explain"]>>[number]} Reason */

/** Explaining waits for a pause, so that it never delays a key. */
const PAUSE_MS = 120;

const root = byId("why");
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent", maximumSignificantDigits: 2 });
/** @type {(() => void) | undefined} */
let close;

/** @param {Reason} reason */
function evidence({ ngram, learned }) {
  const words =
    ngram.length > 1 ? el("bdi", {}, `${ngram.slice(0, -1).join(" ")} `, el("b", { text: ngram.at(-1) })) : "";
  const source =
    ngram.length > 1 ? t("{count}-gram", { count: ngram.length }) : ngram.length ? t("word frequency") : "";
  const note = [source, learned ? t("learned from you") : ""].filter(Boolean).join(", ");
  return [words, " ", el("span", { class: "note", text: note })];
}

/** @param {Reason} reason */
function row(reason) {
  const { probability } = reason;
  const share = el("td", { class: "why-share" });
  if (probability !== null) {
    share.textContent = probability < 1e-4 ? `<${percent.format(1e-4)}` : percent.format(probability);
    share.style.setProperty("--share", String(probability));
  }
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, el("bdi", { text: reason.text })),
    share,
    el("td", {}, ...evidence(reason)),
  );
}

/** @param {Reason[]} reasons */
function table(reasons) {
  if (reasons.length === 0) return el("p", { class: "note", text: t("There are no suggestions to explain.") });
  const headings = ["Word", "Probability", "Seen as"].map((text) => el("th", { scope: "col", text: t(text) }));
  return el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...reasons.map(row)));
}

/** @param {Typing} typing */
export function toggleWhy(typing) {
  if (close) return close();
  const body = el("div", { class: "why-body", tabindex: 0 });
  const update = async () => body.replaceChildren(table(await typing.explain().catch(() => [])));
  let timer = 0;
  const updateSoon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(update, PAUSE_MS);
  };

  /** @param {KeyboardEvent} event */
  const closeOnEscape = (event) => {
    if (event.key === "Escape" && !event.isComposing && !document.querySelector("dialog[open]")) close?.();
  };

  close = () => {
    close = undefined;
    removeEventListener("keydown", closeOnEscape, { capture: true });
    typing.removeEventListener("suggestions", updateSoon);
    root.hidden = true;
    typing.focus();
  };
  const closeButton = el(
    "button",
    { class: "icon-button", "aria-label": t("Close the explanation"), onclick: close },
    icon("close"),
  );
  root.replaceChildren(body, keepFocus(closeButton));
  root.hidden = false;
  typing.addEventListener("suggestions", updateSoon);
  addEventListener("keydown", closeOnEscape, { capture: true });
  update();
}
