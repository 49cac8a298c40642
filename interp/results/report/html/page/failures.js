// @ts-check

/** @param {Results} results */
function showFailures({ failures, errors, routes, total }) {
  const unlisted = (total.error ?? 0) - sumOfCounts(errors);
  fill(byId("failures"),
    paged(failures.toSorted((a, b) => b.count - a.count), 6, (failure) => failureItem(failure, routes)),
    paged(errors, 3, errorItem),
    unlisted > 0 && el("p.more", trialsLink({ outcome: "error" }, count(unlisted, "other error"))),
    !total.fail && !total.error && el("p.empty", total.pass ? "No check failed, and no trial ended in an error." : "No trial has run."));
}

/** @param {{count: number}[]} items */
function sumOfCounts(items) {
  return items.reduce((sum, item) => sum + item.count, 0);
}

/** @param {Failure} failure @param {Route[]} routes */
function failureItem(failure, routes) {
  const { scenario, check, ways } = failure;
  const unlisted = failure.count - sumOfCounts(ways);
  const where = routes.flatMap((route, i) =>
    failure.routes[i] ? [el("li", trialsLink({ scenario, check, model: route.label }, `${whole(failure.routes[i])} on `, routeName(route)))] : []);
  return el("article.finding",
    el("div",
      el("h3", mark("fail"), trialsLink({ scenario, check }, el("code", check), el("span.dim", " in "), scenario)),
      el("ul.where", el("li", el("b", count(failure.count, "trial"))), routes.length > 1 && where)),
    el("div",
      paged(ways, 3, (way) => el("div.counted", el("span.dim", way.count < failure.count && `${whole(way.count)}×`), el("div", explanation(way)))),
      unlisted > 0 && el("div.counted.dim", el("span", `${whole(unlisted)}×`), "in other ways"),
      ways.length > 0 && el("div.counted", el("span"), checkSource(ways[0]))));
}

/** @param {Problem} problem */
function errorItem(problem) {
  // The summary may have cut a long message, so only its start is searched for.
  const filters = { outcome: "error", text: [...problem.message.split("\n")[0]].slice(0, 200).join("") };
  return el("article.finding",
    el("div",
      el("h3", mark("error"), trialsLink(filters, errorTitle(problem.kind, problem.lostTo))),
      el("ul.where", el("li", el("b", count(problem.count, "trial"))), el("li.dim", "not scored", problem.lostTo && ", and not held against the tested model"))),
    el("div.counted", el("span"), el("div", el("p.prose", problem.message), problem.criterion && criterionView(problem.criterion))));
}

/** @param {string | undefined} kind @param {string | undefined} lostTo @returns {Child[]} */
function errorTitle(kind, lostTo) {
  return lostTo ? [el("b", `${lostTo}'s error`)] : [el("code", kind), " error"];
}

/** Why a check did not pass: in its own words and by the values that it read, or by the judge's. @param {CheckResult} result */
function explanation({ status, message, detail, values = [], grade, graded = grade && [grade] }) {
  if (graded) return [status === "fail" && message && el("p.prose", message), ...graded.map(gradeView)];
  const restatesValues = detail === values.map(({ expr, value }) => `${expr} is ${value}`).join("; ");
  return [
    message && el("p.prose", message),
    detail && !restatesValues && el("p.prose", detail),
    ...values.map(({ expr, value }) => el("p.prose", el("code", expr), el("span.dim", " is "), el("code.value", value))),
  ];
}

/** @param {CheckResult} result */
function checkSource({ place, assert }) {
  return el("p.source", place, place && assert && "  ", assert?.trim());
}
