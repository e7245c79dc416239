//! A task in the person's own checkout, which has all that their checks need.

use super::{Landing, Place, Saved, Subject};
use crate::{
    base::Result,
    flow::task,
    git::RawPath,
    project::Project,
    run::{
        authorship::Authorship,
        commit::{self, Commit},
        start, ticks,
    },
};

pub struct Checkout {
    project: Project,
    /// Only a commit and a reviewer need it.
    authorship: Option<Authorship>,
}

impl Checkout {
    pub fn new(project: Project) -> Self {
        Self { project, authorship: None }
    }
}

impl Place for Checkout {
    fn project(&self) -> &Project {
        &self.project
    }

    fn begin(&mut self, subject: Subject, _saved: Option<&Saved>) -> Result<Option<String>> {
        let Subject { run, work, task, .. } = subject;
        subject.require_same_branch()?;
        if self.project.in_git && (run.branch.is_some() || run.options.reviewer.is_some()) {
            let authorship =
                self.authorship.insert(Authorship::begin(&self.project, work, Some(task))?);
            if run.branch.is_some() {
                start::require_clear_of(&authorship.theirs(), work, std::iter::once(task))?;
            }
        }
        Ok(None)
    }

    fn before_session(&mut self, Subject { work, task, .. }: Subject) -> Result<()> {
        if let Some(authorship) = &mut self.authorship {
            authorship.before_session(&self.project)?;
            authorship.open(&self.project, work, task)?;
        }
        ticks::remember(&self.project, work)
    }

    fn after_session(&mut self, Subject { run, work, task, .. }: Subject) -> Result<Vec<RawPath>> {
        // Before the boxes are put back, which is no call of the session's.
        let others = self.authorship.as_mut().map(|it| it.after_session(&self.project, task));
        ticks::restore(&self.project, work)?;
        if let Some(authorship) = self.authorship.as_ref().filter(|_| run.branch.is_some()) {
            start::require_none_needed(&authorship.shared)?;
        }
        Ok(others.transpose()?.filter(|_| run.branch.is_some()).unwrap_or_default())
    }

    fn changed(&self) -> Vec<RawPath> {
        self.authorship.iter().flat_map(Authorship::own).cloned().collect()
    }

    fn land(
        &mut self,
        subject: Subject,
        _judge: &dyn Fn(&Project) -> Result<Option<String>>,
    ) -> Result<Landing> {
        let (Subject { run, main, work, task }, project) = (subject, &self.project);
        subject.require_same_branch()?;
        let Some(authorship) = self.authorship.as_ref().filter(|_| run.branch.is_some()) else {
            task::tick(project, work, task, commit::unchecked_steps(run))?;
            return Authorship::forget(project).map(|()| Landing::Landed(None));
        };
        start::require_clear_of(&authorship.theirs(), work, std::iter::empty())?;
        ticks::remember(project, work)?;
        match (Commit { run, main, project, work, task, authorship }).make()? {
            Some(refusal) => Ok(Landing::Refused(refusal)),
            None => Authorship::forget(project).map(|()| Landing::Landed(project.head())),
        }
    }

    fn leave(&mut self, Subject { work, task, .. }: Subject) -> Result<Option<Saved>> {
        ticks::restore(&self.project, work)?;
        self.authorship.iter().try_for_each(|it| it.close(&self.project, work, task)).map(|()| None)
    }
}
