use crate::support::*;
use serde_json::{Value, json};
use std::{process::Stdio, sync::Mutex, time::Duration};

#[test]
fn a_brief_has_five_parts_and_a_reviewer_gets_no_conclusions() {
    let app = Scratch::approved();
    app.ok("handoff --next 'it is surely fine'");
    app.ok("brief lock")
        .says("## Goal")
        .says("People guess passwords")
        .says("R2: The fifth")
        .says("Leave: src/count.txt")
        .says("surely fine")
        .says("`test -f src/lock.txt` exits with 0")
        .says("## Answer");
    app.ok("brief 2 --for reviewer").says("R2: The fifth").omits("surely fine");
}

#[test]
fn the_rules_of_the_board_are_enforced() {
    let app = Scratch::new();
    app.ok("box post build");
    app.refused("box post x --after 9");
    app.ok("box post check --after 1 --role reviewer --thread 1");
    app.refused("box claim 2 --as bo").says("waits for 1 (open)");
    app.ok("box claim --as al");
    app.refused("box claim --as bo").says("item 1 is claimed by al");
    app.refused("box done 1 --as bo");
    app.refused("box release 1");
    app.var("LOOP_NOW", "2027-01-03T03:00:00Z").ok("box list").says("silent for 24 hours");
    app.ok("box done 1 --as al --failed");
    app.refused("box claim --as bo").says("waits for 1 (failed)");
    app.ok("box release 1");
    app.ok("box claim --as al");
    app.ok("box done 1 --as al --result 'all good' --learned 'Builds need Node 22'");
    assert!(app.context("s").contains("Box: 1 open, 1 done"));
    app.ok("box sweep").says("builds-need-node-22.md");
    app.refused("box claim --as AL").says("own");
    app.ok("box claim --as bo").omits("all good");
    app.var("LOOP_NOW", "2027-01-03T03:00:00Z").ok("box release 2");
    (2..=5).for_each(|_| drop(app.ok("box post again --thread 2")));
    app.refused("box post again --thread 1").says("five rounds");
    app.ok("box post again --thread 1 --role reviewer");
}

#[test]
fn plan_items_are_gated_and_ordered_by_shared_files() {
    let app = Scratch::drafted();
    app.doc("plan", &format!("{PLAN}\n### Task 3\n\n- Modify: `src/count.txt`\n- [ ] more\n"))
        .refused("box post --from-plan");
    app.ok("approve --all");
    let after: Vec<_> = app.json("box post --from-plan")["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item["after"].clone())
        .collect();
    assert_eq!(json!(after), json!([[], [], ["1"]]));
    app.ok("box post --from-plan").says("Posted 0 items");
    app.ok("box claim --as al").says("R1: Failures");
}

#[test]
fn sixteen_racing_workers_claim_each_item_once_even_when_killed() {
    let app = Scratch::new();
    let before = |id: usize| if id > 20 { vec![id - 20, id / 2] } else { Vec::new() };
    (1..=200).for_each(|id| {
        drop(
            app.ok(&before(id)
                .iter()
                .fold("box post item".to_owned(), |line, other| format!("{line} --after {other}"))),
        )
    });
    let (folder, claims) = (app.memory("box"), Mutex::new(Vec::new()));
    let file = |id: usize| app.read(&format!("{folder}/{id}.md"));
    in_parallel(16, |worker| {
        let mine = format!("worker: \"w{worker}\"");
        for round in 0u64.. {
            let mut child = app
                .command(BINARY)
                .args(["box", "claim", "--json", "--as", &format!("w{worker}")])
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            let killed = round % 3 == 0;
            if killed {
                std::thread::sleep(Duration::from_micros(
                    (round * 7919 + worker as u64 * 4099) % 150_000,
                ));
                let _ = child.kill();
            }
            let reply: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout)
                .unwrap_or_default();
            // A killed claim may have been written without being reported.
            let unreported = || {
                (1..=200).find(|id| {
                    killed && file(*id).contains(&mine) && file(*id).contains("\"claimed\"")
                })
            };
            match reply["id"].as_str().map(|id| id.parse().unwrap()).or_else(unreported) {
                Some(id) => {
                    assert!(
                        before(id).iter().all(|other| file(*other).contains("\"done\"")),
                        "{id} was claimed too early"
                    );
                    claims.lock().unwrap().push(id);
                    app.ok(&format!("box done {id} --as w{worker}"));
                }
                None if claims.lock().unwrap().len() >= 200 => break,
                None => assert!(round < 2000, "the board is stuck"),
            }
        }
    });
    let mut claims = claims.into_inner().unwrap();
    claims.sort();
    assert_eq!(claims, (1..=200).collect::<Vec<_>>());
}

