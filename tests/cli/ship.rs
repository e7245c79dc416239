use crate::support::*;
use serde_json::json;

#[test]
fn a_real_crate_goes_from_new_to_archive() {
    #[allow(clippy::disallowed_methods)]
    let path = format!(
        "{}:{}",
        std::path::Path::new(env!("CARGO")).parent().unwrap().display(),
        Scratch::search_path().display()
    );
    let app = Scratch::new().var("PATH", &path);
    app.write("Cargo.toml", "[package]\nname = 'app'\nedition = '2021'\n")
        .write(".gitignore", "target\nCargo.lock\n")
        .write("src/lib.rs", "#[test]\nfn old() {\n    assert_eq!(1 + 1, 2);\n}\n");
    app.write("AGENTS.md", "## Commands\n\n- Full check: cargo test --offline\n")
        .write("README.md", format!("[plan]({WORK}/plan.md#top)\n"))
        .commit("Crate")
        .git("switch -qc lockout");
    app.draft().doc("plan", "# P\n\n[readme](../../../README.md) [spec](spec.md)\n\n### Count (R1)\n\n- [ ] Count\n  Verify: `cargo test --offline counts`\n\n### Lock (R2)\n\n- [ ] Lock\n- [ ] Archive this work\n").ok("approve --all");
    app.refused("done").says("ran no test");
    app.write("src/lib.rs", "#[test]\n#[ignore]\nfn old() {\n    assert_eq!(1 + 1, 2);\n}\n#[test]\nfn counts() {\n    assert_eq!([0; 5].len(), 5);\n}\n").ok("done");
    app.ok("done");
    app.refused("finish").says("--skip");
    app.ok("done --skip 'comes after finish'");
    let verified = app.json("verify");
    assert_eq!(
        (&verified["passed"], &verified["requirements"]),
        (&json!(false), &json!({"R1": "met", "R2": "unverified"}))
    );
    app.refused("finish");
    app.ok("verify --attest R2 'saw | the lock'")
        .says("attested")
        .says("src/lib.rs:2: a test is skipped");
    app.commit("Lock").ok("review").says("Risk: medium").says("- R2: The fifth");
    app.ok("review --passed");
    assert_eq!(app.json("status")["stage"], "ship");
    app.ok("pr")
        .says("People guess passwords")
        .says("attested: saw \\| the lock")
        .says("`src/lib.rs:2`")
        .says("comes after finish")
        .says("How to revert");
    app.ok("check");
    app.ok("handoff --next ship");
    app.ok("finish").omits("no review");
    assert!(!app.has(&app.memory("handoff.md")));
    app.ok("archive --before 2027-01-02").says("No finished work");
    app.ok("archive");
    assert_eq!(
        app.read("README.md"),
        "[plan](docs/work/archive/2027/2027-01-02-lockout/plan.md#top)\n"
    );
    assert!(
        app.read("docs/work/archive/2027/2027-01-02-lockout/plan.md")
            .contains("[readme](../../../../../README.md) [spec](spec.md)")
    );
}

#[test]
fn evidence_follows_the_content() {
    let app = Scratch::ticked();
    app.write(".gitattributes", "*.txt text\n").write("src/한 글.txt", "a\r\n").ok("verify");
    let stage = || app.json("status")["stage"].clone();
    app.commit("All").write("docs/note.md", "");
    assert_eq!(stage(), "review");
    app.write("AGENTS.md", "- Full check: `true`\n");
    assert_eq!(stage(), "verify");
    app.ok("verify");
    app.write("src/lock.txt", "edited").refused("finish").says("loop verify");
    app.ok("verify");
    app.ok("finish").says("no review was done");
    assert_eq!(app.write("src/lock.txt", "later").json("list")["work"][0]["stage"], "finished");
}

#[test]
fn archiving_a_linked_folder_keeps_an_approval() {
    let app = Scratch::new();
    app.ok("new '옛 일'");
    app.ok("finish --force abandoned");
    let links = "See [one](../2027-01-02-옛-일/spec.md) and [two](../../work/2027-01-02-옛-일/plan.md#a).\n";
    app.draft().doc("intent", &format!("{INTENT}\n{links}")).ok("approve --all");
    app.ok("archive");
    assert!(app.read_doc("intent").contains("(../archive/2027/2027-01-02-옛-일/plan.md#a)"));
    app.ok("resume");
    app.edit_doc("intent", "일/spec.md", "일/intent.md").refused("resume").says("stale");
}

