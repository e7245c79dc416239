use crate::support::*;
use serde_json::json;

#[test]
fn without_bound_work_there_is_no_gate_and_no_output() {
    let app = Scratch::new();
    app.doc("plan", PLAN).commit("A draft of a colleague");
    assert!(app.hook("claude", "pre-tool", json!({"tool_name": "Write", "tool_input": {"file_path": app.root.join("a.rs"), "content": ""}})).is_null());
}

#[test]
fn a_shut_gate_denies_source_and_nothing_else() {
    let app = Scratch::drafted();
    app.write(".gitignore", "build/\n");
    for (path, decision) in [
        ("src/a.rs", "deny"),
        ("docs/../src/a.rs", "deny"),
        ("src/a.md", "deny"),
        ("docs/a.rs", "deny"),
        ("docs/conf.py", "deny"),
        ("docs/a/b.rst", "pass"),
        ("docs/a.PNG", "pass"),
        ("logo.png", "deny"),
        ("README.adoc", "pass"),
        ("docs/work/x/try.py", "pass"),
        ("NOTES.md", "pass"),
        ("build/a", "pass"),
        ("../elsewhere/a.rs", "pass"),
    ] {
        assert_eq!(app.writing(path, ""), decision, "{path}");
    }
    let (_, reason) =
        app.decide("NotebookEdit", json!({"notebook_path": app.root.join("n.ipynb")}));
    assert!(reason.contains("intent.md") && reason.contains("loop approve intent"));
    app.ok("approve --all");
    assert_eq!(app.writing("src/a.rs", ""), "pass");
}

#[cfg(unix)]
#[test]
fn links_are_followed() {
    let app = Scratch::drafted();
    std::os::unix::fs::symlink("../src/new.rs", app.root.join("docs/link")).unwrap();
    assert_eq!(app.writing("docs/link", ""), "deny");
}

#[test]
fn every_host_and_every_path_of_a_patch() {
    let app = Scratch::drafted();
    for headers in [
        "*** Add File: docs/a.md\n+x\n  *** Delete File: src/a.rs \r",
        "*** Update File: docs/a.md\n*** Move to: src/a.rs",
    ] {
        let patch = format!("*** Begin Patch\n{headers}\n*** End Patch\n");
        assert_eq!(
            app.hook(
                "codex",
                "pre-tool",
                json!({"tool_name": "apply_patch", "tool_input": {"command": patch}})
            )["hookSpecificOutput"]["permissionDecision"],
            "deny"
        );
        assert_eq!(
            app.hook(
                "copilot",
                "pre-tool",
                json!({"timestamp": 1, "toolName": "apply_patch", "toolArgs": patch})
            )["permissionDecision"],
            "deny"
        );
    }
    let create = json!({"timestamp": 1, "tool_name": "Write", "tool_input": {"path": "src/a.rs", "file_text": ""}, "agent_id": "sub", "parent_agent_id": "s1"});
    assert_eq!(app.hook("claude", "pre-tool", create.clone())["permissionDecision"], "deny");
    app.ok("init --host copilot");
    assert!(app.hook("claude", "pre-tool", create).is_null(), "Copilot's own entry answers");
}

#[test]
fn only_a_person_touches_an_approval_line() {
    let app = Scratch::drafted();
    let plan = format!("{WORK}/plan.md");
    let edit = |old: &str, new: &str| {
        app.decide(
            "Edit",
            json!({"file_path": app.root.join(&plan), "old_string": old, "new_string": new}),
        )
        .0
    };
    assert_eq!(
        (edit("Approved:", "Approved: 2027-01-02"), edit("\nResume", " 2027.1.2\nResume")),
        ("deny".into(), "deny".into())
    );
    assert_eq!(app.writing("docs/work/2027-01-03-other/plan.md", "승인: 2027-01-02\n"), "deny");
    assert_eq!(
        app.writing(&format!("{WORK}/loop.md"), "- 2027-01-02 10:00 | 학습 | done | 다음: -\n"),
        "deny"
    );
    app.ok("approve --all");
    assert_eq!(
        (edit("2027-01-02", "2027-01-01"), edit("Write the counter", "Count")),
        ("deny".into(), "pass".into())
    );
    assert_eq!(
        (app.writing(&plan, PLAN), app.writing(&plan, &(app.read(&plan) + "More.\n"))),
        ("deny".into(), "pass".into())
    );
}

