// Turns the installed packages into the files of packed/. Run by __init__.py, in a scratch folder.
import fs from "node:fs";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const editor = await build({
  entryPoints: ["editor.js"],
  outdir: "packed",
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});

for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]) {
  fs.copyFileSync(`node_modules/pyodide/${name}`, `packed/${name}`);
}

const python = await loadPyodide();
python.mountNodeFS("/work", ".");
python.runPython(fs.readFileSync("pack.py", "utf8"));

const bundled = Object.keys(editor.metafile.inputs).flatMap(
  (file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const notices = [
  `Pyodide ${python.version}: Mozilla Public License 2.0. Source: https://github.com/pyodide/pyodide`,
  "Python: Python Software Foundation License. See https://docs.python.org/3/license.html",
  "NumPy: its licences are in the dist-info folder of numpy.zip.",
  ...[...new Set(bundled)].map((folder) => `${folder}\n${fs.readFileSync(`${folder}/LICENSE`)}`),
];
fs.writeFileSync("packed/LICENSES.txt", notices.join("\n\n"));
