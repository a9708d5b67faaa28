// Follows every finger (or mouse, or pen) on the keys, and gives each its gesture.

import { keepFocus } from "../../ui/element.js";
import { isVirtualPointer } from "../../ui/pointer.js";
import { startGesture } from "./gestures.js";
import { keyAt } from "./planes.js";

/** @import { Gesture } from "./gestures.js" */
/** @import { Keyboard } from "./keyboard.js" */
/** @import { Point } from "./planes.js" */

/** A click this soon after a pointer lifts is that pointer's own. */
const CLICK_ECHO_MS = 150;
const VIBRATION_MS = 10;

/** @param {HTMLElement} root @param {Keyboard} keyboard @param {AbortSignal} [signal] */
export function followPointers(root, keyboard, signal) {
  /** @type {Map<number, {gesture: Gesture, locate: (event: PointerEvent) => Point, unpress: () => void}>} */
  const fingers = new Map();
  let lastLift = Number.NEGATIVE_INFINITY;
  let virtual = false;

  /** @param {number} id @param {boolean} finished */
  const end = (id, finished) => {
    const finger = fingers.get(id);
    if (!finger) return;
    fingers.delete(id);
    finger.unpress();
    if (finished) finger.gesture.finish?.();
    finger.gesture.stop?.();
  };

  keepFocus(root).addEventListener("pointerdown", (event) => {
    virtual = isVirtualPointer(event);
    if (virtual || event.button !== 0) return;
    // Rollover: keys count in the order in which fingers land, whichever lifts first.
    for (const [id, { gesture }] of fingers) if (!gesture.lasts) end(id, true);
    const locate = keyboard.view.measure();
    const point = locate(event);
    const key = keyAt(keyboard.view.plane, point);
    if (!key) return;
    if (keyboard.settings.get("vibrate")) navigator.vibrate?.(VIBRATION_MS);
    const unpress = keyboard.view.press(key);
    const gesture = startGesture(keyboard, { key, point, time: event.timeStamp, unpress }, event.pointerType);
    fingers.set(event.pointerId, { gesture, locate, unpress });
  });

  // On the window, since a finger may leave the keys, and its key may be redrawn under it.
  /** @template {keyof WindowEventMap} Type @param {Type} type @param {(event: WindowEventMap[Type]) => void} listener */
  const listen = (type, listener) => addEventListener(type, listener, { signal });
  listen("pointermove", (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    // Plain HTTP lacks getCoalescedEvents.
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const sample of samples.length ? samples : [event]) finger.gesture.move?.(finger.locate(sample), sample);
  });
  listen("pointerup", (event) => {
    lastLift = event.timeStamp;
    end(event.pointerId, true);
  });
  listen("pointercancel", (event) => end(event.pointerId, false));
  const cancelAll = () => {
    for (const id of fingers.keys()) end(id, false);
  };
  listen("blur", cancelAll);
  signal?.addEventListener("abort", cancelAll);

  // Screen readers, switch access and dwell click a key with no pointer, or a made-up one.
  root.addEventListener("click", (event) => {
    const key = keyboard.view.keyOf(event.target);
    if (key && (virtual || event.timeStamp - lastLift > CLICK_ECHO_MS)) keyboard.strike(key);
  });

  // Safari's magnifier and double-tap zoom heed only touch events. Cancelling one cancels its click too.
  root.addEventListener("touchstart", (event) => virtual || event.preventDefault(), { passive: false });
  root.addEventListener("contextmenu", (event) => event.preventDefault());
}
