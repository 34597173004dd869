// Practice and review: choose a generator, show one of its questions, and remember how it went.

import { all, fill, one, say } from "./page.js";
import { markNumber, verdictOn } from "./practice_marking.js";
import { load, save, watch } from "./storage.js";

/** @typedef {import("./practice_marking.js").Question} Question */

/** @type {(heading: HTMLElement) => string} */
const keyOf = (heading) => `practice:${heading.dataset.generator}`;

/** @type {(heading: HTMLElement) => boolean} */
const wasMissed = (heading) => load(keyOf(heading)).state === "wrong";

/**
 * What was missed comes back every other time, so that it does not crowd out the rest.
 * Otherwise take what has waited longest, from another chapter if there is one.
 * @param {HTMLElement[]} headings one for each generator that may be asked
 * @param {HTMLElement | undefined} last
 * @param {boolean} lastWasAgain
 */
function choose(headings, last, lastWasAgain) {
  const waiting = headings
    .filter((heading) => heading !== last)
    .map((heading) => ({ heading, asked: load(keyOf(heading)).asked ?? Math.random() }))
    .sort((a, b) => a.asked - b.asked)
    .map(({ heading }) => heading);
  const missed = lastWasAgain ? undefined : waiting.find(wasMissed);
  const elsewhere = waiting.find((heading) => heading.dataset.chapter !== last?.dataset.chapter);
  return missed ?? elsewhere ?? waiting[0] ?? headings[0];
}

class Practice {
  /** @type {{ heading: HTMLElement, question: Question, isAgain: boolean } | undefined} */
  shown;
  hasVerdict = false;
  requests = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.form = /** @type {HTMLFormElement} */ (one(root, "form"));
    this.headings = all(root, "[data-generator]");
    this.topic = root.querySelector("select");
    this.boxes = /** @type {HTMLInputElement[]} */ (all(root, "[type=checkbox]"));

    const skipped = load("review").skipped ?? [];
    for (const box of this.boxes) {
      box.checked = !skipped.includes(box.value);
      box.addEventListener("change", () => {
        const unchecked = this.boxes.filter((each) => !each.checked);
        save("review", { skipped: unchecked.map((each) => each.value) });
        this.next(false);
      });
    }
    this.topic?.addEventListener("change", () => this.next(false));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
    one(root, "[data-do=solution]").addEventListener("click", () => this.giveUp());
    for (const button of all(root, "[data-do=next], [data-do=retry]")) {
      button.addEventListener("click", () => this.next(true));
    }
    watch(() => this.tally());
  }

  inChosenChapters() {
    const skipped = this.boxes.filter((box) => !box.checked).map((box) => box.value);
    return this.headings.filter((heading) => !skipped.includes(heading.dataset.chapter ?? ""));
  }

  /** @param {boolean} takeFocus */
  async next(takeFocus) {
    const request = ++this.requests;
    const topic = this.topic?.value;
    const offered = this.inChosenChapters().filter((h) => !topic || h.dataset.generator === topic);
    const heading = choose(offered, this.shown?.heading, this.shown?.isAgain ?? false);
    const questions = heading && (await this.fetchQuestions(heading));
    if (request !== this.requests) return;
    this.form.hidden = !questions;
    one(this.root, ".practice-solution").hidden = true;
    say(this.root, questions ? "" : heading ? "unavailable" : "no-chapter");
    this.tally();
    if (!questions) return;

    const before = load(keyOf(heading)).variant ?? Math.floor(Math.random() * questions.length);
    const variant = (before + 1) % questions.length;
    save(keyOf(heading), { variant, asked: Date.now() });
    this.show(heading, questions[variant]);
    if (takeFocus) one(this.root, ".practice-question").focus();
  }

  /** @type {(heading: HTMLElement) => Promise<Question[] | undefined>} */
  fetchQuestions = (heading) =>
    fetch(`${this.root.dataset.folder}${heading.dataset.generator}.json`)
      .then((response) => response.json())
      .catch(() => undefined);

  /**
   * @param {HTMLElement} heading
   * @param {Question} question
   */
  show(heading, question) {
    this.shown = { heading, question, isAgain: wasMissed(heading) };
    this.hasVerdict = false;
    this.form.reset();
    for (const each of this.headings) each.hidden = each !== heading;
    one(this.root, ".practice-again").hidden = !this.shown.isAgain;
    one(this.root, ".practice-text").innerHTML = question.text;
    one(this.root, ".practice-number").hidden = question.isChoice;
    const options = one(this.root, ".practice-options");
    options.hidden = !question.isChoice;
    const row = one(this.root, "template").innerHTML;
    options.innerHTML = question.isChoice ? row.repeat(question.replies.length) : "";
    all(options, "span").forEach((label, index) => {
      label.innerHTML = question.replies[index].text;
    });
  }

  check() {
    if (!this.shown) return;
    const { question } = this.shown;
    const picked = all(this.form, "[type=radio]").findIndex((radio) => radio.matches(":checked"));
    if (question.isChoice && picked < 0) return say(this.root, "choose");
    const verdict = question.isChoice
      ? verdictOn(question, question.replies[picked])
      : markNumber(question, this.form.number.value);
    one(this.root, ".practice-why").innerHTML = verdict.why ?? "";
    say(this.root, verdict.say);
    if (verdict.say === "wrong" || verdict.say === "mistake") this.record("wrong");
    if (verdict.say === "right") {
      this.record("right");
      this.showSolution(question);
    }
  }

  giveUp() {
    this.record("wrong");
    if (this.shown) this.showSolution(this.shown.question);
  }

  /** @param {Question} question */
  showSolution(question) {
    const right = question.replies.find((reply) => reply.value === question.answer);
    one(this.root, ".practice-answer").innerHTML = right?.text ?? "";
    one(this.root, ".practice-working").innerHTML = question.solution;
    one(this.root, ".practice-solution").hidden = false;
  }

  /**
   * Only the first try counts.
   * @param {"right" | "wrong"} state
   */
  record(state) {
    if (this.shown && !this.hasVerdict) save(keyOf(this.shown.heading), { state });
    this.hasVerdict = true;
    this.tally();
  }

  tally() {
    const states = this.inChosenChapters().map((heading) => load(keyOf(heading)).state);
    const count = (state) => states.filter((each) => each === state).length;
    fill(this.root, { kinds: states.length, right: count("right"), missed: count("wrong") });
    one(this.root, ".practice-tally").hidden = false;
  }
}

// Nothing is fetched until the reader comes near.
for (const root of all(document, ".practice[data-folder]")) {
  const practice = new Practice(root);
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      practice.next(false);
    },
    { rootMargin: "600px" },
  );
  observer.observe(root);
}
