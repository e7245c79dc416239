//! What must hold after every step. The model reads the files in its own plain way, so it stays
//! true whatever git has put there.

use super::{FULL_CHECK, World};
use serde_json::Value;
use std::collections::HashSet;

#[derive(Default)]
pub struct Model {
    specs: HashSet<String>,
    /// Each with the spec that it was approved under.
    plans: HashSet<(String, String)>,
    /// The plans that `finish` accepted.
    finished: HashSet<String>,
    pub was_forced: bool,
    /// The steps that a person has skipped at some time.
    pub skipped: HashSet<usize>,
}

pub struct Step {
    pub task: usize,
    pub is_ticked: bool,
    pub check: Vec<String>,
}

impl World {
    /// A document's words, less its approval line.
    fn words(&self, doc: &str) -> String {
        let text = self.app.read_doc(doc);
        let lines = text.lines().filter(|line| !line.starts_with("Approved:"));
        lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ").replace('\u{feff}', "")
    }

    /// The plan less what may be amended: its ticks, and the wording of its steps.
    fn substance(&self) -> String {
        self.words("plan").replace("[x]", "[ ]").replace(" (reworded)", "")
    }

    pub fn steps(&self) -> Vec<Step> {
        let (mut steps, mut task, mut in_fence) = (Vec::<Step>::new(), 0, false);
        for line in self.app.read_doc("plan").lines().map(str::trim) {
            if line.starts_with("### ") {
                task += 1;
            } else if line.starts_with("- [") {
                steps.push(Step { task, is_ticked: line.starts_with("- [x]"), check: Vec::new() });
            } else if line.starts_with("```") {
                in_fence = !in_fence;
            } else if let Some(command) =
                line.strip_prefix("Verify: `").or(in_fence.then_some(line))
            {
                steps.last_mut().unwrap().check.push(command.trim_end_matches('`').to_owned());
            }
        }
        steps
    }

    pub fn note_approval(&mut self, doc: &str) {
        match doc {
            "spec" => self.model.specs.insert(self.words("spec")),
            _ => self.model.plans.insert((self.words("spec"), self.substance())),
        };
    }

    pub fn note_finish(&mut self) {
        assert!(self.passes(FULL_CHECK), "finished with a failing full check");
        self.assert_checks_pass(|_| true);
        self.model.finished.insert(self.substance());
    }

    fn passes(&self, line: &str) -> bool {
        self.app.exec("bash", &["-c", line], "").code == 0
    }

    fn assert_checks_pass(&self, is_concerned: impl Fn(&Step) -> bool) {
        for (step, number) in self.steps().iter().zip(1..).filter(|(step, _)| is_concerned(step)) {
            let passes = step.check.iter().all(|line| self.passes(line));
            assert!(
                step.is_ticked && (passes || self.model.skipped.contains(&number)),
                "step {number} does not hold"
            );
        }
    }

    /// Returns the status.
    pub fn hold(&self) -> Value {
        let status = self.app.ok("--json status --work lockout").json();
        if status["gate"] == "open" {
            self.hold_open_gate();
        }
        self.hold_verdicts();
        if status["stage"] == "finished" {
            let is_ticked = self.steps().iter().all(|step| step.is_ticked);
            let was_accepted = is_ticked && self.model.finished.contains(&self.substance());
            assert!(self.model.was_forced || was_accepted, "finished, and `finish` did not say so");
        }
        self.hold_views(&status);
        status
    }

    fn hold_open_gate(&self) {
        assert!(
            self.model.specs.contains(&self.words("spec")),
            "open on a spec that no one approved"
        );
        assert!(
            self.model.plans.contains(&(self.words("spec"), self.substance())),
            "open on a plan that no one approved"
        );
        for doc in ["spec", "plan"] {
            assert!(!self.app.read_doc(doc).contains("withdrawn"), "open on a withdrawn {doc}");
        }
    }

    /// The pull request shows the verdicts without running anything.
    fn hold_verdicts(&self) {
        let body = self.app.ok("pr --work lockout").out;
        for task in [1, 2] {
            if body
                .lines()
                .any(|row| row.starts_with(&format!("| R{task} ")) && row.ends_with("| met |"))
            {
                self.assert_checks_pass(|step| step.task == task);
            }
        }
    }

    fn hold_views(&self, status: &Value) {
        let row = &self.app.json("list")["work"][0];
        assert_eq!((&row["stage"], &row["steps"]), (&status["stage"], &status["steps"]), "list");
        let (stage, is_shut) = (status["stage"].as_str().unwrap(), status["gate"] == "shut");
        let (context, line) = (self.app.context("s1"), self.app.ok("statusline").out);
        let edit = self.app.writing("src/a", "");
        if stage == "finished" {
            assert!(
                context.contains("No work is bound") && line.trim().is_empty() && edit == "pass"
            );
            return;
        }
        let next = status["next_command"].as_str().unwrap();
        assert!(
            context.contains(&format!("(stage {stage},"))
                && context.contains(&format!("Then: {next}")),
            "{context}"
        );
        assert!(line.contains(&format!("· {stage} ·")), "{line}");
        assert_eq!(
            [context.contains("gate is shut"), line.contains("waiting"), edit == "deny"],
            [is_shut; 3]
        );
    }
}
