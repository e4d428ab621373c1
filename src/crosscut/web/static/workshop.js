// The workshop's bench. The text is the draft: forms ask the server for edits to it, and all else is drawn from it.

import { $, all, make } from "./dom.js";
import * as drafts from "./workshop_drafts.js";
import * as results from "./workshop_results.js";
import { Forms } from "./workshop_sections.js";
import * as editor from "./workshop_text.js";

const HOST = "crosscut workshop host";
const MOST_EDITS = 50;
const MOST_SLICES = 15;
const RETRY_MS = 2000;
const AWAKE_MS = 45_000;
const CHANGED = "The game has changed since this playtest.";
const { body } = document;
const [id, root] = [location.hash.slice(1), body.dataset.root];
// `edits` are those that the server has yet to make. They are kept with the text, so a reload loses none.
const draft = { text: "", name: "", edits: [], ...drafts.read(id) };
const past = [];
// `version` counts changes to the text that did not come from the server.
let [asking, again, version, sending, lastTouched] = [null, false, 0, 0, null];
let [playable, redraws, focus, tested, runs] = [false, true, null, null, 0];

const forms = new Forms(edit, change);

function save() {
  const kept = drafts.keep(id, draft);
  $("ws-saved").textContent = kept ? "Saved in this browser" : "Not saved: this browser is out of room. Download it.";
  $("ws-saved").className = kept ? "" : "warning";
}

// A run of typing in one place is one step back.
function remember(touched) {
  if (touched === null || touched !== lastTouched) past.push({ text: draft.text, edits: [...draft.edits] });
  if (past.length > 200) past.shift();
  lastTouched = touched;
  $("ws-undo").disabled = false;
}

function edit(one) {
  // Its control is about to be drawn again, and its path may be out of date.
  if ($("ws-form").hasAttribute("aria-busy")) return;
  const where = JSON.stringify(one.path);
  remember(where);
  const last = draft.edits.length > sending && draft.edits.at(-1);
  if (last && JSON.stringify(last.path) === where && last.does === "set") draft.edits.pop();
  draft.edits.push(one);
  save();
  ask();
}

function change(edits, path) {
  remember(null);
  draft.edits.push(...edits);
  [redraws, focus] = [true, path];
  // Its controls hold paths that are about to change.
  $("ws-form").setAttribute("aria-busy", "true");
  save();
  ask();
}

function rewrite(text, edits = []) {
  Object.assign(draft, { text, edits });
  [version, sending, redraws] = [version + 1, 0, true];
  editor.show(text);
  ask();
}

function tell(verdict, kind, notes = []) {
  $("ws-verdict").textContent = verdict;
  $("ws-notes").dataset.kind = kind;
  $("ws-notes").querySelector("ul").replaceChildren(...notes.map((note) => {
    const [item, go] = [make("li"), make("button", { type: "button", className: note.grave ? "ws-grave" : "ws-doubt" })];
    const where = [note.line && `Line ${note.line}`, forms.where(note.path)].filter(Boolean).join(" · ");
    go.append(make("b", { textContent: where }), make("span", { textContent: note.text }));
    go.addEventListener("click", () => goTo(note));
    item.append(go);
    return item;
  }));
}

function goTo({ path, line }) {
  const inForms = body.dataset.left === "forms" && forms.content && path.length;
  turn("left", inForms ? "forms" : "text");
  if (inForms) forms.goTo(path);
  else editor.goTo(line ?? 1);
}

function take(checked, sent) {
  const { content, notes, refusal } = checked;
  Object.assign(draft, { text: checked.text, name: typeof content?.name === "string" ? content.name : draft.name });
  draft.edits.splice(0, sent.edits.length);
  if (sent.edits.length || drafts.read(id)?.name !== draft.name) save();
  $("ws-name").textContent = draft.name || "Untitled";
  document.title = `${draft.name || "Untitled"} · The workshop`;
  editor.show(draft.text);
  editor.mark(notes);
  Object.assign(forms, { content, notes });
  if ((redraws || refusal) && !draft.edits.length) {
    $("ws-form").removeAttribute("aria-busy");
    forms.redraw(focus);
    [redraws, focus] = [false, null];
  } else forms.mark();
  playable = Boolean(checked.board);
  results.show(checked, sent);
  const count = (noun) => `${notes.length} ${noun}${notes.length === 1 ? "" : "s"}`;
  if (refusal) tell(refusal, "grave", notes);
  else if (!playable) tell(`${count("mistake")} to mend`, "grave", notes);
  else tell(notes.length ? `Ready to play, with ${count("note")}` : "Ready to play", "good", notes);
  // The list of mistakes may have grown over the control in hand.
  if (sent.edits.length) document.activeElement.closest("#ws-form .field")?.scrollIntoView({ block: "nearest" });
  if (tested !== null && tested !== draft.text) $("ws-run-status").textContent = CHANGED;
}

