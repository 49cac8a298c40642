// @ts-check

const AXES = /** @type {const} */ ([
  { key: "cost", name: "Cost", title: "Mean cost of a trial", format: money },
  { key: "time", name: "Time", title: "Median time of a trial", format: duration },
  { key: "tokens", name: "Tokens", title: "Mean tokens in a trial", format: amount },
]);

/** @typedef {{route: Route, rate: Rate, value: number}} Point */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

/** Sets up the plot, and returns what draws it. @param {Results} results */
function setUpPlot({ routes }) {
  /** @type {(axis: typeof AXES[number]) => Point[]} */
  const pointsOn = (axis) => routes.flatMap((route) => {
    const [value, rate] = [route[axis.key], route.score.rate];
    return value === null || !rate || route.scripted ? [] : [{ route, rate, value }];
  });
  const axes = AXES.filter((axis) => pointsOn(axis).length > 0);
  const buttons = axes.map((axis) => button(() => amend({ plot: axis.key }), axis.name));
  fill(byId("axes"), buttons);
  byId("plot-section").hidden = axes.length === 0;

  return () => {
    const axis = axes.find(({ key }) => key === address().plot) ?? axes[0];
    if (!axis) return;
    buttons.forEach((b, i) => set(b, { "aria-pressed": String(axes[i] === axis) }));
    const points = pointsOn(axis);
    const left = routes.filter((route) => !points.some((point) => point.route === route));
    fill(byId("plot"), drawPlot(points, axis, byId("plot").clientWidth));
    fill(byId("unplotted"), left.length > 0 && `Not plotted, as the rate or ${axis.key} is unknown: ${left.map((route) => route.label).join(", ")}.`);
  };
}

/**
 * Fits an axis to values: from zero, or logarithmic where they lie far apart.
 * @param {number[]} values
 * @returns {{ticks: number[], share: (value: number) => number, log: boolean}}
 */
function scaleFor(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  /** @type {(last: number, tick: (i: number) => number) => number[]} */
  const ticks = (last, tick) => Array.from({ length: last + 1 }, (_, i) => tick(i));
  if (least > 0 && most / least > 30) {
    const first = Math.floor(Math.log10(least));
    const span = Math.ceil(Math.log10(most)) - first;
    return { ticks: ticks(span, (i) => 10 ** (first + i)), share: (value) => (Math.log10(value) - first) / span, log: true };
  }
  const reach = most > 0 ? 1.05 * most : 1;
  const unit = 10 ** Math.floor(Math.log10(reach / 5));
  const step = unit * ([1, 2, 5].find((n) => 5 * n * unit >= reach) ?? 10);
  const steps = Math.ceil(reach / step);
  return { ticks: ticks(steps, (i) => i * step), share: (value) => value / (steps * step), log: false };
}

/** @param {Point[]} points @param {typeof AXES[number]} axis @param {number} width */
function drawPlot(points, axis, width) {
  const height = 250;
  const area = { left: 46, right: width - 26, top: 18, bottom: height - 42 };
  const scale = scaleFor(points.map((point) => point.value));
  const x = (/** @type {number} */ value) => area.left + scale.share(value) * (area.right - area.left);
  // Good models differ in the top few points, so the axis leaves out what no interval reaches.
  const floor = [0.9, 0.75, 0.5].find((share) => points.every(({ rate }) => rate.low >= share)) ?? 0;
  const y = (/** @type {number} */ share) => area.bottom - ((share - floor) / (1 - floor)) * (area.bottom - area.top);
  const describe = (/** @type {Point} */ { route, rate, value }) =>
    `${route.label}: ${percent(rate.value)} (${interval(rate)}) at ${axis.format(value)}`;

  const rules = [0, 1, 2, 3, 4, 5].map((i) => 1 - (i * (1 - floor)) / 5).flatMap((share) => [
    svg("line", { class: "rule", x1: area.left, x2: area.right, y1: y(share), y2: y(share) }),
    svg("text", { x: area.left - 8, y: y(share) + 4, "text-anchor": "end" }, percent(share)),
  ]);
  const trailingZeros = /\.0+(?!\d)|(\.\d*[1-9])0+(?!\d)/;
  const ticks = scale.ticks.map((tick) =>
    svg("text", { x: x(tick), y: area.bottom + 17, "text-anchor": "middle" }, axis.format(tick).replace(trailingZeros, "$1")));
  const title = svg("text", { x: (area.left + area.right) / 2, y: height - 7, "text-anchor": "middle" },
    axis.title, scale.log && ", log scale");

  /** @type {Box[]} */
  const taken = points.map(({ value, rate }) => ({ left: x(value) - 5, right: x(value) + 5, top: y(rate.value) - 5, bottom: y(rate.value) + 5 }));
  const marks = points.map((point) => {
    const [cx, cy] = [x(point.value), y(point.rate.value)];
    const [top, bottom] = [y(point.rate.high), y(point.rate.low)];
    const label = point.route.label.length > 36 ? `…${[...point.route.label].slice(-35).join("")}` : point.route.label;
    const box = placeLabel(label, cx, cy, { ...area, right: width - 6, top: 0 }, taken);
    const middle = box ? (box.top + box.bottom) / 2 : cy;
    return svg("g", { class: "point" },
      svg("title", {}, describe(point)),
      svg("path", { d: `M${cx - 4} ${top}h8m-4 0V${bottom}m-4 0h8` }),
      box && Math.abs(middle - cy) > 1 && svg("line", { x1: cx, y1: cy, x2: box.left > cx ? box.left - 2 : box.right + 2, y2: middle }),
      svg("circle", { cx, cy, r: 4.5 }),
      box && svg("text", { x: box.left, y: middle + 4 }, label));
  });
  const summary = visible(`Pass rate against ${axis.key}. ${points.map(describe).join("; ")}`);
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, height, role: "img", "aria-label": summary }, rules, ticks, title, marks);
}

/**
 * Takes the nearest free place beside a point. With none, the point keeps only its tooltip.
 * @param {string} label @param {number} x @param {number} y @param {Box} bounds @param {Box[]} taken
 */
function placeLabel(label, x, y, bounds, taken) {
  const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  pen.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  const { width } = pen.measureText(visible(label));
  const box = [0, 15, -15, 30, -30, 45, -45, 60, -60]
    .flatMap((shift) => [x + 11, x - 11 - width].map((left) => ({ left, right: left + width, top: y + shift - 7, bottom: y + shift + 7 })))
    .find((b) =>
      b.left >= bounds.left && b.right <= bounds.right && b.top >= bounds.top && b.bottom <= bounds.bottom + 7 &&
      !taken.some((t) => b.left < t.right && t.left < b.right && b.top < t.bottom && t.top < b.bottom));
  if (box) taken.push(box);
  return box;
}
