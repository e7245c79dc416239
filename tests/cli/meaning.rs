//! Format `loop:2`: which changes end an approval, and which do not.

use crate::support::*;

const BODY: &str = "
## Rules!

Wait 2*3*4 seconds, _then_ run `a  b` as [the guide](../../guide.md#wait \"Why\") says. See https://example.com/a, 1~2 or 3~4 times.

```js
const wait = (a + b) * c; // 'x'
if (wait) {
  sleep(wait);
}
```

| Case | Wait |
|---|---|
| first | `1` |
| `a|b` | more |

- [x] Lock the account
- [ ] Lock the address
  - at once

1. One
2. Two

> Quoted.

<!-- a remark -->
";

fn state_after(app: &Scratch, approved: &str, old: &str, new: &str) -> String {
    app.doc("intent", approved).edit_doc("intent", old, new).state("intent")
}

fn approved_body() -> (Scratch, String) {
    let app = Scratch::drafted();
    app.doc("intent", &format!("{INTENT}{BODY}")).ok("approve");
    let approved = app.read_doc("intent");
    (app, approved)
}

#[test]
fn every_change_of_meaning_is_noticed() {
    let (app, approved) = approved_body();
    for (old, new) in [
        ("(a + b) * c", "a + b * c"),
        ("'x'", "\"x\""),
        ("  sleep", "sleep"),
        ("c; //", "c //"),
        ("```js", "```py"),
        ("`a  b`", "`a b`"),
        ("2*3*4", "234"),
        ("../../guide.md", "../guide.md"),
        ("../../guide.md", "../../2026/guide.md"),
        ("#wait", "#go"),
        ("\"Why\"", "\"How\""),
        ("as [the guide]", "[as the guide]"),
        ("| first | `1` |", "| first `1` | |"),
        ("| more |", "| less |"),
        ("[x] Lock the account\n- [ ]", "[ ] Lock the account\n- [x]"),
        ("  - at once", "- at once"),
        ("1. One\n2. Two", "- One\n- Two"),
        ("> Quoted.", "Quoted."),
        ("a remark", "another"),
        ("Wait 2", "~~Wait~~ 2"),
    ] {
        assert_eq!(state_after(&app, &approved, old, new), "stale", "{new}");
    }
}

#[test]
fn what_a_formatter_does_to_prose_is_not() {
    let (app, approved) = approved_body();
    for (old, new) in [
        ("## Rules!", "Rules\n---"),
        ("_then_", "*then*"),
        ("_then_", "_ then _"),
        ("seconds, ", "seconds,\n"),
        ("[the guide]", "[ the\nguide ]"),
        ("../../guide.md", "./../../guide.md"),
        ("https://example.com/a", "<https://example.com/a>"),
        ("1~2 or 3~4", "1~~2 or 3~~4"),
        (
            "| Case | Wait |\n|---|---|\n| first | `1` |",
            "| Case  | Wait |\n| ----- | ---- |\nfirst   | `1`",
        ),
        (
            "- [x] Lock the account\n- [ ] Lock the address\n  - at",
            "* [X] Lock the account\n\n* [ ] Lock the address\n    * at",
        ),
        ("2. Two", "1. Two"),
        (" Test <!--", "\nTest\n\n<!--"),
    ] {
        assert_eq!(state_after(&app, &approved, old, new), "approved", "{new}");
    }
}

#[test]
fn the_words_on_the_approval_line_count() {
    for doc in ["spec", "plan"] {
        let app = Scratch::approved();
        let approved = app.read_doc(doc);
        for (old, new) in [
            ("02 Test", "02 withdrawn Test"),
            ("02 Test", "02 Test 무효"),
            ("02 Test", "02 Kim"),
            ("02 Test", "01 Test"),
            ("by=test", "by=kim"),
            (" -->\n", " --> withdrawn\n"),
            (" -->\n", " --> scratch that for now\n"),
            ("Approved:", "Not Approved:"),
        ] {
            app.doc(doc, &approved).edit_doc(doc, old, new);
            assert_eq!(app.json("status")["gate"], "shut", "{doc}: {new}");
            let path = format!("{WORK}/{doc}.md");
            assert_ne!(app.writing(&path, &approved), "pass", "{doc}: {new}");
            app.ok("approve --all");
            assert!(
                app.json("status")["gate"] == "open" && !app.read_doc(doc).contains("withdrawn"),
                "{doc}: {new}"
            );
            app.doc(doc, &approved).ok("approve --all");
        }
    }
}

#[test]
fn any_name_stays_text_and_none_is_needed() {
    for name in ["이 대기", "Void *Not* <b> --> Resume: x", ""] {
        let app = Scratch::drafted();
        app.git(&format!("config user.name '{name}'"));
        app.git(&format!("config user.email '{name}'"));
        app.ok("approve --all --no-commit");
        assert_eq!(app.json("status")["gate"], "open", "{name}");
        assert_eq!(app.edit_doc("plan", "the counter", "it").state("plan"), "amended", "{name}");
    }
}

#[test]
fn a_hand_typed_date_covers_the_text_that_was_first_seen_with_it() {
    type Look = fn(&Scratch);
    let looks: [Look; 3] = [
        |app| _ = app.ok("list"),
        |app| _ = app.hook("claude", "prompt", serde_json::json!({})),
        |app| {
            app.remove(".loop").editing(&format!("{WORK}/spec.md"), "locks", "never locks");
        },
    ];
    for look in looks {
        let app = Scratch::drafted();
        app.commit("Draft");
        for doc in ["intent", "spec", "plan"] {
            app.edit_doc(doc, "Approved:", "Approved: 2027-01-02");
        }
        look(&app);
        app.edit_doc("spec", "locks", "never locks").git("stash -q");
        app.ok("status");
        app.git("stash pop -q");
        assert_eq!(app.commit("Reversed").state("spec"), "stale");
        app.edit_doc("spec", " 2027-01-02", "").ok("status");
        app.edit_doc("spec", "Approved:", "Approved: 2027-01-02");
        assert_eq!(app.state("spec"), "approved", "the person has typed it again");
    }
}

#[test]
fn a_remark_after_a_hand_typed_date_approves_nothing() {
    let app = Scratch::with_plan("Approved: 2027-01-02\n\n- [ ] a\n  Verify: `false`\n");
    assert_eq!(
        app.commit("Plan").edit_doc("plan", "-02", "-02 needs changes").state("plan"),
        "stale"
    );
    app.edit_doc("plan", "false", "true").commit("Object").remove(".loop/state/seen");
    assert_eq!(app.state("plan"), "stale");
    assert_eq!(app.edit_doc("plan", "needs changes", "15:30").state("plan"), "approved");
}

#[test]
fn a_hand_typed_date_is_traced_through_a_merge() {
    let app = Scratch::new();
    app.git("switch -qc topic");
    app.doc("plan", "Approved: 2027-01-02\n\n- [ ] a\n  Verify: `false`\n").commit("Approve");
    app.edit_doc("plan", "false", "true").commit("Weaken").git("switch -q main");
    app.write("a", "").commit("Other").git("merge -q --no-edit topic");
    assert_eq!(app.write("b", "").commit("Later").state("plan"), "stale");
}
