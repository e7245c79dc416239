//! `loop approve` on a terminal.

use crate::{support::*, terminal::Terminal};

#[test]
#[ignore = "needs tmux: run .ci/clients"]
fn a_person_pages_comments_leaves_and_then_approves_the_change() {
    let app = Scratch::drafted().var("LANG", "C.UTF-8");
    let long: String =
        (1..=50).map(|number| format!("\nParagraph {number}, **strong**.\n")).collect();
    app.doc("spec", &format!("{SPEC}\n## Notes\n{long}"));
    let terminal = Terminal::start(app.clone(), &[BINARY, "approve", "--all"]);
    assert!(!terminal.shows("People guess passwords").screen().contains("fifth"));
    let screen = terminal.press("a").shows("Paragraph 1, strong.").screen();
    assert!(!screen.contains("Paragraph 50"), "{screen}");
    terminal
        .press("y")
        .press("Space")
        .shows("Paragraph 50")
        .press("c")
        .press("Left")
        .submit("세 번으로")
        .submit("R2");
    terminal
        .shows("Added")
        .press("a")
        .press("l")
        .until("approval", || app.state("intent") == "approved");
    let comment = &app.json("comment list")["comments"][0];
    assert!(comment["text"] == "세 번으로" && comment["line"] == 8 && app.state("spec") == "none");
    drop(terminal);

    app.ok(&format!("comment resolve {} changed", comment["id"]));
    app.ok("approve spec");
    app.edit_doc("spec", "fifth", "third").edit_doc("spec", "Paragraph 50", "TBD");
    let terminal = Terminal::start(app.clone(), &[BINARY, "approve", "spec"]);
    let screen = terminal.shows("third failure").screen();
    assert!(
        screen.find("TBD").unwrap() < screen.find("fifth").unwrap()
            && !screen.contains("Paragraph 20"),
        "{screen}"
    );
    terminal.press("a").press("l");
    assert_eq!(app.state("spec"), "stale");
    drop(terminal);

    app.edit_doc("spec", "TBD", "Paragraph 50");
    let terminal = Terminal::start(app.clone(), &[BINARY, "approve", "spec"]);
    terminal
        .shows("third failure")
        .press("a")
        .until("approval", || app.state("spec") == "approved");
}
