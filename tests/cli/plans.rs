use crate::support::*;
use serde_json::{Value, json};

fn read(body: &str) -> Value {
    Scratch::with_plan(&format!("# P\n\n승인: 2027-01-02\n\n{body}")).json("status")
}

#[test]
fn boxes_in_code_and_comments_are_not_steps() {
    let status = read(
        "- [x] real\n\n```\n- [ ] x\n```\n\n~~~\n- [ ] x\n~~~\n\n<!--\n- [ ] x\n\n- [ ] y\n-->\n",
    );
    assert_eq!(
        (&status["steps"], &status["stage"]),
        (&json!({"total": 1, "done": 1}), &json!("verify"))
    );
}

#[test]
fn an_open_child_of_a_ticked_parent_is_next() {
    let status = read("- [x] parent\n  - [ ] child\n");
    assert_eq!((&status["next"]["text"], &status["stage"]), (&json!("child"), &json!("implement")));
}

#[test]
fn what_hides_steps_is_named_and_never_looks_finished() {
    for (body, code, line) in [
        ("- [x] a\n\n```\n- [ ] b\n", "broken-fence", 7),
        (
            "- [x] a\n\n```md\n```sh\nls\n```\n```\n\n- [ ] b\n\n```sh\nls\n```\n",
            "broken-fence",
            11,
        ),
        ("- [x] a\n\n<!-- note\n- [ ] b\n", "broken-comment", 7),
    ] {
        let status = read(body);
        assert_eq!(
            (&status["findings"][0]["code"], &status["findings"][0]["line"], &status["stage"]),
            (&json!(code), &json!(line), &json!("implement")),
            "{body}"
        );
    }
}

#[test]
fn every_list_marker_counts_and_other_marks_are_open() {
    let status = read("- [x] a\n1. [ ] b\n+ [ ] c\n- [~] d\n- [link](x)\n- [ ]\n");
    assert_eq!(status["steps"], json!({"total": 4, "done": 1}));
    assert_eq!(codes(&status["findings"]), ["unknown-mark"]);
    assert_eq!(
        read("<details>\n- [ ]* a\n- [X] b\n</details>\n")["steps"],
        json!({"total": 2, "done": 1})
    );
}

#[test]
fn prose_has_no_steps_and_is_not_finished() {
    Scratch::with_plan("# P\n\n승인: 2027-01-02\n\nJust do it.\n")
        .ok("status")
        .says("No steps")
        .says("[implement]");
}

#[test]
fn only_a_plain_command_is_a_check() {
    for (body, checks) in [
        ("  Verify: `a`", json!([["a", "pass"]])),
        ("  **검증:** `a`", json!([["a", "pass"]])),
        ("  Verify: `a` prints the table", json!([])),
        ("  Run: `deploy`", json!([])),
        ("  Run: `a`\n  Expected: a table", json!([])),
        ("\nRun:\n\n```bash\na\nb\n```\n\nExpected: FAIL because of x", json!([["a\nb", "fail"]])),
        ("  실행: `a` 기대: 통과", json!([["a", "pass"]])),
        ("  - [x] child\n\n  Verify: `a`", json!([["a", "pass"]])),
    ] {
        let next = &read(&format!("- [ ] step\n{body}\n"))["next"];
        let found: Vec<_> = next["checks"]
            .as_array()
            .unwrap()
            .iter()
            .map(|check| json!([check["command"], check["expect"]]))
            .collect();
        assert_eq!(json!(found), checks, "{body}");
    }
}

#[test]
fn resume_names_a_missing_file_before_the_step() {
    let app = Scratch::approved();
    app.write("src/count.txt", "").ok("done");
    std::fs::remove_file(app.root.join("src/count.txt")).unwrap();
    let out = app.ok("resume").out;
    assert!(out.find("src/count.txt is missing").unwrap() < out.find("Next step 2").unwrap());
    app.edit_doc("plan", "- Create: `src/lock.txt`", "- Delete: `src/count.txt:1-2`")
        .ok("resume")
        .omits("is missing");
}

#[test]
fn the_next_session_hears_of_work_done_since_the_last_tick() {
    let app = Scratch::approved();
    app.write("src/count.txt", "").ok("done");
    app.commit("Count").ok("resume").omits("since the last tick");
    later();
    app.write("src/lock.txt", "x").ok("resume").says("not committed: src/lock.txt");
    assert!(app.commit("Add the lock").context("next").contains("Add the lock"));
    std::fs::remove_dir_all(app.root.join(".loop")).unwrap();
    app.ok("resume").says("1 commit since the last tick").says("Add the lock");
}

#[test]
fn a_tick_changes_one_byte_however_the_plan_was_saved() {
    use unicode_normalization::UnicodeNormalization;
    let plan: String = "\u{feff}# 계획\r\n\r\n승인： 2027. 1. 2.\r\n\r\n-\u{a0}[ ] 하나\r\n  검증: `true`\r\n- [ ] 둘".nfd().collect();
    let app = Scratch::with_plan(&plan);
    app.ok("done").says("`true` passed");
    assert_eq!(app.read_doc("plan"), plan.replacen("[ ]", "[x]", 1));
    let wide: Vec<u8> = plan.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(app.write(&format!("{WORK}/plan.md"), wide).json("status")["next"]["text"], "하나");
}

#[test]
fn an_oversized_or_conflicted_plan_shuts_the_gate() {
    let app = Scratch::with_plan(&format!("승인: 2027-01-02\n\n- [ ] a\n{}", "x".repeat(5 << 20)));
    app.refused("resume").says("4 MiB");
    app.doc("plan", "승인: 2027-01-02\n\n<<<<<<< HEAD\n- [x] a\n=======\n- [ ] a\n>>>>>>> other\n")
        .refused("resume")
        .says("merge conflict at line 3");
    app.refused("approve --force");
}

#[test]
fn a_box_does_not_span_lines() {
    assert_eq!(Scratch::with_plan("- [x] a\n- [ \n] b\n").json("status")["steps"]["total"], 1);
}

#[test]
fn a_tick_does_not_turn_a_step_into_a_link_definition() {
    let app = Scratch::with_plan("- [ ]: deploy\n- [ ] b\n");
    app.ok("approve");
    app.ok("done").says("(1/2)");
    assert_eq!(app.state("plan"), "approved");
}

#[test]
fn steps_between_two_rules_are_not_front_matter_even_when_ticked() {
    let app = Scratch::with_plan("---\nGoal: lock\n\n* [x] a\n\n---\n\n- [ ] b\n");
    assert_eq!(app.json("status")["steps"]["total"], 2);
}
