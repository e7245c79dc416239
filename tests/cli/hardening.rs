//! Kills, bad files and links.

use crate::support::*;
use serde_json::json;
use std::{
    process::Stdio,
    time::{Duration, Instant},
};

/// Each command, with `{}` for a number that makes the call a new one.
const WRITERS: [&str; 10] = [
    "new t{}",
    "done {}",
    "approve plan --no-commit",
    "handoff --next n{}",
    "memory add n{}",
    "memory hit shared",
    "memory promote p{}",
    "box post i{}",
    "use lockout",
    "init --host claude",
];

fn kill_within(app: &Scratch, line: &str, lifetime: Duration, seed: u32) {
    let mut command = app.command(BINARY);
    let mut child =
        command.args(line.split(' ')).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    std::thread::sleep(lifetime * (seed.wrapping_mul(2_654_435_761) % 100) / 100);
    let _ = child.kill();
    child.wait().unwrap();
}

#[test]
fn a_command_of_several_writes_can_be_run_again_after_a_kill() {
    let app = Scratch::new();
    app.write("AGENTS.md", "- Full check: `true`\n");
    let memory = app.memory("");
    for round in 0..25 {
        let (name, index) = (format!("2027-01-02-w{round}"), format!("docs/index{round}.md"));
        app.ok(&format!("new w{round}"));
        app.write(&format!("docs/work/{name}/notes.md"), "[a](../../../README.md)\n");
        app.write(&index, format!("[b](work/{name}/notes.md)\n"));
        let started = Instant::now();
        for note in ["a", "b", "c"] {
            app.ok(&format!("memory add {note}{round}"));
        }
        let lifetime = started.elapsed() / 2;
        let lines = [
            "memory merge a{} b{}",
            "memory replace c{} b{}",
            "memory forget b{}",
            "verify",
            "finish --force x --work w{}",
            "archive",
        ];
        for (line, step) in lines.iter().zip(0..) {
            let line = line.replace("{}", &round.to_string());
            kill_within(&app, &line, lifetime, round * 7 + step);
            app.run(&line).omits("panicked").omits("damaged");
            if step == 0 {
                assert!(app.read(&format!("{memory}b{round}.md")).contains("hits: 2"));
            }
        }
        assert!(
            ["a", "b", "c"]
                .iter()
                .all(|note| app.has(&format!("{memory}archive/{note}{round}.md")))
        );
        assert_eq!(app.read(&index), format!("[b](work/archive/2027/{name}/notes.md)\n"));
        assert_eq!(
            app.read(&format!("docs/work/archive/2027/{name}/notes.md")),
            "[a](../../../../../README.md)\n"
        );
    }
}

#[test]
fn an_archive_that_failed_halfway_rewrites_the_remaining_links_once() {
    let app = Scratch::drafted();
    app.doc("notes", "[a](../../../README.md)\n").ok("finish --force x");
    app.write("z.md", format!("[b]({WORK}/plan.md)\n"));
    let writable = app.root.join("z.md").metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(app.root.join("z.md"), read_only).unwrap();
    app.refused("archive").says("z.md");
    std::fs::set_permissions(app.root.join("z.md"), writable).unwrap();
    app.ok("archive");
    let archived = "docs/work/archive/2027/2027-01-02-lockout";
    assert_eq!(app.read("z.md"), format!("[b]({archived}/plan.md)\n"));
    assert_eq!(app.read(&format!("{archived}/notes.md")), "[a](../../../../../README.md)\n");
}

#[test]
fn a_thousand_kills_leave_every_file_whole() {
    in_parallel(4, |seed| {
        let app = Scratch::with_plan(&format!("# P\n\n승인:\n\n{}", "- [ ] a\n".repeat(250)));
        app.ok("approve");
        app.ok("memory add shared");
        let memory = app.memory("");
        let started = Instant::now();
        app.ok("handoff --next first");
        let lifetime = started.elapsed() * 2;
        for round in 1..=250u32 {
            let line = WRITERS[round as usize % WRITERS.len()].replace("{}", &round.to_string());
            if line.contains("promote") {
                app.ok(&format!("memory add p{round}"));
            } else if line.starts_with("approve") {
                app.edit_doc("plan", "] a\n", &format!("] a{round}\n"));
            }
            kill_within(&app, &line, lifetime, round + 1000 * seed as u32);
            if line.starts_with("new") {
                app.ok("use lockout");
            }
            let plan = app.read_doc("plan");
            assert!(
                plan.matches("] a").count() == 250 && plan.matches("loop:2").count() == 1,
                "after {line}"
            );
            assert!(
                app.read(&format!("{memory}handoff.md")).contains("- Next: ")
                    && app.read(&format!("{memory}shared.md")).ends_with("shared\n"),
                "after {line}"
            );
        }
        assert_eq!(app.json("status")["gate"], "open");
        for line in ["list", "memory list", "box list"] {
            assert_eq!(app.json(line)["findings"], json!([]), "{line}");
        }
        for number in (6..250).step_by(10) {
            let promoted =
                app.has("AGENTS.md") && app.read("AGENTS.md").contains(&format!("- p{number} "));
            assert!(promoted || app.has(&format!("{memory}p{number}.md")), "p{number} is lost");
        }
        app.ok("init --host claude");
    });
}

