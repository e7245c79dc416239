use crate::support::*;
use serde_json::{Value, json};

pub const ACCEPTED: &str = "# Plan: Lock accounts

## Context

1. People guess passwords.
2. Nothing stops them.

## Steps

1. Count failures in `src/count.txt`
2. Lock the account
   - after five of them
3. Tell the user
4. Write it down

## Verification

- Run `npm install`, then `npm run dev` and look at `/login`
- `test -f src/count.txt` passes, and `isLocked()` is true
";
const FOLDER: &str = "docs/work/2027-01-02-lock-accounts";

fn told(reply: &Value) -> &str {
    reply["hookSpecificOutput"]["additionalContext"]
        .as_str()
        .or(reply["additionalContext"].as_str())
        .unwrap_or("")
}

fn held_command(text: &str) -> &str {
    text[text.find("approve --held").unwrap()..].split(['`', '\n']).next().unwrap()
}

impl Scratch {
    fn transcript(&self, rows: &[Value]) -> String {
        let lines: String = rows.iter().map(|row| format!("{row}\n")).collect();
        self.write("../transcript.jsonl", lines)
            .root
            .join("../transcript.jsonl")
            .display()
            .to_string()
    }

    fn leave_plan_mode(&self, plan: &str) -> Value {
        let fields = json!({
            "tool_name": "ExitPlanMode", "tool_input": {}, "tool_response": {"plan": plan},
            "tool_use_id": "call-1", "transcript_path": self.transcript(&[]),
        });
        self.hook("claude", "post-tool", fields)
    }

    fn transcript_names(&self, source: &str) -> &Self {
        let message = json!({"content": [{"type": "tool_result", "tool_use_id": "call-1"}]});
        self.transcript(&[
            json!({"type": "user", "message": message, "permissionDecision": {"source": source}}),
        ]);
        self
    }

    fn next_call(&self) -> Value {
        self.hook(
            "claude",
            "pre-tool",
            json!({"tool_name": "Read", "tool_input": {"file_path": "README.md"}}),
        )
    }

    /// A person accepts the plan in Claude Code's dialog.
    pub fn accept(&self, plan: &str) -> Value {
        self.leave_plan_mode(plan);
        self.transcript_names("user_temporary").next_call()
    }

    fn adopted(&self) -> String {
        self.read(&format!("docs/work/{}/plan.md", self.json("status")["work"].as_str().unwrap()))
    }
}

#[test]
fn a_plan_is_pending_until_the_transcript_names_a_person() {
    let app = Scratch::new();
    assert!(app.leave_plan_mode(ACCEPTED).is_null() && app.next_call().is_null());
    assert!(app.writing("src/count.txt", "") == "pass" && !app.has("docs"));
    let reply = app.transcript_names("user_temporary").next_call();
    assert!(told(&reply).contains("`loop done`") && told(&reply).contains("Next step 1"));
    assert!(reply["systemMessage"].as_str().unwrap().contains(FOLDER) && app.next_call().is_null());

    let status = app.json("status");
    assert_eq!((&status["gate"], &status["steps"]["total"]), (&json!("open"), &json!(4)));
    assert_eq!(status["approvers"]["plan"][0]["email"], "test@example.com");
    assert_eq!(
        (app.bound().as_str(), app.git("log --oneline").lines().count()),
        ("lock-accounts", 1)
    );
    let plan = app.adopted();
    let own =
        plan.lines().filter(|line| !line.starts_with("Approved:") && !line.contains("Verify:"));
    let words =
        |text: &str| text.replace("[ ] ", "").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(&own.collect::<Vec<_>>().join("\n")), words(ACCEPTED));
    assert!(
        plan.contains("4. [ ] Write it down\n   Verify: `test -f src/count.txt`\n\n"),
        "{plan}"
    );

    (0..3).for_each(|_| drop(app.ok("done")));
    app.refused("done");
    app.write("src/count.txt", "").ok("done");
    app.commit("All at once").ok("verify");
    app.ok("review").says("src/count.txt");
    assert!(app.accept(ACCEPTED).is_null(), "the same plan again is the same work");
}

#[test]
fn hooks_that_run_at_once_make_one_folder() {
    let app = Scratch::new();
    app.leave_plan_mode(ACCEPTED);
    app.transcript_names("user_temporary");
    in_parallel(8, |_| assert_eq!(app.writing("src/a.txt", ""), "pass"));
    assert_eq!(app.root.join("docs/work").read_dir().unwrap().count(), 1);
}

