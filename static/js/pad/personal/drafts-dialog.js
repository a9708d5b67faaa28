// The list of unsent drafts.

import { openDialog } from "../../ui/dialog.js";
import { el, icon } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { toast } from "../../ui/toast.js";
import { deleteDraft, listDrafts, putDraft } from "../storage/drafts.js";
import { button, reporting } from "./parts.js";

/** @import { Draft } from "../storage/drafts.js" */
/** @import { Drafts } from "../drafts.js" */

const PREVIEW_LENGTH = 160;

/** @param {Drafts} current */
export async function openDrafts(current) {
  const list = el("ul", { class: "personal-list", translate: "no" });
  const note = el("p", { class: "note" });

  /** @param {Draft} [draft] */
  const open = async (draft) => {
    dialog.close();
    await current.open(draft);
  };

  /** @param {Draft} draft */
  const remove = async (draft) => {
    if (!(await deleteDraft(draft))) return toast("That draft is open in another tab.");
    await fill();
    list.parentElement?.focus({ preventScroll: true });
    toast("Draft deleted.", { label: "Undo", run: reporting(() => putDraft(draft).then(fill)) });
  };

  /** @param {Draft} draft */
  const row = (draft) => {
    const isCurrent = draft.id === current.id;
    const when = new Date(draft.updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const preview = el("bdi", { class: "preview", text: draft.text.slice(0, PREVIEW_LENGTH) });
    const details = el("span", { class: "note", text: isCurrent ? t("Open now") : when });
    const onclick = reporting(() => remove(draft));
    return el(
      "li",
      {},
      el("button", { class: "entry", onclick: reporting(() => open(draft)) }, preview, details),
      !isCurrent &&
        el(
          "button",
          { class: "icon-button", "aria-label": t("Delete draft of {when}", { when }), onclick },
          icon("trash"),
        ),
    );
  };

  const fill = async () => {
    const drafts = await listDrafts().catch(() => undefined);
    list.replaceChildren(...(drafts ?? []).map(row));
    if (!drafts) note.textContent = t("This browser refuses storage, so no drafts are kept.");
    else note.textContent = drafts.length ? "" : t("What you write is kept here until you send or clear it.");
  };

  const buttons = el(
    "div",
    { class: "dialog-buttons" },
    button("New draft", () => open(), { class: "button primary" }),
  );
  const dialog = openDialog("Drafts", list, note, buttons);
  await current.save();
  await fill();
}
