//! A tick is a claim, and proof covers what the checks saw.

use crate::support::*;
use serde_json::{Value, json};

const TWO_CHECKS: &str = "### One (R1)\n\n- [ ] First\n  Verify: `test -f first`\n- [ ] Last\n  Verify: `true`\n- [ ] Tidy up\n";

fn with_two_checks() -> Scratch {
    let app = Scratch::with_plan(TWO_CHECKS);
    app.ok("approve");
    app
}

fn tick_by_hand(app: &Scratch) -> &Scratch {
    app.doc("plan", &app.read_doc("plan").replace("[ ]", "[x]"))
}

fn commands(report: &Value) -> Vec<String> {
    let each = |check: &Value| {
        format!("{}:{}", check["folder"].as_str().unwrap_or(""), check["command"].as_str().unwrap())
    };
    report["checks"].as_array().unwrap().iter().map(each).collect()
}

#[test]
fn every_check_of_every_ticked_step_runs() {
    let app = with_two_checks();
    assert_eq!(app.edit_doc("plan", "[ ]", "[x]").json("verify")["requirements"]["R1"], "unmet");
    assert_eq!(commands(&tick_by_hand(&app).json("verify")), [":test -f first", ":true"]);
    app.refused("finish");
    assert_eq!(app.write("first", "").json("verify")["requirements"]["R1"], "met");
}

#[test]
fn an_agent_ticks_a_step_with_a_check_only_through_done() {
    let (app, plan) = (with_two_checks(), &format!("{WORK}/plan.md"));
    let (decision, reason) = app.editing(plan, "[ ] Last", "[X] At last");
    assert!(decision == "deny" && reason.contains("loop done 2"), "{reason}");
    assert_eq!(app.editing(plan, "[ ] First\n  Verify: `test -f first`", "[x] First").0, "deny");
    assert_eq!(
        app.editing(plan, "- [ ] Tidy", "- [x] New\n  Verify: `false`\n- [ ] Tidy").0,
        "deny"
    );
    assert_eq!(app.writing(plan, &app.read(plan).replace("[ ]", "[x]")), "deny");
    for script in [r"s/\[ \] First/[x] First/", r"s/^- \[ \]/- [x]/"] {
        assert_eq!(app.shell(&format!("sed -i '{script}' {plan}")).0, "deny", "{script}");
    }
    let patch = format!(
        "*** Begin Patch\n*** Update File: {plan}\n@@\n-- [ ] First\n+- [x] First\n*** End Patch"
    );
    assert_eq!(app.decide("apply_patch", json!({"command": patch})).0, "deny");

    assert_eq!(app.shell(&format!(r"sed -i 's/\[ \] Tidy/[x] Tidy/' {plan}")).0, "pass");
    app.ok("done 2");
    for (old, new) in [
        ("[ ] Tidy", "[x] Tidy"),
        ("[x] Last", "[ ] Last"),
        ("[x] Last", "[x] Reworded"),
        ("One (R1)\n\n", "Renamed (R1)\n\n- [ ] Zeroth\n"),
    ] {
        assert_eq!(app.editing(plan, old, new).0, "pass", "{new}");
    }
}

#[test]
fn a_skip_is_a_persons_word_and_retires_the_check() {
    let app = with_two_checks();
    let (decision, reason) = app.shell("loop done --skip 'no hardware'");
    assert!(decision == "ask" && reason.contains("`test -f first`"), "{reason}");
    assert_eq!(app.shell("loop done 3 --skip later").0, "pass");
    assert_eq!(app.shell("loop done $N --skip later").0, "ask");
    app.ok("done --skip 'no | hardware'");
    app.ok("done");
    app.ok("done");
    assert_eq!(commands(&app.json("verify")), [":true"]);
    app.ok("pr").says("skipped step 1 (First): no | hardware (the word of test@example.com");

    assert_eq!(
        (app.shell("loop done --undo 1").0, app.shell("loop done --undo 2").0),
        ("ask".into(), "pass".into())
    );
    app.ok("done --undo 1").says("unticked");
    tick_by_hand(&app).refused("verify");
    app.ok("pr").omits("hardware");
    app.ok("done 1 --skip obsolete");
    app.ok("verify");
    app.edit_doc("plan", "test -f first", "test -f second").ok("approve");
    app.refused("verify").says("test -f second");
}

