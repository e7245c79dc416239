//! Times whole processes on generated projects, as ratios to `/bin/true` in the same run.
//! `cargo bench -- WORD` runs only the rows whose name has that word.

#[path = "../tests/support/mod.rs"]
mod support;

#[cfg(unix)]
#[path = "parts/runs.rs"]
mod runs;

impl support::Scratch {
    /// Git reads a file again for as long as it is as new as the index.
    fn settle(&self) {
        std::thread::sleep(std::time::Duration::from_millis(1100));
        self.git("status");
    }
}

#[cfg(not(unix))]
fn main() {}

#[cfg(unix)]
fn main() {
    unix::main();
}

#[cfg(unix)]
mod unix {
    use crate::support::*;
    use serde_json::{Value, json};
    use std::{
        fs::File,
        io::{BufRead, BufReader, Read, Write},
        process::Stdio,
        time::{Duration, Instant},
    };
    use wait4::Wait4;

    const VOCABULARY: &str = "deploy cache index session token queue retry schema worker timeout migration invoice webhook locale bundle cursor the a of when before never 배포는 캐시를 결제 승인 요청이 실패하면 테스트 주문을 `src/api/orders.ts` `pnpm build`";

    struct Case {
        name: &'static str,
        program: String,
        /// `{n}` becomes the number of the run.
        line: &'static str,
        input: Value,
        /// Untimed, before each run.
        prepare: fn(&Scratch, usize),
    }

    fn case(name: &'static str, line: &'static str, input: Value) -> Case {
        Case { name, program: BINARY.into(), line, input, prepare: |_, _| {} }
    }

    fn command(line: &'static str) -> Case {
        case(line, line, Value::Null)
    }

