// The progress page. The markup is templates/progress.html.
import { handout, offer } from "./download.js";
import { all, fill, one, say } from "./page.js";
import { allAnswers, ask, check } from "./python.js";
import { load, save, taskKey, watch } from "./storage.js";

const MAX_MEGABYTES = 50;

/** @param {HTMLElement} page */
export function setUpProgress(page) {
  const status = one(page, ".task-status");
  /** @param {() => Promise<void>} job */
  const attempt = (job) => {
    say(status, "working");
    job().catch(() => say(status, "unavailable"));
  };

  for (const link of /** @type {HTMLAnchorElement[]} */ (all(page, "[data-with-answers]"))) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      attempt(async () => {
        const values = { handout: await handout(link), answers: await allAnswers() };
        offer(link, await ask("notebook_with_answers", values));
        say(status, "");
      });
    });
  }
  const input = page.querySelector("input");
  input?.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = ""; // so that the same file can be chosen again
    if (file) attempt(() => takeAnswers(file, status));
  });
  watch(refresh);
}

function refresh() {
  for (const chapter of all(document, ".progress-chapter")) {
    const tasks = all(chapter, "[data-progress]");
    const quizzes = all(chapter, "[data-quiz-progress]");
    for (const row of tasks) show(row, load(taskKey(row.dataset.progress ?? "")));
    for (const row of quizzes) show(row, load(`quiz:${row.dataset.quizProgress}`));
    const isRight = (/** @type {HTMLElement} */ row) => row.dataset.state === "right";
    fill(chapter, {
      "tasks-right": tasks.filter(isRight).length,
      "quizzes-right": quizzes.filter(isRight).length,
    });
  }
}

/** @type {(row: HTMLElement, saved: import("./storage.js").Saved) => void} */
function show(row, { state, code }) {
  row.dataset.state = state ?? (code ? "written" : "new");
  say(row, row.dataset.state);
}

/** @type {(file: File, status: HTMLElement) => Promise<void>} */
async function takeAnswers(file, status) {
  if (file.size > MAX_MEGABYTES * 1e6) {
    return say(status, "too-large", { megabytes: MAX_MEGABYTES });
  }
  /** @type {{answers: Record<string, string>, error?: string}} */
  const { answers, error } = await ask("answers_in_notebook", { notebook: await file.text() });
  if (error) return say(status, "refused", { reason: error });

  const present = await allAnswers();
  const replaced = Object.keys(answers).filter((t) => present[t] && present[t] !== answers[t]);
  fill(status, { tasks: replaced.join(", ") });
  if (replaced.length && !confirm(one(status, "[data-say=replace]").textContent)) {
    return say(status, "kept");
  }
  const found = Object.entries(answers);
  for (const [task, code] of found) save(taskKey(task), { code, state: undefined });
  refresh();
  for (const [task, code] of found) {
    await check(task, code).catch(() => {}); // its row shows that it is not right
    refresh();
  }
  say(status, "taken", { count: found.length });
}
