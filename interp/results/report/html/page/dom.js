// @ts-check
"use strict";

// The scripts of this folder are joined into one, in the order that html.go gives.
// Check their types with: tsc --allowJs --checkJs --noEmit --strict --target es2023 *.js

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number>} Attributes */

/** Characters that cannot be seen or that reorder text. Joiners are spared, since emoji need them. */
const HIDDEN = /(?![\n\t\u200c\u200d]|\r\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Spells out hidden characters. @param {string} text */
function visible(text) {
  return text.replace(HIDDEN, (character) => {
    const code = (character.codePointAt(0) ?? 0).toString(16);
    return code.length > 4 ? `\\u{${code}}` : `\\u${code.padStart(4, "0")}`;
  });
}

/**
 * Replaces an element's children. All text enters the page here, and only as text.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(visible(String(child)));
  }
  return element;
}

/** @template {Element} E @param {E} element @param {Attributes} attributes */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Makes an element from "tag.class.class". @param {string} selector @param {(Child | Child[])[]} children */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, ...children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Child | Child[])[]} children */
function svg(tag, attributes, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Text for a screen reader alone. @param {string} text */
function spoken(text) {
  return el("span.spoken", text);
}

/** Something that a screen reader skips. @param {HTMLElement} element */
function silent(element) {
  return set(element, { "aria-hidden": "true" });
}

/** @param {() => void} action @param {(Child | Child[])[]} children */
function button(action, ...children) {
  const element = set(el("button", ...children), { type: "button" });
  element.addEventListener("click", action);
  return element;
}

/** A table's head. @param {(Child | Child[])[]} texts @param {string[]} numbers headings of columns that align right */
function tableHead(texts, numbers = []) {
  const cells = [...texts.map((text) => el("th", text)), ...numbers.map((text) => el("th.number", text))];
  return el("thead", el("tr", cells.map((cell) => set(cell, { scope: "col" }))));
}

/** A term and its value, for a list of figures. @param {string} name @param {Child} value @param {string} tone */
function figure(name, value, tone = "plain") {
  return el(`div.${tone}`, el("dt", name), el("dd", value));
}

/**
 * Renders the first items, and a button that brings more.
 * @template T
 * @param {T[]} items
 * @param {number} size
 * @param {(item: T) => HTMLElement} render
 * @param {(more: HTMLElement) => HTMLElement} wrap makes the button fit among the items
 * @returns {HTMLElement[]}
 */
function paged(items, size, render, wrap = (more) => el("div.more", more)) {
  if (items.length <= size + 1) return items.map(render);
  const showMore = () => {
    const next = paged(items.slice(size), Math.min(2 * size, 500), render, wrap);
    holder.replaceWith(...next);
    (next[0].querySelector("button") ?? next[0].querySelector("a") ?? set(next[0], { tabindex: -1 })).focus();
  };
  const holder = wrap(button(showMore, `Show more (${whole(items.length - size)} left)`));
  return [...items.slice(0, size).map(render), holder];
}

/** Wraps the button of `paged` for a table. @param {number} columns */
function moreRow(columns) {
  return (/** @type {HTMLElement} */ more) => el("tr", set(el("td.more", more), { colspan: columns }));
}
