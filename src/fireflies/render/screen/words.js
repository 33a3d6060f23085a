// The screen's words in one language, and names that are safe to put in a sentence.

/** @import { Catalogue, Frame } from "./protocol.js" */

/**
 * @typedef {Readonly<Record<string, string>>} Term A noun's forms, of which "" is the plain one.
 * @typedef {Record<string, string | number | Term>} Fields
 */

/** @type {Catalogue} */
const NO_CATALOGUE = {
  language: "en",
  languages: {},
  plural: [],
  texts: {},
  keys: {},
  terms: {},
  params: {},
};

const FIELD = /\{\{|\}\}|\{(\w+)(?::(\^?)(\w*))?\}/g;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
const ISOLATES = /\u2068[^\u202a-\u202e\u2066-\u2069]*\u2069/g;

/** The words of one language. What goes into a field stays text, and cannot reorder a sentence. */
export class Words {
  #catalogue;
  #lists;

  /** @param {Catalogue | null} [catalogue] Without one there is English, but no key and no term. */
  constructor(catalogue) {
    this.#catalogue = catalogue ?? NO_CATALOGUE;
    /** As HTML writes it: "pt-BR". */
    this.language = this.#catalogue.language.replaceAll("_", "-");
    this.#lists = new Intl.ListFormat(this.language === "en" ? "en-GB" : [this.language, "en-GB"]);
  }

  /**
   * A sentence that only the screen says. The catalogue is made from these literals.
   *
   * @param {string} english
   * @param {Fields} [fields]
   */
  t(english, fields = {}) {
    return filled(own(this.#catalogue.texts, english)?.[0] || english, fields);
  }

  /**
   * Such a sentence in the form that agrees with its field `count`.
   *
   * @param {string} one
   * @param {string} many
   * @param {number} count
   * @param {Fields} [fields]
   */
  tn(one, many, count, fields = {}) {
    const translated = this.#form(own(this.#catalogue.texts, one), count);
    return filled(translated || (count === 1 ? one : many), { ...fields, count });
  }

  /** @param {string} key */
  has(key) {
    return Object.hasOwn(this.#catalogue.keys, key);
  }

  /**
   * A sentence that the library says too, or "" if there is none. Its `count` picks the plural.
   *
   * @param {string} key
   * @param {Fields} [fields]
   */
  key(key, fields = {}) {
    return filled(this.#form(own(this.#catalogue.keys, key), Number(fields.count)) ?? "", fields);
  }

  /**
   * A noun, to go in a field: the sentence then picks its article and its case.
   *
   * @param {string} key
   * @param {string} [otherwise] What to call something that the catalogue does not know.
   * @returns {Term}
   */
  term(key, otherwise = key.slice(key.lastIndexOf(".") + 1)) {
    return own(this.#catalogue.terms, key) ?? { "": otherwise };
  }

  /**
   * A noun that stands alone, as a label.
   *
   * @param {string} key
   */
  noun(key, form = "") {
    return filled(`{noun:${form}}`, { noun: this.term(key) });
  }

  /** @param {readonly string[]} items */
  list(items) {
    return this.#lists.format(items.map(isolated));
  }

  /**
   * A refusal with its pieces in words and not in notation. It has no clause and no full stop.
   *
   * @param {{key: string, params: Record<string, string | number>, message: string}} refusal
   */
  refusal({ key, params, message }) {
    const kinds = own(this.#catalogue.params, key) ?? {};
    const counted = Object.keys(kinds).find((name) => kinds[name] === "count") ?? "count";
    const template = this.#form(own(this.#catalogue.keys, key), Number(params?.[counted]));
    if (!template) return capitalised(message);
    const fields = Object.entries(params).map(([name, value]) => [
      name,
      own(this.#catalogue.terms, `${own(kinds, name)}.${value}`) ?? value,
    ]);
    // What the library's English calls a cell, a player's calls a space.
    const plain = this.language === "en" ? template.replace(/\bcell(?=s?\b)/g, "space") : template;
    return capitalised(filled(plain, Object.fromEntries(fields)));
  }

  /**
   * @param {readonly string[] | undefined} forms
   * @param {number} count
   */
  #form(forms, count) {
    return forms?.[this.#catalogue.plural[count < 200 ? count : 100 + (count % 100)]] ?? forms?.[0];
  }
}

/**
 * @template Value
 * @param {Readonly<Record<string, Value>>} record
 * @param {string} key
 */
const own = (record, key) => (Object.hasOwn(record, key) ? record[key] : undefined);

/**
 * A template with its fields filled, in one pass, so that a name is never taken for a field.
 *
 * @param {string} template
 * @param {Fields} fields
 */
function filled(template, fields) {
  return template.replace(FIELD, (whole, name, capital, form) => {
    if (!name) return whole[0];
    const value = own(fields, name) ?? whole;
    if (typeof value !== "object") return isolated(String(value));
    const noun = own(value, form ?? "") ?? value[""];
    return capital ? capitalised(noun) : noun;
  });
}

/**
 * A name in Unicode's directional isolates, if it could reorder a sentence. Its own direction
 * controls are dropped, as they could end the isolate. What is isolated already stays as it is.
 *
 * @param {string} name
 */
export function isolated(name) {
  const exposed = name.replace(ISOLATES, "");
  if (!RIGHT_TO_LEFT.test(exposed) && exposed.search(DIRECTION_CONTROLS) < 0) return name;
  return `\u2068${name.replace(DIRECTION_CONTROLS, "")}\u2069`;
}

/**
 * A sentence that the library made, with the names in it isolated.
 *
 * @param {string} sentence
 * @param {readonly string[]} names
 */
export function isolatedIn(sentence, names) {
  const patterns = names
    .filter((name) => isolated(name) !== name)
    .sort((one, other) => other.length - one.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return sentence.replace(new RegExp([ISOLATES.source, ...patterns].join("|"), "g"), isolated);
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Whether a frame is of an offer, an undo or an ending, and not of an action.
 *
 * @param {Frame} frame
 */
export const isOffTheBoard = (frame) =>
  frame.trigger === null && frame.actor !== "chance" && frame.action === null;

/**
 * "9:57", or "1:00:00".
 *
 * @param {number} seconds
 */
export function clockFace(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

/**
 * Whether a frame is of a declined offer or an undo, which get a headline so as not to be missed.
 *
 * @param {Frame} frame
 */
export const isAnnouncement = ({ events }) => ["declined", "undone"].includes(events[0]?.type);
