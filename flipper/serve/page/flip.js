// The text, the controls that decide how it is flipped, and copying the result.

import { byId, element, fill } from "./elements.js";
import { show } from "./findings.js";
import { call, withEachKey } from "./server.js";

let pins = new Map();
let flipped = "";
let isBusy = false;
let isStale = false;

// One request at a time, so that answers cannot overtake each other and fast typing builds no queue.
async function refresh() {
  isStale = true;
  if (isBusy) return;
  isBusy = true;
  while (isStale) {
    isStale = false;
    await flip();
  }
  isBusy = false;
}

async function flip() {
  const text = byId("text").value;
  const to = document.querySelector("[name=to]:checked").value;
  const only = byId("only").value || null;
  let result = { text: "", edits: [], notes: [] };
  let problem = "";
  try {
    result = await call("flip", { text, to, only, name_map: pins.size ? Object.fromEntries(pins) : null });
    offerPeople(result.people);
  } catch (error) {
    problem = error.message;
  }
  flipped = result.text;
  show(problem ? "" : text, result);
  follow();
  byId("flip-error").textContent = problem;
  byId("copy").disabled = !flipped;
  say(flipped && `${counted(result.edits, "change")}, ${counted(result.notes, "note")}`);
}

// In a long text, the flip shows the part that is being read or typed.
function follow() {
  const [text, output] = [byId("text"), byId("output")];
  const room = (pane) => pane.scrollHeight - pane.clientHeight;
  if (room(text)) output.scrollTop = (text.scrollTop / room(text)) * room(output);
}

const counted = (things, word) => `${things.length} ${word}${things.length === 1 ? "" : "s"}`;

// A screen reader would repeat an unchanged status at every key.
function say(status) {
  if (byId("status").textContent !== status) byId("status").textContent = status;
}

function offerPeople(people) {
  const select = byId("only");
  const chosen = select.value;
  const found = people.map((p) => [p.old_name ?? p.old_title, p.surname].filter(Boolean).join(" "));
  const names = [...new Set(["", ...found, chosen])];
  if (names.join("\n") === Array.from(select.options, (option) => option.value).join("\n")) return;
  fill(select, names.map((name) => new Option(name ? `Only ${name}` : "Everyone", name)));
  select.value = chosen;
}

function setPins(changed) {
  pins = changed;
  fill(byId("pins"), Array.from(pins, ([old, pinned]) => {
    const button = element("button", { type: "button", "aria-label": `Unpin ${old}` }, "×");
    button.addEventListener("click", () => {
      pins.delete(old);
      setPins(pins);
      byId("pin-old").focus();
    });
    return element("li", {}, element("span", {}, `${old} → ${pinned}`), button);
  }));
  refresh();
}

byId("pin-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [old, pinned] = [byId("pin-old").value.trim(), byId("pin-new").value.trim()];
  const others = [...pins].filter(([name]) => name.toLowerCase() !== old.toLowerCase());
  const wanted = new Map([...others, [old, pinned]]);
  try {
    // A pin that the engine refuses would stop every later flip.
    await call("flip", { text: "", name_map: Object.fromEntries(wanted) });
    event.target.reset();
    setPins(wanted);
  } catch (error) {
    byId("flip-error").textContent = error.message;
  }
});

byId("copy").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(flipped);
    say("Copied");
  } catch {
    // Browsers keep the clipboard from a page that another machine serves without TLS.
    getSelection().selectAllChildren(byId("output"));
    say("Selected: now copy it");
  }
});

for (const id of ["text", "mode", "only"]) byId(id).addEventListener("input", refresh);
byId("text").addEventListener("scroll", follow);
withEachKey(refresh);
