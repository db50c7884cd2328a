// Calls to the server, with the key if it asks for one. The key is kept in this page's memory only.

import { byId } from "./elements.js";

let key = "";
let needsToken = false;
const actions = [];

// Runs `action` now, and again whenever a key has been entered.
export function withEachKey(action) {
  actions.push(action);
  action();
}

export async function call(path, body, signal) {
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, { ...post, headers, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is flipper serve still running?");
  });
  if (response.ok) return response.json();
  if (response.status === 401) askForKey(response.headers.get("WWW-Authenticate") === 'Bearer realm="flipper"');
  const message = reason(await response.text()) || `HTTP ${response.status}`;
  throw new Error(message[0].toUpperCase() + message.slice(1));
}

function askForKey(isForThisServer) {
  needsToken ||= isForThisServer;
  // A server with a token passes on no key, so its upstream's refusal cannot be mended here.
  if (needsToken && !isForThisServer) return;
  byId("key-label").textContent = needsToken ? "Access token" : "The upstream’s API key";
  byId("key-form").hidden = false;
}

// Servers differ in where they put it.
function reason(text) {
  try {
    const { error, detail, message } = JSON.parse(text);
    return [error?.message, error, detail, message, text].find((found) => typeof found === "string");
  } catch {
    return text.slice(0, 300);
  }
}

byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  key = byId("key").value.trim();
  event.target.reset();
  event.target.hidden = true;
  byId("text").focus();
  for (const action of actions) action();
});
