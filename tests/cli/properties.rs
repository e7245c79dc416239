//! Seeded property tests of the parsers and the splices.

use loop_harness::{
    base::{Env, Text, clock::Clock},
    guard,
    markdown::{Outline, escape, front_matter},
    memory::Note,
    messages::Lang,
    project::Project,
    text::secret,
    work::{
        Doc, Document,
        approval::{Format, Stamp, write},
        boxes,
        plan::Plan,
        spec::Spec,
    },
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

const MARKDOWN: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "- ",
    "- [ ] ",
    "- [x] ",
    "1. [~] ",
    "  ",
    "> ",
    "# ",
    "## ",
    "```",
    "~~~",
    "`a`",
    "`",
    "<!--",
    "-->",
    "<div>",
    "---",
    "| a ",
    "**",
    "승인:",
    "승인: 2027-01-02",
    "재개:",
    "Verify: ",
    "Run: ",
    "Expected: FAIL",
    "Create: ",
    "R1",
    "R2-R4",
    "한",
    "\u{1112}\u{1161}",
    "\u{a0}",
    "：",
    "[",
    "]",
    "\\",
    "word ",
];
const SHELL: &[&str] = &[
    " ",
    " ",
    "\n",
    "git ",
    "push ",
    "add ",
    "checkout ",
    "rm ",
    "-rf ",
    "-",
    "--",
    "sudo ",
    "bash -c ",
    "find ",
    "-exec ",
    "xargs ",
    "-I",
    "cd ",
    "cp ",
    "sed -i ",
    "psql ",
    "loop ",
    "approve ",
    "echo ",
    "'",
    "\"",
    "$(",
    ")",
    "${",
    "}",
    "{",
    ",",
    "`",
    "|",
    "&&",
    ";",
    ">",
    "<<E\n",
    "\nE\n",
    "~",
    "*",
    "/",
    "..",
    "a=",
    "$a",
    "\\",
    "한",
];

fn soup(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 0..30).prop_map(|pieces| pieces.concat())
}

fn document(text: impl Into<Text>) -> Document {
    Document::of_text(Doc::Plan, text.into())
}

fn fingerprints(document: &Document) -> [loop_harness::base::Digest; 2] {
    [Format::Loop1, Format::Loop2].map(|format| document.fingerprint(format))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_tick_ticks_that_step_and_keeps_the_fingerprint(source in soup(MARKDOWN)) {
        let before = document(source);
        let plan = Plan::read(&before.outline);
        Spec::read(&before.outline);
        if let Some(step) = plan.next() {
            let after = document(boxes::with_boxes(&before.text, &[step.line].into(), true));
            prop_assert!(Plan::read(&after.outline).steps[step.number - 1].is_done());
            prop_assert_eq!(fingerprints(&after), fingerprints(&before));
        }
    }

    #[test]
    fn line_ends_and_a_bom_do_not_change_the_fingerprint(source in soup(MARKDOWN)) {
        let windows = format!("\u{feff}{}", source.replace("\r\n", "\n").replace('\n', "\r\n"));
        prop_assert_eq!(fingerprints(&document(windows.as_str())), fingerprints(&document(source)));
    }

    #[test]
    fn an_approval_is_read_back_and_keeps_the_fingerprint(head in select(&["", "# T\n", "# T\n승인:\n", "**승인:** 대기\n", "# T\n- **Approved: soon** <!-- mine -->\n", "T\n===\n"][..]), body in soup(MARKDOWN), name in soup(MARKDOWN)) {
        let (before, date) = (document(format!("{head}\n## S\n{body}")), jiff::civil::date(2027, 1, 2));
        let after = write::seal(&write::dated(&before, Lang::Ko, date, Some(&name)), Stamp { by: Some(name.clone()), ..Stamp::default() }).unwrap();
        prop_assert_eq!(after.dated_line().map(|line| (line.date, line.stamp.is_some())), Some((Some(date), true)));
        prop_assert_eq!(fingerprints(&after), fingerprints(&before));
    }

    #[test]
    fn escaped_text_stays_one_plain_item(text in soup(MARKDOWN)) {
        let outline = Outline::parse(&format!("- {} x <!-- {} -->\n- last\n", escape::inline(&text), escape::comment(&text)));
        prop_assert_eq!(outline.blocks.len(), 2);
        prop_assert!(outline.blocks.iter().all(|block| block.heading_level().is_none() && block.mark.is_none() && !block.is_code()));
    }

    #[test]
    fn a_comments_text_is_read_back(text in soup(MARKDOWN), entity in select(&["", "&lt;", "&amp;", "![", "&#33;["][..])) {
        let text = text.replace("word ", entity);
        prop_assert_eq!(escape::from_paragraphs(&escape::paragraphs(&text)), text);
    }

    #[test]
    fn a_description_and_hits_are_read_back(description in "[ -~가-힣]{0,40}[a-z]", hits in 1..999u32) {
        let mut text = Text::from(format!("---\ndescription: {}\n---\n", front_matter::quoted(&description)));
        front_matter::set(&mut text, "hits", &hits.to_string());
        let note = Note::parse("n.md", text);
        prop_assert_eq!((note.description, note.hits), (loop_harness::text::words::one_line(&description), hits));
    }

    #[test]
    fn the_guard_never_panics_and_quoted_text_is_data(command in soup(SHELL)) {
        let folder = tempfile::tempdir().unwrap();
        let project = Project::open(Env { cwd: folder.path().into(), home: Some(folder.path().into()), clock: Clock::default(), session: None });
        guard::judge(&project, &command, folder.path());
        secret::find(&command);
        let quoted = format!("echo '{}'", command.replace('\'', ""));
        prop_assert!(guard::judge(&project, &quoted, folder.path()).is_empty());
    }
}
