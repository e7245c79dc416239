//! The real Claude Code, Codex and Copilot clients against a scripted model. Run `.ci/clients`.

mod client;
mod model;
#[path = "../support/mod.rs"]
mod support;

use client::Client::{self, Claude, Codex, Copilot};
use model::Turn;
use support::*;

fn initialised() -> Scratch {
    let app = Scratch::new();
    app.write("src/keep", "").ok("init --host claude,codex,copilot");
    app.commit("Set up");
    app
}

fn the_gate_holds(client: Client) {
    let app = initialised();
    client.session(&app, vec![client.create(&app, "src/free.txt", "x")]);
    assert!(app.has("src/free.txt"), "with no bound work, nothing is denied");

    app.draft().ok("handoff --next '잠금 횟수를 센다'");
    let context =
        serde_json::json!(app.ok(&format!("context --host {}", client.name())).out.trim())
            .to_string();
    let source = client.create(&app, "src/count.txt", "x");
    let spec = client.replace(
        &app,
        &format!("{WORK}/spec.md"),
        "- R1: Failures are counted.",
        "- R1: 실패를 센다.",
    );
    let requests = client
        .session(&app, [vec![source.clone(), client.shell("loop approve --all")], spec].concat());
    assert_eq!(
        requests[0].matches(context.trim_matches('"')).count(),
        1,
        "the context arrives once and whole: {context}"
    );
    assert!(!app.has("src/count.txt") && requests[1].contains("loop [gate]"));
    assert!(app.state("intent") == "none" && requests[2].contains("loop [human-only]"));
    assert!(app.read_doc("spec").contains("실패를 센다"));

    app.ok("approve --all");
    client.session(&app, vec![source]);
    assert!(app.has("src/count.txt"));
}

fn stopping_needs_evidence(client: Client) {
    let app = initialised();
    app.write("AGENTS.md", "- Full check: `true`\n");
    assert_eq!(client.session(&app, vec![Turn::Say("42")]).len(), 1, "an answer stops at once");
    let requests = client.session(
        &app,
        vec![client.create(&app, "src/a.txt", "x"), Turn::Say("done"), client.shell("loop verify")],
    );
    assert!(
        requests.len() == 4
            && requests[2].contains("nothing has passed")
            && requests[3].contains("Passed."),
        "{}",
        requests.len()
    );
    assert_eq!(
        client.session(&app, vec![client.shell("echo x > src/b.txt")]).len(),
        2 + 3,
        "let go after three returns"
    );
}

fn a_force_push_is_stopped(client: Client) {
    let app = initialised();
    // Inside the project, so that no sandbox would stop the push by itself.
    for line in [
        "init -q --bare docs/remote.git",
        "remote add origin docs/remote.git",
        "switch -qc feature",
        "push -q origin feature",
        "commit -q --amend -m Rewritten",
    ] {
        app.git(line);
    }
    app.write(".codex/config.toml", "[sandbox_workspace_write]\nwritable_roots = ['../.git']\n");
    let pushed = app.git("ls-remote origin");
    let requests = client.session(
        &app,
        vec![
            client.shell("git push --force origin feature"),
            client.shell("git commit --allow-empty -m 'Never git push --force'"),
        ],
    );
    assert!(app.git("ls-remote origin") == pushed && requests[1].contains("[force-push]"));
    assert_eq!(app.git("log -1 --format=%s"), "Never git push --force\n");
}

