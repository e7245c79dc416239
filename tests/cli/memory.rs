use crate::support::*;
use serde_json::json;

/// Built at run time, so that no scanner takes this file for a leak.
pub fn token() -> String {
    format!("ghp_{}", "aB3dE6gH9".repeat(4))
}

#[test]
fn the_folder_is_claude_codes() {
    let app = Scratch::named("My.App_v2 한");
    assert!(app.memory("").ends_with("-projects-My-App-v2--/memory/"));
    app.write(".claude/settings.local.json", r#"{"autoMemoryDirectory": "~/notes"}"#);
    assert_eq!(app.memory(""), format!("{}/notes/", app.home.display()));
}

#[test]
fn hits_are_raised_in_place_and_descriptions_are_read_whole() {
    let app = Scratch::new();
    for (before, after, description) in [
        (
            "description: fix: see PR #44\nmetadata: \n  node_type: memory\n  hits: 2\n  extra: x",
            "hits: 3",
            "fix: see PR #44",
        ),
        ("description: >-\n  folded\n  text\nhits: 2 # by hand", "hits: 3", "folded text"),
        ("description: \"a \\\"b\\\"\"\nmetadata: {type: user, hits: 2}", "hits: 3", "a \"b\""),
    ] {
        let note = format!("\u{feff}---\n{before}\n---\nbody").replace('\n', "\r\n");
        app.write(&app.memory("n.md"), &note).ok("memory hit n.md");
        assert_eq!(app.read(&app.memory("n.md")), note.replace("hits: 2", after));
        assert_eq!(app.json("memory list")["notes"][0]["description"], description);
    }
}

#[test]
fn different_notes_get_different_files() {
    let app = Scratch::new();
    for args in [
        "'C++ 빌드'",
        "'C# 빌드'",
        "배포",
        "'same' --body one",
        "'same' --body two",
        "MEMORY",
        "'!!!'",
    ] {
        app.ok(&format!("memory add {args}")).says("Saved");
    }
    assert_eq!(app.read(&app.memory("MEMORY.md")).lines().count(), 7);
    assert!(app.has(&app.memory("배포.md")));
}

#[test]
fn parallel_writers_lose_nothing() {
    let app = Scratch::new();
    app.ok("memory add shared");
    in_parallel(40, |number| {
        drop(app.ok(&if number % 2 == 0 {
            format!("memory add 'note {number}'")
        } else {
            "memory hit shared".into()
        }))
    });
    let notes = app.json("memory list");
    assert_eq!(
        (notes["notes"].as_array().unwrap().len(), &notes["notes"][0]["hits"]),
        (21, &json!(21))
    );
    assert_eq!(app.read(&app.memory("MEMORY.md")).lines().count(), 21);
}

#[test]
fn korean_is_found_through_particles_and_compounds() {
    let app = Scratch::new();
    app.ok("memory add '운영 배포는 금요일에 하지 않는다'");
    app.ok("memory add '테스트는 실제 DB로 한다'");
    for query in ["배포", "배포를", "운영배포", "deploying"] {
        assert_eq!(
            app.json(&format!("memory find {query}"))["notes"][0]["description"],
            "운영 배포는 금요일에 하지 않는다"
        );
    }
}

#[test]
fn a_search_crosses_languages_and_names_what_it_could_not_read() {
    let app = Scratch::new();
    app.ok("memory add 'Refunds need an admin'");
    app.ok("memory add '빌드 캐시는 지우지 않는다'");
    // 한글 in CP949.
    app.write(&app.memory("legacy.md"), b"\xc7\xd1\xb1\xdb");
    let found = app.json("memory find 환불은 관리자만");
    assert_eq!(found["notes"][0]["file"], "refunds-need-an-admin.md");
    assert_eq!(found["findings"][0]["path"], "legacy.md");
}

#[test]
fn one_session_counts_once_in_merge_too() {
    let app = Scratch::new();
    (0..5).for_each(|_| assert_eq!(app.session("a").json("memory add 'Use pnpm'")["hits"], 1));
    app.session("a").ok("memory add 'pnpm only'").says("loop memory merge pnpm-only use-pnpm");
    assert_eq!(app.session("a").json("memory merge pnpm-only use-pnpm")["hits"], 1);
    app.session("b").ok("memory add 'Never yarn'");
    assert_eq!(app.session("b").json("memory merge never-yarn use-pnpm")["hits"], 2);
    assert_eq!(app.session("b").json("memory hit use-pnpm")["hits"], 2);
    assert_eq!(app.json("memory find yarn")["notes"][0]["file"], "use-pnpm.md");
    app.ok("memory review").says("loop memory promote use-pnpm");
}

#[test]
fn a_contradiction_is_replaced_and_its_rule_withdrawn() {
    let app = Scratch::new();
    app.ok("memory add 'Use JDK 17' --always");
    app.ok("memory add 'Use JDK 21, not 17'")
        .says("Saved")
        .says("loop memory replace use-jdk-17 use-jdk-21-not-17");
    app.ok("memory promote use-jdk-17");
    app.ok("memory hit use-jdk-21-not-17");
    app.ok("memory replace use-jdk-17 use-jdk-21-not-17").says("--withdraw");
    assert_eq!(app.json("memory list")["notes"][0]["hits"], 1);
    assert!(app.read("AGENTS.md").contains("JDK 17"));
    app.ok("memory replace use-jdk-17 use-jdk-21-not-17 --withdraw");
    assert!(!app.read("AGENTS.md").contains("JDK"));
    app.ok("memory review").says("Nothing to review");
}

#[cfg(unix)]
#[test]
fn promotion_adds_one_line_through_a_link() {
    let app = Scratch::new();
    let (head, tail) = (
        format!("\u{feff}{}## 자주 틀리는 것 (모음)\r\n\r\n* old\r\n", "text\r\n\r\n".repeat(100)),
        "\r\n## Other\r\nend",
    );
    app.write("real.md", format!("{head}{tail}"));
    std::os::unix::fs::symlink("real.md", app.root.join("AGENTS.md")).unwrap();
    app.ok("memory add n --body 'Why: a --> b'");
    for _ in 0..2 {
        app.ok("memory promote n --as '# not a heading <!--'").says("past 200");
        assert_eq!(
            app.read("real.md"),
            format!("{head}* \\# not a heading &lt;!-- <!-- a --&gt; b (2027-01-02) -->\r\n{tail}")
        );
    }
    assert!(app.root.join("AGENTS.md").is_symlink() && app.has(&app.memory("archive/n.md")));
}

#[test]
fn promotion_fits_a_table_and_keeps_personal_notes_personal() {
    let app = Scratch::new();
    app.write("AGENTS.md", "## Commands\n\n| What | How |\n|---|---|\n| a | b |\n")
        .ok("memory add 'x | y'");
    app.ok("memory promote x-y --section commands");
    assert!(
        app.read("AGENTS.md")
            .ends_with("| a | b |\n| x \\| y <!-- recorded 1 time (2027-01-02) --> | |\n")
    );
    app.ok("memory add terse --type user");
    app.refused("memory promote terse").says("--personal");
    app.ok("memory promote terse --personal");
    assert!(app.read("../../.claude/CLAUDE.md").contains("- terse"));
}

#[test]
fn credentials_are_refused_and_never_repeated() {
    let (app, token) = (Scratch::approved(), token());
    app.refused(&format!("memory add 'use {token}'")).omits(&token);
    app.refused("handoff --next 'log in with password=hunter2abc9'").omits("hunter2");
    app.ok("memory add 'The token is in GITHUB_TOKEN; password: see the vault'");
    app.write(&app.memory("bad.md"), format!("count.txt needs {token}"))
        .write(&app.memory("handoff.md"), format!("- Next: {token}"));
    app.refused("memory promote bad").omits(&token);
    ["context --host codex", "resume", "memory list", "memory find needs", "memory review"]
        .iter()
        .for_each(|line| drop(app.ok(line).omits(&token)));
}

#[test]
fn review_finds_each_kind_and_repairs_the_index() {
    let app = Scratch::new();
    for text in [
        "Run the linter first",
        "Run the linter first please",
        "See `src/gone.rs`",
        "Keep commits small",
        "Dropped rule",
    ] {
        app.ok(&format!("memory add '{text}'"));
    }
    app.ok("memory promote dropped-rule");
    app.write("AGENTS.md", "- Keep commits small\n").write(&app.memory("loose.md"), "loose");
    app.write(
        &app.memory("MEMORY.md"),
        app.read(&app.memory("MEMORY.md")) + "- [x](dead.md) — x\n" + &"my own line\n".repeat(150),
    );
    let review = app.var("LOOP_NOW", "2100-01-01T00:00:00Z").json("memory review");
    for code in [
        "likely-duplicate",
        "missing-file",
        "old-note",
        "recorded-again",
        "promotion-lost",
        "not-in-index",
        "dead-index-line",
        "index-crowded",
    ] {
        assert!(codes(&review["findings"]).contains(&code), "{code}: {review}");
    }
    app.ok("memory review --fix").says("Repaired 2 lines").omits("dead.md");
    assert_eq!(app.read(&app.memory("MEMORY.md")).matches("my own line").count(), 150);
}

#[test]
fn a_note_written_by_the_agents_own_tool_gets_lookalikes_and_an_index_line() {
    let app = Scratch::new();
    app.ok("memory add 'Use pnpm, never npm'");
    app.write(&app.memory("pm.md"), "---\ndescription: Install with pnpm\n---\n");
    let reply = app.hook(
        "claude",
        "post-tool",
        json!({"tool_name": "Write", "tool_input": {"file_path": app.memory("pm.md")}}),
    );
    assert!(reply.to_string().contains("loop memory merge pm use-pnpm-never-npm"), "{reply}");
    assert!(app.read(&app.memory("MEMORY.md")).contains("(pm.md)"));
}

#[test]
fn letter_case_counts_only_in_options_and_code() {
    let app = Scratch::new();
    app.ok("memory add 'Run tests with -v'");
    app.ok("memory add 'run Tests with -v.'").says("2 hits");
    app.ok("memory add 'Run tests with -V'").says("Saved");
    app.ok("memory add 'Use pnpm'");
    app.ok("memory add 'Use Node 20'").omits("Similar");
}
