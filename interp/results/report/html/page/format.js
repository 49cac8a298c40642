// @ts-check

// Figures are rounded as in the terminal summary.

const GROUPED = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @param {number} n */
function whole(n) {
  return GROUPED.format(n);
}

/** @param {number} n @param {string} noun */
function count(n, noun) {
  return `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** Never rounds up to 100% or down to 0%. @param {number} share */
function percent(share) {
  const p = 100 * share;
  if (p > 99 && p < 100) return `${Math.min(p, 99.9).toFixed(1)}%`;
  if (p > 0 && p < 1) return `${Math.max(p, 0.1).toFixed(1)}%`;
  return `${p.toFixed(0)}%`;
}

/** @param {Rate} rate */
function interval(rate) {
  return `${percent(rate.low).slice(0, -1)}–${percent(rate.high)}`;
}

/** @param {Score} score */
function rowsShort({ short = 0, rows = 0 }) {
  return `${whole(short)} of ${count(rows, "row")}`;
}

/** @param {number} value */
function amount(value) {
  return value >= 100 ? whole(value) : String(Number(value.toFixed(1)));
}

/** @param {number} millis */
function duration(millis) {
  return millis < 999.5 ? `${millis.toFixed(millis < 9.95 ? 1 : 0)}ms` : `${(millis / 1000).toFixed(1)}s`;
}

/** Has no sign, since prices are in the user's own currency. @param {number} sum */
function money(sum) {
  return sum.toFixed(sum > 0 && sum < 1 ? Math.min(1 - Math.floor(Math.log10(sum)), 9) : 2);
}

/** @param {string} time */
function date(time) {
  return `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`;
}

/** Shows what is unknown as a dash, never as 0. @param {Measure} value @param {(value: number) => string} format */
function measure(value, format) {
  return value === null ? el("span.dim", silent(el("span", "–")), spoken("unknown")) : format(value);
}

/** How standings, outcomes and statuses look. Each has a sign and a word besides its colour. */
const LOOKS = {
  passed: { tone: "good", sign: "✓", word: "Pass" },
  fell_short: { tone: "bad", sign: "✗", word: "Fail" },
  incomplete: { tone: "warn", sign: "!", word: "Incomplete" },
  pass: { tone: "good", sign: "✓", word: "Pass" },
  fail: { tone: "bad", sign: "✗", word: "Fail" },
  error: { tone: "warn", sign: "!", word: "Error" },
  blocked: { tone: "dim", sign: "–", word: "Blocked" },
};

/** @param {keyof typeof LOOKS} state */
function mark(state) {
  const { tone, sign, word } = LOOKS[state];
  return el(`span.mark.${tone}`, silent(el("span", sign)), spoken(`${word}: `));
}

/** @param {keyof typeof LOOKS} state */
function badge(state) {
  const { tone, sign, word } = LOOKS[state];
  return el(`span.badge.${tone}`, silent(el("span", `${sign} `)), word);
}

/** @param {string} text @param {string} tone */
function tag(text, tone = "dim") {
  return el(`span.tag.${tone}`, text);
}

/** @param {Route} route */
function routeName(route) {
  return el("span.route", el("bdi", route.model), " ", route.scripted ? tag("scripted") : route.way && el("span.way", route.way));
}

/** @param {Case} c */
function caseName(c) {
  return c.name ? `${c.scenario}[${c.name}]` : c.scenario;
}
