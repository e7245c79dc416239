//! A scratch project with a scratch HOME and a cleared environment, and the real binary in it.
#![allow(dead_code, clippy::disallowed_methods)]

#[cfg(unix)]
pub mod stand_in;

use serde_json::{Value, json};
use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_loop");
pub const NOW: &str = "2027-01-02T03:00:00Z";
pub const WORK: &str = "docs/work/2027-01-02-lockout";
pub const INTENT: &str =
    "# Intent: lockout\n\nApproved:\n\n## Problem\n\nPeople guess passwords.\n";
pub const SPEC: &str = "# Spec: lockout\n\nApproved:\n\n## Acceptance criteria\n\n- R1: Failures are counted.\n- R2: The fifth failure locks the account.\n";
pub const PLAN: &str = "# Plan: lockout

Approved:
Resume: from the first unchecked step (`loop resume`).

### Task 1: Count failures (R1)

- Create: `src/count.txt`

- [ ] Write the counter
  Verify: `test -f src/count.txt`

### Task 2: Lock (R2)

- Create: `src/lock.txt`

- [ ] See it fail
  Run: `test -f src/lock.txt`
  Expected: FAIL
- [ ] Write the lock
  Verify: `test -f src/lock.txt`
";

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no {text:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        assert!(
            !self.out.contains(text) && !self.err.contains(text),
            "{text:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        if self.out.is_empty() {
            Value::Null
        } else {
            serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
        }
    }
}

#[derive(Clone)]
pub struct Scratch {
    _folder: std::sync::Arc<tempfile::TempDir>,
    pub home: PathBuf,
    pub root: PathBuf,
    pub cwd: PathBuf,
    variables: Vec<(String, String)>,
}

impl Scratch {
    pub fn outside_git(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = dunce::canonicalize(folder.path()).unwrap().join("home");
        let root = home.join("projects").join(name);
        fs::create_dir_all(&root).unwrap();
        fs::write(
            home.join(".gitconfig"),
            "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n",
        )
        .unwrap();
        Self { _folder: folder.into(), home, cwd: root.clone(), root, variables: Vec::new() }
    }

    pub fn new() -> Self {
        Self::named("app")
    }

    pub fn named(name: &str) -> Self {
        let scratch = Self::outside_git(name);
        scratch.git("init -q");
        scratch.write("README.md", "# App\n").commit("Start");
        scratch
    }

    /// Bound work with three filled documents, none approved.
    pub fn drafted() -> Self {
        let scratch = Self::new();
        scratch.draft();
        scratch
    }

    pub fn draft(&self) -> &Self {
        self.ok("new lockout");
        self.doc("intent", INTENT).doc("spec", SPEC).doc("plan", PLAN)
    }

    pub fn approved() -> Self {
        let scratch = Self::drafted();
        scratch.ok("approve --all");
        scratch
    }

    /// Every step is ticked through `loop done`.
    pub fn ticked() -> Self {
        let app = Self::approved();
        app.write("src/count.txt", "").ok("done");
        app.ok("done");
        app.write("src/lock.txt", "").ok("done");
        app
    }

    /// Puts a shell script on PATH under this name.
    #[cfg(unix)]
    pub fn with_program(&self, name: &str, script: &str) -> Self {
        self.script(&format!("../bin/{name}"), script);
        let path =
            format!("{}:{}", self.root.join("../bin").display(), Self::search_path().display());
        self.var("PATH", &path)
    }

    #[cfg(unix)]
    pub fn script(&self, path: &str, script: &str) -> &Self {
        self.write(path, format!("#!/bin/sh\n{script}\n")).chmod(path, 0o755)
    }

    #[cfg(unix)]
    pub fn chmod(&self, path: &str, mode: u32) -> &Self {
        let permissions = std::os::unix::fs::PermissionsExt::from_mode(mode);
        fs::set_permissions(self.root.join(path), permissions).unwrap();
        self
    }

