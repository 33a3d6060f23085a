// The page's way to the library, which runs in a worker.

/** @import { Methods } from "../../src/fireflies/render/screen/protocol.js" */
/** @import { DroppedFile, Failure, Progress, Tasks } from "./types.js" */

export class Library {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #asked = 0;

  /**
   * Starts to load it. What is asked meanwhile is answered once it is there.
   *
   * @param {(progress: Progress) => void} onProgress
   * @param {(failure: Failure) => void} onFailure
   */
  constructor(onProgress, onFailure) {
    /** @param {Failure} failure */
    const fail = (failure) => {
      this.#worker.terminate();
      onFailure(failure);
    };
    this.#worker.onerror = ({ message }) =>
      fail(message ? { cause: message } : { file: "worker.js" });
    this.#worker.onmessage = ({ data: { progress, failure, id, result, error } }) => {
      if (progress) return onProgress(progress);
      if (failure) return fail(failure);
      if (error) this.#waiting.get(id)?.reject(new Error(error));
      else this.#waiting.get(id)?.resolve(result);
      this.#waiting.delete(id);
    };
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
    return resultOf(await this.#ask("handle", request));
  }

  /**
   * Runs one of the page's own tasks, and rejects as `call` does.
   *
   * @template {keyof Tasks} Name
   * @param {Name} task
   * @param {Parameters<Tasks[Name]>[0]} params
   * @returns {Promise<ReturnType<Tasks[Name]>>}
   */
  async run(task, params) {
    return resultOf(await this.#ask("run", task, JSON.stringify(params)));
  }

  /**
   * Opens some files for the task `audit`.
   *
   * @param {DroppedFile[]} files
   * @param {string} language
   */
  async open(files, language) {
    const asked = /** @type {const} */ ([
      this.#ask("receive", files),
      this.run("open", { language }),
    ]);
    return (await Promise.all(asked))[1];
  }

  /**
   * @param {string} method
   * @param {...unknown} given
   * @returns {Promise<string>}
   */
  #ask(method, ...given) {
    const id = ++this.#asked;
    this.#worker.postMessage({ id, method, given });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }
}

/** @param {string} response */
function resultOf(response) {
  const { result, error } = JSON.parse(response);
  if (error) throw Object.assign(new Error(error.message), error);
  return result;
}
