// The searchable lists of learned words, blocked words and shortcuts.

import { openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/element.js";
import { t } from "../../ui/labels.js";
import { toast } from "../../ui/toast.js";
import { button, numeral, reporting } from "./parts.js";

/** @import { Edit, WordsApi } from "./words.js" */
/** @typedef {keyof typeof LISTS} Kind */

const ROWS_SHOWN = 100;

/** @satisfies {Record<string, {title: string, add: [string, Edit], row: [string, Edit][], none: string}>} */
const LISTS = {
  learned: {
    title: "Learned",
    add: ["Add", "add"],
    row: [
      ["Forget", "forget"],
      ["Block", "block"],
    ],
    none: "Nothing is learned yet. A new word is suggested once you have used it twice.",
  },
  blocked: {
    title: "Blocked",
    add: ["Block", "block"],
    row: [["Unblock", "unblock"]],
    none: "Nothing is blocked. Hold or right-click a suggestion to stop it from coming back.",
  },
  shortcuts: {
    title: "Shortcuts",
    add: ["Add", "set_shortcut"],
    row: [["Remove", "remove_shortcut"]],
    none: "No shortcuts yet. With “omw” for “on my way”, a space after “omw” writes the phrase.",
  },
};

/** What is typed here must not reach a spell checker or the browser's form history. @param {string} label */
function field(label) {
  const quiet = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  return el("input", { class: "field", dir: "auto", "aria-label": label, placeholder: label, ...quiet });
}

export class WordsDialog {
  #words;
  /** @type {Kind} */
  #kind = "learned";
  #tabs = el("div", { class: "word-kinds", role: "group", "aria-label": t("List") });
  #search = field(t("Search or add a word"));
  #phrase = field(t("Phrase that it stands for"));
  #add = el("button", { class: "button primary", type: "submit" });
  #list = el("ul", { class: "personal-list", translate: "no" });
  #summary = el("p", { class: "note", role: "status", text: t("Waiting for the keyboard to start…") });
  #refresh = reporting(() => this.#fill());

  /** @param {WordsApi} words */
  constructor(words) {
    this.#words = words;
    for (const kind of /** @type {Kind[]} */ (Object.keys(LISTS))) {
      this.#tabs.append(button(LISTS[kind].title, () => this.#choose(kind), { "data-kind": kind }));
    }
    this.#search.addEventListener("input", this.#refresh);
    const onsubmit = reporting((/** @type {Event} */ event) => this.#submit(event));
    const form = el("form", { class: "word-form", onsubmit }, this.#search, this.#phrase, this.#add);
    openDialog("My words", this.#tabs, form, this.#summary, this.#list).classList.add("words-dialog");
    this.#choose("learned");
  }

  /** @param {Kind} kind */
  #choose(kind) {
    this.#kind = kind;
    for (const tab of this.#tabs.querySelectorAll("button")) tab.ariaPressed = String(tab.dataset.kind === kind);
    this.#phrase.hidden = kind !== "shortcuts";
    this.#add.textContent = t(LISTS[kind].add[0]);
    this.#search.value = "";
    this.#refresh();
  }

  /** @param {Event} event */
  async #submit(event) {
    event.preventDefault();
    const phrase = this.#phrase.hidden ? [] : [this.#phrase.value];
    await this.#edit(LISTS[this.#kind].add[1], this.#search.value, ...phrase);
    this.#search.value = this.#phrase.value = "";
    await this.#fill();
  }

  /** A shortcut's phrase is the user's own text, so its loss can be undone. @param {Edit} edit @param {...string} values */
  async #edit(edit, ...values) {
    const [word, phrase] = values;
    const old = edit.endsWith("shortcut") && (await this.#words.engine.call("describe_word", { word })).shortcut;
    await this.#words.edit(edit, ...values);
    if (!old || old === phrase) return;
    const run = reporting(() => this.#words.edit("set_shortcut", word, old).then(() => this.#fill()));
    toast(t(phrase ? "“{word}” stood for “{old}” until now." : "Removed “{word}”.", { word, old }), {
      label: "Undo",
      run,
    });
  }

  async #fill() {
    const kind = this.#kind;
    const query = this.#search.value;
    const { total, rows } = await this.#words.engine.call("list_words", { kind, query, limit: ROWS_SHOWN });
    this.#list.replaceChildren(...rows.map((/** @type {any} */ row) => this.#row(kind, row)));
    const all = numeral(total);
    if (total > rows.length)
      this.#summary.textContent = t("The first {shown} of {count}. Search to find others.", {
        shown: rows.length,
        count: all,
      });
    else if (total) this.#summary.textContent = t(query ? "{count} found." : "{count} in all.", { count: all });
    else this.#summary.textContent = t(query ? "Not in this list." : LISTS[kind].none);
  }

  /** @param {Kind} kind @param {{word: string, note: string}} row */
  #row(kind, { word, note }) {
    const actions = LISTS[kind].row.map(([label, edit]) => {
      const act = async () => {
        await this.#edit(edit, word);
        await this.#fill();
        // The button that had the focus is gone. A field would raise a phone's keyboard.
        this.#list.parentElement?.focus({ preventScroll: true });
      };
      return button(label, act, { class: "button quiet", "aria-label": `${t(label)} ${word}` });
    });
    const text = el(
      "span",
      { class: "entry" },
      el("bdi", { text: word }),
      el("bdi", { class: "note", text: kind === "learned" ? t(note) : note }),
    );
    return el("li", { "data-word": word }, text, ...actions);
  }
}
