// What the reader has done, in localStorage. No key or value depends on the site's language.
import { all } from "./page.js";

/**
 * @typedef {object} Saved
 * @property {string} [code] a task's answer
 * @property {"right" | "wrong"} [state] the verdict on that code, or on a quiz's choice
 * @property {boolean} [solved] has the task ever been right?
 * @property {number} [hints] how many have been shown
 * @property {number} [choice] a quiz's chosen option
 * @property {number} [variant] which of a generator's questions was shown last
 * @property {number} [asked] when that was
 * @property {string[]} [skipped] the chapters left out of the review
 */

const PREFIX = "outofbag:";

export const taskKey = (/** @type {string} */ task) => `task:${task}`;

// Where the browser refuses to store, work lasts as long as the page, and the reader is told.
/** @type {Map<string, Saved>} */
const unsaved = new Map();

/** @type {(key: string) => Saved} */
export function load(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @type {(key: string, changes: Saved) => void} */
export function save(key, changes) {
  const value = { ...load(key), ...changes };
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  for (const warning of all(document, ".task-unsaved")) warning.hidden = unsaved.size === 0;
}

/** @type {(tasks: string[]) => Record<string, string>} */
export function savedAnswers(tasks) {
  const answers = tasks.map((task) => [task, load(taskKey(task)).code]);
  return Object.fromEntries(answers.filter(([, code]) => code));
}

/**
 * Call `refresh` now, and whenever another tab or page may have changed what is saved.
 * @param {() => void} refresh
 */
export function watch(refresh) {
  refresh();
  addEventListener("storage", refresh);
  addEventListener("pageshow", refresh);
}
