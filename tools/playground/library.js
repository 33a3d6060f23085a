// The page's way to the library, which runs in a worker.

/** @import { Methods } from "../../src/fireflies/render/screen/protocol.js" */
/** @import { Progress, Tasks } from "./types.js" */

export class Library {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #asked = 0;

  /**
   * Starts to load it. What is asked meanwhile is answered once it is there.
   *
   * @param {(progress: Progress) => void} onProgress
   * @param {(cause: string) => void} onFailure
   */
  constructor(onProgress, onFailure) {
    /** @param {string} cause */
    const fail = (cause) => {
      this.#worker.terminate();
      onFailure(cause);
    };
    this.#worker.onerror = ({ message }) => fail(message || "its worker could not be started");
    this.#worker.onmessage = ({ data: { progress, failure, id, result, error } }) => {
      if (progress) return onProgress(progress);
      if (failure) return fail(failure);
      if (error) this.#waiting.get(id)?.reject(new Error(error));
      else this.#waiting.get(id)?.resolve(result);
      this.#waiting.delete(id);
    };
  }

  /**
   * @template {keyof Tasks} Name
   * @param {Name} task
   * @param {Parameters<Tasks[Name]>[0]} given
   * @returns {Promise<ReturnType<Tasks[Name]>>}
   */
  ask(task, given) {
    const id = ++this.#asked;
    this.#worker.postMessage({ id, task, given });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /**
   * Calls a method of the protocol, and rejects with the protocol's error.
   *
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {object} params
   * @returns {Promise<Methods[Name]["result"]>}
   */
  async call(method, params) {
    const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const { result, error } = JSON.parse(await this.ask("handle", request));
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  }
}
