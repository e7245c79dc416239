//! A project that release 0.1.0 (commit 0dbff79) made. `released/` holds its history, its notes,
//! its local state, and in `expected.json` what that binary said of it.

use crate::support::*;
use loop_harness::base::Dir;
use serde_json::Value;
use std::path::Path;

fn fixture() -> Dir {
    Dir::fenced(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released"))
}

fn read(name: &str) -> String {
    std::fs::read_to_string(fixture().join(name)).unwrap()
}

fn released() -> Scratch {
    let app = Scratch::outside_git("app");
    app.git("init -q");
    app.exec("git", &["fast-import", "--quiet"], &read("history.fast-import")).exits(0);
    app.git("reset -q --hard main");
    for (from, to) in [("memory", app.memory("")), ("state", ".loop/state/".into())] {
        for file in fixture().sub(from).unwrap().files().unwrap() {
            app.write(&format!("{to}{file}"), read(&format!("{from}/{file}")));
        }
    }
    app.write(".loop/state/.gitignore", "*\n");
    app
}

#[test]
fn opens_with_the_same_states_and_no_file_changed() {
    let (app, expected) =
        (released(), serde_json::from_str::<Value>(&read("expected.json")).unwrap());
    let listed = app.json("list");
    assert_eq!(
        listed["work"].as_array().unwrap().len(),
        expected["work"].as_object().unwrap().len()
    );
    for row in listed["work"].as_array().unwrap() {
        let name = row["work"].as_str().unwrap();
        let status = app.json(&format!("status --work {name}"));
        for (key, value) in expected["work"][name].as_object().unwrap() {
            assert_eq!(&status[key], value, "{name} {key}");
        }
        assert_eq!(row["stage"], status["stage"], "{name}");
    }
    for (index, note) in expected["notes"].as_array().unwrap().iter().enumerate() {
        for (key, value) in note.as_object().unwrap() {
            assert_eq!(&app.json("memory list")["notes"][index][key], value);
        }
    }
    app.ok("resume").says("2027-01-02-approved").says("Blocked: no key");
    app.ok("box list").says("Count failures");
    assert_eq!(
        (app.writing("generated/a", ""), app.shell("git push").0),
        ("ask".into(), "pass".into())
    );
    let first = app.git("rev-list --max-parents=0 HEAD");
    app.run(&format!("check --base {first}"))
        .says("13 work folders")
        .omits("archived")
        .omits("unreadable");
    assert_eq!(app.git("status --porcelain"), "");
}

#[test]
fn its_work_goes_on_to_the_end() {
    let app = released();
    app.ok("done");
    app.ok("done");
    app.ok("verify");
    app.ok("finish");
    app.ok("verify --work skipped").omits("`false`");
    app.ok("pr --work skipped").says("needs ¦ hardware");
    app.ok("archive").says("abandoned").says("by-hand").says("잠금").omits("amended");
}

#[test]
fn a_line_is_replaced_when_its_document_is_next_approved() {
    let app = released();
    let stamps = |work: &str| {
        ["intent", "spec", "plan"].map(|doc| {
            app.read(&format!("docs/work/2027-01-02-{work}/{doc}.md")).contains("loop:2")
        })
    };
    app.ok("approve --all --work 2027-01-02-stale").says("Reopened \"Task 1");
    assert_eq!(stamps("stale"), [false, true, true]);
    app.ok("approve spec --work reformatted").says("Reopened \"Task 2").omits("Reopened \"Task 1");
    assert_eq!(stamps("reformatted"), [false, true, false]);
    for work in ["2027-01-02-stale", "reformatted"] {
        assert_eq!(app.json(&format!("status --work {work}"))["gate"], "open");
    }
    let spec = "docs/work/2027-01-02-approved/spec.md";
    app.write(spec, app.read(spec).replace(" <!--", " 무효 <!--")).refused("resume");
}