async function askOnce() {
  const asked = version;
  const sent = { text: draft.text, edits: draft.edits.slice(0, MOST_EDITS), play: { ...results.play }, trying: results.trying };
  sending = sent.edits.length;
  const checked = await drafts.post(`${root}/check`, sent);
  sending = 0;
  if (asked !== version) return;
  if (!checked.detail) return take(checked, sent);
  playable = false;
  tell(checked.detail, "grave");
  if (checked.silent) return void setTimeout(ask, RETRY_MS);
  // Sending them again would only be refused again.
  if (draft.edits.splice(0, sent.edits.length).length) save();
  $("ws-form").removeAttribute("aria-busy");
  if (forms.content) forms.redraw();
}

// One request at a time, and at once: whatever is typed meanwhile goes in the next. It settles when all is answered.
function ask() {
  again = true;
  asking ??= (async () => {
    while (again) {
      const waiting = draft.edits.length;
      again = false;
      await askOnce();
      again ||= waiting > MOST_EDITS && draft.edits.length < waiting;
    }
    asking = null;
  })();
  return asking;
}

function turn(side, pane) {
  Object.assign(body.dataset, { [side]: pane, tab: pane });
  for (const tab of all("[data-show]")) {
    tab.setAttribute("aria-pressed", body.dataset[tab.dataset.side] === tab.dataset.show);
    tab.classList.toggle("ws-showing", tab.dataset.show === pane);
  }
  if (side === "left") sessionStorage.setItem("crosscut workshop left", pane);
  if (pane === "forms" && forms.content) forms.redraw();
}

// False, with the first mistake in view, if the draft cannot be played.
async function isPlayable() {
  await asking;
  if (!playable) $("ws-notes").querySelector("button")?.click();
  return playable;
}

async function playtest() {
  const [form, status] = [$("ws-playtest"), $("ws-run-status")];
  if (form.hasAttribute("aria-busy")) return;
  if (!(await isPlayable())) return void (status.textContent = "Mend the mistakes first.");
  const [{ text }, seats, run] = [draft, Number($("ws-seats").value), ++runs];
  form.setAttribute("aria-busy", "true");
  status.textContent = "The bots are playing…";
  // Each reply has more games in it than the last. A server that forgets them must not be asked for ever.
  for (let asked = 0, more = true; more; asked++) {
    const reply = await drafts.post(`${root}/playtest`, { text, seats });
    if (run !== runs) return;
    form.removeAttribute("aria-busy");
    if (reply.html) [$("ws-results").innerHTML, tested] = [reply.html, text];
    more = reply.more && text === draft.text && asked < MOST_SLICES;
    const going = more ? `${reply.games.toLocaleString("en")} games so far, and still playing…` : "";
    status.textContent = reply.detail ?? (text === draft.text ? going : CHANGED);
  }
}

async function openTable() {
  if (!(await isPlayable())) return;
  const form = $("ws-open-dialog").querySelector("form");
  form.elements.draft.value = draft.text;
  $("ws-host").value ||= localStorage.getItem(HOST) ?? "";
  if ($("ws-host").value && !form.elements.host_key) form.submit();
  else $("ws-open-dialog").showModal();
}

function start() {
  editor.onTyping((text) => {
    remember(`text ${Math.floor(Date.now() / 5000)}`);
    rewrite(text, draft.edits);
    save();
  });
  results.listen(ask);
  for (const tab of all("[data-show]")) tab.addEventListener("click", () => {
    turn(tab.dataset.side, tab.dataset.show);
    if (tab.dataset.show === "playtest" && tested !== draft.text && playable) playtest();
  });
  $("ws-undo").addEventListener("click", () => {
    const { text, edits } = past.pop();
    rewrite(text, edits);
    save();
    lastTouched = null;
    $("ws-undo").disabled = !past.length;
  });
  $("ws-download").addEventListener("click", async () => (await asking, drafts.download(draft)));
  $("ws-playtest").addEventListener("submit", (event) => (event.preventDefault(), playtest()));
  $("ws-results").addEventListener("click", ({ target }) => {
    const { path, line } = target.closest("[data-path]")?.dataset ?? {};
    if (path) goTo({ path: JSON.parse(path), line: Number(line) || 1 });
  });
  $("ws-lab").addEventListener("submit", ({ target: { elements } }) => {
    [elements.pack.value, elements.file_name.value] = [draft.text, drafts.fileName(draft)];
  });
  $("ws-open").addEventListener("click", openTable);
  $("ws-open-dialog").addEventListener("submit", () => localStorage.setItem(HOST, $("ws-host").value.trim()));
  // The same draft in another tab. That tab sends its own edits.
  addEventListener("storage", ({ key }) => {
    const theirs = key === drafts.keyOf(id) && drafts.read(id);
    if (theirs && theirs.text !== draft.text) rewrite(theirs.text);
  });
  // The server's worker ends after an idle minute, and the first keystroke after that would wait for a new one.
  const wake = () => document.hidden || drafts.post(`${root}/check`, { text: "" });
  setInterval(wake, AWAKE_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("hashchange", () => location.reload());
  turn("right", "odds");
  turn("left", sessionStorage.getItem("crosscut workshop left") ?? "forms");
  editor.show(draft.text);
  save();
  ask();
}

if (drafts.read(id)) start();
else location.replace(root);
