//! What each host loads into every session, against what it can take.

use crate::{
    context::{self, Audience},
    finding::{Code, Finding},
    host::{Host, Load},
    memory::{Memory, index},
    project::{Project, agents_md},
    text::words,
};

#[derive(serde::Serialize)]
pub struct Budget {
    pub host: Host,
    pub what: &'static str,
    pub used: usize,
    pub limit: usize,
}

impl Budget {
    pub fn excess(&self) -> Option<Finding> {
        let Self { host, what, used, limit } = self;
        let message = format!("{} loads {used} {what}; the budget is {limit}", host.name());
        let finding = Finding::warning(Code::OverBudget, "", message);
        (used > limit).then(|| finding.fix("cut it, or move detail to files that load on demand"))
    }
}

pub fn measure(project: &Project, host: Host) -> Vec<Budget> {
    let index = Memory::locate(project).and_then(|memory| index::load(&memory)).unwrap_or_default();
    let context = context::build(project, Audience { subagent: false, host });
    let common = [
        Load {
            what: "lines of instructions",
            used: host.instruction_lines(project),
            limit: agents_md::LINE_BUDGET,
        },
        Load {
            what: "units of loop's context",
            used: words::units(&context),
            limit: context::BUDGET,
        },
    ];
    let loads = common.into_iter().chain(host.other_loads(project, &index));
    loads.map(|Load { what, used, limit }| Budget { host, what, used, limit }).collect()
}
