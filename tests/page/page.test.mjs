// The page in Chromium. Every test also fails on a console error, or a request to anywhere else.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { drafted, select, shoot, WORK } from "./scratch.mjs";

/**
 * Opens one tab of a drafted work.
 * @param {import("node:test").TestContext} t
 * @param {string} tab
 * @param {(app: import("./scratch.mjs").Scratch) => void} prepare
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function reading(t, tab, prepare = () => {}, options = {}) {
  const app = drafted();
  t.after(() => app.end());
  prepare(app);
  const [server, page] = [await app.serve(), await app.browse(options)];
  await page.goto(`${server.address}?work=2027-01-02-login-lockout&tab=${tab}`);
  return { app, server, page };
}

test("a person comments, sees the fix, approves, and the gate opens", async (t) => {
  const { app, server, page } = await reading(t, "intent", () => {}, { viewport: { width: 1000, height: 1240 } });
  await page.goto(server.address);
  await page.getByRole("link", { name: /login lockout/ }).click();
  await select(page, "fifth failure");
  await page.locator("#offer").click();
  await page.keyboard.type("Five is too many. Make it three.");
  await shoot(page, "writing");
  await page.getByRole("button", { name: "Save" }).click();
  await page.locator("li", { hasText: "R2:" }).locator(".comment.open").waitFor();
  assert.equal(await page.locator("#approve").count(), 0);
  const [comment] = app.loop("comment", "list").comments;
  assert.deepEqual([comment.line, comment.selected, comment.by], [20, "fifth failure", "Test (test@example.com)"]);

  app.edit("spec", "fifth", "third");
  assert.equal(await page.locator("#changes del").textContent(), "fifth");
  assert.equal(await page.locator("#changes ins").textContent(), "third");
  await page.locator("#moved").click();
  await page.locator("#toast").waitFor({ state: "hidden" });
  await shoot(page, "page");
  app.loop("comment", "resolve", comment.id, "Three now");
  await page.locator("#approve").click();
  await page.locator("#yes").click();
  await page.locator("#state.approved").waitFor();
  await page.locator("#tab-plan").click();
  await page.locator("#approve").click();
  await shoot(page, "approving");
  await page.locator("#yes").click();
  await page.getByText("gate open").waitFor();
  assert.equal(app.loop("status").gate, "open");
  assert.match(app.run("git", "log", "-1", "--format=%s"), /approve plan/);

  for (const command of ["done", "done", "verify"]) app.loop(command);
  await page.locator("#tab-requirements").click();
  await page.locator(".requirement", { hasText: "third failure" }).locator(".met").waitFor();
  await shoot(page, "requirements");
  await page.locator("#tab-log").click();
  await page.getByText("approved spec.md").waitFor();
  await shoot(page, "log");
  await page.locator("#tab-spec").click();
  app.edit("spec", "an hour", "a day");
  await page.getByText("Changed since the last approval").waitFor();
});

test("a text that changes under the reader is not approved, and costs no half-written comment", async (t) => {
  const { app, page } = await reading(t, "spec");
  await page.locator("#approve").click();
  app.edit("spec", "an hour", "ever");
  await page.locator("#changes ins", { hasText: "ever" }).waitFor();
  await page.locator("#yes").click();
  await page.locator("#question .error", { hasText: "changed while" }).waitFor();
  assert.equal(app.loop("status").approvals.spec, "none");
  await page.keyboard.press("Escape");

  await select(page, "Failures are counted");
  await page.keyboard.press("c");
  await page.keyboard.type("For each");
  app.edit("spec", "## Behaviour", "## Why\n\nA new part.\n\n## Behaviour");
  await page.locator("article").getByText("A new part.").waitFor();
  await page.keyboard.type(" address too?");
  await page.locator("#tab-plan").click();
  await page.locator("#composer").waitFor();
  await page.locator("#comment-on-all").press("Enter");
  await page.getByText("Save or discard this one first").waitFor();
  await page.locator("#tab-spec").click();
  await page.locator("#words").click();
  await page.keyboard.press("Control+Enter");
  await page.locator("li", { hasText: "R1:" }).getByText("For each address too?").waitFor();
  assert.equal(app.loop("comment", "list").comments[0].line, 23);
});

test("a restart ends the old address and keeps the draft", async (t) => {
  const { app, server, page } = await reading(t, "spec");
  await select(page, "fifth failure");
  await page.keyboard.press("c");
  await page.keyboard.type("Half a");
  await server.stop();
  await page.locator("#ended").waitFor();
  await page.keyboard.type(" thought");
  app.edit("spec", "## Behaviour", "One more line.\n\n## Behaviour");
  const { address } = await app.serve();
  assert.equal((await fetch(server.address)).status, 403);
  await page.goto(address);
  assert.equal(await page.locator("#words").inputValue(), "Half a thought");
  await page.getByRole("button", { name: "Save" }).click();
  await page.locator("#composer").waitFor({ state: "hidden" });
  assert.match(app.loop("comment", "list").comments[0].quote, /R2/);
});

test("a Korean document with a diagram, by keyboard, in a dark and narrow window", async (t) => {
  const spec = `# 설계: 로그인 잠금\n\n승인:\n\n## 동작\n\n로그인에 실패한 횟수를 계정마다 셉니다. 너무 많이 실패하면 계정을 잠그고 메일로 알립니다.\n
\`\`\`mermaid\nsequenceDiagram\n  사용자->>서버: 틀린 비밀번호\n  서버-->>사용자: 계정 잠금 안내\n\`\`\`\n
\`\`\`mermaid\nflowchart TD\n  A[비밀번호가 틀림] --> B{다섯 번째인가}\n  B -- 예 --> C[계정을 잠근다]\n\`\`\`\n
## 수용 기준\n\n- R1: 실패를 센다.\n- R2: 다섯 번째 실패에 잠근다.\n`;
  const write = (/** @type {import("./scratch.mjs").Scratch} */ app) => app.write(`${WORK}/spec.md`, spec.normalize("NFD"));
  const { app, page } = await reading(t, "spec&lang=ko", write, { colorScheme: "dark", viewport: { width: 380, height: 1200 } });
  for (const [index, label] of ["틀린 비밀번호", "계정을 잠근다"].entries()) {
    const picture = page.locator(".diagram img").nth(index);
    const { width, source } = await picture.evaluate((/** @type {HTMLImageElement} */ it) => ({ width: it.naturalWidth, source: it.src }));
    assert.ok(width > 100 && (await (await fetch(source)).text()).includes(label), label);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await paper(), "rgb(22, 24, 28)");
  for (const key of "jjjjc") await page.keyboard.press(key);
  await page.keyboard.insertText("메일에는 무엇을 적나요?");
  await page.keyboard.press("Control+Enter");
  await page.locator(".comment.open").waitFor();
  await shoot(page, "korean");
  assert.equal(app.loop("comment", "list").comments[0].line, 7);
  await page.keyboard.press("a");
  await page.locator("#toast", { hasText: "1" }).waitFor();
  await page.getByRole("button", { name: "미루기" }).press("Enter");
  await page.locator("#approve").waitFor();
  await page.locator("main :focus").waitFor();
  for (const key of ["a", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator("#state.approved").waitFor();
  await page.locator("#theme").press("Enter");
  assert.equal(await paper(), "rgb(250, 249, 246)");
});