#[test]
fn no_bad_file_makes_a_command_or_hook_panic() {
    let contents: [Vec<u8>; 6] = [
        Vec::new(),
        b"\x00\xff\xfe\x01".into(),
        b"{\"hooks\": {\"Stop\": [".into(),
        "<<<<<<< a\n---\nhits: -1\n=======\n>>>>>>> b\n".into(),
        "승인: 2027-01-02\n\n# \u{1b}]0;title\u{7}\n- [ ] \u{1b}[2J\n- Now: \u{1b}[2J\n".into(),
        format!("{}- [ ] deep\n{}", "> - ".repeat(2000), "[".repeat(20_000)).into(),
    ];
    let commands = [
        "status",
        "list",
        "resume",
        "approve",
        "done",
        "handoff",
        "context",
        "verify",
        "review",
        "pr",
        "check",
        "finish",
        "archive",
        "brief",
        "memory list",
        "memory find a",
        "memory review",
        "memory hit n",
        "memory promote n",
        "box list",
        "box claim --as a",
        "doctor",
        "init",
        "statusline",
    ];
    in_parallel(contents.len(), |number| {
        let memory = ["n.md", "MEMORY.md", "handoff.md", "box/1.md"];
        let groups: [&[&str]; 3] = [
            &[&format!("{WORK}/plan.md"), &format!("{WORK}/loop.md"), "AGENTS.md"],
            &[".claude/settings.json", ".loop/state/active.json", ".mcp.json"],
            &[".loop/config.toml"],
        ];
        for group in groups {
            let app = Scratch::with_plan(PLAN);
            group
                .iter()
                .map(|file| (*file).to_owned())
                .chain(memory.map(|file| app.memory(file)))
                .collect::<Vec<_>>()
                .iter()
                .for_each(|file| _ = app.write(file, &contents[number - 1]));
            for line in commands {
                let run = app.run(line).omits("panicked").omits("\u{1b}");
                assert!(run.code == 0 || run.code == 1, "{line}: {run:?}");
            }
            for event in ["session-start", "pre-tool", "post-tool", "stop"] {
                app.exec(BINARY, &["hook", "claude", event], &json!({"session_id": "../x", "tool_name": "Write", "tool_input": {"file_path": "a"}}).to_string()).exits(0).omits("panicked").json();
            }
        }
    });
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link_that_leaves_the_project() {
    for link in [".loop", "docs", "AGENTS.md", ".claude", ".agents"] {
        let app = Scratch::new();
        let outside = app.write("../outside/keep", "").root.join("../outside");
        std::os::unix::fs::symlink(
            if link == "AGENTS.md" { outside.join("new") } else { outside.clone() },
            app.root.join(link),
        )
        .unwrap();
        ["new x", "init --host claude,codex", "memory add n", "memory promote n", "use --none"]
            .iter()
            .for_each(|line| drop(app.run(line)));
        assert_eq!(std::fs::read_dir(outside).unwrap().count(), 1, "{link}");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let plan = format!("승인: 2027-01-02\n\n{}", "- [ ] a step\n".repeat(1000));
    let app = Scratch::with_plan(&plan);
    // A size limit fails a write as a full disk does.
    app.exec("bash", &["-c", "trap '' XFSZ; ulimit -f 4; loop done"], "")
        .exits(1)
        .says("cannot write");
    assert_eq!(
        (app.read_doc("plan"), std::fs::read_dir(app.root.join(WORK)).unwrap().count()),
        (plan, 2)
    );
    app.ok("done");
}

#[test]
fn odd_checkouts_work() {
    for setup in [
        &["switch -q --detach"][..],
        &["sparse-checkout set --sparse-index docs src"],
        &["update-index --split-index"],
        &["-c sequence.editor=true rebase -q --exec false HEAD~1"],
    ] {
        let app = Scratch::approved();
        app.write("lib/a.txt", "").write("AGENTS.md", "- Full check: `true`\n").commit("More");
        setup
            .iter()
            .for_each(|line| drop(app.exec("git", &line.split(' ').collect::<Vec<_>>(), "")));
        app.write("src/count.txt", "").ok("done");
        ["resume", "verify", "review", "check"].iter().for_each(|line| drop(app.ok(line)));
    }
    let (app, inner) = (Scratch::new(), Scratch::approved());
    app.git(&format!(
        "-c protocol.file.allow=always submodule add -q {} inner",
        inner.root.display()
    ));
    app.cd("inner").ok("resume").says("Next step 1");
    assert!(app.cd("inner").memory("").contains("app-inner"));
}
