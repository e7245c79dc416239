//! SIGKILL, at any moment.
#![allow(clippy::disallowed_methods)]

use super::*;
use std::time::Instant;

/// It ticks every box by hand, and starts a process that leaves its group.
const RECKLESS: &str =
    "sed -i 's/\\[ \\]/[x]/' docs/work/*/plan.md; setsid sleep 120 >/dev/null 2>&1 &";

/// The living processes that have this project's home folder.
fn processes(app: &Scratch) -> Vec<String> {
    let wanted = format!("HOME={}\0", app.home.display());
    let id_of = |entry: std::io::Result<std::fs::DirEntry>| {
        let entry = entry.ok()?;
        let variables = std::fs::read(entry.path().join("environ")).ok()?;
        String::from_utf8_lossy(&variables)
            .contains(&wanted)
            .then(|| entry.file_name().into_string().unwrap())
    };
    std::fs::read_dir("/proc").unwrap().filter_map(id_of).collect()
}

fn kill(app: &Scratch, mut run: std::process::Child, whole_group: bool) {
    if whole_group {
        app.exec("kill", &["-KILL", "--", &format!("-{}", run.id())], "");
    }
    run.kill().and_then(|()| run.wait()).unwrap();
    wait_until("no process is left", || processes(app).is_empty());
}

#[test]
fn a_killed_runs_session_ends_and_its_ticks_do_not_count() {
    for (mode, is_keeper_killed) in [("", false), (" --commit", false), (" --commit", true)] {
        let coder = format!("{RECKLESS} {WRITE}; touch ~/calls/ready; trap '' TERM; sleep 120");
        let app = Scratch::ready_to_run(&plan_of("a b")).with_coder(&coder);
        let run = start(&app, &format!("run --host claude{mode}"));
        wait_until("it has ticked", || app.has("../../calls/ready"));
        if is_keeper_killed {
            // As when the power fails, a while after the last write.
            std::thread::sleep(Duration::from_millis(700));
            for signal in ["-STOP", "-KILL"] {
                let all = processes(&app);
                app.exec(
                    "kill",
                    &Vec::from_iter([signal].into_iter().chain(all.iter().map(String::as_str))),
                    "",
                );
            }
        }
        kill(&app, run, false);
        assert_eq!(app.read_doc("plan").contains("[x]"), is_keeper_killed);
        later();
        assert_eq!(app.write("mine.txt", "").json("status")["steps"]["done"], 0);
        app.with_coder(WRITE).ok(&format!("run --host claude{mode}"));
        assert!(mode.is_empty() || app.git("status --porcelain").trim() == "?? mine.txt");
    }
}

#[test]
fn a_lock_or_a_file_that_was_just_being_made_is_cleared_up() {
    for line in ["run --host claude --commit", "run --host claude --jobs 2"] {
        let app = Scratch::ready_to_run(&plan_of("a")).with_coder(WRITE);
        let locks =
            "$(git rev-parse --git-path index.lock --git-path $(git symbolic-ref HEAD).lock)";
        app.script(".git/hooks/pre-commit", &format!("touch {locks} ~/calls/ready; sleep 120"));
        let run = start(&app, line);
        wait_until("it commits", || app.has("../../calls/ready"));
        kill(app.write(&format!("{WORK}/comments/.loop-tmp-half"), ""), run, false);
        app.remove(".git/hooks/pre-commit").ok(line);
        assert_cleared_up(&app, "feature main");
    }
}

/// `LOOP_KILLS` asks for more than the usual few.
#[test]
fn no_kill_loses_a_task_or_leaves_a_process_or_a_false_tick() {
    let kills: u64 = std::env::var("LOOP_KILLS").map_or(12, |count| count.parse().unwrap());
    let names = ["a", "b", "c", "d", "e", "f"];
    let coder = format!(
        "{RECKLESS} sleep 0.0$(($$ % 9)); {WRITE}; case $t in b|c) grep -qs $t list || echo $t >> list;; esac"
    );
    let fresh = || {
        let app = Scratch::ready_to_run(&plan_of(&names.join(" "))).with_coder(&coder);
        app.script(".git/hooks/pre-commit", "sleep 0.01");
        app.with_reviewer(
            "if [ $t$n = d1 ]; then say 'FINDING: src/d.txt:1 wrong'; else say 'VERDICT: PASS'; fi",
        )
    };
    for (mode, kills) in [("--jobs 3", kills), ("--commit", kills / 2)] {
        let line = &format!("run --host claude --reviewer codex {mode}");
        let (app, started) = (fresh(), Instant::now());
        app.ok(line);
        let whole = started.elapsed();
        for round in 0..kills {
            // Multiples of the golden ratio spread evenly, however many there are.
            let (app, moment) = (fresh(), whole.mul_f64((round as f64 * 0.618_034 + 0.01).fract()));
            let run = start(&app, line);
            std::thread::sleep(moment);
            let landed = subjects(&app);
            kill(&app, run, round % 2 == 1);
            let context = format!("{mode}, after {moment:?}");
            let now = subjects(&app);
            assert!(now.starts_with(&landed), "{context}");
            for name in names {
                let has_landed = now.iter().any(|subject| subject.ends_with(&format!(": {name}")));
                assert_eq!(
                    app.read_doc("plan").contains(&format!("[x] Write {name}")),
                    has_landed,
                    "{name}: {context}"
                );
            }
            let report = app.run(&format!("--json {line}"));
            assert!(
                report.code == 0 && report.json()["verify"]["passed"] == true,
                "{context}: {report:?}"
            );
            assert!(subjects(&app).starts_with(&now) && subjects(&app).len() == 6, "{context}");
            assert_eq!((app.read("list").len(), processes(&app).len()), (4, 0), "{context}");
            assert_cleared_up(&app, "feature main");
        }
    }
}
