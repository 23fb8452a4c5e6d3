// Keeps each <div id="..." data-live> current: when the server says that something has changed, the page fetches
// itself again. <main data-cluster="name"> narrows that to one cluster's changes. A region with data-live="along"
// is kept current only on a page that has another.
import { morph } from "./morph.js";

const PAUSE_MS = 400;
const TICK_MS = 2000;
const RETRY_MS = 3000;
// A replica that has frozen keeps its connections open. A sound one begins a new stream every 30 s.
const FETCH_MS = 20_000;
const SILENCE_MS = 40_000;

const tabs = new BroadcastChannel("live");
const regions = () => document.querySelectorAll("[data-live]");
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
let stale = false;
let fetching = false;
let watch;

/** Fetches the live regions now, or once more after the fetch that is under way. */
export async function refresh() {
  stale = true;
  if (fetching) return;
  fetching = true;
  while (stale && !document.hidden) {
    // A form on its way will lead to a page with a message, which this fetch would use up.
    if (!document.querySelector("form[aria-busy]")) {
      stale = false;
      await update().catch(() => showOffline(true));
    }
    await pause(PAUSE_MS);
  }
  fetching = false;
}

async function update() {
  const address = location.href;
  const reply = await fetch(address, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(FETCH_MS) });
  if (reply.status >= 500) throw new Error(reply.statusText);
  // The page has gone, or the person's access has: loading it shows which.
  if (!reply.ok || reply.headers.has("HX-Redirect")) return location.reload();
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (address !== location.href) return;
  showOffline(false);
  for (const region of regions()) {
    const fresh = page.getElementById(region.id);
    if (!fresh) return location.reload();
    morph(region, fresh);
    htmx.process(region);
  }
  document.dispatchEvent(new Event("airdock:updated"));
}

function showOffline(offline) {
  document.getElementById("offline")?.toggleAttribute("hidden", !offline);
}

function hear(subject) {
  const cluster = document.querySelector("main").dataset.cluster;
  if (subject === "*" || !cluster || subject === cluster) refresh();
}

function tell(subject) {
  tabs.postMessage(subject);
  hear(subject);
}

async function stream(signal) {
  while (!signal.aborted) {
    const source = new EventSource("/live");
    let silence;
    await new Promise((end) => {
      signal.onabort = end;
      silence = setTimeout(end, SILENCE_MS);
      source.onmessage = ({ data }) => {
        clearTimeout(silence);
        silence = setTimeout(end, SILENCE_MS);
        tell(data);
      };
      let errors = 0;
      source.onopen = () => (errors = 0);
      // One error is the server ending the stream, which the browser opens again by itself.
      source.onerror = () => (++errors > 1 || source.readyState === EventSource.CLOSED) && end();
    });
    clearTimeout(silence);
    source.close();
    if (signal.aborted) return;
    tell("*");
    await pause(RETRY_MS);
  }
}

// A browser has six connections to a host, so one visible tab holds the stream for all. Without TLS there are no
// locks, and each visible tab holds its own.
function follow() {
  watch?.abort();
  if (document.hidden) return;
  watch = new AbortController();
  const { signal } = watch;
  if (!navigator.locks) return stream(signal);
  navigator.locks.request("live", { ifAvailable: true }, async (lock) => {
    if (lock) return stream(signal);
    refresh();
    navigator.locks.request("live", { signal }, () => stream(signal)).catch(() => {});
  });
}

if (document.querySelector("[data-live]:not([data-live=along])")) {
  tabs.onmessage = ({ data }) => hear(data);
  document.addEventListener("visibilitychange", follow);
  follow();
  // A running timeline shows how long each step has taken so far.
  setInterval(() => document.querySelector("[data-ticks] .operation .state.busy") && refresh(), TICK_MS);
}