#[test]
fn what_is_settled_at_a_stop_is_told_with_the_next_prompt() {
    let app = Scratch::new();
    app.leave_plan_mode(ACCEPTED);
    let reply = app.transcript_names("user_temporary").hook("claude", "stop", json!({}));
    assert!(app.has(FOLDER) && reply["decision"].is_null() && told(&reply).is_empty());
    assert!(told(&app.hook("claude", "prompt", json!({}))).contains("`loop done`"));
}

#[test]
fn clearing_the_context_carries_the_plan_over_or_nothing() {
    let carried =
        json!({"type": "user", "planContent": ACCEPTED, "origin": {"kind": "auto-continuation"}});
    let typed =
        json!({"type": "user", "message": {"content": ACCEPTED}, "origin": {"kind": "human"}});
    for (row, is_adopted) in [(carried, true), (typed, false)] {
        let app = Scratch::new();
        app.hook(
            "claude",
            "session-start",
            json!({"source": "clear", "transcript_path": app.transcript(&[])}),
        );
        assert!(app.next_call().is_null());
        app.transcript(&[row]);
        assert_eq!((!app.next_call().is_null(), app.has(FOLDER)), (is_adopted, is_adopted));
    }
}

#[test]
fn a_plan_that_no_person_is_shown_to_have_accepted_is_held() {
    for source in [Some("hook"), Some("a-newer-kind"), None] {
        let app = Scratch::new();
        app.leave_plan_mode(ACCEPTED);
        source.map(|source| app.transcript_names(source));
        let reply = app.hook("claude", "stop", json!({}));
        let command = held_command(reply["systemMessage"].as_str().unwrap());
        assert!(!app.has("docs") && app.writing("src/a.txt", "") == "pass");
        app.ok("status").says(command);
        let (decision, question) = app.shell(&format!("loop {command}"));
        assert!(
            decision == "ask"
                && question.contains("\"Lock accounts\"")
                && question.contains("4 steps")
        );
        app.ok(command).says("4 steps, 1 check");
        assert_eq!(
            (app.state("plan").as_str(), app.bound().as_str()),
            ("approved", "lock-accounts")
        );
        app.refused(command).says("no plan is held");
    }
}

#[test]
fn an_accepted_plan_opens_no_other_gate() {
    let app = Scratch::drafted();
    let reply = app.accept(ACCEPTED);
    assert!(
        !app.has(FOLDER) && app.state("intent") == "none" && app.writing("src/a.txt", "") == "deny"
    );
    app.ok(held_command(told(&reply)));
    assert_eq!(app.json("status --work lockout")["gate"], "shut");
}

#[test]
fn a_second_plan_of_one_name_gets_a_folder_of_its_own() {
    let app = Scratch::new();
    app.accept(ACCEPTED);
    let reply = app.accept(&ACCEPTED.replace("five", "three"));
    assert_eq!(app.bound(), "lock-accounts-2");
    assert!(reply["systemMessage"].as_str().unwrap().contains("loop use 2027-01-02-lock-accounts"));
}

#[test]
fn the_setting_says_which_plans_become_work() {
    let short = ACCEPTED.replace("4. Write it down\n", "");
    for (setting, plan, steps) in [
        ("large", &short[..], 0),
        ("never", ACCEPTED, 0),
        ("always", &short, 3),
        ("always", "# Rename it\n\nJust rename it.\n", 1),
    ] {
        let app = Scratch::new();
        let reply =
            app.write(".loop/config.toml", format!("[plans]\nadopt = '{setting}'")).accept(plan);
        assert_eq!(
            (reply.is_null(), &app.json("status")["steps"]["total"]),
            (steps == 0, &json!(steps))
        );
    }
}

