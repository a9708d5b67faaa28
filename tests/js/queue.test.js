import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { newField } from "./stand-ins.js";

test("keys, plain actions and clicks land in the order they came, however slow Python is", async () => {
  const { box, python, queue, actions, type } = newField();
  type("a teh b");
  queue.add(actions.moveCaret(-1));
  type("x");
  assert.equal(box.text, "");
  await python.answer();
  assert.equal(box.text, "a the xb");

  type("teh ");
  box.select(8, 8);
  type("!");
  await python.answer();
  assert.equal(box.text, "a the xthe b!");
  assert.ok(queue.idle && !queue.busy);
});

test("only the last of several waiting keys asks for suggestions, and a held arrow is one report", async () => {
  const { box, python, queue, type } = newField();
  await python.answer();
  type("abcd");
  await python.answer();
  python.heard.length = 0;
  for (const caret of [3, 2, 1, 0]) {
    box.select(caret, caret);
    queue.noticeCaret();
  }
  await python.answer();
  assert.deepEqual(
    python.heard.map(({ field, quiet }) => [field[0], quiet]),
    [
      ["abc", false],
      ["", false],
    ],
  );
});

test("draining enters each waiting key once, and Python's late answer changes nothing", async () => {
  const { box, python, queue, type } = newField();
  await python.answer();
  type("teh c");
  await python.answer(3);
  queue.drain();
  assert.equal(box.text, "teh c");
  await python.answer();
  assert.equal(box.text, "teh c");
  assert.equal(python.heard.at(-1).event.type, "moved");
});

test("a pick that cannot wait for Python completes the word that was on show, and no other", async () => {
  for (const [later, expected] of [
    ["r", "tomorrow "],
    ["x", "tomorx"],
  ]) {
    const { box, python, field, queue, actions, type } = newField();
    type("tomor");
    await python.answer();
    const accept = actions.accept(0, { text: "tomorrow", kind: "word", inline: "row" }, field.snapshot);
    type(later);
    queue.add(accept);
    queue.drain();
    assert.equal(box.text, expected);
  }
});

test("an edit is never made to a text that a script has changed since", async () => {
  const { box, python, type } = newField();
  type("teh");
  await python.answer();
  type(" ");
  box.overwrite("safe");
  await python.answer();
  assert.equal(box.text, "safe ");
});

test("keys go in plainly when a call fails, and when Python is down", async () => {
  const { box, python, queue, type } = newField();
  const logged = mock.method(console, "error", () => {});
  await python.answer();
  python.step = () => assert.fail("Python failed");
  type("teh ");
  await python.answer(40);
  assert.equal(box.text, "teh ");
  assert.ok(logged.mock.callCount() > 0);
  logged.mock.restore();
  type("a");
  queue.up = false;
  type("b");
  await python.answer();
  await queue.settled();
  assert.equal(box.text, "teh ab");
});

test("a key pressed in private stays private if its answer comes after the switch", async () => {
  const { python, queue, replies, type } = newField();
  queue.isPrivate = true;
  type("a");
  queue.isPrivate = false;
  type("b");
  await python.answer();
  const privacy = Object.fromEntries(
    replies.filter(({ edit }) => edit).map(({ edit, isPrivate }) => [edit.text, isPrivate]),
  );
  assert.deepEqual(privacy, { a: true, b: false });
});

test("an edit in answer to the browser's own key is dropped once another has followed", async () => {
  for (const [later, expected] of [
    ["", "on my way "],
    ["x", "omw x"],
  ]) {
    const { box, python, field, queue } = newField();
    await python.answer();
    const { step } = python;
    const edit = { text: "on my way ", left: 4, right: 0, apart: true };
    python.step = (params) => ({ ...step(params), edit: params.field[0] === "omw " ? edit : null });
    for (const text of ["omw ", later].filter(Boolean)) {
      box.replace(text, box.start, box.end);
      queue.report(field.catchUp());
    }
    await python.answer();
    assert.equal(box.text, expected);
  }
});

test("a mark moves with its word, is sent when the caret touches it, and goes when the word changes", async () => {
  const { box, python, field, queue, actions, type } = newField();
  const typeAt = async (caret, text) => {
    box.select(caret, caret);
    type(text);
    await python.answer();
    return field.snapshot.marks.map(({ start, end }) => box.text.slice(start, end));
  };
  assert.deepEqual(await typeAt(0, "teh end teh "), ["the", "the"]);
  assert.deepEqual(await typeAt(0, "("), ["the", "the"]);
  assert.deepEqual(await typeAt(4, ")"), ["the", "the"]);
  field.select(2);
  assert.deepEqual(field.read().mark, { start: -1, end: 2, offer: "teh", kind: "revert" });
  assert.deepEqual(await typeAt(4, "n"), ["the"]);
  field.select(box.text.length - 4);
  queue.add(actions.command("delete"));
  assert.deepEqual([box.text, field.snapshot.marks], ["(then) endthe ", []]);
});