    fn prose(seed: usize, length: usize) -> String {
        let words: Vec<_> = VOCABULARY.split(' ').collect();
        let states = std::iter::successors(Some(seed as u64 + 1), |state| {
            Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1))
        })
        .skip(1);
        states
            .take(length)
            .map(|state| {
                if state >> 62 == 0 {
                    format!("term{}", (state >> 33) % 5000)
                } else {
                    words[(state >> 33) as usize % words.len()].to_owned()
                }
            })
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Every folder has an approved and unfinished plan of 8 KB. One is bound.
    fn project(folders: usize, notes: usize) -> Scratch {
        project_with(folders, notes, 19)
    }

    fn project_with(folders: usize, notes: usize, tasks: usize) -> Scratch {
        let app = Scratch::new().var("LOOP_NOW", "");
        let today = app.var("LOOP_NOW", NOW);
        app.write("AGENTS.md", "## Commands\n\n- Full check: `true`\n").ok("init --host claude");
        let tasks: String = (3..=tasks)
            .map(|task| {
                format!(
                    "\n### Task {task}: More (R1)\n\n{}\n\n- [ ] Step\n  {}\n",
                    prose(task, 50),
                    ["Verify: `true`", "Run: `test -d docs`\n  Expected: all tests pass"][task % 2]
                )
            })
            .collect();
        today.draft().doc("plan", &(PLAN.to_owned() + &tasks));
        app.ok("approve --all");
        for number in 1..folders {
            ["intent", "spec", "plan", "loop"].iter().for_each(|doc| {
                _ = app
                    .write(&format!("docs/work/2026-01-01-w{number}/{doc}.md"), app.read_doc(doc))
            });
        }
        app.commit("Others").git("switch -qc feature");

        app.write("src/count.txt", "").ok("done");
        app.commit("Count").ok("handoff --next lock");
        let memory = app.memory("");
        for number in 0..notes {
            app.write(&format!("{memory}n{number}.md"), format!("---\nname: n{number}\ndescription: {}\nmetadata:\n  type: project\n---\n\n{}\n", prose(number, 10), prose(number + notes, 120)));
        }
        app.ok("memory review --fix");
        app.settle();
        app
    }

    /// Every approval is typed by hand, so each folder has a history to be traced.
    fn hand_typed_project(folders: usize) -> Scratch {
        let app = Scratch::new();
        for number in 0..folders {
            for (doc, text) in [("intent", INTENT), ("spec", SPEC), ("plan", PLAN)] {
                let typed = text.replace("Approved:", "Approved: 2027-01-02") + &prose(number, 20);
                app.write(&format!("docs/work/2026-01-01-w{number}/{doc}.md"), typed);
            }
            if number % 10 == 9 {
                app.commit("Approve");
            }
        }
        app
    }

    /// The files are in one folder. Half of them are new, and half are edited.
    fn changed_project(files: usize) -> Scratch {
        let app = project(1, 0);
        (0..files / 2).for_each(|number| _ = app.write(&format!("src/f{number}.rs"), "old"));
        app.commit("Many files").context("s");
        later();
        (0..files)
            .for_each(|number| _ = app.write(&format!("src/f{number}.rs"), number.to_string()));
        app
    }

    fn large_project(files: usize) -> Scratch {
        let app = project(1, 0);
        (0..files).for_each(|number| {
            _ = app.write(&format!("src/m{}/f{number}.rs", number / 50), number.to_string())
        });
        app.commit("Many files").context("s");
        app.settle();
        app
    }

    /// Each branch adds a draft. One more, with no choice made on it, is checked out.
    fn branched_project(branches: usize, folders: usize) -> Scratch {
        let app = project(folders, 200);
        for number in 0..branches {
            app.git(&format!("switch -qc b{number} main"));
            for (doc, text) in [("intent", INTENT), ("spec", SPEC), ("plan", PLAN)] {
                let path = format!("docs/work/2026-02-01-b{number}/{doc}.md");
                app.write(&path, format!("{text}\n{}\n", prose(number, 200)));
            }
            app.commit("Draft");
        }
        app.gits("switch -q feature").ok("handoff --clear");
        app.remove(".loop/state");
        app
    }

    fn board(items: usize) -> Scratch {
        let app = project(1, 0);
        (0..items).for_each(|_| _ = app.ok("box post item"));
        app
    }

    fn once(app: &Scratch, program: &str, line: &str) -> (Duration, u64) {
        let mut command = app.command(program);
        command
            .args(shlex::split(line).unwrap())
            .stdin(File::open(app.home.join("input")).unwrap())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let started = Instant::now();
        #[allow(clippy::zombie_processes, reason = "`wait4` waits for it")]
        let used = command.spawn().unwrap().wait4().unwrap();
        assert!(used.status.success(), "{line} failed");
        (started.elapsed(), used.rusage.maxrss)
    }

    /// The baseline runs between the runs, so that both meet the same noise.
    fn measure(app: &Scratch, case: &Case, baseline: (&str, &str)) -> String {
        std::fs::write(app.home.join("input"), case.input.to_string()).unwrap();
        let (started, mut own, mut base, mut peak) = (Instant::now(), Vec::new(), Vec::new(), 0);
        while own.len() < 5 || (own.len() < 101 && started.elapsed() < Duration::from_millis(700)) {
            (case.prepare)(app, own.len());
            base.push(once(app, baseline.0, baseline.1).0);
            let (time, memory) =
                once(app, &case.program, &case.line.replace("{n}", &own.len().to_string()));
            own.push(time);
            peak = peak.max(memory);
        }
        let (own, base) = (median(&mut own), median(&mut base));
        format!("{:.1}× ({:.1} ms, {:.0} MB)", own / base, own * 1e3, peak as f64 / 1e6)
    }

    /// The time for a page to arrive, against that of `loop list`, and the server's peak memory.
    fn pages(wanted: &str) {
        if !"view".contains(wanted) {
            return;
        }
        let app = project(1000, 200);
        std::fs::write(app.home.join("input"), "").unwrap();
        let mut command = app.command(BINARY);
        command.args(["view", "--no-open", "--idle", "1"]).stdout(Stdio::piped());
        #[allow(clippy::zombie_processes, reason = "`wait4` waits for it")]
        let mut server = command.spawn().unwrap();
        let address =
            BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts: Vec<_> = address.split('/').collect();
        let fetch = |query: &str| {
            let (started, mut page) = (Instant::now(), String::new());
            let mut stream = std::net::TcpStream::connect(parts[2]).unwrap();
            let request =
                format!("GET /{}/?{query} HTTP/1.0\r\nHost: {}\r\n\r\n", parts[3], parts[2]);
            stream.write_all(request.as_bytes()).unwrap();
            stream.read_to_string(&mut page).unwrap();
            assert!(page.contains("lockout"));
            started.elapsed()
        };
        println!("\n| Against `loop list` | 1,000 folders |\n|---|---|");
        for (name, query) in [
            ("the overview", ""),
            ("the overview, every row", "all=1"),
            ("a plan", "work=2027-01-02-lockout"),
        ] {
            let (mut own, mut base): (Vec<_>, Vec<_>) =
                (0..41).map(|_| (fetch(query), once(&app, BINARY, "list").0)).unzip();
            let (own, base) = (median(&mut own), median(&mut base));
            println!("| view: {name} | {:.1}× ({:.1} ms) |", own / base, own * 1e3);
        }
        println!(
            "| view: the server's memory | {:.0} MB |",
            server.wait4().unwrap().rusage.maxrss as f64 / 1e6
        );
    }

    fn median(times: &mut [Duration]) -> f64 {
        times.select_nth_unstable(times.len() / 2).1.as_secs_f64()
    }

    /// A heading, and how to make its project.
    type Column = (&'static str, fn() -> Scratch);

    fn table(wanted: &str, columns: &[Column], cases: &[Case], baseline: (&str, &str)) {
        if !cases.iter().any(|case| case.name.contains(wanted)) {
            return;
        }
        let columns: Vec<_> = columns.iter().map(|(name, make)| (*name, make())).collect();
        println!(
            "\n| Against `{}` | {} |\n|---{}|",
            format!("{} {}", baseline.0.replace(BINARY, "loop"), baseline.1).trim(),
            columns.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" | "),
            "|---".repeat(columns.len())
        );
        for case in cases.iter().filter(|case| case.name.contains(wanted)) {
            println!(
                "| {} | {} |",
                case.name,
                columns
                    .iter()
                    .map(|(_, app)| measure(app, case, baseline))
                    .collect::<Vec<_>>()
                    .join(" | ")
            );
        }
    }

    pub fn main() {
        let wanted =
            &std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
        let tool = |name, input| json!({"session_id": "s", "tool_name": name, "tool_input": input});
        let edit = || tool("Write", json!({"file_path": "src/lock.txt", "content": "x"}));
        let hand_typed = |app: &Scratch, run| {
            if run == 0 {
                let plan: Vec<_> = app
                    .read_doc("plan")
                    .lines()
                    .map(|line| line.split(" <!-- loop").next().unwrap().to_owned())
                    .collect();
                app.doc("plan", &plan.join("\n")).commit("By hand");
            }
        };
        let cases = [
            case("hook: pre-tool, edit", "hook claude pre-tool", edit()),
            case(
                "hook: pre-tool, shell",
                "hook claude pre-tool",
                tool("Bash", json!({"command": "cd src && cargo test --all 2>&1 | tail -20"})),
            ),
            case(
                "hook: post-tool, shell",
                "hook claude post-tool",
                tool("Bash", json!({"command": "cd src && cargo test --all 2>&1 | tail -20"})),
            ),
            case(
                "hook: post-tool, the full check",
                "hook claude post-tool",
                tool("Bash", json!({"command": "true"})),
            ),
            case(
                "hook: post-tool, a document",
                "hook claude post-tool",
                tool("Write", json!({"file_path": format!("{WORK}/plan.md")})),
            ),
            case(
                "hook: pre-tool, Codex patch",
                "hook codex pre-tool",
                tool(
                    "apply_patch",
                    json!({"command": "*** Begin Patch\n*** Add File: src/lock.txt\n+x\n*** End Patch"}),
                ),
            ),
            case("hook: post-tool", "hook claude post-tool", edit()),
            case("hook: session-start", "hook claude session-start", json!({"session_id": "s"})),
            case("hook: prompt", "hook claude prompt", json!({"session_id": "s"})),
            command("statusline"),
            command("resume"),
            command("resume --json"),
            command("status"),
            command("status --json"),
            command("context"),
            command("list"),
            command("list --json"),
            Case {
                prepare: |app, _| _ = std::fs::remove_dir_all(app.root.join(".loop/state/cache")),
                ..case("list, first time", "list", Value::Null)
            },
            command("check"),
            case("check, every folder touched", "check --base main~2", Value::Null),
            command("verify"),
            command("review"),
            command("pr"),
            command("doctor"),
            command("guard ls"),
            command("guide"),
            command("completions bash"),
            command("use lockout"),
            command("archive"),
            command("run --host claude --dry-run"),
            case(
                "hook: subagent-start",
                "hook claude subagent-start",
                json!({"session_id": "s", "agent_id": "a"}),
            ),
            case("hook: stop, after a tool call", "hook claude stop", json!({"session_id": "s"})),
            case("hook: pre-compact", "hook copilot pre-compact", json!({"sessionId": "c"})),
            case("hook: session-end", "hook claude session-end", json!({"session_id": "s"})),
            command("brief"),
            command("comment list"),
            command("init --host claude"),
            command("handoff --next {n}"),
            Case {
                prepare: |app, _| {
                    _ = app.doc("plan", &app.read_doc("plan").replace("[x] Step", "[ ] Step"))
                },
                ..command("done 4")
            },
            Case {
                prepare: |app, run| {
                    _ = app.doc("plan", &format!("{}\n{run}\n", app.read_doc("plan")))
                },
                ..command("approve plan")
            },
            Case {
                prepare: hand_typed,
                ..case("hook: pre-tool, edit, hand-typed approval", "hook claude pre-tool", edit())
            },
            Case {
                prepare: |app, _| {
                    _ = app.write(".loop/state/active.json", r#"{"work": null, "epoch": 1}"#)
                },
                ..case("hook: pre-tool, edit, no bound work", "hook claude pre-tool", edit())
            },
            Case {
                prepare: |app, _| _ = app.ok("use lockout"),
                ..command("comment add text --on R1")
            },
            Case {
                prepare: |app, run| {
                    let plan = format!(
                        "# P{run}\n\n1. a\n2. b\n3. c\n4. d\n\n## Verification\n\n- `make test`\n"
                    );
                    app.write("../../.copilot/session-state/p/plan.md", plan);
                },
                ..case(
                    "hook: post-tool, adopting a plan",
                    "hook copilot post-tool",
                    json!({"sessionId": "p", "toolName": "exit_plan_mode", "toolResult": {"textResultForLlm": "Plan approved! You are now in interactive mode"}}),
                )
            },
            command("new topic-{n}"),
            Case {
                prepare: |app, run| _ = app.ok(&format!("new over-{run}")),
                ..command("finish --force why")
            },
        ];
        let nothing = ("/bin/true", "");
        table(
            wanted,
            &[("100 folders", || project(100, 200)), ("1,000 folders", || project(1000, 200))],
            &cases,
            nothing,
        );

        let cases = [
            case("hook: pre-tool, edit", "hook claude pre-tool", edit()),
            case("hook: session-start", "hook claude session-start", json!({"session_id": "s"})),
            command("resume"),
            command("status"),
            command("brief"),
            command("verify"),
            command("pr"),
        ];
        let plans: [Column; 3] = [
            ("8 KB plan", || project_with(1, 0, 19)),
            ("80 KB plan", || project_with(1, 0, 190)),
            ("800 KB plan", || project_with(1, 0, 1900)),
        ];
        table(wanted, &plans, &cases, nothing);

        let spare_note = |app: &Scratch, run| {
            _ = app.write(&app.memory(&format!("spare{run}.md")), prose(run, 10))
        };
        let cases = [
            case(
                "memory find",
                "memory find 'the cache timed out when 결제 요청을 retrying'",
                Value::Null,
            ),
            command("memory list"),
            command("memory review"),
            command("memory hit n1"),
            command("memory add 'retry the webhook {n}'"),
            command("memory path"),
            Case { prepare: spare_note, ..command("memory merge spare{n} n2") },
            Case { prepare: spare_note, ..command("memory replace spare{n} n3") },
            Case { prepare: spare_note, ..command("memory forget spare{n}") },
            Case { prepare: spare_note, ..command("memory promote spare{n}") },
            case("hook: session-start", "hook codex session-start", json!({"session_id": "s"})),
            command("resume"),
        ];
        table(
            wanted,
            &[
                ("200 notes", || project(1, 200)),
                ("1,000 notes", || project(1, 1000)),
                ("10,000 notes", || project(1, 10_000)),
            ],
            &cases,
            nothing,
        );

        let cases = [
            Case {
                prepare: |app, _| _ = app.run("box release 1 --as w"),
                ..command("box claim --as w")
            },
            Case {
                prepare: |app, _| _ = app.run("box claim 1 --as w"),
                ..command("box release 1 --as w")
            },
            Case {
                prepare: |app, _| {
                    app.run("box release 1");
                    app.ok("box claim 1 --as w");
                },
                ..command("box done 1 --as w --failed")
            },
            command("box sweep"),
            command("box list"),
            command("box post item"),
        ];
        table(
            wanted,
            &[("200 items", || board(200)), ("2,000 items", || board(2000))],
            &cases,
            nothing,
        );

        let unseen =
            |app: &Scratch, _| _ = app.remove(".loop/state/cache").remove(".loop/state/seen");
        let cases = [
            case("list, hand-typed", "list", Value::Null),
            Case { prepare: unseen, ..case("list, hand-typed, first time", "list", Value::Null) },
            Case {
                prepare: |app, run| _ = app.write("a", run.to_string()).commit("More"),
                ..case("list, hand-typed, after a commit", "list", Value::Null)
            },
        ];
        table(
            wanted,
            &[
                ("100 folders, 10 a commit", || hand_typed_project(100)),
                ("1,000 folders, 10 a commit", || hand_typed_project(1000)),
            ],
            &cases,
            nothing,
        );

        let pre_tool = |name| case(name, "hook claude pre-tool", edit());
        let cases = [
            command("list --branches"),
            command("list --branches --json"),
            Case {
                prepare: |app, run| _ = app.git(&format!("branch fetched{run} b0")),
                ..case("list --branches, after a fetch", "list --branches", Value::Null)
            },
            Case {
                prepare: |app, _| _ = app.remove(".loop/state/cache"),
                ..case("list --branches, first time", "list --branches", Value::Null)
            },
            pre_tool("hook: pre-tool, edit, bound by the branch's log"),
            case(
                "hook: session-start, bound by the branch's log",
                "hook claude session-start",
                json!({"session_id": "s"}),
            ),
            Case {
                prepare: |app, run| _ = app.write("a", run.to_string()).commit("More"),
                ..pre_tool("hook: pre-tool, edit, the branch's first after a commit")
            },
            case("check, of a new file against every branch", "check", Value::Null),
            Case {
                prepare: |app, _| _ = app.git("switch -qC hotfix main"),
                ..pre_tool("hook: pre-tool, edit, on a branch with no work")
            },
        ];
        let columns: [Column; 2] = [
            ("20 branches, 100 folders", || branched_project(20, 100)),
            ("200 branches, 1,000 folders", || branched_project(200, 1000)),
        ];
        table(wanted, &columns, &cases, nothing);

        let stop =
            || case("hook: stop, source changed", "hook claude stop", json!({"session_id": "s"}));
        let reopen = |app: &Scratch, run: usize| {
            app.doc("plan", &app.read_doc("plan").replace("[ ]", "[x]"));
            app.edit_doc("spec", "counted", &format!("counted {run}"));
        };
        let cases = [
            stop(),
            command("verify"),
            command("review"),
            command("pr"),
            command("check"),
            command("handoff --blocked why"),
            case(
                "hook: pre-tool, git commit",
                "hook claude pre-tool",
                tool("Bash", json!({"command": "git add -A && git commit -m x"})),
            ),
        ];
        table(
            wanted,
            &[
                ("1,000 changed files", || changed_project(1000)),
                ("10,000 changed files", || changed_project(10_000)),
            ],
            &cases,
            nothing,
        );

        let cases = [
            Case {
                prepare: reopen,
                ..case("approve, reopening every task", "approve --all", Value::Null)
            },
            Case { prepare: |app, _| _ = app.ok("done --undo 4"), ..command("done 4 --skip why") },
            command("run --host claude --dry-run --max-tasks 10000"),
            command("pr"),
            command("status"),
        ];
        table(
            wanted,
            &[
                ("190 tasks", || project_with(1, 0, 190)),
                ("1,900 tasks", || project_with(1, 0, 1900)),
            ],
            &cases,
            nothing,
        );

        pages(wanted);
        crate::runs::tables(wanted);

        // `LOOP_WHEEL` and `LOOP_NPM` name the command as each package has installed it.
        #[allow(clippy::disallowed_methods)]
        let installed = |name, variable| {
            Some(Case { program: std::env::var(variable).ok()?, ..pre_tool(name) })
        };
        let cases = [
            installed("installed from the wheel", "LOOP_WHEEL"),
            installed("installed from npm", "LOOP_NPM"),
        ];
        let cases = Vec::from_iter(cases.into_iter().flatten());
        table(
            wanted,
            &[("100 folders", || project(100, 200))],
            &cases,
            (BINARY, "hook claude pre-tool"),
        );

        let changed = |app: &Scratch, run: usize| _ = app.write("src/m0/f0.rs", run.to_string());
        let columns: [Column; 2] =
            [("2,000 files", || large_project(2000)), ("20,000 files", || large_project(20_000))];
        let shell =
            |name, event, command| case(name, event, tool("Bash", json!({"command": command})));
        // The look is due once the pre-tool hook has seen the command start behind a shut gate.
        let starts = |app: &Scratch, run: usize| {
            if run == 0 {
                app.edit_doc("intent", "\n## ", "\nChanged.\n\n## ");
            }
            app.hook(
                "claude",
                "pre-tool",
                json!({"session_id": "s", "tool_name": "Bash", "tool_input": {"command": "make"}}),
            );
        };
        let cases = [
            Case { prepare: changed, ..stop() },
            shell("hook: pre-tool, `git reset --hard`", "hook claude pre-tool", "git reset --hard"),
            shell("hook: pre-tool, `rm -rf src`", "hook claude pre-tool", "rm -rf src"),
            Case {
                prepare: starts,
                ..shell("hook: post-tool, behind a shut gate", "hook claude post-tool", "make")
            },
        ];
        table(wanted, &columns, &cases, ("git", "status"));
    }
}
