// The bar of seats, its list of things to try, and links from one place to another.
const $ = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const bar = make("div", { id: "demo-bar" });
bar.innerHTML = `<nav aria-label="Seats"></nav>
  <details><summary>Try…</summary><div></div></details>`;
$("toolbar").prepend(bar);
const [nav, more] = bar.children;
const problem = make("p", { id: "demo-problem", role: "alert" });
$("channel-composer").before(problem);
let shown = null;

export function say(text) {
  if (problem.textContent === text) return;
  problem.textContent = text;
  // Beside the box that was typed in, unless simcord has taken that away.
  if ($("channel-layout").hidden) bar.after(problem);
}

function type(text) {
  more.open = false;
  document.querySelector(".command-context-close")?.click();
  const box = $("channel-composer-input");
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.form.requestSubmit();
}

function link(label, seat) {
  const ariaCurrent = seat === shown.seat ? "page" : null;
  return make("a", { href: `#${seat}`, textContent: label, ariaCurrent });
}

// Only the bar's own tabs change who the visitor is.
const seatIn = (place) => `${shown.role}-${place}`;

export function drawBar({ demo, messages }) {
  if (JSON.stringify(demo) !== JSON.stringify(shown)) {
    shown = demo;
    document.body.dataset.role = demo.role;
    nav.replaceChildren(...Object.entries(demo.tabs).map(([label, seat]) => link(label, seat)));
    more.lastChild.replaceChildren(
      make("h2", { textContent: "Commands to try" }),
      ...demo.tries.map((text) => make("button", { textContent: text, onclick: () => type(text) })),
      make("h2", { textContent: "Places" }),
      ...demo.places.map(({ id, name }) => link(name, seatIn(id))),
    );
    say(demo.problem);
  }
  for (const summary of document.querySelectorAll(".thread-summary")) {
    summary.dataset.place = messages[summary.closest("article").dataset.messageId].thread.id;
  }
  namePlaces();
}

// Enter runs a command that is whole already, where simcord would offer its options.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || target.id !== "channel-composer-input") return;
  if (!shown.needNoOption.some((name) => target.value.trim() === `/${name}`)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  target.form.requestSubmit();
}, true);

// A DM's page knows no channels, and would show a mention of one as its id.
function namePlaces() {
  const texts = document.createTreeWalker($("channel-message-list"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const found = /<#(\d+)>/.exec(texts.currentNode.data);
    const place = found && shown.places.find(({ id }) => id === found[1]);
    if (!place) continue;
    const raw = texts.currentNode.splitText(found.index);
    raw.splitText(found[0].length);
    const mention = make("span", { className: "mention", textContent: place.name });
    mention.dataset.place = place.id;
    raw.replaceWith(mention);
  }
}

document.addEventListener("click", (event) => {
  if (!more.contains(event.target)) more.open = false;
  const target = event.target.closest("[data-place], a[href^='https://discord.com/']");
  if (!target) return;
  event.preventDefault();
  const place = target.dataset.place ?? target.pathname.split("/")[3];
  if (shown.places.some(({ id }) => id === place)) location.hash = seatIn(place);
}, true);

// simcord's list of commands would stay open over the answer to one that was sent as text.
document.addEventListener("submit", ({ target }) => {
  const box = target.querySelector("#channel-composer-input");
  if (!box?.value.startsWith("/")) return;
  box.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
});
