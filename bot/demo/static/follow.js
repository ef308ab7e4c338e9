// Keeps what has just happened, and the controls, on the screen.
//
// The open card's controls are docked under the messages. Whatever a tap changes or brings is
// moved to the end and scrolled into view, with its pictures made smaller if it would not fit.
const $ = (id) => document.getElementById(id);
const [layout, timeline, list] = ["layout", "timeline", "message-list"].map((name) => $(`channel-${name}`));
const TALLEST_PICTURE = 280;
const SHORTEST_PICTURE = 200;

const dock = Object.assign(document.createElement("div"), { id: "demo-dock" });
const more = Object.assign(document.createElement("button"), { textContent: "More ↓", hidden: true });
more.onclick = () => timeline.scrollBy({ top: timeline.clientHeight * 0.8, behavior: "smooth" });
dock.append(more);
timeline.after(dock);

const known = new Map();
let newest = 0n;
let lastAction = null;
let lastPlace = 0;
let wasAtTheEnd = true;
// Brings the news into view again, until the visitor takes over.
let refit = null;

const article = (id) => list.querySelector(`[data-message-id="${id}"]`);
const box = (element) => element.getBoundingClientRect();
const isAtTheEnd = () => timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 16;
const isClutter = ({ system }) => system?.icon === "pin";
const look = ({ content, embeds, components }) => JSON.stringify([content, embeds, components]);
const lines = ({ embeds }) => embeds.flatMap(({ description }) => description?.split("\n") ?? []);

export function follow(snapshot) {
  const isFirst = !known.size;
  const isOwn = (snapshot.lastAction?.requestId ?? null) !== lastAction;
  const news = isFirst ? opening(snapshot) : newsIn(snapshot);
  const hasGrown = news[0] === snapshot.demo.card && known.has(news[0]);
  lastAction = snapshot.lastAction?.requestId ?? null;
  remember(snapshot);
  dockControls(snapshot.demo.card);
  // Another tab's doings must not move the page under someone who is reading or choosing.
  const mayMove = isFirst || isOwn || ((wasAtTheEnd || refit) && !list.querySelector(".is-open"));
  if (news.length && mayMove) {
    show(news.map(article), hasGrown);
  } else if (news.length) {
    refit = null;
    holdStill();
  }
  // After "Load earlier messages", a tap's result would be beyond the last that is loaded.
  const hasPlayed = isOwn && snapshot.lastAction?.dispatched && snapshot.lastAction.outcomes.length;
  $("new-messages").classList.toggle("is-needed", snapshot.history.hasAfter);
  if (hasPlayed && snapshot.history.hasAfter) setTimeout(() => $("new-messages").click());
  offerMore();
}

// The open card and the message that leads up to it, or else the last message.
function opening({ timeline: ids, messages, demo }) {
  const at = ids.indexOf(demo.card);
  if (at < 0) return ids.slice(-1);
  const isTold = (id) => !(messages[id].ephemeral || messages[id].pinned || messages[id].system);
  return [...ids.slice(0, at).filter(isTold).slice(-1), demo.card, ...ids.slice(at + 1).filter(isTold)];
}

function newsIn({ timeline: ids, messages, demo, lastAction: receipt }) {
  const touched = [receipt?.target, ...(receipt?.outcomes ?? [])].map((part) => part?.messageId);
  return ids.filter((id) => {
    const [was, now] = [known.get(id), messages[id]];
    if (!was) return BigInt(id) > newest && !isClutter(now);
    if (look(was) === look(now)) return false;
    if (id === demo.card) return true;
    // A card that has closed is news only if it says more than it did.
    if (was.isCard) return lines(now).some((line) => !lines(was).includes(line));
    return touched.includes(id);
  });
}

function remember({ timeline: ids, messages, demo }) {
  for (const id of ids) {
    const isLater = BigInt(id) > newest;
    if (isLater) newest = BigInt(id);
    const place = isLater ? ++lastPlace : known.get(id)?.place ?? 0;
    known.set(id, { ...messages[id], isCard: id === demo.card, place });
    article(id).style.order = place;
    article(id).classList.toggle("is-clutter", isClutter(messages[id]));
  }
}

// They stay in their own message, where simcord looks for them, and are laid over the dock.
function dockControls(card) {
  for (const message of list.children) {
    message.classList.toggle("is-card", message.dataset.messageId === card);
  }
  const controls = list.querySelector(".is-card > .message-components");
  dock.style.height = `${controls?.offsetHeight ?? 0}px`;
  const below = box(layout).bottom - box(dock).bottom;
  layout.style.setProperty("--below-dock", `${below}px`);
}

function show(news, hasGrown) {
  for (const message of list.querySelectorAll(".is-news")) message.classList.remove("is-news");
  for (const message of news) {
    message.classList.add("is-news");
    message.style.order = known.get(message.dataset.messageId).place = ++lastPlace;
  }
  refit = () => fit(news, hasGrown);
  refit();
}

// A card that has grown has its newest lines last. Anything else is read from its start.
function fit(news, hasGrown) {
  const excess = () => box(list).bottom - box(news[0]).top - timeline.clientHeight;
  for (let height = TALLEST_PICTURE; height >= SHORTEST_PICTURE; height -= 20) {
    list.style.setProperty("--picture", `${height}px`);
    if (excess() <= 0) break;
  }
  const isCrowded = excess() > 0 && !hasGrown;
  list.classList.toggle("is-crowded", isCrowded); // The card's words then come before its map.
  timeline.scrollTop = timeline.scrollHeight;
  if (isCrowded) {
    // It goes back no further than keeps the last question's buttons in view.
    const asking = news.findLast((message) => message.matches(":not(.is-card):has(> .message-components)"));
    const view = box(timeline);
    const toTheStart = view.top - box(news[0]).top;
    const { top, bottom } = asking?.getBoundingClientRect() ?? { top: -Infinity, bottom: -Infinity };
    timeline.scrollTop -= Math.min(toTheStart, Math.max(view.bottom - bottom, view.top - top));
  }
  holdStill();
}

// simcord keeps the page where it last saw it scrolled to, or else at the end.
function holdStill() {
  timeline.dispatchEvent(new Event("scroll"));
}

for (const event of ["pointerdown", "wheel", "keydown"]) {
  layout.addEventListener(event, () => { refit = null; }, { passive: true });
}

// A picture's shape is not known until it has loaded. The next is likely to have the same.
list.addEventListener("load", ({ target: picture }) => {
  if (!picture.matches(".embed-image, .attachment-image")) return;
  for (const holder of [picture.closest("article"), list]) {
    holder.style.setProperty("--shape", picture.naturalWidth / picture.naturalHeight);
  }
  refit?.();
}, true);

function offerMore() {
  layout.classList.toggle("is-at-the-top", timeline.scrollTop < 16);
  wasAtTheEnd = isAtTheEnd();
  more.hidden = wasAtTheEnd;
  // It stands clear of buttons that are held at the foot of the screen.
  const foot = box(timeline).bottom;
  const held = [...list.querySelectorAll(".is-news:not(.is-card) > .message-components")]
    .map(box)
    .find(({ top, bottom }) => top < foot && bottom > foot - more.offsetHeight);
  more.style.marginBottom = `${held ? foot - held.top : 0}px`;
}
timeline.addEventListener("scroll", offerMore, { passive: true });
new ResizeObserver(() => {
  dockControls(list.querySelector(".is-card")?.dataset.messageId);
  offerMore();
}).observe(timeline);
