// The page's side of worker.js. Only a new worker can end an endless loop, so each is disposable.
import { manifest } from "./files.js";
import { load, save, savedAnswers, taskKey } from "./storage.js";

// Twice the grader's limit, as Python is slower in a browser.
export const SECONDS = 10;

/** @typedef {{right: boolean, message: string, score: number | null}} Verdict */
/** @typedef {{onStart?(): void, onPrint?(text: string): void, signal?: AbortSignal}} Listeners */

/** Why there is no reply. `kind` names the sentence that explains it. */
export class Interruption extends Error {
  /** @param {"timeout" | "stopped" | "crashed" | "unavailable"} kind */
  constructor(kind, detail = "") {
    super(detail);
    this.kind = kind;
  }
}

/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @type {<T>(job: () => Promise<T>) => Promise<T>} */
function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

/**
 * @param {string} method of PageApi, in browser/page_api.py
 * @param {object} values its arguments
 * @param {Listeners} [reader] given if the method runs the reader's code
 * @returns {Promise<any>}
 */
async function send(method, values, reader) {
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const current = worker;
  let timer;
  try {
    return await new Promise((resolve, reject) => {
      const fail = (/** @type {string} */ detail) =>
        reject(new Interruption(reader ? "crashed" : "unavailable", detail));
      current.onerror = (event) => fail(event.message);
      current.onmessage = ({ data }) => {
        if ("printed" in data) reader?.onPrint?.(data.printed);
        else if ("reply" in data) resolve(JSON.parse(data.reply));
        else fail(data.error);
      };
      if (reader) timer = setTimeout(() => reject(new Interruption("timeout")), SECONDS * 1000);
      reader?.signal?.addEventListener("abort", () => reject(new Interruption("stopped")));
      current.postMessage(JSON.stringify([method, values]));
    });
  } catch (error) {
    current.terminate();
    worker = undefined;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** @type {(method: string, values: object) => Promise<any>} */
export const ask = (method, values) => inTurn(() => send(method, values));

/** Get ready for a task ahead of time. A failure shows when the task is checked. */
export const warmUp = (/** @type {string} */ task) => ask("prepare", { task }).catch(() => {});

/** @returns {Promise<Record<string, string>>} */
export const allAnswers = async () => savedAnswers(Object.keys((await manifest()).assignmentOf));

/**
 * Mark `code`, and save the verdict unless the answer has been edited meanwhile.
 * @param {string} task
 * @param {string} code
 * @param {Listeners} [reader]
 * @returns {Promise<Verdict>}
 */
export function check(task, code, reader = {}) {
  const key = taskKey(task);
  const record = (/** @type {boolean} */ right) => {
    if (right) save(key, { solved: true });
    if ((load(key).code ?? code) === code) save(key, { state: right ? "right" : "wrong" });
  };
  return inTurn(async () => {
    await send("prepare", { task });
    const answers = { ...(await allAnswers()), [task]: code };
    reader.onStart?.();
    let right = false;
    try {
      const verdict = await send("check", { task, answers }, reader);
      right = verdict.right;
      return verdict;
    } finally {
      record(right);
    }
  });
}