#[test]
fn skipping_the_only_check_blocks_nothing_and_is_not_met() {
    let app = Scratch::with_plan("### One (R1)\n\n- [ ] First\n  Verify: `false`\n");
    app.ok("approve");
    app.ok("done --skip why");
    assert_eq!(app.ok("--json verify").json()["requirements"]["R1"], "skipped");
    app.ok("finish");
    app.refused("done --undo 1 --work lockout").says("is finished");
}

#[test]
fn a_test_that_changes_between_red_and_green_is_named() {
    let plan = "- Test: `t.sh`\n\n- [ ] Red\n  Run: `sh t.sh`\n  Expected: FAIL\n- [ ] Green\n  Verify: `sh t.sh`\n- [ ] Tidy\n";
    for (green, by_hand, is_named) in
        [("test -f a", false, false), ("true", false, true), ("true", true, true)]
    {
        let app = Scratch::with_plan(plan);
        app.ok("approve");
        app.write("t.sh", "test -f a").ok("done");
        app.write("t.sh", green).write("a", "");
        if by_hand {
            tick_by_hand(&app);
        } else {
            app.ok("done");
            app.write("t.sh", "true # tidied").remove(".loop/state/red");
        }
        assert_eq!(codes(&app.json("verify")["weakened"]) == ["test-changed"], is_named);
        assert_eq!(app.ok("pr").out.contains("t.sh was changed"), is_named);
    }
}

#[cfg(unix)]
#[test]
fn proof_ends_with_any_change_to_what_the_checks_saw() {
    use std::os::unix::ffi::OsStrExt;
    fn odd_name(app: &Scratch, byte: u8) -> std::path::PathBuf {
        app.root.join(std::ffi::OsStr::from_bytes(&[b'a', byte]))
    }
    type Step = fn(&Scratch);
    let cases: [(&str, Step, Step); 10] = [
        ("mode", |_| {}, |app| _ = app.chmod("t.sh", 0o644)),
        (
            "unwatched mode",
            |app| _ = app.git("config core.fileMode false"),
            |app| _ = app.chmod("t.sh", 0o644),
        ),
        ("code under docs", |_| {}, |app| _ = app.write("docs/conf.py", "broken")),
        (
            "assume-unchanged",
            |app| _ = app.git("update-index --assume-unchanged t.sh"),
            |app| _ = app.script("t.sh", "no"),
        ),
        (
            "skip-worktree",
            |app| _ = app.git("update-index --skip-worktree t.sh"),
            |app| _ = app.remove("t.sh"),
        ),
        (
            "content of an odd name",
            |app| std::fs::write(odd_name(app, 0xff), "1").unwrap(),
            |app| std::fs::write(odd_name(app, 0xff), "2").unwrap(),
        ),
        (
            "an odd name",
            |app| std::fs::write(odd_name(app, 0xff), "").unwrap(),
            |app| std::fs::rename(odd_name(app, 0xff), odd_name(app, 0xfe)).unwrap(),
        ),
        (
            "a link for a file",
            |app| _ = app.write("l", "t.sh"),
            |app| std::os::unix::fs::symlink("t.sh", app.remove("l").root.join("l")).unwrap(),
        ),
        ("submodule", add_submodule, |app| _ = app.write("lib/README.md", "changed")),
        ("new in a submodule", add_submodule, |app| _ = app.write("lib/new", "")),
    ];
    fn add_submodule(app: &Scratch) {
        let library = Scratch::new();
        app.git(&format!(
            "-c protocol.file.allow=always submodule -q add {} lib",
            library.root.display()
        ));
        app.git("config -f .gitmodules submodule.lib.ignore dirty");
    }
    for (name, prepare, change) in cases {
        // macOS has no names that are not UTF-8.
        if name.contains("odd name") && !cfg!(target_os = "linux") {
            continue;
        }
        let app = Scratch::ticked();
        app.script("t.sh", "true").write("docs/conf.py", "").commit("Code");
        prepare(&app);
        app.ok("verify");
        app.write("docs/a.rst", "").write("docs/a.png", "").commit("Prose");
        assert_eq!(app.stage(), "review", "{name}");
        change(&app);
        assert_eq!(app.run("finish").code, 1, "{name}");
    }
}