#[test]
fn archive_never_overwrites() {
    let app = Scratch::drafted();
    app.ok("finish --force abandoned");
    app.write("docs/work/archive/2027/2027-01-02-lockout/plan.md", "older")
        .refused("archive")
        .says("already exists");
    assert_eq!(
        (
            app.read_doc("plan").as_str(),
            app.read("docs/work/archive/2027/2027-01-02-lockout/plan.md").as_str()
        ),
        (PLAN, "older")
    );
}

#[test]
fn verify_needs_a_command_and_reads_the_full_check_as_people_write_it() {
    let app = Scratch::new();
    app.refused("verify").says("nothing ran").says("no base");
    for (line, commands) in [
        ("- 전체 검사: `true`, `test 1`", json!(["true", "test 1"])),
        ("* **Full check:** test a*b*c", json!(["test a*b*c"])),
        ("- Full check: `true` (needs `docker`)", json!(["true"])),
        ("- Full check:\n  - `true`\n  - `test 1`\n- Other: `false`", json!(["true", "test 1"])),
    ] {
        let report = app.write("AGENTS.md", format!("## 명령어 (로컬)\n\n{line}\n")).json("verify");
        assert_eq!(
            (
                json!(
                    report["checks"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .map(|check| &check["command"])
                        .collect::<Vec<_>>()
                ),
                &report["passed"]
            ),
            (commands, &json!(true))
        );
    }
}

#[test]
fn weakened_checks_are_named_in_each_language() {
    let cases = [
        ("a.test.ts", "it('a', f)\n", "it.only('a', f)\n", "test-focused"),
        ("b.test.js", "test('b', f)\n", "", "test-deleted"),
        (
            "test_c.py",
            "def test_c():\n    x = 1\n    assert x\n",
            "def test_c():\n    x = 1\n",
            "assertion-removed",
        ),
        (
            "d_test.go",
            "func TestD() {\n}\n",
            "func TestD() {\n\tt.Skip(\"x\")\n}\n",
            "test-skipped",
        ),
        ("ETest.java", "@Timeout(5)\n", "@Timeout(50)\n", "timeout-raised"),
        ("f.rs", "fn f() {}\n", "#[allow(unused)]\nfn f() {}\n", "warning-suppressed"),
        ("g.rs", "#[test]\nfn g() {}\n", "\n", "test-deleted"),
        ("h.snap", "1\n", "2\n", "snapshot-updated"),
        ("AGENTS.md", "- Full check: `false`\n", "- Full check: `true`\n", "check-changed"),
        ("j.test.js", "}, 5000);\n", "}, 60000);\n", "timeout-raised"),
        (
            "k.rs",
            "#[test]\nfn k() {}\n",
            "#[test]\n#[cfg_attr(unix, ignore)]\nfn k() {}\n",
            "test-skipped",
        ),
        ("LTest.java", "@Test\nvoid l() {}\n", "@Disabled @Test\nvoid l() {}\n", "test-skipped"),
        ("tsconfig.json", "\"strict\": true\n", "\"strict\": false\n", "check-relaxed"),
        ("m.rs", "let r = it;\n", "let r = it.skip(1);\n", ""),
        ("i.py", "model.fit(x)\nexit(1)\n", "model.fit(y)\nexit(2)\n", ""),
    ];
    let app = Scratch::new();
    cases.iter().for_each(|(path, old, ..)| _ = app.write(path, old));
    app.commit("Before").git("switch -qc weaker");
    cases.iter().for_each(|(path, _, new, _)| _ = app.write(path, new));
    let found: Vec<_> = app.json("verify")["weakened"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| json!([finding["path"], finding["code"]]))
        .collect();
    assert!(
        found.len() == 13
            && cases[..13].iter().all(|(path, .., code)| found.contains(&json!([path, code]))),
        "{found:?}"
    );
}

#[test]
fn risk_is_that_of_the_riskiest_path() {
    let app = Scratch::new();
    app.git("switch -qc change");
    for (path, rating) in [
        ("tests/auth.rs", json!(["low", "quick", 0])),
        ("src/author.rs", json!(["medium", "standard", 1])),
        ("src/AuthService.ts", json!(["high", "deep", 2])),
    ] {
        let review = app.write(path, "x").json("review");
        assert_eq!(json!([review["risk"], review["depth"], review["approvers"]]), rating);
    }
    app.write("REVIEW.md", "Mind the locks.").ok("review").says("Mind the locks.");
}

#[test]
fn check_is_the_backstop() {
    let app = Scratch::new();
    app.write("docs/work/2027-01-01-theirs/plan.md", "- [x] a\n")
        .commit("Not ours")
        .git("switch -qc feature");
    app.draft().commit("Draft").ok("check");
    app.exec("bash", &["-c", "mkdir src && echo x > src/count.txt"], "").exits(0);
    app.commit("Sneak")
        .var("GITHUB_ACTIONS", "true")
        .refused("check")
        .says("::error file=docs/work/")
        .says("unapproved-plan");
    assert_eq!(
        codes(&app.edit_doc("plan", "[ ]", "[x]").json("check")["findings"]),
        ["unapproved-plan", "ticked-without-approval"]
    );
    app.ok("approve --all");
    app.ok("check --base main");
    assert_eq!(
        codes(&app.edit_doc("plan", "`test -f src/count.txt`", "`true`").json("check")["findings"]),
        ["stale-plan"]
    );
    app.doc(
        "plan",
        &PLAN
            .replace("Approved:", "Approved: 2027-01-02")
            .replace(" (R2)", "")
            .replace("[ ]", "[x]"),
    );
    assert_eq!(
        codes(&app.json("check")["findings"]),
        ["missing-file", "uncovered-requirement", "no-fingerprint"]
    );
    app.git(&format!("clone -q --depth 1 file://{} ../shallow", app.root.display()));
    app.cd("../shallow").refused("check --base main").says("git fetch --unshallow origin");
}

#[test]
fn a_small_change_is_not_taken_for_a_colleagues_work() {
    for app in [Scratch::drafted(), Scratch::approved()] {
        app.write("AGENTS.md", "- Full check: `true`\n").commit("Theirs").git("switch -qc fix");
        std::fs::remove_dir_all(app.root.join(".loop")).unwrap();
        let log = app.read_doc("loop");
        app.write("a.js", "").ok("handoff --next 'my fix'").omits("lockout");
        assert_eq!(app.writing("a.js", "x"), "pass");
        app.ok("verify");
        app.ok("review --passed");
        app.ok("pr").omits("lockout");
        assert_eq!(app.read_doc("loop"), log);
    }
}

#[test]
fn the_pull_request_outlives_finish_and_tells_of_a_requirement_changed_late() {
    let app = Scratch::new();
    app.git("switch -qc feature");
    app.draft().ok("approve --all");
    app.write("src/count.txt", "").ok("done");
    app.edit_doc("spec", "are counted", "are counted by day").ok("approve --all");
    app.ok("finish --force enough");
    app.ok("pr")
        .says("People guess passwords")
        .says("R1 changed; already ticked: Task 1")
        .says("git revert");
}

#[test]
fn on_the_default_branch_no_range_is_offered_for_reverting() {
    Scratch::approved().write("a.js", "").ok("pr").says("git log").omits("git revert");
}

#[test]
fn an_abandoned_draft_does_not_fail_the_check() {
    let app = Scratch::new();
    app.git("switch -qc feature");
    app.draft().write("a.js", "").commit("Fix").refused("check");
    app.ok("finish --force dropped");
    app.ok("check");
    app.edit_doc("plan", "[ ]", "[x]").refused("check").says("unapproved-plan");
    app.commit("Ticked").git("branch merged");
    app.ok("archive");
    app.commit("Archived").refused("check").says("unapproved-plan");
    app.write("b.js", "").ok("check --base merged");
}

#[test]
fn an_edit_ends_an_attestation_and_the_log_follows() {
    let app = Scratch::with_plan("### Task (R1)\n\n- [ ] Look\n");
    app.write("AGENTS.md", "- Full check: `true`\n").ok("approve");
    app.ok("done");
    app.ok("verify --attest R1 seen");
    app.write("a.js", "").refused("verify").says("R1 was attested before");
    app.ok("context").says("stage verify");
}
