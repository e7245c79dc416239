//! Comments, what they hold, and the reviewers whose findings they are.

use crate::support::*;
use serde_json::{Value, json};

fn add(app: &Scratch, arguments: &str) -> String {
    app.ok(&format!("--json comment add {arguments}")).json()["id"].as_str().unwrap().to_owned()
}

fn listed(app: &Scratch) -> Vec<Value> {
    app.json("comment list --work lockout")["comments"].as_array().unwrap().clone()
}

fn verified() -> Scratch {
    let app = Scratch::ticked();
    app.ok("verify");
    app
}

#[test]
fn a_comment_keeps_its_author_and_its_line_in_a_file_of_its_own() {
    let app = Scratch::drafted();
    let id = add(&app, "'Make it three: <b>3</b> & `a<b`' --on spec.md:8");
    let file = app.read(&format!("{WORK}/comments/{id}.md"));
    assert!(
        file.contains("file: \"./spec.md\"") && file.ends_with("&lt;b>3&lt;/b> &amp; `a<b`\n"),
        "{file}"
    );
    let comment = &listed(&app)[0];
    assert_eq!(comment["text"], "Make it three: <b>3</b> & `a<b`");
    assert_eq!(
        (&comment["state"], &comment["by"]),
        (&json!("open"), &json!("Test (test@example.com)"))
    );
    assert_eq!(comment["quote"], "- R2: The fifth failure locks the account.");

    app.ok(&format!("comment resolve {} 'Three now: \"3\"'", id.to_uppercase()));
    assert_eq!(listed(&app)[0]["resolution"], "Three now: \"3\"");
    app.refused(&format!("comment resolve {id} again")).says("resolved already");
    app.refused(&format!("comment defer {id}")).says("resolved already");
}

#[test]
fn a_place_is_named_as_people_name_it() {
    let app = Scratch::drafted();
    app.write("src/a.rs", "one\n\ntwo\n")
        .write(".gitignore", "local.txt\n")
        .write("local.txt", "private\n");
    let spec = format!("{WORK}/spec.md");
    for (typed, path, line) in [
        ("R2", spec.as_str(), json!(8)),
        ("spec:7", &spec, json!(7)),
        ("설계", &spec, Value::Null),
        (&format!("{spec}:8"), &spec, json!(8)),
        ("src/a.rs:1-3", "src/a.rs", json!(1)),
        ("src/a.rs:2", "src/a.rs", json!(3)),
    ] {
        let added = app.json(&format!("comment add x --on {typed}"));
        assert_eq!((added["path"].as_str(), &added["line"]), (Some(path), &line), "{typed}");
    }
    assert_eq!(app.cd("src").json("comment add x --on a.rs:1")["path"], "src/a.rs");
    for (arguments, cause) in [
        ("x --on src/a.rs:9", "has no line 9"),
        ("x --on src/b.rs:1", "no file `src/b.rs`"),
        ("x --on ../../.gitconfig:1", "no file"),
        ("x --on local.txt:1", "git ignores"),
        ("x --on R7", "R7"),
        (&"long ".repeat(5000).replace(' ', "-"), "20000 characters"),
    ] {
        app.refused(&format!("comment add {arguments}")).says(cause);
    }
    app.run("comment add ' '").exits(2);
    assert_eq!(listed(&app).len(), 7);
}

