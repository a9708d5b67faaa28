// A text box and a Python without a browser, for the parts of the page that need no DOM.

import { Actions } from "../../static/js/field/actions.js";
import { Field } from "../../static/js/field/field.js";
import { Queue } from "../../static/js/field/queue.js";

/** Lets every promise that can settle do so. */
export const turn = () => new Promise(setImmediate);

/** A linear congruential generator: `random(n)` is a whole number under n. */
export function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

class Box {
  text = "";
  start = 0;
  end = 0;
  read = () => ({ text: this.text, start: this.start, end: this.end });
  select = (start, end) => Object.assign(this, { start, end });
  overwrite = (text) => this.replace(text, 0, this.text.length);
  command = () => this.replace("", this.start === this.end ? Math.max(this.start - 1, 0) : this.start, this.end);

  replace(text, start, end) {
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
    this.select(start + text.length, start + text.length);
  }
}

/** Corrects "teh" at a space, and otherwise enters what it is given. */
function step({ field: [before], event }) {
  const reply = { edit: null, erase: event.type === "backspace", saved: 0, marks: [], commit: null, view: null };
  if (event.type === "pick") reply.edit = { text: `${event.text} `, left: 0, right: 0, apart: true };
  if (event.type === "key") reply.edit = { text: event.char, left: 0, right: 0, apart: false };
  if (event.char === " " && before.endsWith("teh")) {
    reply.edit = { text: "the ", left: 3, right: 0, apart: true };
    reply.marks = [{ start: -4, end: -1, offer: "teh", kind: "revert" }];
  }
  return reply;
}

/** Answers only when told to, so that a test decides what overtakes what. */
class Python {
  heard = [];
  #waiting = [];
  step = step;

  call = (method, params) => {
    if (method === "step") this.heard.push(params);
    const view = { offers: [], emoji: null, capital: false, spaced: false };
    const answer = () => (method === "view" ? view : { ...this.step(params), view: params.quiet ? null : view });
    return new Promise((resolve) => this.#waiting.push(resolve)).then(answer);
  };

  async answer(count = Number.POSITIVE_INFINITY) {
    await turn();
    for (let given = 0; given < count && this.#waiting.length; given++) {
      this.#waiting.shift()();
      await turn();
    }
  }
}

export function newField({ onUpdate = () => {}, history } = {}) {
  const [box, python, replies] = [new Box(), new Python(), []];
  const field = new Field(box, { onUpdate, revealCaret() {} });
  const queue = new Queue(python.call, field, {
    onReply: (reply, isPrivate) => replies.push({ ...reply, isPrivate }),
    onView() {},
    onJump() {},
  });
  const actions = new Actions(field, history);
  queue.up = true;
  const type = (text) => {
    for (const char of text) queue.add(actions.key(char));
  };
  return { box, python, field, queue, actions, replies, type };
}
