//! A task in a worktree. Its commit is made there, on top of what has landed, and the person's branch
//! then moves up to it in one step.

use super::{Landing, Place, Saved, Subject, worktrees};
use crate::{
    base::{
        Error, Result,
        process::{self, Ending, Line},
    },
    git::{Branch, Head, Oid, RawPath},
    guard, messages as msg,
    project::{Project, STATE},
    run::{
        authorship::Authorship,
        commit::{self, Commit},
        review,
    },
    text::words,
    work::{Folder, Work, active},
};
use std::{
    process::{Command, Stdio},
    sync::PoisonError,
};

/// Tells the setup command where the files are that git ignores.
const MAIN_VARIABLE: &str = "LOOP_MAIN_CHECKOUT";
const LONGEST_DIFF: usize = 20_000;

pub struct Worktree {
    project: Project,
    branch: String,
    /// The commit that the task's changes are on top of. `None` until it has begun.
    base: Option<Oid>,
    authorship: Authorship,
}

fn tip(subject: Subject) -> Result<Oid> {
    subject.require_same_branch()?;
    subject.main.repo()?.try_head()?.ok_or_else(|| Error::refused(msg::no_commit_yet()))
}

impl Worktree {
    pub fn new(project: Project) -> Self {
        Self { project, branch: String::new(), base: None, authorship: Authorship::default() }
    }

    /// The work as this worktree has it, with its approvals judged as in the person's checkout.
    fn work(&self, subject: Subject) -> Result<Work> {
        let folder = Folder::at(&self.project, &subject.work.folder.path)?;
        Work::load(
            subject.main,
            folder
                .ok_or_else(|| Error::refused(msg::work_is_not_committed(subject.work.name())))?,
        )
    }

    /// Commits the task's changes on its own branch. `None` if it has none.
    fn save(&self, subject: Subject) -> Result<Option<Oid>> {
        let git = subject.run.git(&self.project);
        let mut files = self.project.git().status(&[])?;
        files.retain(|file| self.authorship.has(file));
        if !commit::stage(git, &files)?.is_empty() {
            let message = msg::unfinished_subject(subject.task.name());
            git.run(&[
                "commit",
                "--quiet",
                "--allow-empty",
                "--no-gpg-sign",
                "--message",
                &message,
            ])?;
        }
        Ok(self.project.repo()?.try_head()?.filter(|head| Some(*head) != self.base))
    }

    fn check_out(&mut self, subject: Subject, commit: Oid) -> Result<()> {
        let form =
            ["checkout", "--quiet", "--force", "--no-track", "--ignore-other-worktrees", "-B"];
        subject
            .run
            .git(&self.project)
            .run(&[&form[..], &[&self.branch, &commit.to_string()]].concat())?;
        (self.base, self.authorship) = (Some(commit), Authorship::default());
        Ok(())
    }

    /// Applies saved changes. Where they conflict, what has landed stays, and the coder is told what is lost.
    fn apply(&mut self, subject: Subject, saved: Oid) -> Result<Option<String>> {
        let (git, saved) = (subject.run.git(&self.project), saved.to_string());
        let picked = git.run(&["cherry-pick", "--no-commit", &saved]);
        let (conflicts, others): (Vec<_>, Vec<_>) =
            self.project.git().status(&[])?.into_iter().partition(|file| file.conflicted);
        self.authorship =
            Authorship::of(others.into_iter().filter(|it| it.staged).map(|it| it.path));
        if conflicts.is_empty() {
            return picked.map(|_| None);
        }
        let conflicts = Vec::from_iter(conflicts.into_iter().map(|file| file.path));
        git.run(&["reset", "--quiet"])?;
        self.restore(subject, &conflicts)?;
        let names = Vec::from_iter(conflicts.iter().map(|path| path.text().into_owned()));
        let form = [
            "--literal-pathspecs",
            "show",
            "--format=",
            "--no-color",
            "--no-ext-diff",
            &saved,
            "--",
        ];
        let lost = self.project.git().run(&Vec::from_iter(
            form.into_iter().chain(names.iter().take(20).map(String::as_str)),
        ))?;
        Ok(Some(msg::conflict_with_landed(
            words::some_of(&names, 8),
            words::shorten(&lost, LONGEST_DIFF),
        )))
    }

