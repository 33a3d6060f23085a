// The parts of a form.

import { h } from "../../render/screen/dom.js";

/** @import { Child, Props } from "../../render/screen/dom.js" */

/**
 * A labelled control. It is known by the control's name, so what it holds outlasts a new label.
 *
 * @param {string} label
 * @param {ReturnType<typeof h>} control
 * @returns {Child}
 */
export const field = (label, control) =>
  h("label.field", { key: control.props.name }, h("span", {}, label), control);

/**
 * @param {string} name
 * @param {string[][]} options Each value, with its words.
 * @param {string} first
 * @param {Props} [props]
 */
export function choice(name, options, first, props = {}) {
  const drawn = options.map(([value, caption]) =>
    h("option", { key: value, value, selected: value === first }, caption),
  );
  return h("select", { name, ...props }, drawn);
}
