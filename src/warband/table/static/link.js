// The page's line to the server. `view` is what the server last drew for this page, and only the server changes it.
import { button, dismiss, kbd, notify } from "./dom.js";

export const view = {};
export const base = new URL("..", import.meta.url).pathname;
const watchers = [];
const waiting = new Map();
let lastId = 0;
let queue = Promise.resolve();

// Calls `draw` whenever one of these keys of the view changes.
export function watch(keys, draw) {
  watchers.push({ keys, draw });
}

function merged(old, change) {
  if (!change?.$ids) return change;
  const known = new Map([...old, ...change.$fresh].map((record) => [record.id, record]));
  return change.$ids.map((id) => known.get(id));
}

function answered(reply) {
  waiting.get(reply.id)?.(reply);
  waiting.delete(reply.id);
}

function receive(text) {
  const { changes = {}, reply, notice } = JSON.parse(text);
  for (const [key, change] of Object.entries(changes)) view[key] = merged(view[key], change);
  if (notice) notify(notice, { refusal: true });
  try {
    for (const { keys, draw } of watchers) if (keys.some((key) => key in changes)) draw(changes);
  } finally {
    if (reply) answered(reply);
  }
}
window.warband = { receive };

const CUT_OFF = "Warband cannot be reached. Every step that you have seen is saved, and this page goes on once Warband is back.";

// Resolves to {result} or {error, rule}, after the view has been brought up to date.
export async function send(name, parameters = {}) {
  if (window.did_handshake && !window.socket.connected) return { error: CUT_OFF };
  if (lastId === 0) window.socket.on("disconnect", () => [...waiting.keys()].forEach((id) => answered({ id, error: CUT_OFF })));
  const id = ++lastId;
  window.emitEvent("request", { id, name, arguments: parameters });
  return new Promise((resolve) => waiting.set(id, resolve));
}

// Resolves once every request has been answered, with those that the answers have led to.
export async function settled() {
  do await new Promise((resolve) => setTimeout(resolve));
  while (waiting.size > 0);
}

function shown({ result, error }) {
  if (error) notify(error, { refusal: true });
  return error ? null : (result ?? {});
}

// Resolves to the result, or shows the error and resolves to null.
export const request = async (name, parameters) => shown(await send(name, parameters));

export async function upload(route, body) {
  const answer = await fetch(base + route, { method: "POST", body }).catch(() => null);
  if (answer?.ok) return shown(await answer.json());
  return shown({ error: (await answer?.text()) ?? "The file did not reach Warband. Files can be up to 20 MB." });
}

// Changes go one at a time, each against the revision that this page shows, so a stale one is refused.
function inTurn(name, parameters) {
  dismiss();
  return (queue = queue.then(() => send(name, { ...parameters, revision: view.revision })));
}

export const change = async (name, parameters) => shown(await inTurn(name, parameters));

// A change that a rule may refuse. `forced` are its parameters if the GM overrules that, which also leads to `done`.
export async function propose(name, parameters, forced, done = () => {}) {
  const { result, error, rule } = await inTurn(name, parameters);
  if (error) refuse(error, rule, () => propose(name, forced, forced, done));
  else done(result);
  return !error;
}

// Does a step, and resolves to whether it was taken.
export const act = (step, keys = {}, done) => propose("do", { step, keys }, { step, keys: { ...keys, force: true } }, done);

function refuse(error, rule, overrule) {
  // Only a page whose view has the rules, which is the GM's, is offered a ruling.
  const rules = view.system?.rules;
  const anyway = rule && rules && button(["Do it anyway", kbd("!")], overrule, { class: "primary", id: "anyway" });
  notify(error, { refusal: true, detail: /^[A-Z]/.test(rule ?? "") && rules?.[rule] ? `${rule}: ${rules[rule]}` : "", actions: [anyway] });
}
