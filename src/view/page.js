// Keeps the page as the files are, and sends what a person writes or decides. The server makes all markup.

/**
 * @typedef {Record<string, unknown> & {action: string}} Action
 * @typedef {{action: Action, quote: string, text: string}} Draft
 * @typedef {{ok: boolean, message: string}} Answer
 */

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function one(selector, kind) {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`no ${selector}`);
}

const root = document.documentElement;
const main = one("main", HTMLElement);
const composer = one("#composer", HTMLFormElement);
const words = one("#words", HTMLTextAreaElement);
const offer = one("#offer", HTMLButtonElement);
const question = one("#question", HTMLDialogElement);
const moved = one("#moved", HTMLElement);
const ended = one("#ended", HTMLElement);
const DRAFT_KEY = `draft-${root.dataset.project}`;
const BLOCKS = "article [data-line][tabindex]";

/** @type {Draft | null} */
let draft = JSON.parse(localStorage.getItem(DRAFT_KEY) ?? "null");
/** @type {Action | null} What the open dialog is about, as it was when the dialog opened. */
let asked = null;
/** @type {Element | null} */
let opener = null;
let isSending = false;
let toastTimer = 0;

/** @param {string} message */
function toast(message) {
  const place = one("#toast", HTMLElement);
  place.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (place.textContent = ""), 3000 + 60 * message.length);
}

/**
 * Sends an action, and shows a refusal in `place` or, without one, as a toast.
 * @param {Action} action
 * @param {Element | null} place
 */
async function send(action, place) {
  if (isSending) return false;
  isSending = true;
  /** @type {Answer} */
  let answer = { ok: false, message: ended.textContent ?? "" };
  try {
    if (ended.hidden) answer = await (await fetch("act", { method: "POST", body: JSON.stringify(action) })).json();
  } catch {
    ended.hidden = false;
  }
  isSending = false;
  if (place) place.textContent = answer.ok ? "" : answer.message;
  if (answer.ok || !place) toast(answer.message);
  return answer.ok;
}

// Writing

function keepDraft() {
  if (draft?.text) localStorage.setItem(DRAFT_KEY, JSON.stringify(draft));
  else localStorage.removeItem(DRAFT_KEY);
}

function showDraft() {
  composer.hidden = !draft;
  if (!draft) return;
  const label = one("#composer label", HTMLElement);
  const place = draft.action.file ? ` · ${draft.action.file}` : "";
  label.textContent = (label.dataset[draft.action.action] ?? "") + place;
  one("#composer blockquote", HTMLElement).textContent = draft.quote;
  one("#composer .error", HTMLElement).textContent = "";
  words.value = draft.text;
}

/**
 * What is half written moves to another line of its document, and to nowhere else.
 * @param {Action} action
 * @param {string} quote
 */
function write(action, quote) {
  opener = document.activeElement;
  const isElsewhere = ["action", "work", "file", "id"].some((key) => draft?.text && draft.action[key] !== action[key]);
  if (!isElsewhere) draft = { action, quote, text: draft?.text ?? "" };
  keepDraft();
  showDraft();
  if (isElsewhere) one("#composer .error", HTMLElement).textContent = composer.dataset.unfinished ?? "";
  offer.hidden = true;
  words.focus();
}

function closeComposer() {
  composer.hidden = true;
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
}

function dropDraft() {
  draft = null;
  keepDraft();
  closeComposer();
}

/**
 * @param {Node | null} node
 * @returns {HTMLElement | null} What gives the line of a node of the document's own text.
 */
function lineAt(node) {
  const element = node instanceof Element ? node : node?.parentElement;
  const found = element?.closest(".comment") ? null : element?.closest("article [data-line]");
  return found instanceof HTMLElement ? found : null;
}

function selected() {
  const selection = getSelection();
  const range = selection?.rangeCount && selection.toString().trim() ? selection.getRangeAt(0) : null;
  const start = range?.startContainer;
  const place = lineAt((start instanceof Element && start.childNodes[range?.startOffset ?? 0]) || (start ?? null));
  return range && place ? { range, place, text: range.toString().trim().slice(0, 400) } : null;
}

/** On the selection, else the block that has the focus, else the whole document. */
function comment() {
  const selection = selected();
  const place = selection?.place ?? lineAt(document.activeElement);
  if (!place) return document.getElementById("comment-on-all")?.click();
  const action = JSON.parse(one("article", HTMLElement).dataset.comment ?? "");
  const quote = selection?.text ?? place.innerText.trim().split("\n")[0];
  write({ ...action, line: Number(place.dataset.line), selected: selection?.text }, quote);
}

document.addEventListener("selectionchange", () => {
  const box = selected()?.range.getBoundingClientRect();
  offer.hidden = !box;
  if (!box) return;
  offer.style.top = `${scrollY + box.bottom + 6}px`;
  offer.style.left = `${Math.max(8, Math.min(box.right - 40, root.clientWidth - offer.offsetWidth - 8))}px`;
});
// A press on the button must not end the selection.
offer.addEventListener("mousedown", (event) => event.preventDefault());
offer.addEventListener("click", comment);
words.addEventListener("input", () => {
  if (draft) draft.text = words.value;
  keepDraft();
});
one("#discard", HTMLElement).addEventListener("click", dropDraft);
composer.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (draft && (await send({ ...draft.action, text: draft.text }, one("#composer .error", HTMLElement)))) {
    moved.hidden = true;
    dropDraft();
  }
});