    /// Removes a file or a folder, if it is there.
    pub fn remove(&self, path: &str) -> &Self {
        let place = self.root.join(path);
        match place.is_dir() {
            true => fs::remove_dir_all(place).unwrap(),
            false if place.exists() => fs::remove_file(place).unwrap(),
            false => {}
        }
        self
    }

    pub fn stage(&self) -> String {
        self.json("status --work lockout")["stage"].as_str().unwrap().to_owned()
    }

    /// Bound work with only this plan, not approved.
    pub fn with_plan(plan: &str) -> Self {
        let scratch = Self::new();
        scratch.doc("plan", plan).write(&format!("{WORK}/loop.md"), "").ok("use lockout");
        scratch
    }

    pub fn var(&self, name: &str, value: &str) -> Self {
        let mut copy = self.clone();
        copy.variables.push((name.into(), value.into()));
        copy
    }

    pub fn session(&self, id: &str) -> Self {
        self.var("CLAUDE_CODE_SESSION_ID", id)
    }

    pub fn cd(&self, folder: impl AsRef<Path>) -> Self {
        Self { cwd: self.root.join(folder), ..self.clone() }
    }

    pub fn worktree(&self, name: &str) -> Self {
        self.git(&format!("worktree add -q ../{name}"));
        let root = self.home.join("projects").join(name);
        Self { cwd: root.clone(), root, ..self.clone() }
    }

    /// Pushes the main branch to a new bare repository, which becomes `origin`.
    pub fn publish(&self) -> &Self {
        self.git("init -q --bare ../origin.git");
        self.git(&format!("remote add origin {}", self.origin()));
        self.git("push -qu origin main");
        self
    }

    fn origin(&self) -> String {
        format!("file://{}/projects/origin.git", self.home.display()).replace('\\', "/")
    }

    /// A clone of `origin`, in which a person of this name works.
    pub fn colleague(&self, name: &str, options: &str) -> Self {
        self.git(&format!("clone -q {options} {} ../{name}", self.origin()));
        let root = self.home.join("projects").join(name);
        let clone = Self { cwd: root.clone(), root, ..self.clone() };
        clone.sign_in(name);
        clone
    }

    pub fn sign_in(&self, name: &str) -> &Self {
        self.git(&format!("config user.name {name}"));
        self.git(&format!("config user.email {}@example.com", name.to_lowercase()));
        self
    }

    /// Runs git commands that are separated by `;`.
    #[track_caller]
    pub fn gits(&self, lines: &str) -> &Self {
        for line in lines.split(';') {
            self.git(line);
        }
        self
    }

    /// The topic of the work that is bound, as the status line has it.
    pub fn bound(&self) -> String {
        self.ok("statusline").out.split(" ·").next().unwrap().trim().to_owned()
    }

    /// The binary, and the folders of the few programs that tests need: never an installed agent.
    pub fn search_path() -> std::ffi::OsString {
        let folder_of = |program| Some(which::which(program).ok()?.parent()?.to_owned());
        let folders = [
            Path::new(BINARY).parent().map(Path::to_owned),
            folder_of("sleep"),
            folder_of("bash"),
            folder_of("git"),
        ];
        std::env::join_paths(folders.into_iter().flatten()).unwrap()
    }

    /// The PATH that its commands get.
    pub fn path(&self) -> String {
        let set = self.variables.iter().rfind(|(name, _)| name == "PATH");
        set.map_or_else(|| Self::search_path().display().to_string(), |(_, path)| path.clone())
    }