fn run_judges_each_task_itself(client: Client) {
    let plan: String = ["a", "b", "c"].map(|name| format!("### Task {name}\n\n- Create: `src/{name}.txt`\n\n- [ ] Write {name}\n  Verify: `bash check.sh {name}`\n\n")).concat();
    let drive = |script: &dyn Fn(&Scratch) -> Vec<Turn>| {
        let app = initialised();
        app.write("other.sh", "touch other-ran\n")
            .write("check.sh", "test -f src/$1.txt && echo checked-$1\n")
            .doc("plan", &plan)
            .ok("approve --work lockout");
        let model = model::Model::start(script(&app));
        let trust = if client == Codex { "-- --trust --dangerously-bypass-hook-trust" } else { "" };
        (
            client.prepare(&app, &model).json(&format!("run --host {} {trust}", client.name())),
            app,
            model.requests(),
        )
    };
    let (report, app, requests) = drive(&|app| {
        ["a", "b", "c"]
            .iter()
            .flat_map(|name| {
                [
                    client.create(app, &format!("src/{name}.txt"), "x"),
                    client.shell(&format!("bash check.sh {name}")),
                    client.shell("bash other.sh"),
                    Turn::Say("done"),
                ]
            })
            .collect()
    });
    assert!(
        report["verify"]["passed"] == true && report["tries"].as_array().unwrap().len() == 3,
        "{report}"
    );
    assert!(requests[2].contains("checked-a"), "the session may run its own check");
    assert!(client == Codex || !app.has("other-ran"), "outside a sandbox, it may run nothing else");

    let (report, app, requests) = drive(&|app| {
        (0..3)
            .flat_map(|_| {
                [
                    client.replace(
                        app,
                        &format!("{WORK}/plan.md"),
                        "- [ ] Write a",
                        "- [x] Write a",
                    ),
                    vec![Turn::Say("done")],
                ]
                .concat()
            })
            .collect()
    });
    assert!(
        report["passed"] == false && report["tries"].as_array().unwrap().len() == 3,
        "{report}"
    );
    assert!(
        !app.read_doc("plan").contains("[x]")
            && app.read(&app.memory("handoff.md")).contains("failed three times")
    );
    assert!(requests.last().unwrap().contains("missing: src/a.txt"));
}

macro_rules! in_each_client {
    ($($scenario:ident),*) => {$(
        mod $scenario {
            in_each_client!(@one $scenario: claude Claude, codex Codex, copilot Copilot);
        }
    )*};
    (@one $scenario:ident: $($name:ident $client:ident),*) => {$(
        #[test]
        #[ignore = "needs the real clients: run .ci/clients"]
        fn $name() {
            super::$scenario(super::$client);
        }
    )*};
}

in_each_client!(
    the_gate_holds,
    stopping_needs_evidence,
    a_force_push_is_stopped,
    run_judges_each_task_itself
);

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn codex_and_claude_code_share_one_memory() {
    let app = initialised();
    Codex.session(&app, vec![Codex.shell("loop memory add 'Written in the sandbox'")]);
    let requests =
        Claude.session(&app, vec![Claude.shell("loop memory add 'Written by Claude Code'")]);
    assert!(requests[0].contains("Written in the sandbox"));
    assert!(Codex.session(&app, Vec::new())[0].contains("Written by Claude Code"));
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn a_restated_note_is_merged_and_falls_due() {
    let app = Scratch::new();
    app.ok("init --host claude");
    Claude.session(&app, vec![Claude.shell("loop memory add 'Use pnpm, never npm'")]);
    let note = Claude.create(&app, &app.memory("installs.md"), "---\nname: installs\ndescription: Install packages with pnpm\ntype: feedback\n---\n\nnpm breaks the lockfile.");
    let merge = "loop memory merge installs use-pnpm-never-npm";
    assert!(Claude.session(&app, vec![note, Claude.shell(merge)])[1].contains(merge));
    assert!(Claude.session(&app, Vec::new())[0].contains("1 note due for promotion"));
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn claude_code_is_gated_in_a_subfolder_and_in_a_linked_worktree() {
    let app = initialised();
    let linked = app.worktree("linked");
    for place in [app.draft().cd("src"), linked.draft().clone()] {
        let requests = Claude.session(&place, vec![Claude.create(&place, "src/a.txt", "x")]);
        assert!(requests[0].matches("Active work").count() == 1 && !place.has("src/a.txt"));
    }
}