#[test]
fn a_comment_follows_its_line() {
    let app = Scratch::drafted();
    app.write("a.rs", "fn one() {\n    return;\n}\nfn two() {\n    return;\n}\n");
    add(&app, "x --on a.rs:5");
    for (text, line, outdated) in [
        ("// New.\n\nfn one() {\n    return;\n}\nfn two() {\n    return;\n}\n", json!(7), false),
        ("fn two() {\r\n\treturn;\r\n}\r\nfn one() {\r\n    return;\r\n}\r\n", json!(2), false),
        ("fn one() {\n    return;\n}\nfn two() {\n    panic!(\"no\");\n}\n", json!(5), true),
        ("struct Other;\n", Value::Null, true),
    ] {
        let comment = &listed(app.write("a.rs", text))[0];
        assert_eq!((&comment["line"], &comment["outdated"]), (&line, &json!(outdated)), "{text}");
    }
    app.remove("a.rs").ok("comment list").says("> return;  (the line is gone)");

    app.write("b.md", "- R1: Count\n- R2: Lock the account\n- R3: Unlock the account\n");
    add(&app, "y --on b.md:2");
    app.write("b.md", "- R1: Count\n- R3: Unlock the account\n");
    app.ok("comment list").says("Lock the account  (the line is gone)");
}

#[test]
fn one_on_a_document_holds_its_approval_and_no_other() {
    let app = Scratch::drafted();
    let id = add(&app, "'Three, not five' --on R2");
    app.ok("approve intent");
    app.refused("approve spec").says(&format!("comment {id} is open: Three, not five"));
    app.refused("approve --all");
    app.ok(&format!("comment resolve {id} changed")).says("loop approve spec");
    app.ok("approve spec");
    add(&app, "'Too short' --on plan");
    app.refused("approve plan");
    app.ok("approve plan --force");
    assert!(app.read_doc("loop").contains("loop:force-approve"));
}

#[test]
fn open_comments_come_first_and_the_context_keeps_its_size() {
    let app = Scratch::approved();
    let id = add(&app, "'Count by address' --on R1");
    for text in [app.ok("resume").out, app.context("s")] {
        assert!(text.find(&id).unwrap() < text.find("Write the counter").unwrap(), "{text}");
    }
    assert_eq!(app.json("status")["gate"], "open");
    in_parallel(30, |number| _ = add(&app, &format!("'{number} {}'", "긴 의견 ".repeat(200))));
    let context = app.context("t");
    assert!(context.encode_utf16().count() <= 4000 && context.contains("Open comments (31)"));
    assert!(context.contains("Write the counter"), "{context}");
}

#[test]
fn any_open_comment_holds_the_review_and_the_end() {
    let app = verified();
    let id = add(&app, "'Off by one' --on src/lock.txt --as logic");
    app.refused("review --passed").says("Off by one");
    app.refused("finish").says("Off by one");
    let second = add(&app, "'No test' --as tests");
    app.ok("review --findings 1").says("2 findings");
    app.ok("review").omits("comments/").omits("loop.md");
    app.ok(&format!("comment resolve {second} 'Added'"));
    app.ok(&format!("comment resolve {id} 'Fixed'"));
    app.ok("review --passed");
    add(&app, "'One more'");
    app.ok("finish --force 'Out of time'");
    app.ok("pr --work lockout").says("Off by one").says("Fixed").says("One more");
    app.commit("Finish").ok("archive");
    app.ok("comment list --work lockout").says("Off by one");
    app.ok(&format!("new --from {}", app.json("list")["deferred"][0]["id"])).says("one-more");
}

#[test]
fn a_comment_that_cannot_be_read_holds_what_an_open_one_would() {
    for text in [
        "no front matter\n",
        "---\nstate: later\n---\n",
        "---\n<<<<<<< a\nstate: resolved\n=======\nstate: deferred\n>>>>>>> b\n---\n",
    ] {
        let app = verified();
        app.write(&format!("{WORK}/comments/odd.md"), text);
        app.refused("finish").says("comments/odd.md");
        app.edit_doc("intent", "guess", "try").refused("approve intent").says("comments/odd.md");
    }
}

