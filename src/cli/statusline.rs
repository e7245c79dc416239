use super::ui::{Exit, Said, Ui};
use crate::{
    base::{Env, Result},
    flow::{self, Gate},
    host::Input,
    messages as msg,
    project::Project,
    work::active,
};
use std::io::IsTerminal;

/// Claude Code passes the session and its folder on stdin.
pub fn run(project: &Project, ui: &Ui) -> Result<Exit> {
    let input = Some(std::io::stdin())
        .filter(|stdin| !stdin.is_terminal())
        .and_then(|stdin| Input::read(stdin.lock()).ok())
        .unwrap_or_default();
    let env = Env { session: input.session.or(project.env.session), ..project.env.clone() };
    let project =
        Project::open(input.cwd.and_then(|cwd| env.clone().in_folder(&cwd).ok()).unwrap_or(env));
    project.set_language();
    let line = match active::bound(&project) {
        Ok(Some(work)) => {
            let flow::Position { stage, gate, .. } = flow::position(&project, &work);
            let waiting = match gate {
                Gate::Shut { waits_for, .. } => msg::statusline_waiting(waits_for),
                Gate::Open => String::new(),
            };
            format!("{} · {stage} · {}{waiting}", work.name().topic(), work.plan.progress())
        }
        Ok(None) => String::new(),
        Err(_) => msg::statusline_trouble().into(),
    };
    ui.show(&Said::new(line, serde_json::json!({})))
}