    pub fn without_loop(&self) -> Self {
        let path = Self::search_path();
        let others = std::env::join_paths(std::env::split_paths(&path).skip(1)).unwrap();
        self.var("PATH", others.to_str().unwrap())
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.cwd)
            .env_clear()
            .env("PATH", Self::search_path())
            .env("HOME", &self.home)
            .env("USERPROFILE", &self.home);
        command
            .envs([("GIT_CONFIG_NOSYSTEM", "1"), ("TZ", "UTC"), ("LOOP_NOW", NOW)])
            .envs(self.variables.iter().cloned());
        command
    }

    pub fn exec(&self, program: &str, args: &[&str], input: &str) -> Run {
        let mut child = self
            .command(program)
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            code: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    fn split(&self, program: &str, line: &str) -> Run {
        self.exec(
            program,
            &shlex::split(line).unwrap().iter().map(String::as_str).collect::<Vec<_>>(),
            "",
        )
    }

    pub fn run(&self, line: &str) -> Run {
        self.split(BINARY, line)
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Run {
        self.run(line).exits(0)
    }

    #[track_caller]
    pub fn refused(&self, line: &str) -> Run {
        self.run(line).exits(1)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("--json {line}")).json()
    }

    #[track_caller]
    pub fn git(&self, line: &str) -> String {
        self.split("git", line).exits(0).out
    }

    pub fn commit(&self, message: &str) -> &Self {
        self.git("add -A");
        self.git(&format!("commit -qm '{message}'"));
        self
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    pub fn doc(&self, name: &str, content: &str) -> &Self {
        self.write(&format!("{WORK}/{name}.md"), content)
    }

    pub fn read_doc(&self, name: &str) -> String {
        self.read(&format!("{WORK}/{name}.md"))
    }

    #[track_caller]
    pub fn edit_doc(&self, name: &str, old: &str, new: &str) -> &Self {
        assert!(self.read_doc(name).contains(old), "no {old:?} in {name}");
        self.doc(name, &self.read_doc(name).replacen(old, new, 1))
    }

    /// The absolute path of a file in the memory folder.
    pub fn memory(&self, file: &str) -> String {
        format!("{}/{file}", self.ok("memory path").out.trim())
    }

    pub fn state(&self, doc: &str) -> String {
        self.json("status")["approvals"][doc].as_str().unwrap_or("absent").to_owned()
    }

    /// Sends a hook its input, with session `s1` and this folder unless the input says otherwise.
    #[track_caller]
    pub fn hook(&self, host: &str, event: &str, fields: Value) -> Value {
        let mut input = json!({"session_id": "s1", "cwd": self.cwd});
        input.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        self.exec(BINARY, &["hook", host, event], &input.to_string()).exits(0).json()
    }

    pub fn context(&self, session: &str) -> String {
        self.hook("claude", "session-start", json!({"session_id": session}))["hookSpecificOutput"]["additionalContext"].as_str().unwrap().to_owned()
    }

    /// Claude Code's decision on a tool call, and the reason or note.
    #[track_caller]
    pub fn decide(&self, tool: &str, input: Value) -> (String, String) {
        let reply = &self.hook(
            "claude",
            "pre-tool",
            json!({"tool_name": tool, "tool_input": input}),
        )["hookSpecificOutput"];
        let text = |key: &str| reply[key].as_str().map(str::to_owned);
        (
            text("permissionDecision").unwrap_or("pass".into()),
            text("permissionDecisionReason").or(text("additionalContext")).unwrap_or_default(),
        )
    }

    /// The command is data for the hook; it is never run.
    #[track_caller]
    pub fn shell(&self, command: &str) -> (String, String) {
        self.decide("Bash", json!({"command": command}))
    }

    #[track_caller]
    pub fn editing(&self, path: &str, old: &str, new: &str) -> (String, String) {
        self.decide(
            "Edit",
            json!({"file_path": self.root.join(path), "old_string": old, "new_string": new}),
        )
    }

    #[track_caller]
    pub fn writing(&self, path: &str, content: &str) -> String {
        self.decide("Write", json!({"file_path": self.root.join(path), "content": content})).0
    }
}

pub fn codes(findings: &Value) -> Vec<&str> {
    findings.as_array().unwrap().iter().map(|finding| finding["code"].as_str().unwrap()).collect()
}

pub fn in_parallel(count: usize, job: impl Fn(usize) + Sync) {
    let job = &job;
    std::thread::scope(|scope| {
        (1..=count).for_each(|number| drop(scope.spawn(move || job(number))))
    });
}

/// Lets file times, which move in steps of a few milliseconds, move on.
pub fn later() {
    std::thread::sleep(std::time::Duration::from_millis(25));
}
