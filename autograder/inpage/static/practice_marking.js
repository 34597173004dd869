// Reads a typed number, and finds the answer or the known mistake that it matches.

/**
 * @typedef {{ value: number | string, text: string, why: string }} Reply
 * @typedef {object} Question as practice.py writes it
 * @property {string} text
 * @property {string} solution
 * @property {boolean} isChoice
 * @property {boolean} isShare
 * @property {number} tolerance
 * @property {number | string} answer
 * @property {Reply[]} replies
 * @typedef {{ say: string, why?: string }} Verdict `say` names a sentence in the page
 */

const NUMBER = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)`;
const TYPED = new RegExp(`^(${NUMBER}) *(?:/ *(${NUMBER}))? *(%)?$`);

/** @type {(question: Question, reply: Reply | undefined) => Verdict} */
export function verdictOn(question, reply) {
  if (!reply) return { say: "wrong" };
  return reply.value === question.answer ? { say: "right" } : { say: "mistake", why: reply.why };
}

/** @type {(question: Question, typed: string) => Verdict} */
export function markNumber(question, typed) {
  const parts = TYPED.exec(plain(typed, question.tolerance === 0));
  const value = parts ? Number(parts[1]) / Number(parts[2] ?? 1) / (parts[3] ? 100 : 1) : NaN;
  if (!parts || !Number.isFinite(value)) return { say: "unreadable" };
  if (parts[3] && !question.isShare) return { say: "no-percent" };
  const reply = question.replies.find(
    (each) => Math.abs(Number(each.value) - value) <= question.tolerance + 1e-9,
  );
  if (!reply && question.isShare && value > 1) return { say: "above-one" };
  return verdictOn(question, reply);
}

/**
 * Full-width digits, ¾, a real minus sign and a decimal comma, as plain ASCII.
 * @param {string} typed
 * @param {boolean} isWhole if so, the comma of 1,000 separates thousands
 */
function plain(typed, isWhole) {
  const text = typed
    .replace(/(\d)([¼-¾⅐-⅞])/, "$1 $2") // or 1½ would become 11/2
    .normalize("NFKC")
    .trim()
    .replace(/[−–]/g, "-")
    .replace("⁄", "/");
  return (isWhole ? text.replace(/,(?=\d{3}\b)/g, "") : text).replace(/[,。]/g, ".");
}
