// Runs Pyodide away from the page, and passes each request to browser/page_api.py.
import { manifest, unpacked, unpackedAddress, unpackedModule } from "./files.js";

async function start() {
  const { runtime, course, checks, assignmentOf, language } = await manifest();
  const wasm = unpacked(`${runtime}/pyodide.asm.wasm`, "application/wasm");
  const archives = Promise.all(
    [`${runtime}/numpy.zip`, course].map(async (name) => (await unpacked(name)).arrayBuffer()),
  );
  /** @type {[typeof import("pyodide"), any, string, string, Response]} */
  const [{ loadPyodide }, { default: createPyodideModule }, stdLibURL, lockFileURL, binary] =
    await Promise.all([
      unpackedModule(`${runtime}/pyodide.mjs`),
      unpackedModule(`${runtime}/pyodide.asm.mjs`),
      unpackedAddress(`${runtime}/stdlib.zip`),
      unpackedAddress(`${runtime}/pyodide-lock.json`),
      wasm,
    ]);

  // Pyodide has an option for each of its files but this one.
  const plainFetch = fetch;
  self.fetch = async (address, options) =>
    String(address).endsWith(".asm.wasm") ? binary : plainFetch(address, options);
  // It only warns if that file is cut short or cannot be compiled, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiate(...given);
    instance.catch(fail);
    return instance;
  };

  const indexURL = new URL(`${runtime}/`, import.meta.url).href;
  const python = await loadPyodide({ indexURL, createPyodideModule, stdLibURL, lockFileURL });
  python.setStdin({ error: true });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of await archives) python.unpackArchive(archive, "zip", { extractDir });
  const show = (/** @type {string} */ printed) => postMessage({ printed });
  const { PageApi } = python.pyimport("autograder.inpage.browser.page_api");
  return PageApi(python.toPy(assignmentOf), checks, show, language);
}

/** @param {unknown} error */
function fail(error) {
  postMessage({ error: String(error) });
}

const api = start();

self.onmessage = ({ data }) => {
  api.then((ready) => postMessage({ reply: ready.reply(data) })).catch(fail);
};
