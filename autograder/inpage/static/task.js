// One task: its editor, buttons and feedback. The markup is templates/task_controls.html.
import { manifest, unpackedModule } from "./files.js";
import { all, fill, one, say } from "./page.js";
import { check, Interruption, SECONDS, warmUp } from "./python.js";
import { load, save, taskKey, watch } from "./storage.js";

/** @type {Promise<typeof import("../runtime/editor.js")> | undefined} */
let editorModule;

/** @param {HTMLElement} element */
export async function setUpTask(element) {
  editorModule ??= manifest().then(({ runtime }) => unpackedModule(`${runtime}/editor.js`));
  new Task(element, await editorModule).listen();
}

class Task {
  /** @type {AbortController | undefined} */
  running;

  /**
   * @param {HTMLElement} element
   * @param {typeof import("../runtime/editor.js")} editorModule
   */
  constructor(element, { createEditor }) {
    this.element = element;
    this.name = element.dataset.task ?? "";
    this.key = taskKey(this.name);
    this.hints = all(element, ".task-hint");
    this.starter = `${this.part(".task-starter pre").textContent.trimEnd()}\n`;
    const place = this.part(".task-editor");
    this.editor = createEditor(place, {
      code: load(this.key).code ?? this.starter,
      attributes: {
        "aria-label": place.dataset.label ?? "",
        "aria-describedby": `keys-${this.name}`,
      },
      onChange: () => this.edited(),
      onRun: () => this.check(),
    });
    this.part(".task-starter").hidden = true;
    this.part(".task-tools").hidden = false;
    say(element, load(this.key).state ?? "");
  }

  listen() {
    this.button("check").onclick = () => this.check();
    this.button("stop").onclick = () => this.running?.abort();
    this.button("hint").onclick = () => this.hint();
    this.button("reset").onclick = () => this.reset();
    // Python starts while the reader types, but not for one who is only passing through.
    for (const sign of ["click", "beforeinput", "paste"]) {
      this.part(".task-editor").addEventListener(sign, () => warmUp(this.name), { once: true });
    }
    // Sphinx does not know that this is a text field, and would take "/" to mean Search.
    this.part(".task-editor").addEventListener("keydown", (event) => event.stopPropagation());
    watch(() => this.refresh());
  }

  /** @param {string} selector */
  part(selector) {
    return one(this.element, selector);
  }

  /** @param {string} action */
  button(action) {
    return this.part(`[data-do=${action}]`);
  }

  /** Make the task look as what is saved says. */
  refresh() {
    const { code = this.starter, state, solved, hints = 0 } = load(this.key);
    if (code !== this.editor.code) this.editor.code = code;
    if (state && !this.running) this.element.dataset.state = state;
    else delete this.element.dataset.state;
    this.hints.forEach((hint, index) => {
      hint.hidden = index >= hints;
    });
    const spent = hints >= this.hints.length;
    this.button("hint").toggleAttribute("disabled", spent);
    for (const solution of all(this.element, ".task-solution")) solution.hidden = !solved && !spent;
  }

  edited() {
    const { code } = this.editor;
    if (code === (load(this.key).code ?? this.starter)) return; // it came from another tab
    save(this.key, { code: code === this.starter ? undefined : code, state: undefined });
    // What was wrong stays in sight while it is mended. "Right" is no longer known.
    if (this.element.dataset.state === "right") this.report("");
    delete this.element.dataset.state;
  }

  hint() {
    const shown = load(this.key).hints ?? 0;
    save(this.key, { hints: shown + 1 });
    this.refresh();
    this.hints[shown]?.focus();
  }

  reset() {
    this.editor.code = this.starter;
    this.report("reset");
    this.part(".task-printed").hidden = true;
  }

  /** @type {(sentence: string, message?: string, score?: number | null) => void} */
  report(sentence, message = "", score = null) {
    say(this.element, sentence, { seconds: SECONDS });
    fill(this.element, { score });
    this.part(".task-score").hidden = score === null;
    Object.assign(this.part(".task-message"), { textContent: message, hidden: !message });
  }

  async check() {
    if (this.running) return;
    this.running = new AbortController();
    const printed = this.part(".task-printed");
    printed.hidden = true;
    one(printed, "pre").replaceChildren();
    this.report("loading");
    this.refresh();
    try {
      const { right, message, score } = await check(this.name, this.editor.code, {
        signal: this.running.signal,
        onStart: () => {
          this.report("running");
          this.button("stop").hidden = false;
        },
        onPrint: (text) => {
          printed.hidden = false;
          one(printed, "pre").append(text);
        },
      });
      this.report(right ? "right" : "wrong", message, score);
    } catch (error) {
      const kind = error instanceof Interruption ? error.kind : "unavailable";
      this.report(kind, kind === "unavailable" ? String(error) : "");
      if (kind !== "unavailable") warmUp(this.name);
    }
    if (document.activeElement === this.button("stop")) this.button("check").focus();
    this.button("stop").hidden = true;
    this.running = undefined;
    this.refresh();
  }
}
