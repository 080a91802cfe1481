// The table. `newest` is what the server last said, and `shown` is how far the show has got.

import { api } from "../api.js";
import { keepAwake } from "../awake.js";
import { $, given } from "../dom.js";
import { followMatch } from "../match_stream.js";
import { showOrders } from "../orders.js";
import { showAlerts } from "./alerts.js";
import { countDown, setServerTime } from "./clock.js";
import { controls } from "./controls.js";
import { director } from "./director.js";
import { openSeat, showMenu } from "./menu.js";
import { sendMove } from "./moves.js";
import { goOnFrom } from "./onward.js";
import { showPiles } from "./piles.js";
import { showPrompt } from "./prompt.js";
import { showResult } from "./result.js";
import { showSeats } from "./seats.js";
import { cue } from "./senses.js";
import { announce, hideRecap, loadStory, note, showRecap, tell } from "./story.js";

// More missed events than this are listed, not acted out.
const MOST_TO_ACT_OUT = 12;
// How long the stream may lag behind the answer to a move before it is taken for dead.
const STREAM_LAG_MS = 2500;
const A_WHILE_MS = 60_000;

let newest = given("match");
let shown, lastAsked, passedFor;
let sending = false;
let movedTo = 0;

const isPlaying = ({ status, seats, you }) => status === "playing" && Boolean(you) && seats[you.seat].alive;

/** Among people, a quick pass would give away that the hand holds no Nope. */
function passesItself({ seats, you }) {
  const onlyBots = seats.every(({ seat, alive, bot, player }) => seat === you?.seat || !alive || (bot && !player));
  return onlyBots && you?.options.length === 1 && you.options[0].type === "pass";
}

async function send(prompt, move) {
  sending = true;
  refreshControls();
  const answer = await sendMove(newest.id, prompt, move);
  sending = false;
  if (answer) {
    movedTo = answer.version;
    hideRecap();
    setTimeout(() => newest.version < answer.version && reconnect(), STREAM_LAG_MS);
  }
  refreshControls();
  return Boolean(answer);
}

const showControls = controls(send);

function refreshControls() {
  const settled = !sending && shown.version >= movedTo && shown.prompt === newest.prompt;
  if (isPlaying(shown)) showControls(shown, settled);
  if (settled && movedTo) goOnFrom(shown, movedTo);
}

function show(match) {
  const quietPass = passedFor !== null && passesItself(match);
  shown = quietPass ? { ...match, you: { ...match.you, options: [] }, table: { ...match.table, waiting_on: [] } } : match;
  const { status, table, you, pace, clock } = shown;
  const asked = you?.options.length > 0;
  $("#controls").hidden = $("#moves").hidden = !isPlaying(shown);
  showSeats(shown, (seat) => openSeat(seat, shown));
  showPiles(shown);
  showAlerts(shown);
  showMenu(shown);
  showResult(shown);
  if (you) showOrders(newest);

  const question = showPrompt(shown, asked);
  if (asked && shown.prompt !== lastAsked) {
    lastAsked = shown.prompt;
    announce(question);
    cue(table.phase === "window" ? "window" : "turn");
  }
  document.title = `${asked ? "● " : ""}${$("#prompt-title").textContent} · Kittens`;
  const unhurried = pace === "live" && !clock.turn && clock.window > 3600;
  countDown(!unhurried && table.deadline, table.phase === "window" ? clock.window : clock.turn);
  keepAwake(status === "playing" && pace === "live");
  refreshControls();
}

const enqueue = director({ tell, show });

async function passIfIdle(match) {
  // The bots answer first, or a Nope of theirs would overtake the pass and have it refused.
  if (!passesItself(match) || match.table.waiting_on.length > 1 || passedFor === match.prompt) return;
  passedFor = match.prompt;
  if (await sendMove(match.id, match.prompt, { type: "pass" }) || newest.prompt !== match.prompt) return;
  // The pass did not get through, so the player is given the button.
  passedFor = null;
  enqueue(newest, [], true);
}

function changed(match, events, missed) {
  newest = match;
  setServerTime(match.now);
  const tooMany = missed && events.length > MOST_TO_ACT_OUT;
  if (tooMany) {
    events.forEach(note);
    if (isPlaying(match)) showRecap(events);
  }
  enqueue(match, tooMany ? [] : events, match.you?.options.length > 0 && !passesItself(match));
  refreshControls();
  passIfIdle(match);
}

async function welcomeBack({ id, pace, now, version }) {
  const { results } = await api("GET", `matches/${id}/events?since_my_move=true&limit=1000`);
  const missed = results.filter((event) => event.version <= version);
  const away = pace !== "live" || Date.parse(now) - Date.parse(missed[0]?.at) > A_WHILE_MS;
  if (away && !movedTo) showRecap(missed);
}

setServerTime(newest.now);
show(newest);
const reconnect = followMatch(newest, { changed, refused: () => location.reload() });
loadStory(newest);
if (isPlaying(newest)) welcomeBack(newest);
document.addEventListener("unread", () => {
  if (!$("#chat-drawer").checkVisibility()) $('.match-bar [popovertarget="chat-drawer"]').classList.add("unread");
});
$("#chat-drawer")?.addEventListener("toggle", () => $(".match-bar .unread")?.classList.remove("unread"));