    /// Makes these files what the last commit has, or removes them.
    fn restore(&self, subject: Subject, files: &[RawPath]) -> Result<()> {
        let (known, new): (Vec<_>, Vec<_>) =
            files.iter().cloned().partition(|it| self.project.is_committed(&it.text()));
        new.iter().try_for_each(|path| self.project.root.remove(&path.text()))?;
        let git = subject.run.git(&self.project);
        git.on_paths(&["reset", "--quiet"], &new)?;
        git.on_paths(&["checkout", "--quiet", "HEAD"], &known)
    }

    fn set_up(&self, Subject { main, .. }: Subject) -> Result<()> {
        let Some(setup) = &main.config.run.setup else { return Ok(()) };
        guard::admit_check(&self.project, setup, self.project.root.path())?;
        let mut command =
            Command::new(main.env.program("bash").ok_or_else(|| Error::failed(msg::no_bash()))?);
        command
            .args(["-c", setup])
            .current_dir(self.project.root.path())
            .env(MAIN_VARIABLE, main.root.path());
        let finished =
            process::run(command, Stdio::null(), main.config.checks.time_limit(), |_| Line::Keep)?;
        match finished.ending {
            Ending::Exit(0) => Ok(()),
            Ending::Interrupted => Err(Error::refused(msg::interrupted())),
            _ => Err(Error::refused(msg::setup_failed(setup))
                .hints(finished.tail.into_iter().rev().take(3).rev())),
        }
    }

    /// Returns the files of the task's findings, which go with its commit.
    fn copy_findings(&self, Subject { main, work, task, .. }: Subject) -> Result<Vec<RawPath>> {
        let files = review::files(main, work, task);
        for path in files.iter().map(RawPath::text) {
            self.project.root.write(&path, &main.root.read(&path)?.unwrap_or_default())?;
        }
        Ok(files)
    }
}

impl Place for Worktree {
    fn project(&self) -> &Project {
        &self.project
    }

    fn begin(&mut self, subject: Subject, saved: Option<&Saved>) -> Result<Option<String>> {
        let Subject { run, main, task, .. } = subject;
        self.branch = match (saved, &run.branch) {
            (Some(saved), _) => saved.branch.clone(),
            (None, branch) => {
                worktrees::new_branch(main, branch.as_ref().unwrap_or(main.branch()?), task)?
            }
        };
        self.check_out(subject, tip(subject)?)?;
        // What git ignores stays, so that a build need not start from nothing.
        if self.project.root.has(STATE) {
            run.git(&self.project).run(&["clean", "--quiet", "-d", "--force", "--force"])?;
            worktrees::remove_folder(&self.project.root.join(STATE))?;
        }
        worktrees::forget_handoff(&self.project)?;
        let lost = saved.map(|saved| self.apply(subject, saved.commit)).transpose()?.flatten();
        self.project = main.at(self.project.root.path());
        self.project.config = main.config.clone();
        active::choose(&self.project, Some(&self.work(subject)?))?;
        self.set_up(subject).map(|()| lost)
    }

    fn before_session(&mut self, _subject: Subject) -> Result<()> {
        self.authorship.before_session(&self.project)
    }

