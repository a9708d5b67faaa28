// What a long press or a right click on a suggestion offers.

import { menuItem, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { toast } from "../../ui/toast.js";
import { reporting } from "./parts.js";

/** @import { Words } from "./words.js" */

/** @param {Words} words @param {string} word */
export async function openWordMenu(words, word) {
  const { one_word: oneWord, learned, in_model: inModel } = await words.engine.call("describe_word", { word });
  if (!oneWord) return;
  const add = async () => {
    await words.edit("add", word);
    toast(t("Added “{word}”.", { word }));
  };
  const forget = async () => {
    await words.edit("forget", word);
    toast(t("Forgot “{word}”.", { word }));
  };
  const block = async () => {
    await words.edit("block", word);
    toast(t("Blocked “{word}”.", { word }), { label: "Undo", run: reporting(() => words.edit("unblock", word)) });
  };
  openDialog(
    `“${word}”`,
    !inModel && !learned && menuItem("words", "Add to my words", reporting(add)),
    learned && menuItem("trash", inModel ? "Forget how I use it" : "Forget this word", reporting(forget)),
    menuItem("close", "Never suggest it", reporting(block)),
    el("p", {
      class: "note",
      text: t("You can still type it. Blocked words are listed under “My words” in the menu."),
    }),
  );
}
