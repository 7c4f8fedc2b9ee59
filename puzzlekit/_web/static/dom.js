// Small helpers for the page's elements. Text is only ever set as text.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const isPressed = (id) => $(id).ariaPressed === "true";

export function press(id, pressed = !isPressed(id)) {
  $(id).ariaPressed = String(pressed);
}

/** Show a message beside the board. The tone is "good", "bad", "hint" or none. */
export function say(words, heading = "", tone = "") {
  $("heading").textContent = heading;
  $("words").textContent = words;
  $("message").dataset.tone = tone;
}
