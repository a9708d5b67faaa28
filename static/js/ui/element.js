// Building elements. Strings always become text nodes, so nothing typed is ever parsed as markup.

import { ICONS } from "./icons.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes] `text` is the content and `onclick` and its kin are listeners;
 *   `true` sets an empty attribute, and `false`, `null` or `undefined` none
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  if (tag === "button") element.setAttribute("type", "button");
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name === "text") element.textContent = value;
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * Changes an element's text in place. Use it for what changes as the user types: Chromium ends an undo step
 * whenever any node leaves the page, and setting `textContent` removes one.
 * @param {Element} element @param {string} text
 */
export function rewrite(element, text) {
  if (!(element.firstChild instanceof Text)) element.prepend(text);
  else if (element.firstChild.data !== text) element.firstChild.data = text;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...Node} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {(on: boolean) => unknown} onChange */
export function switchInput(onChange) {
  const input = el("input", { type: "checkbox", role: "switch", class: "switch" });
  input.addEventListener("change", () => onChange(input.checked));
  return input;
}

/** A decorative icon: the control around it carries the label. @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * Lets a control be pressed without taking the focus, and the caret, from the text.
 * @template {HTMLElement} Control @param {Control} control
 */
export function keepFocus(control) {
  control.addEventListener("pointerdown", (event) => event.preventDefault());
  control.addEventListener("mousedown", (event) => event.preventDefault());
  return control;
}