#[test]
fn source_that_changes_while_the_checks_run_gets_one_more_run() {
    let app = Scratch::ticked();
    app.write("AGENTS.md", "- Full check: `echo >> ../runs; touch generated`\n").ok("verify");
    assert_eq!((app.read("../runs").len(), app.stage()), (2, "review".into()));

    app.write("AGENTS.md", "- Full check: `test ! -f broken && touch broken`\n").refused("verify");
    app.write("AGENTS.md", "- Full check: `echo >> src/restless`\n");
    app.refused("verify").says("src/restless changed while the checks ran");
    app.refused("finish");
    app.ok("pr").says("Not verified");
}

#[test]
fn an_ambiguous_full_check_is_an_error_and_holds_the_agent() {
    let app = Scratch::new();
    app.write("AGENTS.md", "# A\n\n- Full check: `true` or `false`\n").context("s1");
    app.refused("verify").says("AGENTS.md:3");
    later();
    assert_eq!(app.write("a.rs", "").hook("claude", "stop", json!({}))["decision"], "block");
}

#[test]
fn a_package_has_its_own_full_check_run_when_it_changed() {
    let app = Scratch::new();
    for package in ["api", "web", "web/ui"] {
        app.write(&format!("{package}/AGENTS.md"), "- Full check: `test -f own`\n")
            .write(&format!("{package}/own"), "");
    }
    let ran = || commands(&app.json("verify")).join(" ").replace(":test -f own", "");
    app.commit("Packages");
    assert_eq!(ran(), "api web web/ui", "with no base and no change, there is no telling");
    app.write("api/a", "").commit("On main").write("web/a", "");
    assert_eq!(ran(), "api web");
    app.remove("api/own").refused("verify");
    app.commit("Broken").write("a", "").refused("verify");
    app.write("b", "").refused("verify").says("(in `api`) failed");
    app.write("api/own", "").commit("More").git("switch -qc feature");
    app.context("s1");
    later();
    app.write("web/ui/a", "").commit("Change");
    assert_eq!(app.hook("claude", "stop", json!({}))["decision"], "block");
    assert_eq!(ran(), "web web/ui");
    app.remove("api/own").refused("verify").says("(in `api`) failed");
    app.write("api/AGENTS.md", "")
        .ok("verify")
        .says("api/AGENTS.md:1: the full check no longer runs");
}

#[test]
fn weakening_a_full_check_is_put_to_the_person() {
    let app = Scratch::new();
    for file in ["AGENTS.md", "web/AGENTS.md"] {
        app.write(file, "# Rules\n\n- Full check: `lint`, `unit`\n- Be brief.\n");
        for (old, new, decision) in [
            ("`unit`", "`true`", "ask"),
            ("`unit`", "`unit || true`", "ask"),
            (", `unit`", " (not `unit`)", "ask"),
            ("Full check", "Checks", "ask"),
            ("`unit`", "`unit`, `e2e`", "pass"),
            ("`lint`, `unit`", "`unit` (fast), `lint`", "pass"),
            ("Be brief", "Be kind", "pass"),
        ] {
            assert_eq!(app.editing(file, old, new).0, decision, "{new}");
        }
        for (command, decision) in [
            ("rm F", "ask"),
            ("echo > F", "ask"),
            ("sed -i 3d F", "ask"),
            ("sed -i s/unit/true/ F", "ask"),
            ("sed -i s/brief/kind/ F", "pass"),
            ("date >> F", "pass"),
        ] {
            assert_eq!(app.shell(&command.replace('F', file)).0, decision, "{command}");
        }
    }
    app.commit("Weak").write("AGENTS.md", "- Full check: `lint`, `unit`, `e2e`\n").commit("Strong");
    assert_eq!(app.shell("git checkout HEAD~1 -- AGENTS.md").0, "ask");
    #[cfg(unix)]
    {
        app.git("mv AGENTS.md CLAUDE.md");
        std::os::unix::fs::symlink("CLAUDE.md", app.root.join("AGENTS.md")).unwrap();
        assert_eq!([app.writing("AGENTS.md", ""), app.writing("CLAUDE.md", "")], ["ask", "ask"]);
    }
}

