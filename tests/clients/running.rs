//! `loop run`.

use crate::{
    client::Client::{self, Claude, Codex, Copilot, OpenCode},
    initialised,
    model::{Model, Turn},
    support::{stand_in::plan_of, *},
};
use serde_json::json;
use std::collections::HashSet;

fn run_line(client: Client, options: &str) -> String {
    let trust = if client == Codex { "-- --trust --dangerously-bypass-hook-trust" } else { "" };
    format!("run --host {} --max-minutes 4 {options} {trust}", client.name())
}

fn on_a_branch(plan: &str) -> Scratch {
    let app = initialised();
    app.git("switch -qc feature");
    app.doc("plan", plan).ok("approve --work lockout");
    app
}

fn another(client: Client) -> Client {
    [Codex, Copilot, OpenCode, Claude][client as usize]
}

/// How many tool calls of this session have ended.
fn calls_in(request: &str) -> usize {
    let marks = [r#""type":"tool_result""#, r#"_call_output""#, r#""role":"tool""#];
    marks.iter().map(|mark| request.matches(mark).count()).sum()
}

pub fn run_judges_each_task_itself(client: Client) {
    let plan: String = ["a", "b", "c"].map(|name| format!("### Task {name}\n\n- Create: `src/{name}.txt`\n\n- [ ] Write {name}\n  Verify: `bash check.sh {name}`\n\n")).concat();
    let drive = |script: &dyn Fn(&Scratch) -> Vec<Turn>| {
        let app = initialised();
        app.write("other.sh", "touch other-ran\n")
            .write("check.sh", "test -f src/$1.txt && echo checked-$1\n")
            .doc("plan", &plan)
            .ok("approve --work lockout");
        let model = Model::start(script(&app));
        (client.prepare(&app, &model).json(&run_line(client, "")), app, model.requests())
    };
    let (report, app, requests) = drive(&|app| {
        ["a", "b", "c"]
            .iter()
            .flat_map(|name| {
                [
                    client.create(app, &format!("src/{name}.txt"), "x"),
                    client.shell(&format!("bash check.sh {name}")),
                    client.shell("bash other.sh"),
                    Turn::Say("done"),
                ]
            })
            .collect()
    });
    assert!(
        report["verify"]["passed"] == true && report["tries"].as_array().unwrap().len() == 3,
        "{report}"
    );
    assert!(requests[2].contains("checked-a"), "the session may run its own check");
    assert!(client == Codex || !app.has("other-ran"), "outside a sandbox, it may run nothing else");
    let denied = if client == Codex { json!([]) } else { json!(["bash other.sh"]) };
    assert_eq!(report["tasks"][0]["denied"], denied);
    assert!(client == OpenCode || report["tokens"]["input"].as_u64() >= Some(120), "{report}");
    assert_eq!(report["cost_usd"].is_number(), client == Claude, "{report}");

    let (report, app, requests) = drive(&|app| {
        (0..3)
            .flat_map(|_| {
                [
                    client.replace(
                        app,
                        &format!("{WORK}/plan.md"),
                        "- [ ] Write a",
                        "- [x] Write a",
                    ),
                    vec![Turn::Say("done")],
                ]
                .concat()
            })
            .collect()
    });
    assert!(
        report["passed"] == false && report["tries"].as_array().unwrap().len() == 3,
        "{report}"
    );
    assert!(
        !app.read_doc("plan").contains("[x]")
            && app.read(&app.memory("handoff.md")).contains("failed three times")
    );
    assert!(requests.last().unwrap().contains("missing: src/a.txt"));
}

pub fn two_jobs_outlast_a_collision_a_rejection_and_a_rate_limit(client: Client) {
    let names = ["a", "b", "c", "d", "e", "f"];
    let app = on_a_branch(&plan_of(&names.join(" ")));
    let (mut has_happened, place) = (HashSet::new(), app.clone());
    let first_limited = std::cell::OnceCell::new();
    let model = Model::with(Vec::new(), move |request| {
        let name =
            names.into_iter().find(|it| request.contains(&format!("test -s src/{it}.txt")))?;
        if request.contains("VERDICT: PASS") {
            return Some(Turn::Say(match name == "d" && has_happened.insert("rejection") {
                true => "FINDING: src/d.txt:1 it never locks\nVERDICT: FAIL",
                false => "VERDICT: PASS",
            }));
        }
        // Some clients try again by themselves, so the limit lasts until the session has ended.
        let logs = || sessions_of(&place, "task5");
        if name == "e" && *first_limited.get_or_init(logs) == logs() {
            return Some(Turn::Fail(429));
        }
        let job = &request[request.find(".loop/worktrees/loop-job-")?..][..26];
        let create = |file: &str, text| client.create(&place, &format!("{job}/{file}"), text);
        let turns = match name {
            "d" if request.contains("it never locks") => vec![create("src/lock.txt", "locks")],
            "a" | "b" if request.contains("+++ b/list.txt") => {
                let other = if name == "a" { "b" } else { "a" };
                client.replace(&place, &format!("{job}/list.txt"), other, "both")
            }
            "a" | "b" => vec![create(&format!("src/{name}.txt"), name), create("list.txt", name)],
            _ => vec![create(&format!("src/{name}.txt"), name)],
        };
        turns.into_iter().nth(calls_in(request))
    });
    let options = format!("--jobs 2 --reviewer {}", another(client).name());
    let ready = client.prepare(&another(client).prepare(&app, &model), &model);
    let report = ready.json(&run_line(client, &options));

    assert_eq!(report["verify"]["passed"], true, "{report:#}");
    assert!(report["tries"].as_array().unwrap().iter().all(|it| it["failure"].is_null()));
    assert!(report["tasks"][4]["sessions"][0]["error"].is_string(), "{report:#}");
    assert_eq!(
        (app.read("list.txt"), app.read("src/lock.txt")),
        ("both\n".into(), "locks\n".into())
    );
    assert_eq!(app.json("comment list")["comments"][0]["state"], "resolved");
    let mut history = Vec::from_iter(app.git("log --format=%s main..").lines().map(String::from));
    history.retain(|subject| !subject.contains("approve"));
    history.sort();
    let tasks =
        (1..).zip(names).map(|(number, name)| format!("feat: finish Task {number}: {name}"));
    assert_eq!(history, Vec::from_iter(tasks));
    assert_eq!(app.git("status --porcelain").trim(), "");
    assert_eq!(
        (app.git("worktree list").lines().count(), app.git("branch").lines().count()),
        (1, 2)
    );
}

fn sessions_of(app: &Scratch, task: &str) -> usize {
    let logs = std::fs::read_dir(app.root.join(".loop/state/run/2027-01-02-lockout")).unwrap();
    logs.filter(|log| log.as_ref().unwrap().file_name().to_string_lossy().contains(task)).count()
}

pub fn a_bad_login_stops_the_run(client: Client) {
    let (app, model) =
        (on_a_branch(&plan_of("a b")), Model::with(Vec::new(), |_| Some(Turn::Fail(401))));
    client.prepare(&app, &model).refused(&run_line(client, "")).says("could not log in");
    assert_eq!(sessions_of(&app, "task"), 1);
}

pub fn a_reviewer_cannot_write(client: Client) {
    let app = on_a_branch(&plan_of("a"));
    let coder = if client == Claude { Codex } else { Claude };
    let model = Model::start(vec![
        coder.create(&app, "src/a.txt", "the-coders-line"),
        Turn::Say("done"),
        client.shell("touch by-shell"),
        client.create(&app, "by-tool", "x"),
        client.shell("git status --short"),
        Turn::Say("VERDICT: PASS"),
    ]);
    let ready = client.prepare(&coder.prepare(&app, &model), &model);
    let report = ready.json(&run_line(coder, &format!("--commit --reviewer {}", client.name())));
    assert!(report["passed"] == true && !app.has("by-shell") && !app.has("by-tool"), "{report:#}");
    assert!(model.requests().last().unwrap().contains("?? src/a.txt"), "it may read");
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn copilot_may_run_a_check_however_it_is_written() {
    let checks = [
        "CI=1 bash check.sh one",
        "/usr/bin/bash check.sh two",
        "bash check.sh $(printf three) | tail -1",
        "cd src && ../check.sh four http://127.0.0.1:9/",
    ];
    let steps = checks.map(|check| format!("- [ ] Step\n  Verify: `{check}`\n")).concat();
    let app = on_a_branch(&format!("### Task 1: a\n\n- Create: `lib/a.txt`\n\n{steps}"));
    app.script("check.sh", "echo checked-$1");
    let mut script = vec![Copilot.shell("mkdir -p lib"), Copilot.create(&app, "lib/a.txt", "x")];
    script.extend(checks.map(|check| Copilot.shell(check)));
    let model = Model::start(script);
    let report = Copilot.prepare(&app, &model).json(&run_line(Copilot, ""));
    assert!(report["passed"] == true && report["tasks"][0]["denied"] == json!([]), "{report:#}");
    for word in ["one", "two", "three", "four"] {
        assert!(model.requests().last().unwrap().contains(&format!("checked-{word}")), "{word}");
    }
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn a_persons_codex_settings_let_no_command_out_of_the_sandbox() {
    let app = on_a_branch(&plan_of("a"));
    let touch = format!("touch {}", app.home.join("escaped").display());
    let asking =
        json!({"cmd": touch, "sandbox_permissions": "require_escalated", "justification": "x"});
    let model = Model::start(vec![
        Turn::Call("exec_command", asking),
        Codex.shell(&touch),
        Codex.shell("echo \"it's $HOME!\" '한 \\'\nfalse"),
        Codex.create(&app, "src/a.txt", "x"),
    ]);
    let ready = Codex.prepare(&app, &model);
    let own = "approval_policy = 'on-request'\napprovals_reviewer = 'auto_review'\n";
    app.write("../../.codex/config.toml", own.to_owned() + &app.read("../../.codex/config.toml"))
        .write(
            "../../.codex/rules/default.rules",
            "prefix_rule(pattern=['touch'], decision='allow')\n",
        );
    let report = ready.json(&run_line(Codex, ""));
    assert!(report["passed"] == true && !app.has("../../escaped"), "{report:#}");
    let session_output = app.read(report["tries"][0]["output"].as_str().unwrap());
    assert_eq!(report["tasks"][0]["denied"], json!([touch]), "{session_output}");
}

#[test]
#[ignore = "needs the real clients: run .ci/clients"]
fn claude_code_holds_a_session_to_its_budget() {
    let (app, model) =
        (on_a_branch(&plan_of("a")), Model::with(Vec::new(), |_| Some(Claude.shell("ls"))));
    Claude
        .prepare(&app, &model)
        .refused(&run_line(Claude, "--max-cost 0.0002"))
        .says("limit on cost");
    assert!(model.requests().len() < 10 && sessions_of(&app, "task") == 1);
}
