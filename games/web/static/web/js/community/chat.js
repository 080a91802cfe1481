// The chat panel. The page around it owns the stream, and relays it as events on the document.

import { api } from "../api.js";
import { $, $$, el, given, oneAtATime } from "../dom.js";
import { profileLink, safetyButtons } from "./actions.js";

const panel = $("#chat");
const [scroll, lines, form] = [$(".chat-scroll"), $(".chat-lines"), $("#chat-form")];
const { me } = panel.dataset;
const matchId = given("match").id;
const path = `matches/${matchId}/chat`;

// By id, the line of each message on the screen.
const shown = new Map();
let earlier = null;
let following = true;
let mode;

function line(message) {
  const mine = message.player === me;
  const phrase = message.phrase && $(`[data-phrase="${message.phrase}"]`, panel);
  const emote = phrase?.closest(".chat-emotes");
  const text = el("p", { class: emote && "emote", dir: "auto" }, phrase?.textContent ?? message.text);
  const name = el("button", { "aria-expanded": "false", onclick: oneAtATime(toggleActions) }, el("bdi", {}, message.name));
  const title = new Date(message.at).toLocaleString();
  const item = el("li", { class: mine && "mine", "data-id": message.id }, el("div", { class: "said", title }, !mine && name, text));

  async function toggleActions() {
    const open = $(".row", item);
    name.ariaExpanded = !open;
    if (open) return open.remove();
    const buttons = me ? await safetyButtons(message, { match: matchId, message: message.id }) : [];
    item.append(el("div", { class: "row" }, profileLink(message), buttons));
    item.scrollIntoView({ block: "nearest" });
  }
  return item;
}

function remove(id) {
  shown.get(id)?.remove();
  shown.delete(id);
}

/** Returns whether the message is new. */
function show(message) {
  if (message.hidden) remove(message.id);
  if (message.hidden || shown.has(message.id)) return false;
  shown.set(message.id, line(message));
  const next = [...lines.children].find((each) => each.dataset.id > message.id);
  lines.insertBefore(shown.get(message.id), next ?? null);
  follow();
  return true;
}

function follow() {
  if (following) scroll.scrollTop = scroll.scrollHeight;
}

async function load(address) {
  const page = await api("GET", address);
  earlier = page.next;
  $("#chat-earlier").hidden = !earlier;
  return page.results;
}

/** Replace what is shown by the latest page. Returns whether someone else has said something new. */
async function reload() {
  const before = [...shown.keys()];
  const messages = await load(`${path}?newest_first=true`);
  for (const id of before) if (!messages.some((each) => each.id === id)) remove(id);
  return messages.filter(show).some((each) => each.player !== me);
}

// No one asked for the reload, and the stream's next connection brings another.
function shrug(error) {
  if (!error.passing) throw error;
}

async function say(text) {
  const message = await api("POST", path, { text });
  following = true;
  show(message);
  follow();
}

function arrange(match) {
  $("#chat-off").hidden = match.chat !== "off";
  $("#chat-speak").hidden = match.chat === "off" || !match.you;
  form.hidden = match.chat !== "text";
  if (match.chat !== mode) $("#chat-phrases").open = match.chat === "phrases";
  mode = match.chat;
}

const tellOfNews = () => document.dispatchEvent(new Event("unread"));

form.onsubmit = oneAtATime(async () => {
  const { value } = form.text;
  await say(value);
  // Keep whatever was typed while it was on its way.
  form.text.value = form.text.value.replace(value, "");
});
for (const button of $$("[data-phrase]", panel)) button.onclick = oneAtATime(() => say(button.value));
$("#chat-earlier").onclick = oneAtATime(async () => {
  following = false;
  (await load(earlier)).forEach(show);
});

scroll.onscroll = () => {
  following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40;
};
// A closed drawer has no height to scroll.
new ResizeObserver(follow).observe(scroll);

document.addEventListener("match", ({ detail }) => arrange(detail));
document.addEventListener("chat", ({ detail }) => show(detail) && detail.player !== me && tellOfNews());
document.addEventListener("connected", async () => (await reload().catch(shrug)) && tellOfNews());
document.addEventListener("silenced", reload);
arrange(given("match"));
reload().catch(shrug);
