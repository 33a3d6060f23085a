// The library, in Pyodide, away from the page so that a bot's thinking never stops it.

/** @import { Progress } from "./types.js" */

const root = new URL("../../", import.meta.url);
const plainFetch = fetch;

/** @param {Progress} progress */
const tell = (progress) => postMessage({ progress });

/**
 * Makes every download of this worker, Pyodide's own included, count towards the progress.
 *
 * @param {number} total Bytes.
 */
function countDownloads(total) {
  let loaded = 0;
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(() => null);
    if (!response?.ok || !response.body) {
      // Pyodide would only log an error. The page tells of it, and ends this worker.
      postMessage({ failure: { file: String(request[0]).split("/").pop() } });
      return new Promise(() => {});
    }
    const counter = new TransformStream({
      transform(chunk, onward) {
        loaded += chunk.length;
        tell({ stage: loaded < total ? "download" : "python", share: loaded / total });
        onward.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter), response);
  };
}

/** Gives the `Host` of host.py. */
async function start() {
  countDownloads((await (await fetch(new URL("sizes.json", root))).json()).downloads);
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", root).href);
  const [pyodide, library] = await Promise.all([
    loadPyodide({ indexURL: new URL("pyodide/", root).href }),
    fetch(new URL("library.zip", root)).then((response) => response.arrayBuffer()),
  ]);
  tell({ stage: "library", share: 1 });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(library, "zip", { extractDir });
  return pyodide.pyimport("host").Host();
}

const started = start();
started.catch((error) => postMessage({ failure: { cause: lastLine(error) } }));

addEventListener("message", async ({ data: { id, method, given } }) => {
  try {
    postMessage({ id, result: (await started)[method](...given) });
  } catch (error) {
    postMessage({ id, error: lastLine(error) });
  }
});

/**
 * Of a Python traceback, that is the cause.
 *
 * @param {unknown} error
 */
function lastLine(error) {
  return String(error).trim().split("\n").pop();
}
