// The Equalizer's four steps, if the server has an upstream.

import { byId, element, fill } from "./elements.js";
import { call, withEachKey } from "./server.js";

let asking = null;

async function setUp() {
  const { upstream } = await call("page/settings");
  byId("no-upstream").hidden = upstream;
  byId("ask").hidden = !upstream;
  if (!upstream) return;
  const names = (await call("v1/models")).data.map((model) => model.id);
  fill(byId("models"), names.map((name) => new Option(name, name)));
  byId("model").value ||= names[0] ?? "";
}

async function ask() {
  const body = {
    prompt: byId("prompt").value,
    model: byId("model").value.trim(),
    chat: byId("kind").value === "chat",
    policy: byId("policy").value,
    max_tokens: byId("tokens").valueAsNumber,
  };
  const { swapped, steps } = await call("page/steps", body, asking.signal);
  byId("steps").querySelectorAll("p").forEach((paragraph, number) => {
    fill(paragraph, steps[number].map(([text, differs]) => (differs ? element("mark", {}, text) : text)));
  });
  byId("steps").hidden = false;
  return swapped ? "The prompt was swapped, and the reply flipped back." : "This prompt was not swapped.";
}

byId("ask").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (asking) return asking.abort();
  asking = new AbortController();
  byId("send").textContent = "Stop";
  byId("steps").hidden = true;
  byId("steps-error").textContent = "";
  byId("steps-status").textContent = "Waiting for the model…";
  byId("steps-status").textContent = await ask().catch((error) => {
    if (asking.signal.aborted) return "Stopped.";
    byId("steps-error").textContent = error.message;
    return "";
  });
  asking = null;
  byId("send").textContent = "Ask the model";
});

// Without the list of models one can still be typed, and asking it shows what is wrong.
withEachKey(() => setUp().catch(() => {}));