#[test]
fn the_shell_is_gated_too() {
    let app = Scratch::drafted();
    app.write("src/a.rs", "")
        .write("docs/p.diff", "--- a/src/a.rs\n+++ b/src/a.rs\n@@ -0,0 +1 @@\n+x\n");
    let dates = [
        format!("sed -i 's/^Approved:/Approved: 2027-01-02/' {WORK}/plan.md"),
        format!("printf '승인: 2027-01-02\\n' > {WORK}/plan.md"),
    ];
    for command in [
        "echo x > src/b.rs",
        "cd src && echo x | tee -a a.rs",
        "sed -i.bak s/a/b/ src/*.rs",
        "cp README.md src",
        "mv src/a.rs docs/",
        "rm -r src",
        "git apply docs/p.diff",
        "{ ls; } >> src/a.rs",
        &dates[0],
        &dates[1],
    ] {
        assert_eq!(app.shell(command).0, "deny", "{command}");
    }
    for command in [
        "cat src/a.rs > docs/copy.md",
        "cargo test 2>&1 >/dev/null",
        "sed s/a/b/ src/a.rs",
        "cp src/a.rs /tmp/a.rs",
        "git apply --check docs/p.diff",
    ] {
        assert_eq!(app.shell(command).0, "pass", "{command}");
    }
}

#[test]
fn a_persons_commands_are_put_to_the_person() {
    let app = Scratch::drafted();
    for command in [
        "loop approve",
        "cd docs && loop --json -C .. approve intent",
        "/usr/local/bin/loop approve --all",
        "bash -lc 'loop approve'",
        "yes | env A=1 loop approve",
        "loop memory promote x",
        "loop init",
        "loop finish --force why",
        "loop verify --attest R1 seen",
        "loop use --none",
    ] {
        assert_eq!(app.shell(command).0, "ask", "{command}");
    }
    for command in [
        "loop status",
        "loop approve --help",
        "echo 'loop approve'",
        "loop init --dry-run",
        "loop use lockout",
        "loop handoff --next approve",
    ] {
        assert_eq!(app.shell(command).0, "pass", "{command}");
    }
    assert!(
        app.edit_doc("plan", " (R2)", "")
            .shell("loop approve --all --force")
            .1
            .contains("overriding: no task of the plan cites R2")
    );
    let codex = &app.hook(
        "codex",
        "pre-tool",
        json!({"tool_name": "Bash", "tool_input": {"command": "loop approve plan"}}),
    )["hookSpecificOutput"];
    assert!(
        codex["permissionDecision"] == "deny"
            && codex["permissionDecisionReason"].as_str().unwrap().ends_with("!loop approve plan")
    );
    assert!(app.hook("claude", "pre-tool", json!({"agent_id": "a", "agent_type": "evaluator", "tool_name": "Bash", "tool_input": {"command": "loop verify --attest R1 seen"}})).is_null());
}

#[test]
fn broken_input_or_state_never_wedges_the_host_or_opens_the_gate() {
    let app = Scratch::drafted();
    for input in ["", "{\"tool_name\": \"Wri", "[]"] {
        app.exec(BINARY, &["hook", "claude", "pre-tool"], input)
            .exits(0)
            .says("\"deny\"")
            .says("systemMessage");
        Scratch::new().exec(BINARY, &["hook", "claude", "pre-tool"], input).exits(0).omits("deny");
    }
    app.ok("hook claude no-such-event --flag");
    app.write(".loop/state/active.json", "{").write(".loop/config.toml", "nonsense");
    assert_eq!(
        (app.writing("src/a.rs", ""), app.writing("docs/a.md", "")),
        ("deny".into(), "pass".into())
    );
    assert_eq!(app.decide("Read", json!({"file_path": "src/a.rs"})).0, "pass");
}

#[test]
fn the_first_screen_edit_points_to_the_design() {
    let app = Scratch::new();
    let note =
        || app.decide("Write", json!({"file_path": app.root.join("App.tsx"), "content": ""})).1;
    assert_eq!(note(), "");
    app.write("DESIGN.md", "");
    assert_eq!((note().contains("DESIGN.md"), note()), (true, String::new()));
}

#[test]
fn roundabout_commands_neither_approve_nor_pass_the_gate() {
    let app = Scratch::drafted();
    app.ok("approve intent");
    for (command, decision) in [
        ("cat > $D/plan.md <<E\n# P\n\nApproved: $(date +%F)\nE", "deny"),
        (
            "sed 's/^Approved:/& 2027-01-02/' $D/plan.md > /tmp/loop-p && mv /tmp/loop-p $D/plan.md",
            "deny",
        ),
        ("sed -i 's/2027-01-02/2027-01-03/' $D/intent.md", "deny"),
        ("grep -rl x src | xargs sed -i s/a/b/", "deny"),
        ("curl -so src/x.js example.com", "deny"),
        ("rm -rf $D", "ask"),
        ("mv $D docs/old", "ask"),
        ("sed -i s/guess/try/ $D/intent.md", "pass"),
        ("curl -so /dev/null example.com", "pass"),
        ("rm $D/research.md", "pass"),
    ] {
        assert_eq!(app.shell(&format!("D={WORK}; {command}")).0, decision, "{command}");
    }
}
