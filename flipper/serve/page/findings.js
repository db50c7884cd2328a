// Shows a result of POST /flip: the marked text, its changes by rule, and its notes.

import { byId, element, fill } from "./elements.js";

const MOST_LISTED = 40;

const described = (note) => `${note.text}: ${note.message}`;

export function show(source, { edits, notes }) {
  fill(byId("output"), marked(source, edits, notes));
  fill(byId("changes"), changes(edits));
  fill(byId("notes"), listed(notes, described, noteItem));
}

function* marked(source, edits, notes) {
  // Offsets count code points, and JavaScript's strings count an emoji as two.
  const characters = Array.from(source);
  const between = (start, end) => characters.slice(start, end).join("");
  const noteAt = [];
  for (const note of notes) for (let at = note.start; at < note.end; at++) noteAt[at] = note;

  function* unchanged(start, end) {
    while (start < end) {
      const note = noteAt[start];
      let stop = start + 1;
      while (stop < end && noteAt[stop] === note) stop++;
      const text = between(start, stop);
      yield note ? element("span", { class: "noted", title: described(note) }, text) : text;
      start = stop;
    }
  }

  let done = 0;
  for (const edit of edits) {
    yield* unchanged(done, edit.start);
    const title = `${edit.rule}: was “${edit.old}”`;
    const doubt = noteAt[edit.start] ? { class: "noted" } : {};
    yield element("mark", { "data-rule": edit.rule, title, ...doubt }, edit.new);
    done = edit.end;
  }
  yield* unchanged(done, characters.length);
}

function* changes(edits) {
  for (const [rule, group] of grouped(edits, (edit) => edit.rule)) {
    const change = (edit) => `${edit.old} → ${edit.new}`;
    const items = listed(group, change, (edit, times) => element("li", {}, change(edit), times));
    yield element("dt", {}, element("mark", { "data-rule": rule }, rule));
    yield element("dd", {}, element("ul", {}, ...items));
  }
}

function noteItem(note, times) {
  const rule = element("small", {}, note.rule);
  return element("li", {}, element("b", {}, note.text && `${note.text}: `), note.message, times, " ", rule);
}

// Each different thing once, with how often it came.
function listed(things, keyOf, item) {
  const groups = [...grouped(things, keyOf).values()];
  const times = (group) => (group.length > 1 ? element("small", {}, ` ×${group.length}`) : "");
  const items = groups.slice(0, MOST_LISTED).map((group) => item(group[0], times(group)));
  const more = groups.length - items.length;
  return more ? [...items, element("li", {}, `and ${more} more`)] : items;
}

function grouped(things, keyOf) {
  const groups = new Map();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(thing);
  }
  return groups;
}
