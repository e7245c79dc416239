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

#[test]
fn a_swept_task_is_not_posted_again() {
    let app = Scratch::approved();
    app.write("src/count.txt", "");
    for line in [
        "box post --from-plan",
        "box claim 1 --as w",
        "box done 1 --as w",
        "box sweep",
        "done --undo 1",
    ] {
        app.ok(line);
    }
    app.ok("box post --from-plan").says("Posted 0 items");
}

#[test]
fn ending_a_tasks_item_runs_its_checks_and_ticks_it() {
    let app = Scratch::drafted();
    app.doc("plan", &format!("{PLAN}\n### Task 3\n\n- [ ] Tidy up\n")).ok("approve --all");
    assert_eq!(
        app.json("box post --from-plan")["items"][2]["after"],
        serde_json::json!(["1", "2"])
    );
    app.ok("box claim 2 --as w");
    app.refused("box done 2 --as w").says("`test -f src/lock.txt` failed").says("still yours");
    assert_eq!(app.json("status")["steps"]["done"], 0);
    app.write("src/lock.txt", "").ok("box done 2 --as w");
    assert_eq!(app.json("status")["steps"]["done"], 2);
    app.refused("box claim 3 --as w").says("waits for 1");

    app.write("src/count.txt", "").ok("done 1");
    assert_eq!(app.json("box claim --as w")["id"], "3");
    app.ok("box done 3 --as w --failed");
    assert_eq!(app.json("status")["steps"]["done"], 3);
}

#[test]
fn the_items_of_a_replaced_plan_are_retired() {
    let app = Scratch::approved();
    app.ok("box post --from-plan");
    app.ok("box claim 1 --as w");
    let new = "### Task 1: Throttle (R1)\n\n- Create: `src/lock.txt`\n\n- [ ] Slow it\n  Verify: `test -d src`\n\n";
    let (first, second) = (PLAN.find("### Task 1").unwrap(), PLAN.find("### Task 2").unwrap());
    app.doc("plan", &[&PLAN[..first], new, &PLAN[second..]].concat()).ok("approve plan");
    app.refused("box done 1 --as w").says("box post --from-plan");
    let posted = app.json("box post --from-plan");
    assert_eq!(posted["retired"], serde_json::json!(["1", "2"]), "{posted}");
    assert!(
        posted["items"][0]["title"] == "Task 1: Throttle (R1)"
            && posted["items"][1]["after"][0] == "3"
    );
    assert!(app.json("box claim --as w")["brief"].as_str().unwrap().contains("Slow it"));
    app.ok("box post --from-plan").says("Posted 0 items").omits("Retired");
    assert_eq!(app.json("box sweep")["archived"], serde_json::json!(["1", "2"]));
}
