// @ts-check

// The filters and the open trial live in the URL's fragment, so that a view can be reloaded and shared.

const FILTERS = /** @type {const} */ (["outcome", "model", "scenario", "case", "check", "text"]);

/** @typedef {Partial<Record<typeof FILTERS[number] | "trial" | "quote" | "plot", string>>} Address */

/** @returns {Address} */
function address() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Address} parts */
function fragment(parts) {
  const given = /** @type {[string, string][]} */ (Object.entries(parts).filter(([, value]) => value));
  // An empty fragment would scroll to the top.
  return `#${String(new URLSearchParams(given)) || "all"}`;
}

/** Changes parts of the address, without a step in the history. @param {Address} changes */
function amend(changes) {
  location.replace(fragment({ ...address(), quote: "", ...changes }));
}

/** A link to the list of trials, with these filters alone. @param {Address} filters @param {(Child | Child[])[]} children */
function trialsLink(filters, ...children) {
  const link = set(el("a", ...children), { href: fragment(filters) });
  link.addEventListener("click", () => {
    set(link, { href: fragment({ ...filters, plot: address().plot }) });
    jumpTo("trials-title");
  });
  return link;
}

/** @param {string} id */
function jumpTo(id) {
  byId(id).scrollIntoView();
  byId(id).focus();
}
