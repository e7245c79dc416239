//! `--reviewer`.

use super::*;

const RUN: &str = "run --host claude --reviewer codex";

#[test]
fn findings_become_comments_go_back_to_the_coder_and_land_with_the_task() {
    for mode in ["", " --commit", " --jobs 2"] {
        let reviewer = r"if [ $t$n = a1 ]; then say 'FINDING: src/a.txt:1 never locks\nFINDING: src/a.txt:99 too far\nVERDICT: FAIL'; else say 'VERDICT: PASS'; fi";
        let app = Scratch::ready_to_run(&plan_of("a b")).with_coder(WRITE).with_reviewer(reviewer);
        let report = app.json(&format!("{RUN}{mode} --reviewer-model big"));
        assert!(
            report["passed"] == true && report["tries"].as_array().unwrap().len() == 2,
            "{report}"
        );
        assert!(
            prompt(&app, "a", 2).contains("never locks")
                && prompt(&app, "a", 2).contains("too far")
        );
        let asked = prompt(&app, "review-b", 1);
        assert!(
            asked.contains("It is in: src/b.txt\n")
                && asked.contains("read-only")
                && asked.contains("--model=big"),
            "{asked}"
        );
        let comments = app.json("comment list")["comments"].as_array().unwrap().clone();
        assert!(comments.len() == 2 && comments.iter().all(|it| it["state"] == "resolved"));
        assert!(
            comments
                .iter()
                .any(|it| it["path"] == "src/a.txt" && it["line"] == 1 && it["quote"] == "a")
        );
        if !mode.is_empty() {
            assert!(
                app.git(&format!("show {}", report["tasks"][0]["commit"].as_str().unwrap()))
                    .contains("never locks")
            );
            assert_cleared_up(&app, "feature main");
        }
    }
}

#[test]
fn five_rounds_are_all_and_no_verdict_is_no_pass() {
    let with = |reviewer: &str| {
        Scratch::ready_to_run(&plan_of("a")).with_coder(WRITE).with_reviewer(reviewer)
    };
    let run = &format!("{RUN} --jobs 1");
    for reviewer in
        ["say 'Looks good to me.'", "say 'VERDICT: PASS'; exit 1", "echo 'VERDICT: PASS'"]
    {
        let app = with(reviewer);
        app.refused(run).says("five rounds").says("feature-task-1");
        assert_eq!(
            (sessions(&app, "a"), sessions(&app, "review-a"), subjects(&app).len()),
            (1, 5, 0)
        );
    }
    with("sleep 0.02; echo mine > src/a.txt; say 'VERDICT: PASS'")
        .refused(run)
        .says("changed while it was reviewed");

    let app = with("say 'FINDING: it never locks'");
    app.refused(run).says("five rounds");
    assert_eq!(
        (sessions(&app, "a"), app.json("comment list")["comments"].as_array().unwrap().len()),
        (5, 1)
    );
    app.with_reviewer("say 'VERDICT: PASS'").ok(run);
    assert!(prompt(&app, "a", 6).contains("it never locks"));
    assert_cleared_up(&app, "feature feature-task-1 main");
}
