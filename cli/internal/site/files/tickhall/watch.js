// "dev --watch" adds this to the game's page. It reloads the page after a change, and shows why a change has not arrived.

/** @typedef {{build: string, building: boolean, problem: string, note: string}} Status */

const pollMs = 100;
const retryMs = 1000;
const loaded = new URL(import.meta.url).searchParams.get("build");

// A shadow root keeps the game's styles and these apart.
const host = document.createElement("tickhall-watch");
const root = host.attachShadow({ mode: "open" });
const style = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("watch.css", import.meta.url).href });
const building = Object.assign(document.createElement("p"), { className: "building", textContent: "Building…", hidden: true });
const panel = Object.assign(document.createElement("section"), { role: "alert", hidden: true });
const text = document.createElement("pre");
const dismiss = Object.assign(document.createElement("button"), { textContent: "Dismiss", onclick: () => (panel.hidden = true) });
panel.append(dismiss, text);
root.append(style, building, panel);
document.documentElement.append(host);

/** @param {Status} status */
function show(status) {
  building.hidden = !status.building;
  const message = status.problem || status.note;
  if (message !== text.textContent) {
    text.textContent = message;
    panel.className = status.problem ? "problem" : "note";
    panel.hidden = !message;
  }
}

for (;;) {
  /** @type {Status | undefined} It is missing while dev is not running. */
  const status = await fetch("/dev/watch").then((response) => response.json()).catch(() => undefined);
  if (status && status.build !== loaded) {
    location.reload();
    break;
  }
  if (status) {
    show(status);
  }
  await new Promise((resume) => setTimeout(resume, status ? pollMs : retryMs));
}

export {};
