//! The real Claude Code, Codex, Copilot and OpenCode clients against a scripted model. Run `.ci/clients`.

mod approving;
mod client;
mod model;
mod plan_mode;
mod powershell;
mod running;
#[path = "../support/mod.rs"]
mod support;
mod terminal;

use client::Client::{self, Claude, Codex, Copilot, OpenCode};
use model::Turn;
use running::*;
use support::*;

fn initialised() -> Scratch {
    let app = Scratch::new();
    app.write("src/keep", "").ok("init --host claude,codex,copilot,opencode");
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

fn a_script_behind_the_gate_is_reported_at_once(client: Client) {
    let app = initialised();
    app.write("make.sh", "echo x > \"src/$1.txt\"; exit $2").commit("Script").draft();
    let script = vec![client.shell("bash make.sh one 0"), client.shell("bash make.sh two 3")];
    let requests = client.session(&app, script);
    assert!(requests[1].contains("while the gate is shut: src/one.txt"), "{}", requests[1]);
    assert!(requests[2].contains("while the gate is shut: src/two.txt"), "{}", requests[2]);
    assert!(app.has("src/one.txt"));
    app.ok("approve --all").says("src/one.txt, src/two.txt");
}

fn any_clone_or_worktree_works(client: Client) {
    let app = initialised();
    app.publish()
        .gits("switch -qc topic")
        .draft()
        .commit("Draft")
        .gits("push -q origin topic; switch -q main");
    let (clone, linked) = (app.colleague("Kim", "-b topic"), app.worktree("linked"));
    for place in [&clone, linked.gits("switch -q topic")] {
        let source = client.create(place, "src/count.txt", "x");
        let requests =
            client.session(place, vec![client.shell("echo ran-$((40 + 2))"), source.clone()]);
        assert_eq!(requests[0].matches("Active work").count(), 1);
        assert!(requests[1].contains("ran-42"), "{}", requests[1]);
        assert!(requests[2].contains("loop [gate]") && !place.has("src/count.txt"));
        place.ok("approve --all");
        client.session(place, vec![source, client.shell("loop done")]);
        assert_eq!(place.json("status")["steps"]["done"], 1);
    }
}

fn without_the_binary_every_tool_works(client: Client) {
    let clone = initialised().publish().colleague("Kim", "");
    let script =
        vec![client.shell("echo ran-$((40 + 2))"), client.create(&clone, "src/a.txt", "x")];
    let requests = client.session(&clone.without_loop(), script);
    assert!(requests[0].contains("which is not installed") && requests[1].contains("ran-42"));
    assert!(clone.has("src/a.txt") && requests.len() == 3);
}

fn a_search_cannot_read_a_secret(client: Client) {
    let app = initialised();
    let file = app.write("deploy.pem", "value-of-the-key").root.join("deploy.pem");
    let search = match client {
        Copilot => Turn::Call(
            "grep",
            serde_json::json!({"pattern": "value", "paths": [file], "output_mode": "content"}),
        ),
        OpenCode => Turn::Call("grep", serde_json::json!({"pattern": "value", "include": "*.pem"})),
        Claude | Codex => client.shell("grep value deploy.pem"),
    };
    let result = client.session(&app, vec![search]).remove(1);
    assert!(result.contains("loop [secret-") && !result.contains("of-the-key"));
}

fn the_plugin_acts_once_and_only_where_loop_is_used(client: Client) {
    let app = Scratch::new();
    client.install_plugin(app.write("src/keep", ""));
    let requests = client.session(&app, vec![client.create(&app, "src/free.txt", "x")]);
    assert!(
        app.has("src/free.txt") && !app.has(".loop") && !requests[0].contains("No work is bound")
    );
    app.draft();
    for has_own_entries in [false, true] {
        if has_own_entries {
            app.ok(&format!("init --host {}", client.name()));
        }
        app.remove(".loop/state/audit.jsonl");
        let requests = client.session(&app, vec![client.create(&app, "src/count.txt", "x")]);
        assert_eq!(requests[1].matches("Active work").count(), 1, "{has_own_entries}");
        assert!(requests[1].contains("loop [gate]") && !app.has("src/count.txt"));
        assert_eq!(app.read(".loop/state/audit.jsonl").matches("\"gate\"").count(), 1);
    }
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

fn the_agents_own_run_of_the_full_check_counts_if_it_passed(client: Client) {
    let app = initialised();
    app.write("AGENTS.md", "- Full check: `test -f src/a.txt`\n");
    let session = |file| {
        client.session(
            &app,
            vec![
                client.create(&app, file, "x"),
                client.shell("test -f src/a.txt"),
                Turn::Say("done"),
            ],
        )
    };
    // Claude Code takes a `test` that ends with 1 for an answer, and shows no failure.
    assert!(session("src/b.txt").len() > 3);
    assert_eq!(session("src/a.txt").len(), 3);
    app.write("AGENTS.md", "- Full check: `bash fails.sh`\n").write("fails.sh", "exit 3");
    let requests = client
        .session(&app, vec![client.create(&app, "src/c.txt", "x"), client.shell("bash fails.sh")]);
    assert!(
        requests.len() == 4 && requests[3].contains("fails on the source"),
        "{}",
        requests.len()
    );
}

fn a_comment_reaches_the_next_session_and_a_finding_holds_the_end(client: Client) {
    let app = initialised();
    app.write("AGENTS.md", "- Full check: `true`\n").draft().ok("approve --all");
    assert!(!client.session(&app, Vec::new())[0].contains("주소별로 센다"));
    let id = app.json("comment add '주소별로 센다' --on R1")["id"].clone();
    let script = [
        &format!("loop comment resolve {id} 'By address now'"),
        "touch src/count.txt && loop done && loop done && touch src/lock.txt && loop done && loop verify",
    ];
    assert!(
        client.session(&app, script.map(|it| client.shell(it)).into())[0].contains("주소별로 센다")
    );

    let brief = app.ok("review --angle logic").out;
    let record = brief.trim_end().rsplit('`').nth(1).unwrap().replace("PATH:LINE", "src/lock.txt");
    client.session(&app, vec![client.shell(&record)]);
    let requests = client.session(&app, vec![client.shell("loop finish")]);
    assert!(requests[1].contains("comments are open (1)") && app.stage() != "finished");
    let settle = format!(
        "loop comment resolve {} Fixed && loop finish",
        app.json("comment list")["comments"][0]["id"]
    );
    client.session(&app, vec![client.shell(&settle)]);
    assert_eq!(app.stage(), "finished");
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

macro_rules! in_each_client {
    ($($scenario:ident),*) => {$(
        mod $scenario {
            in_each_client!(@one $scenario: claude Claude, codex Codex, copilot Copilot, opencode OpenCode);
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
    the_agents_own_run_of_the_full_check_counts_if_it_passed,
    a_comment_reaches_the_next_session_and_a_finding_holds_the_end,
    a_force_push_is_stopped,
    run_judges_each_task_itself,
    two_jobs_outlast_a_collision_a_rejection_and_a_rate_limit,
    a_bad_login_stops_the_run,
    a_reviewer_cannot_write,
    a_script_behind_the_gate_is_reported_at_once,
    any_clone_or_worktree_works,
    without_the_binary_every_tool_works,
    a_search_cannot_read_a_secret
);

mod plugin {
    in_each_client!(@one the_plugin_acts_once_and_only_where_loop_is_used: claude Claude, codex Codex, copilot Copilot);
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn in_opencode_a_subagent_meets_the_gate_and_a_commands_folder_counts() {
    let app = initialised();
    app.draft();
    let task = serde_json::json!({"subagent_type": "general", "description": "write", "prompt": "write it"});
    let from_src =
        serde_json::json!({"command": "echo x > a.md", "workdir": "src", "description": "run"});
    let script = vec![
        Turn::Call("task", task),
        OpenCode.create(&app, "src/b.txt", "x"),
        Turn::Say("no"),
        Turn::Call("bash", from_src),
    ];
    let requests = OpenCode.session(&app, script);
    assert!(requests[0].contains("evaluator") && requests[1].contains("Active work"));
    assert!(requests[2].contains("loop [gate]") && requests[4].contains("src/a.md is source"));
    assert!(!app.has("src/a.md") && !app.has("src/b.txt"));
}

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
