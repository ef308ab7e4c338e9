// What the demo adds to simcord's page. This runs before simcord's own script.
import { drawBar, say } from "./bar.js";
import { follow } from "./follow.js";

document.title = "Kingsmark demo";
if (!location.hash) history.replaceState(null, "", "#player");

// A reload comes back to this very seat.
const keepSeat = ({ detail }) => history.replaceState(null, "", `#${detail.demo.seat}`);
document.addEventListener("drawn", keepSeat, { once: true });

document.addEventListener("drawn", ({ detail: snapshot }) => {
  drawBar(snapshot);
  follow(snapshot);
});

// simcord's page gives up for good when its session ends, or a tap's answer is lost.
function hasGivenUp() {
  const status = window.simcordPreview;
  if (!status) return document.readyState === "complete";
  if (!status.contextId) return status.diagnostics.some(({ code }) => code === "bootstrap-failed");
  return !status.authorized || ["error", "uncertain"].includes(status.transport.state);
}

async function recover() {
  if (!document.hidden && hasGivenUp()) {
    try {
      await fetch("/", { cache: "no-store" });
      location.reload();
      return;
    } catch {
      say("The demo has stopped. Run kingsmark demo to start it again.");
    }
  }
  setTimeout(recover, 500);
}
setTimeout(recover, 500);

// An empty field asks for its suggestions as soon as it is entered.
document.addEventListener("focusin", ({ target }) => {
  const isEmpty = target.closest(".command-pill") && target.role === "combobox" && !target.value;
  if (isEmpty && !target.dataset.asked) {
    target.dataset.asked = "yes";
    target.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
