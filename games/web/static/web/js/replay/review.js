// The coach's review: the chance of winning move by move, what moved it, and the dearest slips.

import { api } from "../api.js";
import { $, $$, el, oneAtATime } from "../dom.js";
import { _, percent } from "../words.js";

const POLL_MS = 2000;
const [WIDTH, HEIGHT] = [300, 120];
const CAUSES = ["luck", "choice", "rivals"];
// A smaller swing is not worth a colour.
const NOTABLE = 0.015;

const { lang } = document.documentElement;
const signed = new Intl.NumberFormat(lang, { style: "percent", signDisplay: "exceptZero" }).format;

/** `goTo(version)` shows the table then. Returns a function that marks a version on the chart. */
export function offerReview(id, goTo) {
  let points = [];
  let marked = 0;
  const x = (index) => (index / Math.max(1, points.length - 1)) * WIDTH;
  const spot = (index) => `${x(index)} ${(1 - points[index].chance) * HEIGHT}`;
  const indexAt = (wanted) => Math.max(0, points.findLastIndex(({ version }) => version <= wanted));
  const trace = (name, path) => $(`#chart .${name}`).setAttribute("d", path);

  function mark(version) {
    marked = version;
    if (!points.length) return;
    trace("cursor", `M${x(indexAt(version))} 0V${HEIGHT}`);
    $("#chance").textContent = percent(points[indexAt(version)].chance);
  }

  function plot(mistakes) {
    const lines = { luck: "", choice: "", rivals: "", flat: "" };
    points.slice(1).forEach((point, before) => {
      const [cause] = CAUSES.toSorted((a, b) => Math.abs(point[b]) - Math.abs(point[a]));
      lines[Math.abs(point[cause]) < NOTABLE ? "flat" : cause] += `M${spot(before)} ${spot(before + 1)}`;
    });
    for (const [name, path] of Object.entries(lines)) trace(name, path);
    trace("area", `M0 ${HEIGHT} ${points.map((_point, index) => spot(index)).join(" ")}V${HEIGHT}`);
    trace("slips", mistakes.map(({ version }) => `M${spot(indexAt(version))}h0`).join(""));
    const chances = points.map(({ chance }) => chance);
    $("#chart").ariaLabel = _("It began at %(first)s, and ranged from %(low)s to %(high)s.", {
      first: percent(chances[0]),
      low: percent(Math.min(...chances)),
      high: percent(Math.max(...chances)),
    });
  }

  function slip({ version, cost, text }) {
    const onclick = () => {
      goTo(version - 1);
      $(".open-table").scrollIntoView({ block: "nearest" });
    };
    return el("li", { class: "row" },
      el("span", { class: "badge hot" }, signed(-cost)),
      el("span", { class: "grow" }, text),
      el("button", { class: "button small", onclick }, _("Show me")),
    );
  }

  async function load(method) {
    let review = await api(method, `matches/${id}/review`);
    while (review.status === "waiting") {
      $("#review-status").textContent = _("The coach is going over your moves…");
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      review = await api("GET", `matches/${id}/review`);
    }
    $("#review-status").textContent = review.status === "failed" ? _("The coach could not review this match.") : "";
    if (review.status !== "ready") return;
    ({ points } = review);
    plot(review.mistakes);
    mark(marked);
    for (const total of $$("[data-total]")) total.textContent = signed(review.totals[total.dataset.total]);
    $("#mistakes").replaceChildren(...review.mistakes.map(slip));
    $("#faultless").hidden = review.mistakes.length > 0;
    $("#review-offer").hidden = true;
    $("#review-result").hidden = false;
    if (method === "POST") $("#review-result").focus();
  }

  $("#chart").onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (clientX - left) / width));
    goTo(points[Math.round(share * (points.length - 1))].version);
  };
  $("#ask-review").onclick = oneAtATime(() => load("POST"));
  load("GET");
  return mark;
}
