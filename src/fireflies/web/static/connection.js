// The protocol over HTTP: calls by POST, and updates by a socket that mends itself.

/** @import { Refusal } from "../../render/screen/protocol.js" */
/** @import { Call, Listener, PageKind, Transport } from "./transport.js" */

const NO_SUCH_SEAT = 4404;
const LONGEST_CALL = 20_000;
/** The server pings a quiet socket every 10 seconds. */
const LONGEST_SILENCE = 25_000;
const [FIRST_RETRY, SLOWEST_RETRY] = [500, 4000];

/**
 * The protocol's error in a rejection, or `null` if the call got no answer.
 *
 * @param {unknown} error
 */
export function refusalIn(error) {
  const refusal = /** @type {{code: number, message: string, data?: Refusal}} */ (error);
  return typeof refusal?.code === "number" && !(error instanceof DOMException) ? refusal : null;
}

/**
 * Calls the protocol at an address.
 *
 * @param {string} url
 * @returns {Call}
 */
export function caller(url) {
  return async (method, params) => {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
      signal: AbortSignal.timeout(LONGEST_CALL),
    });
    const { result, error } = await response.json();
    if (result === undefined) throw Object.assign(new Error(error?.message), error);
    return result;
  };
}

/**
 * Where a link's path leads. Only its last part counts, since a proxy may serve the seats under a
 * prefix that the server knows nothing of.
 *
 * @param {string} path As the protocol gives it.
 * @param {string} seats The address of the seats' folder, or of any seat.
 */
export function seatUrl(path, seats) {
  return new URL(`./${path.split("/").at(-1)}`, new URL(seats, document.baseURI)).href;
}

/**
 * A seat's link.
 *
 * @implements {Transport}
 */
export class Connection {
  #link;
  /** Whether a socket has ever opened. If none has, a proxy may be in their way. */
  #socketsWork = false;
  /** @type {(() => void) | null} */
  #lose = null;

  /** @param {string} link */
  constructor(link) {
    const { origin, pathname } = new URL(link, document.baseURI);
    this.#link = origin + pathname.replace(/\/$/, "");
    // The table's name, without the key that follows it, which is the seat's secret.
    this.witnessKey = this.#link.split("/").at(-1)?.split("-")[0];
  }

  /**
   * @param {PageKind} kind
   * @param {string} language
   */
  pageUrl(kind, language) {
    return `${this.#link}/${kind === "review" ? "review?" : "replay?all=1&"}lang=${language}`;
  }

  /** @type {Call} */
  call = async (method, params) => {
    try {
      return await caller(`${this.#link}/rpc`)(method, params);
    } catch (error) {
      if (!refusalIn(error)) this.#lose?.();
      throw error;
    }
  };

  /** @param {Listener} listener */
  listen(listener) {
    /** @type {WebSocket | EventSource | null} */
    let channel = null;
    let [timer, failures] = [0, 0];
    /** @type {(milliseconds: number, then: () => void) => void} */
    const after = (milliseconds, then) => {
      clearTimeout(timer);
      timer = setTimeout(then, milliseconds);
    };
    const close = () => {
      clearTimeout(timer);
      if (channel)
        Object.assign(channel, { onmessage: null, onerror: null, onclose: null }).close();
      channel = null;
    };
    const lose = () => {
      close();
      listener.status("lost");
      after(Math.min(SLOWEST_RETRY, FIRST_RETRY * 2 ** failures++), open);
    };
    const open = () => {
      close();
      const url = `${this.#link}/events?since=${listener.since()}&lang=${listener.language}&presence=1`;
      const socket = this.#socketsWork || failures % 2 === 0;
      channel = socket ? new WebSocket(url.replace(/^http/, "ws")) : new EventSource(url);
      channel.onmessage = (/** @type {MessageEvent} */ { data }) => {
        const { method, params } = JSON.parse(data);
        this.#socketsWork ||= socket;
        failures = 0;
        after(LONGEST_SILENCE, lose);
        listener.status("live");
        if (method === "update") listener.update(params);
      };
      if (channel instanceof EventSource) channel.onerror = lose;
      else
        channel.onclose = ({ code }) =>
          code === NO_SUCH_SEAT ? (stop(), listener.status("gone")) : lose();
      after(LONGEST_SILENCE, lose);
    };
    const listening = new AbortController();
    const stop = () => {
      listening.abort();
      this.#lose = null;
      close();
    };
    addEventListener("offline", lose, { signal: listening.signal });
    addEventListener("online", open, { signal: listening.signal });
    this.#lose = lose;
    open();
    return stop;
  }
}