#[test]
fn steps_are_found_however_the_plan_is_laid_out() {
    let each =
        |form: &str| (1..=4).map(|it| form.replace('N', &it.to_string())).collect::<String>();
    for body in [
        format!("## Changes\n{}", each("### N. Edit `a.rs`\n1. first\n2. second\n")),
        each("## Step N: Do it\n\n- how\n\n"),
        format!(
            "## Summary\n- why\n## Key Changes\n{}## Assumptions\n- none\n",
            each("- Change N\n")
        ),
        format!("## Files to modify\n{}", each("### `src/N.rs`\nHow.\n")),
        format!(
            "## 1. Current problems\n- a\n## 2. Implementation steps\n{}## 3. Rollback plan\nRevert.\n",
            each("N. Do it\n")
        ),
        format!(
            "## Changes\n### `a.rs`\n### `b.rs`\n## Implementation order\n{}",
            each("N. Do it\n")
        ),
        format!("## Changes\n{}### What stays the same\n- all else\n", each("### `N.rs`\n")),
        format!("## Key changes\n{}- No change to the API.\n", each("- Change N\n")),
        each("**N. Do it**\n\nHow.\n\n"),
        format!("**Steps:**\n\n{}", each("N) Do it\n")),
        format!(
            "## Phase 1: A\n1. a\n2. b\n## Phase 2: B\n1. c\n2. d\n## Risks\n{}",
            each("N. risk\n")
        ),
        format!("## 배경\n- 이유\n## 구현 단계\n{}", each("### N단계: 잠금\n내용\n")),
        format!("Approved: 2027-01-01\n\n{}", each("- [ ] Step N\n  1. detail\n")),
        format!("{}\n```md\n1. sample\n```\n", each("N. Do it\n")).replace('\n', "\r\n"),
    ] {
        let app = Scratch::new();
        app.accept(&format!("# Lock\n\n{body}\n## Test plan\n\n1. `test -f a`\n2. By eye\n"));
        assert_eq!(app.state("plan"), "approved", "{body}");
        (0..3).for_each(|_| drop(app.ok("done").says("no check")));
        app.write("a", "").ok("done").says("`test -f a` passed").says("(4/4)");
    }
}

#[test]
fn only_what_is_safe_to_repeat_becomes_the_check() {
    for (verification, checks) in [
        (
            "```bash\nnpm ci\ncd web\nnpm test  # all\nnpx prisma migrate dev\n```",
            "`cd web && npm test`",
        ),
        (
            "- `npm start`, then `curl -f localhost:3000`\n- `git commit -am x`\n- `make test`",
            "`make test`",
        ),
        (
            "- `grep -c old a` prints 0\n- `grep -r old src` finds nothing",
            "`grep -c old a` (must print 0), `grep -r old src` (must print nothing)",
        ),
        (
            "- `bash lock.sh x` should fail\n- `pytest` fails without the fix",
            "`bash lock.sh x` (must fail), `pytest`",
        ),
        (
            "```sh\nfor f in a b; do\n  test -f $f\ndone\n```",
            "`for f in a b; do;   test -f $f; done`",
        ),
    ] {
        let app = Scratch::new();
        app.accept(&format!(
            "# 1\n\n1. a\n2. b\n3. c\n4. d\n\n## Verification\n\n{verification}\n"
        ));
        (0..3).for_each(|_| drop(app.ok("done")));
        app.ok("resume").says(&format!("Check: {checks}\n"));
    }
}

#[test]
fn what_is_unsettled_only_warns_and_the_agent_hears_of_it_first() {
    let (app, plan) = (
        Scratch::new(),
        ACCEPTED.replace("five", "TBD").replace("count.txt` passes", "a || true` passes"),
    );
    let file = app.write("../../.claude/plans/a.md", &plan).home.join(".claude/plans/a.md");
    let written =
        json!({"tool_name": "Write", "tool_input": {"file_path": file}, "permission_mode": "plan"});
    for reply in [app.hook("claude", "post-tool", written), app.accept(&plan)] {
        assert!(
            told(&reply).contains("[placeholder]") && told(&reply).contains("[check-cannot-fail]"),
            "{reply}"
        );
    }
    assert_eq!(app.state("plan"), "approved");
}

#[test]
fn copilot_shows_a_person_only_outside_autopilot() {
    for (result, outcome) in [
        ("Plan approved! You are now in interactive mode.", "approved in their name"),
        ("Plan approved! You are now in autopilot mode.", "--held"),
        ("Plan approved! You are now in interactive mode without automatic execution.", "--held"),
        ("Plan not approved. User feedback: Plan approved! now in interactive mode", ""),
    ] {
        let app = Scratch::new();
        let fields = json!({"timestamp": 1, "toolName": "exit_plan_mode", "toolResult": {"textResultForLlm": result}});
        let reply = app.write("../../.copilot/session-state/s1/plan.md", ACCEPTED).hook(
            "copilot",
            "post-tool",
            fields,
        );
        assert!(told(&reply).contains(outcome) && reply.is_null() == outcome.is_empty(), "{reply}");
        assert_eq!(app.has("docs"), outcome.contains("name"));
    }
}
