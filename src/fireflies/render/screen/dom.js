// A small virtual DOM: `h` describes an element as a `Sketch`, and `patch` updates the page to
// match. Strings only ever become text nodes and attribute values, so they cannot inject markup.

/**
 * @typedef {string | number | boolean | null | undefined} Value
 * @typedef {Record<string, Value | ((event: any) => unknown) | Record<string, Value>>} Props
 * @typedef {{tag: string, props: Props, children: (Sketch | string)[]}} Sketch
 * @typedef {Sketch | Value | Children} Child
 * @typedef {{readonly [place: number]: Child, length: number}} Children
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Sketch>} */
const sketches = new WeakMap();

/**
 * A sketch of an element, such as `h("p.note", {title: "…"}, "text")`. Among the props, `key` keeps
 * an element the same from one drawing to the next, `vars` are CSS variables, `on…` are listeners,
 * and the rest are attributes. Children that are `null`, `undefined` or `false` are left out.
 *
 * @param {string} name
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {Sketch}
 */
export function h(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || null }, children: flatten(children) };
}

/**
 * Makes these the children of `parent`. Elements that stay keep their focus, scroll and animation.
 *
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  /** @type {Map<string, Node[]>} */
  const reusable = new Map();
  for (const node of parent.childNodes) {
    const key = matchKey(sketches.get(node) ?? "");
    reusable.set(key, [...(reusable.get(key) ?? []), node]);
  }
  const nodes = flatten(children).map((child) => {
    const node = reusable.get(matchKey(child))?.shift();
    if (typeof child !== "string") return update(node ?? create(parent, child.tag), child);
    if (!(node instanceof Text)) return new Text(child);
    if (node.data !== child) node.data = child;
    return node;
  });
  const kept = new Set(/** @type {Node[]} */ (nodes));
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place]);
  });
}

/**
 * The element that has the focus, if it is inside `root`.
 *
 * @param {Element} root
 */
export function focusedIn(root) {
  const { activeElement } = /** @type {Document | ShadowRoot} */ (root.getRootNode());
  return activeElement && root.contains(activeElement) ? activeElement : null;
}

/** Whether the person has asked their device for less motion. */
export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {readonly Child[]} children
 * @returns {(Sketch | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    if (typeof child === "number") return String(child);
    return child && child !== true ? /** @type {Sketch | string} */ (child) : [];
  });
}

/**
 * What decides whether an existing node can be reused for a child: its tag, and its key or class.
 *
 * @param {Sketch | string} child
 */
function matchKey(child) {
  if (typeof child === "string") return "";
  return `${child.tag} ${child.props.key ?? String(child.props.class).split(" ")[0]}`;
}

/**
 * @param {Element} parent
 * @param {string} tag
 */
function create(parent, tag) {
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/**
 * Gives an element the attributes, listeners and children of a sketch.
 *
 * @param {Node} node
 * @param {Sketch} sketch
 */
function update(node, sketch) {
  const element = /** @type {HTMLElement} */ (node);
  const before = sketches.get(element);
  if (before === sketch) return element;
  sketches.set(element, sketch);
  for (const name of Object.keys({ ...before?.props, ...sketch.props })) {
    const value = sketch.props[name];
    if (name === "key" || value === before?.props[name]) continue;
    if (name === "vars") {
      for (const [key, each] of Object.entries(value ?? {})) {
        element.style.setProperty(`--${key}`, String(each));
      }
    } else if (name.startsWith("on")) Object.assign(element, { [name]: value || null });
    else if (name.startsWith("aria-") && typeof value === "boolean") {
      element.setAttribute(name, String(value));
    } else if (value === null || value === undefined || value === false) {
      element.removeAttribute(name);
    } else element.setAttribute(name, value === true ? "" : String(value));
  }
  patch(element, sketch.children);
  return element;
}
