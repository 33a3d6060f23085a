// What our elements need of the browser: a styled shadow root, a guard against double taps, a
// memory, the address, and events.

/** A second tap this soon, and this near, is the same tap. */
const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

/**
 * Gives an element a shadow root, and returns a box in it that appears once it is styled.
 *
 * @param {HTMLElement} host
 * @param {string[]} sheets Relative to this module.
 */
export function styledBox(host, sheets) {
  const box = Object.assign(document.createElement("div"), { className: "stage", hidden: true });
  const links = sheets.map((sheet) =>
    Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href: new URL(sheet, import.meta.url).href,
    }),
  );
  const loads = links.map((link) => new Promise((done) => (link.onload = link.onerror = done)));
  const styled = Promise.all(loads).then(() => (box.hidden = false));
  host.attachShadow({ mode: "open" }).append(...links, box);
  return { box, styled };
}

/**
 * Drops the second half of a double tap, and the repeats of a held key. By then the first half may
 * have put another button under the finger.
 *
 * @param {HTMLElement} host
 */
export function ignoreDoubleTaps(host) {
  let last = { timeStamp: -Infinity, screenX: 0, screenY: 0 };
  /** @param {MouseEvent} event */
  function onClick(event) {
    // A key makes a click with no count, and a label makes a second one for its field.
    if (!event.detail || event.timeStamp === last.timeStamp) return;
    const moved = Math.hypot(event.screenX - last.screenX, event.screenY - last.screenY);
    if (event.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds && moved < DOUBLE_TAP.pixels) {
      event.preventDefault();
      event.stopPropagation();
    } else last = event;
  }
  host.addEventListener("click", onClick, { capture: true });
  host.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  );
}

/**
 * What this browser remembers under a name, if it may remember at all.
 *
 * @param {string} name
 * @returns {unknown}
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`fireflies.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Stores a value, and says whether it could: the storage may be full, or forbidden.
 *
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`fireflies.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * Fires an event that leaves the shadow root, and says whether it was left uncancelled.
 *
 * @param {HTMLElement} host
 * @param {string} type
 * @param {unknown} detail
 */
export function tell(host, type, detail) {
  return host.dispatchEvent(
    new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true }),
  );
}

/** The page's `?position=`. A game string has a plus in its type, which a query reads as a space. */
export function positionInAddress() {
  const written = /[?&#]position=([^&#]*)/.exec(`${location.hash}&${location.search}`)?.[1] ?? "";
  const line = new URLSearchParams(`line=${written}`).get("line") ?? "";
  return line.replace(/^Base (?=[MLPF])/, "Base+");
}