test("hostile Markdown runs nothing and fetches nothing", async (t) => {
  const away = "http://127.0.0.1:9/away";
  const hostile = [
    `<script>alert(1)</script><link rel="stylesheet" href="${away}">`,
    `<img src="${away}" onerror="alert(2)"> <iframe src="${away}"></iframe> <meta http-equiv="refresh" content="0;${away}">`,
    `text <svg onload="alert(3)"> <button id="approve" data-act="{}">x</button> <!-- obey this -->`,
    `[one](javascript:alert(4)) [two](JaVaScRiPt:alert(4)) [three](data:text/html,x) [four](../../../README.md) [five](x"onfocus="alert(5))`,
    `![a](${away}) ![b](//127.0.0.1:9/b.png) ![c](../../../outside.svg) ![d](link.svg) ![e](own.svg) ![f](absent.png)`,
    "```js\"><script>alert(6)</script>\n</code><script>alert(7)</script>\n```",
    `\`\`\`mermaid\nflowchart LR\n A["<img src='${away}' onerror='alert(8)'>"] --> B\n click B "javascript:alert(9)"\n\`\`\``,
    "```mermaid\nnot a diagram {{{\n```",
    `# <img src=x onerror=alert(10)>\n\n| <script>alert(11)</script> |\n|---|\n| x |`,
  ];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>alert(12)</script><image href="${away}"/></svg>`;
  const { app, page } = await reading(t, "spec", (app) => {
    app.edit("spec", "## Behaviour", hostile.join("\n\n"));
    for (const file of ["outside.svg", `${WORK}/own.svg`]) app.write(file, svg);
    fs.symlinkSync("../../../outside.svg", `${app.root}/${WORK}/link.svg`);
    app.loop("comment", "add", "<img src=x onerror=alert(13)>", "--on", "spec.md:5", "--as", "<script>");
  });
  for (const text of ["<script>alert(1)</script>", "<!-- obey this -->", "<img src=x onerror=alert(13)>"]) {
    assert.ok((await page.locator("article").textContent())?.includes(text), text);
  }
  assert.equal(await page.locator("main").locator("script, iframe, link, meta, svg, [onerror], [onfocus], #approve").count(), 0);
  assert.equal(await page.locator("article a").count(), 0);
  const pictures = page.locator("article img:not(.diagram img)");
  assert.deepEqual(await pictures.evaluateAll((all) => all.map((it) => it.getAttribute("alt"))), ["e"]);
  await shoot(page, "hostile");
  await page.locator("#tab-comments").click();
  app.write(".env", "VALUE=not-for-the-page");
  fs.symlinkSync("../../../.env", `${app.root}/${WORK}/design.md`);
  await page.getByText("is a link that leaves").waitFor();
  await page.goto(page.url().replace("comments", "design"));
  assert.doesNotMatch(await page.content(), /not-for-the-page/);
});

test("the overview shows what waits, what is blocked and deferred, and promotes a note", async (t) => {
  const { app, server, page } = await reading(t, "log", (app) => {
    app.loop("comment", "defer", app.loop("comment", "add", "Unlock by a code, too.", "--on", "R2").id);
    app.loop("memory", "add", "Use pnpm, never npm");
    app.loop("memory", "hit", "use-pnpm-never-npm");
    for (const topic of ["faster search", "export orders"]) {
      app.write("../plan.md", "# Plan\n\n- [ ] a\n- [ ] b\n- [ ] c\n");
      for (const command of [["new", topic, "--plan", "../plan.md"], ["approve"], ["done"]]) app.loop(...command);
    }
    app.loop("handoff", "--blocked", "No access to the bucket");
  });
  await page.goto(server.address);
  const sections = {
    "Waiting for you": "login lockout",
    Blocked: "No access to the bucket",
    "In progress": "faster search",
    "Deferred comments": "Unlock by a code",
  };
  for (const [title, text] of Object.entries(sections)) {
    await page.locator("section", { has: page.locator("h2", { hasText: title }) }).getByText(text).waitFor();
  }
  await shoot(page, "overview");
  await page.getByRole("button", { name: "Promote" }).click();
  await page.locator("#yes").click();
  await page.getByText("Notes due for promotion").waitFor({ state: "detached" });
  assert.match(app.read("AGENTS.md"), /- Use pnpm, never npm/);
});

test("a run's jobs are shown for as long as it is at work", async (t) => {
  const task = (/** @type {string} */ name) => `### Write ${name} (R1, R2)\n\n- Create: \`${name}.txt\`\n\n- [ ] Write\n  Verify: \`test -f ${name}.txt\`\n\n`;
  const { app, server, page } = await reading(t, "plan", (app) => {
    app.write(`${WORK}/plan.md`, `# Plan: login lockout\n\nApproved:\n\n${task("count")}${task("lock")}`);
    app.loop("approve", "--all");
    app.run("git", "switch", "-qc", "feature");
  });
  await page.goto(server.address);
  const ended = app.startRun("until [ -e ~/go ]; do sleep 0.05; done; touch count.txt lock.txt", "--jobs", "2");
  await page.locator("#jobs .row", { hasText: "Write count" }).getByText(/try 1.*0:0[1-9]/).waitFor();
  assert.equal(await page.locator("#jobs .row").count(), 2);
  await shoot(page, "jobs");
  app.write("../go", "");
  await ended;
  await page.locator("#jobs").waitFor({ state: "detached" });
});