    fn after_session(&mut self, subject: Subject) -> Result<Vec<RawPath>> {
        let (git, work) = (subject.run.git(&self.project), subject.work);
        let has_moved = Head::read(self.project.root.path())?.branch
            != Some(Branch::new(&self.branch))
            || self.project.repo()?.try_head()? != self.base;
        // The session's own commits become part of the task's one.
        if let Some(base) = self.base.filter(|_| has_moved) {
            git.run(&["symbolic-ref", "HEAD", &format!("refs/heads/{}", self.branch)])?;
            git.run(&["reset", "--quiet", &base.to_string()])?;
        }
        self.authorship.after_session_alone(&self.project)?;
        // The documents stay as they were approved, and the ticks are not the session's to make.
        let is_document = |path: &RawPath| work.documents.iter().any(|it| it.path == path.text());
        let is_barred = |path: &&RawPath| is_document(path) || commit::is_record(work, path);
        let (barred, own): (Vec<_>, Vec<_>) = self.authorship.own().partition(is_barred);
        self.restore(subject, &Vec::from_iter(barred.into_iter().cloned()))?;
        self.authorship = Authorship::of(Vec::from_iter(own.into_iter().cloned()));
        Ok(Vec::new())
    }

    fn changed(&self) -> Vec<RawPath> {
        self.authorship.own().cloned().collect()
    }

    fn land(
        &mut self,
        subject: Subject,
        judge: &dyn Fn(&Project) -> Result<Option<String>>,
    ) -> Result<Landing> {
        let Subject { run, main, work, task } = subject;
        let _turn = run.landing.lock().unwrap_or_else(PoisonError::into_inner);
        // A person may commit while the checks run.
        while let Some(newer) = Some(tip(subject)?).filter(|tip| Some(*tip) != self.base) {
            let saved = self.save(subject)?;
            self.check_out(subject, newer)?;
            if let Some(why) = saved.map(|saved| self.apply(subject, saved)).transpose()?.flatten()
            {
                return Ok(Landing::Overtaken { why, is_conflict: true });
            } else if let Some(failure) = judge(&self.project)? {
                return Ok(Landing::Overtaken {
                    why: msg::fails_on_landed(failure),
                    is_conflict: false,
                });
            }
        }
        crate::flow::task::find_again(&work.reload(main)?, work, task)?;
        let (here, findings) = (self.work(subject)?, self.copy_findings(subject)?);
        let task = crate::flow::task::find_again(&here, work, task)?;
        let (project, authorship) = (&self.project, &self.authorship);
        if let Some(refusal) =
            (Commit { run, main, project, work: &here, task, authorship }).make()?
        {
            self.restore(subject, &findings)?;
            return Ok(Landing::Refused(refusal));
        }
        let made =
            project.repo()?.try_head()?.ok_or_else(|| Error::refused(msg::no_commit_yet()))?;
        if Some(tip(subject)?) != self.base {
            // The same, while the hooks ran.
            run.git(project).run(&["reset", "--quiet", &format!("{made}^")])?;
            self.authorship = Authorship::default();
            self.after_session(subject)?;
            self.restore(subject, &findings)?;
            return Ok(Landing::Overtaken {
                why: msg::branch_has_moved().into(),
                is_conflict: false,
            });
        }
        // Git overwrites no untracked file, even with the same content.
        run.git(main).on_paths(&["add", "--force"], &findings)?;
        let form = [
            "merge",
            "--quiet",
            "--ff-only",
            "--no-squash",
            "--no-autostash",
            "--no-overwrite-ignore",
            "--no-verify-signatures",
        ];
        let _rewriting = run.rewriting.lock().unwrap_or_else(PoisonError::into_inner);
        let merged = run.git(main).run(&[&form[..], &[&made.to_string()]].concat());
        merged.map_err(|error| {
            Error::refused(msg::cannot_land(task.name(), error.message))
                .hint(msg::commit_or_stash())
        })?;
        worktrees::forget_handoff(project).map(|()| Landing::Landed(Some(made)))
    }

    fn leave(&mut self, subject: Subject) -> Result<Option<Saved>> {
        let commit = self.base.map(|_| self.save(subject)).transpose()?.flatten();
        Ok(commit.map(|commit| Saved { branch: self.branch.clone(), commit }))
    }
}