#[test]
fn the_author_does_not_pass_their_own_review() {
    let app = Scratch::new();
    let decide = |session: &str, agent: Option<&str>, tool: &str, input: Value| {
        let fields = json!({"session_id": session, "agent_id": agent, "tool_name": tool, "tool_input": input});
        app.hook("claude", "pre-tool", fields)["hookSpecificOutput"]["permissionDecision"] == "ask"
    };
    let asks =
        |session, agent, line: &str| decide(session, agent, "Bash", json!({"command": line}));
    app.context("by-script");
    assert!(!asks("by-script", None, "loop review --passed"));
    later();
    app.write("src/a.rs", "");
    later();
    decide("by-tool", None, "Write", json!({"file_path": "src/a.rs", "content": ""}));
    decide("lead", Some("coder"), "Write", json!({"file_path": "src/a.rs", "content": ""}));
    decide("reader", None, "Write", json!({"file_path": "docs/review.md", "content": ""}));
    for (session, agent, is_asked) in [
        ("by-script", None, true),
        ("by-tool", None, true),
        ("by-tool", Some("reviewer"), false),
        ("lead", Some("coder"), true),
        ("lead", None, true),
        ("reader", None, false),
    ] {
        assert_eq!(asks(session, agent, "loop review --passed"), is_asked, "{session} {agent:?}");
    }
    assert!(
        asks("by-tool", None, "loop review --findings 0")
            && !asks("by-tool", None, "loop review --findings 2")
    );
}

#[cfg(unix)]
#[test]
fn no_lock_is_held_while_gits_hooks_run() {
    let app = Scratch::drafted();
    app.write("AGENTS.md", "- Full check: `true`\n")
        .script(".git/hooks/pre-commit", "loop verify > ../verified && loop done --undo 1");
    assert_eq!(app.json("approve --all")["committed"], true);
    assert!(app.read("../verified").contains("Passed."));
}

#[test]
fn a_wait_for_a_lock_ends_with_a_message() {
    let app = Scratch::ticked();
    let locks = std::fs::read_dir(app.root.join(".loop/state/locks")).unwrap();
    let held: Vec<_> =
        locks.map(|entry| std::fs::File::open(entry.unwrap().path()).unwrap()).collect();
    held.iter().for_each(|file| file.lock().unwrap());
    in_parallel(2, |number| {
        _ = app.refused(["done", "finish --force why"][number - 1]).says("gave up")
    });
}

#[cfg(unix)]
#[test]
fn a_file_name_cannot_start_a_workflow_command() {
    let app = Scratch::new().var("GITHUB_ACTIONS", "true");
    app.git("switch -qc feature");
    app.draft().write("a\n::stop-commands::x\r::warning::y ##[error]z", "");
    for line in ["check", "--json check", "review"] {
        let run = app.run(line).says("stop-commands").omits("##[");
        let commands =
            run.out.split(['\n', '\r']).filter(|line| line.trim_start().starts_with("::"));
        assert!(
            commands.into_iter().all(|line| line.starts_with("::error file=docs/work/")),
            "{run:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_binary_is_position_independent() {
    const SHARED_OBJECT: [u8; 2] = 3u16.to_ne_bytes();
    assert_eq!(std::fs::read(BINARY).unwrap()[16..18], SHARED_OBJECT);
}