// Deciding

main.addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (button?.dataset.write) {
    write(JSON.parse(button.dataset.write), button.closest(".comment")?.querySelector(".said")?.textContent ?? "");
  } else if (button?.dataset.act) {
    const template = button.nextElementSibling;
    if (!(template instanceof HTMLTemplateElement)) return void send(JSON.parse(button.dataset.act), null);
    asked = JSON.parse(button.dataset.act);
    one("#question-text", HTMLElement).replaceChildren(template.content.cloneNode(true));
    one("#question > .error", HTMLElement).textContent = moved.hidden ? "" : moved.textContent;
    one("#yes", HTMLElement).textContent = button.textContent;
    question.showModal();
  }
});
one("#no", HTMLElement).addEventListener("click", () => question.close());
one("#yes", HTMLElement).addEventListener("click", async () => {
  if (asked && (await send(asked, one("#question > .error", HTMLElement)))) {
    moved.hidden = true;
    question.close();
  }
});
moved.addEventListener("click", () => {
  moved.hidden = true;
  document.getElementById("changes")?.scrollIntoView({ block: "center" });
});

// The keyboard. Keys are known by their place, so that they work with a Korean input method on.

/** @param {number} step */
function move(step) {
  const all = [...main.querySelectorAll(`${BLOCKS}:not(li > p:first-child), a.row`)];
  const at = all.findIndex((element) => element === document.activeElement);
  const next = at < 0 ? all.find((element) => element.getBoundingClientRect().top > 0) : all[at + step];
  if (next instanceof HTMLElement) next.focus();
}

/** Without the button, what stands in its place says why. */
function approve() {
  const button = document.getElementById("approve");
  if (button) button.click();
  else toast(document.getElementById("state")?.parentElement?.textContent ?? "");
}

/** @type {Record<string, () => void>} */
const KEYS = {
  KeyJ: () => move(1),
  KeyK: () => move(-1),
  KeyC: comment,
  KeyA: approve,
};

document.addEventListener("keydown", (event) => {
  if (question.open || event.isComposing) return;
  if (event.key === "Escape") return closeComposer();
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (event.target === words) {
    if (event.key === "Enter" && hasModifier) composer.requestSubmit();
  } else if (!hasModifier && event.code in KEYS) {
    event.preventDefault();
    KEYS[event.code]();
  }
});

root.dataset.theme = localStorage.getItem("theme") ?? "";
one("#theme", HTMLElement).addEventListener("click", () => {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
});

// Following the files

/** @param {string} html */
function replaceMain(html) {
  const textVersion = () => main.querySelector(".verdict")?.getAttribute("data-version");
  const top = () => main.querySelector("article")?.getBoundingClientRect().top ?? 0;
  const before = { version: textVersion(), top: top() };
  const focused = document.activeElement;
  const line = focused?.matches(BLOCKS) ? focused.getAttribute("data-line") : null;
  const around = main.contains(focused) ? (focused?.closest(".comment")?.id ?? "state") : "";
  const open = [...main.querySelectorAll("details")].map((details) => details.open);
  main.innerHTML = html;
  main.querySelectorAll("details").forEach((details, index) => (details.open = open[index] ?? false));
  // What appears above the text must not push it from under the reader's eyes.
  if (before.top < 0) scrollBy(0, top() - before.top);
  const again = line ? main.querySelector(`${BLOCKS}[data-line="${line}"]`) : document.getElementById(focused?.id ?? "");
  // A button that has done its work is gone, and the keyboard goes on from where it was.
  const target = again ?? document.getElementById(around);
  if (target instanceof HTMLElement && main.contains(target)) target.focus({ preventScroll: true });
  if (before.version && textVersion() && textVersion() !== before.version) moved.hidden = false;
}

async function follow() {
  const query = new URLSearchParams(location.search);
  // Without a tab in the address, approving one document would turn the page to the next.
  const tab = main.querySelector("[data-tab]")?.getAttribute("data-tab");
  if (tab) query.set("tab", tab);
  query.delete("lang");
  history.replaceState(null, "", `?${query}${location.hash}`);
  let version = main.dataset.version ?? "";
  for (;;) {
    query.set("seen", version);
    /** @type {{main?: string, version?: string, ended?: boolean}} */
    const news = await (await fetch(`wait?${query}`)).json();
    if (news.ended) return;
    if (news.main === undefined) continue;
    // A selection is the start of a comment, and new markup would end it.
    for (let waited = 0; selected() && composer.hidden && waited < 50; waited++) {
      await new Promise((resume) => setTimeout(resume, 200));
    }
    replaceMain(news.main);
    version = news.version ?? "";
  }
}

showDraft();
follow()
  .catch(() => {})
  .finally(() => (ended.hidden = false));
