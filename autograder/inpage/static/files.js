// The files that the build put beside this script: see publish.py.

/**
 * @typedef {object} Manifest
 * @property {string} localBook the address that a notebook's links have if the site's is unknown
 * @property {string} language that of the verdicts
 * @property {string} runtime the folder of Pyodide, NumPy and the editor
 * @property {string} course the archive of the course's Python
 * @property {string} checks the Python class that marks an answer
 * @property {Record<string, string>} assignmentOf each task's assignment
 */

/** @type {(address: string, options?: RequestInit) => Promise<Response>} */
export async function get(address, options) {
  const response = await fetch(new URL(address, import.meta.url), options);
  if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
  return response;
}

/** @type {Manifest | undefined} */
let known;

/** @returns {Promise<Manifest>} */
export async function manifest() {
  known ??= await (await get("manifest.json", { cache: "no-cache" })).json();
  return /** @type {Manifest} */ (known);
}

/** @type {(name: string, type?: string) => Promise<Response>} */
export async function unpacked(name, type = "application/zip") {
  const { body } = await get(`${name}.packed`);
  const content = body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(content, { headers: { "Content-Type": type } });
}

/** @type {(name: string, type?: string) => Promise<string>} */
export async function unpackedAddress(name, type) {
  return URL.createObjectURL(await (await unpacked(name, type)).blob());
}

/** @type {(name: string) => Promise<any>} */
export async function unpackedModule(name) {
  return import(await unpackedAddress(name, "text/javascript"));
}