/// A shell script in the place of a host, for the ways of stopping that need no real one.
#[cfg(unix)]
mod driver {
    use super::*;

    const HOOK: &str = "echo '{}' | loop hook claude session-start";

    fn with_host(script: &str) -> Scratch {
        Scratch::approved().with_program("claude", script)
    }

    #[test]
    fn stops_when_hooks_are_silent_the_plan_goes_stale_or_a_limit_is_reached() {
        with_host("true").refused("run --host claude").says("hooks did not fire").omits("try 2");
        with_host(&format!("{HOOK}; echo More. >> {WORK}/spec.md"))
            .refused("run --host claude")
            .says("stale");
        let app = with_host(&format!("{HOOK}; mkdir -p src; touch src/count.txt src/lock.txt"));
        app.ok("run --host claude --dry-run -- --model x")
            .says("Bash(test -f src/lock.txt)")
            .says("--model x")
            .omits("bypass");
        app.refused("run --host claude --max-tasks 1").says("limit on tasks");
        assert_eq!(app.json("run --host claude")["tries"].as_array().unwrap().len(), 1);
        let call = r#"echo '{"tool_name": "Glob"}' | loop hook claude pre-tool"#;
        let app = with_host(&format!("{call} > docs/first; {call} > docs/second"));
        app.refused("run --host claude --max-turns 1");
        assert!(app.read("docs/first").is_empty() && app.read("docs/second").contains("deny"));
    }

    #[test]
    fn tells_of_a_crash_a_blocker_a_weakened_check_and_an_unchecked_step() {
        let work = "mkdir -p src; touch src/count.txt src/lock.txt";
        let app = with_host(&format!("{HOOK}; {work}; echo Invalid key; exit 1"));
        app.refused("run --host claude").says("claude ended with an error: Invalid key");
        assert_eq!(app.json("status")["steps"]["done"], 0);

        let app = with_host(&format!("{HOOK}; loop handoff --blocked 'Need a database'"));
        app.refused("run --host claude").omits("try 2");
        app.ok("handoff").says("Need a database");

        let app = with_host(&format!("{HOOK}; {work}; echo '- Full check: true' > AGENTS.md"));
        app.write("AGENTS.md", "- Full check: false\n").commit("Check").git("switch -qc feature");
        app.doc("plan", &(app.read_doc("plan") + "- [ ] Try it on staging\n"));
        app.ok("run --host claude").says("no longer runs `false`");
        app.ok("pr").says("skipped step 4 (Try it on staging)");
    }

    #[test]
    fn a_task_counts_only_with_every_check_and_a_changed_file() {
        let plan = "### One\n\n- Modify: `src/a.txt`\n\n- [ ] a\n  Verify: `test -f first`\n- [ ] b\n  Verify: `true`\n";
        let app = Scratch::with_plan(plan);
        app.write("src/a.txt", "").commit("Before").ok("approve");
        let run = |script: &str| {
            app.with_program("claude", &format!("{HOOK}; {script}")).run("run --host claude")
        };
        run("touch first").exits(1).says("none of its files differs from the base");
        run("rm -f first; echo x > src/a.txt").exits(1).says("`test -f first` failed");
        run("touch first").exits(0);
    }

    #[test]
    fn a_task_without_a_check_waits_for_a_person() {
        Scratch::with_plan("승인: 2027-01-02\n\n- [ ] a\n")
            .refused("run --host claude")
            .says("a person must judge");
    }

    #[test]
    fn an_interrupt_ends_the_session_and_writes_the_handoff() {
        let app = with_host(&format!("{HOOK}; (sleep 1; touch late) & kill -INT $PPID; sleep 30"));
        app.refused("run --host claude").says("interrupted");
        std::thread::sleep(Duration::from_millis(1500));
        assert!(
            !app.has("late")
                && app.read(&app.memory("handoff.md")).contains("Blocked: interrupted")
        );
    }
}

#[test]
fn a_swept_task_is_not_posted_again() {
    let app = Scratch::approved();
    for line in ["box post --from-plan", "box claim 1 --as w", "box done 1 --as w", "box sweep"] {
        app.ok(line);
    }
    app.ok("box post --from-plan").says("Posted 0 items");
}
