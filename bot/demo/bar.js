// What the demo adds to simcord's page: a bar of places, and Discord's own habits.
document.title = "Kingsmark demo";
const $ = (id) => document.getElementById(id);
const bar = Object.assign(document.createElement("div"), { id: "demo-bar" });
bar.innerHTML = `<nav aria-label="Places"></nav>
  <details><summary>Tap the last card. Or try a command…</summary><div></div></details>
  <p role="alert"></p>`;
$("toolbar").prepend(bar);
const [nav, tries, problem] = bar.children;
let places = [];
let up = "";

async function run(text) {
  const body = JSON.stringify({ text, viewer: $("viewer-picker").value });
  const answer = await (await fetch("/demo/command", { method: "POST", body })).json();
  problem.textContent = answer.problem;
  setTimeout(() => { if (problem.textContent === answer.problem) problem.textContent = ""; }, 8000);
  return !answer.problem;
}

// A DM's page knows no channels, and would show a link to one as its id.
function nameThreads() {
  const texts = document.createTreeWalker($("channel-message-list"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const { id, name } of text.data.includes("<#") ? places : []) {
      text.data = text.data.replace(`<#${id}>`, `#${name}`);
    }
  }
}

async function update() {
  const state = await (await fetch("/demo/state")).json();
  if (state.places.length !== places.length) {
    places = state.places;
    nav.replaceChildren(...places.map(({ path, label }) => {
      const link = Object.assign(document.createElement("a"), { href: `/${path}`, textContent: label });
      if (path === state.here) link.setAttribute("aria-current", "page");
      return link;
    }));
    tries.lastChild.replaceChildren(...state.tries.map((text) => {
      const onclick = () => { tries.open = false; run(text); };
      return Object.assign(document.createElement("button"), { textContent: text, onclick });
    }));
  }
  nameThreads();
  // One visitor plays everyone, so the view follows the turn.
  const picker = $("viewer-picker");
  if (state.up && state.up !== up && picker.value && window.simcordPreview?.ready) {
    if (picker.value === state.up) {
      up = state.up;
    } else {
      up = "";
      picker.value = state.up;
      picker.dispatchEvent(new Event("change"));
    }
  }
}
setInterval(() => update().catch(() => {}), 400);

// A command that is typed out whole is run, and not posted as chat.
async function submit(event) {
  const box = $("channel-composer-input");
  const sends = event.type === "submit" ? /^\s*\/\w/ : /^\s*\/\w.*(:| \w)/;
  if (!sends.test(box.value) || !box.offsetParent) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (await run(box.value)) {
    box.value = "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
document.addEventListener("submit", submit, true);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.id === "channel-composer-input") submit(event);
}, true);

// An empty field asks for its suggestions as soon as it is entered.
document.addEventListener("focusin", ({ target }) => {
  if (target.closest(".command-pill") && target.role === "combobox" && !target.value && !target.dataset.asked) {
    target.dataset.asked = "yes";
    target.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// A link to a thread or a channel leads to it here.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href*='discord.com'], .mention, .message-thread-summary");
  if (!link) return;
  event.preventDefault();
  await update();
  const named = places.find(({ name }) => name && link.textContent.includes(name));
  const place = places.find(({ id }) => link.href?.includes(id)) ?? named;
  if (place) location.href = `/${place.path}`;
}, true);

// Whatever arrives is scrolled into view, as is a picture that loads after it.
let height = 0;
new ResizeObserver(() => {
  const timeline = $("channel-timeline");
  if (timeline.scrollHeight !== height) timeline.scrollTop = height = timeline.scrollHeight;
}).observe($("channel-message-list"));
