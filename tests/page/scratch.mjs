// A scratch project with a scratch HOME, the real binary in it, and its page in Chromium.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const BINARY = process.env.LOOP_BINARY ?? assert.fail("run .ci/page");
export const WORK = "docs/work/2027-01-02-login-lockout";

export class Scratch {
  home = fs.mkdtempSync(path.join(os.tmpdir(), "page-"));
  root = path.join(this.home, "shop");
  env = { PATH: "/usr/bin:/bin", HOME: this.home, TZ: "UTC", LOOP_NOW: "2027-01-02T03:00:00Z", LANG: "C.UTF-8" };
  /** @type {string[]} Console errors, dialogs, and requests to anywhere but the page's own address. */
  faults = [];
  /** @type {(() => unknown)[]} */
  endings = [];

  constructor() {
    this.write("../.gitconfig", "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n");
    this.write("README.md", "# Shop\n");
    this.run("sh", "-c", "git init -q && git add -A && git commit -qm Start");
  }

  /**
   * @param {string} program
   * @param {string[]} args
   */
  run(program, ...args) {
    const { status, stdout, stderr } = spawnSync(program, args, { cwd: this.root, env: this.env, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  /** @param {string[]} args */
  loop(...args) {
    return JSON.parse(this.run(BINARY, "--json", ...args));
  }

  /**
   * @param {string} file
   * @param {string | Buffer} content
   */
  write(file, content) {
    fs.mkdirSync(path.dirname(path.join(this.root, file)), { recursive: true });
    fs.writeFileSync(path.join(this.root, file), content);
  }

  /** @param {string} file */
  read(file) {
    return fs.readFileSync(path.join(this.root, file), "utf8");
  }

  /**
   * @param {string} doc
   * @param {string} old
   * @param {string} now
   */
  edit(doc, old, now) {
    this.write(`${WORK}/${doc}.md`, this.read(`${WORK}/${doc}.md`).replace(old, now));
  }

  async serve() {
    const server = spawn(BINARY, ["view", "--no-open"], { cwd: this.root, env: this.env, stdio: ["ignore", "pipe", "inherit"] });
    const [address] = await once(createInterface(server.stdout), "line");
    const exited = once(server, "exit");
    const stop = () => server.kill() && exited;
    this.endings.push(stop);
    return { address: String(address), stop };
  }

  /**
   * Starts `loop run`, with a shell script in the place of the host. Resolves when it ends.
   * @param {string} script
   * @param {string[]} args
   */
  startRun(script, ...args) {
    this.write("../bin/claude", `#!/bin/sh\necho '{}' | '${BINARY}' hook claude session-start\n${script}\n`);
    fs.chmodSync(path.join(this.home, "bin/claude"), 0o755);
    const env = { ...this.env, PATH: `${this.home}/bin:${this.env.PATH}` };
    const run = spawn(BINARY, ["run", "--host", "claude", ...args], { cwd: this.root, env, stdio: "ignore" });
    const exited = once(run, "exit");
    this.endings.push(() => run.kill() && exited);
    return exited;
  }

  /** @param {import("playwright-core").BrowserContextOptions} options */
  async browse(options = {}) {
    const browser = await chromium.launch({ executablePath: "/usr/bin/chromium", env: { HOME: this.home } });
    this.endings.unshift(() => browser.close());
    const context = await browser.newContext({ viewport: { width: 1100, height: 800 }, ...options });
    context.setDefaultTimeout(10_000);
    context.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    context.on("weberror", (error) => this.faults.push(error.error().message));
    context.on("dialog", (dialog) => this.faults.push(`a script said ${dialog.message()}`) && dialog.dismiss());
    context.on("request", (request) => {
      if (!/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\//.test(request.url())) this.faults.push(request.url());
    });
    return context.newPage();
  }

  async end() {
    for (const ending of this.endings) await ending();
    fs.rmSync(this.home, { recursive: true });
    assert.deepEqual(this.faults, []);
  }
}

export const SPEC = `# Spec: login lockout

Approved:

## Behaviour

Failed logins are counted for each account. After too many, the account is locked, and its owner gets a mail
with a link that unlocks it.

\`\`\`mermaid
flowchart LR
  A[Wrong password] --> B{Too many?}
  B -- no --> C[Try again]
  B -- yes --> D[Lock and mail]
\`\`\`

## Acceptance criteria

- R1: Failures are counted for each account.
- R2: The fifth failure locks the account for an hour.

| Setting | Default |
|---|--:|
| \`lockout.minutes\` | 60 |
`;

/** Work whose intent is approved, and whose spec and plan wait. */
export function drafted() {
  const app = new Scratch();
  app.loop("new", "login lockout");
  app.write(`${WORK}/intent.md`, "# Intent: login lockout\n\nApproved:\n\n## Problem\n\nPeople guess passwords.\n");
  app.write(`${WORK}/spec.md`, SPEC);
  const task = "### Task 1: Count and lock (R1, R2)\n\n- [ ] Write the counter\n- [ ] Lock\n  Verify: `test -f README.md`\n";
  app.write(`${WORK}/plan.md`, `# Plan: login lockout\n\nApproved:\n\n${task}`);
  app.loop("approve", "intent");
  return app;
}

/**
 * Drags the mouse over these words of the document.
 * @param {Page} page
 * @param {string} words
 */
export async function select(page, words) {
  const block = page.locator("article [data-line]", { hasText: words }).last();
  // A diagram that arrives later would move the words from under the mouse.
  await block.waitFor();
  await page.waitForFunction(() => document.readyState === "complete" && [...document.images].every((it) => it.complete));
  await block.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const box = await block.evaluate((element, words) => {
    const node = [...element.childNodes].find((it) => it.textContent?.includes(words)) ?? element;
    const [range, start] = [new Range(), node.textContent?.indexOf(words) ?? 0];
    range.setStart(node, start);
    range.setEnd(node, start + words.length);
    return range.getBoundingClientRect().toJSON();
  }, words);
  await page.mouse.move(box.left + 1, box.top + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.right - 1, box.top + box.height / 2, { steps: 3 });
  await page.mouse.up();
}

/**
 * Saves a picture of the page if LOOP_SHOTS names a folder.
 * @param {Page} page
 * @param {string} name
 */
export async function shoot(page, name) {
  if (process.env.LOOP_SHOTS) await page.screenshot({ path: path.join(process.env.LOOP_SHOTS, `${name}.png`) });
}