#[test]
fn a_deferred_comment_outlives_its_work_until_it_is_taken_up() {
    let app = verified();
    let ids = ["'Tell the user by mail' --on R2", "'Rename it'"].map(|it| add(&app, it));
    app.refused(&format!("new --from {}", ids[0])).says("only a deferred comment");
    ids.iter().for_each(|id| _ = app.ok(&format!("comment defer {id}")));
    app.ok("finish");
    app.commit("Finish").ok("archive");
    app.ok("list").says("Tell the user by mail").says("Rename it");

    app.ok(&format!("comment resolve {} 'Done by hand'", ids[1]));
    let path = app.json(&format!("new --from {}", ids[0]))["path"].as_str().unwrap().to_owned();
    let intent = app.read(&format!("{path}/intent.md"));
    assert!(
        intent.contains("Tell the user by mail") && intent.contains("R2: The fifth"),
        "{intent}"
    );
    assert_eq!(app.json("list")["deferred"], json!([]));
}

#[test]
fn deferring_is_a_persons_word_and_the_files_are_loops() {
    let app = Scratch::approved();
    let id = add(&app, "'Count by address'");
    let (decision, reason) = app.shell(&format!("loop comment defer {id}"));
    assert!(decision == "ask" && reason.contains("Count by address"), "{reason}");
    assert_eq!(app.shell("loop view --no-open").0, "ask");
    for command in [
        "loop view",
        "loop comment add x",
        "loop comment list",
        &format!("loop comment resolve {id} x"),
    ] {
        assert_eq!(app.shell(command).0, "pass", "{command}");
    }
    let file = format!("{WORK}/comments/{id}.md");
    assert_eq!(app.editing(&file, "open", "deferred").0, "deny");
    for command in [
        format!("rm {file}"),
        format!("rm -r {WORK}/comments"),
        format!("sed -i s/open/resolved/ {file}"),
    ] {
        assert_ne!(app.shell(&command).0, "pass", "{command}");
    }
}

#[test]
fn branches_merge_and_twenty_at_once_are_all_kept() {
    let app = Scratch::approved();
    for branch in ["one", "two"] {
        app.git(&format!("switch -qc {branch} main"));
        in_parallel(20, |number| {
            _ = add(&app, &format!("'{branch} {number}' --on R1 --work lockout"))
        });
        app.commit("Comment");
    }
    app.git("merge -q --no-edit one");
    let texts: std::collections::BTreeSet<_> =
        listed(&app).iter().map(|it| it["text"].to_string()).collect();
    assert_eq!(texts.len(), 40);
}

#[test]
fn each_reviewer_has_an_angle_and_a_brief_that_ends_with_how_to_record() {
    for (path, count) in [("docs/a.md", 2), ("src/a.rs", 7), ("src/auth/a.rs", 9)] {
        let app = Scratch::approved();
        let review = app.write(path, "x\n").json("review");
        let briefs = review["briefs"].as_array().unwrap();
        let angles: std::collections::BTreeSet<_> =
            briefs.iter().map(|it| it["angle"].as_str().unwrap()).collect();
        assert_eq!(angles.len(), count, "{path}");
        for angle in angles {
            let brief =
                app.ok(&format!("review --angle {angle}")).says("R2: The fifth").says(path).out;
            let command = brief
                .trim_end()
                .rsplit('`')
                .nth(1)
                .unwrap()
                .replace("PATH:LINE", &format!("{path}:1"));
            assert_eq!(app.json(command.strip_prefix("loop ").unwrap())["as"], angle);
        }
    }
}

#[test]
fn a_missed_case_is_added_once_and_reaches_the_reviewers() {
    let app = Scratch::new();
    app.write(
        "REVIEW.md",
        "# Review\r\n\r\n## Missed cases\r\n\r\n- Time zones\r\n\r\n## Style\r\n\r\nShort.\r\n",
    );
    for added in [true, false] {
        assert_eq!(app.json("review --missed 'A retry charges twice'")["added"], added);
    }
    assert!(
        app.read("REVIEW.md").contains("- Time zones\r\n- A retry charges twice\r\n\r\n## Style")
    );
    app.remove("REVIEW.md").ok("review --missed 'Empty carts'");
    app.write("src/a.rs", "x").ok("review --angle logic --base HEAD").says("- Empty carts");
}
