//! What a session is told when it starts: short, true, and the most needed first.

mod budget;
pub mod guide;
pub mod handoff;
pub mod recall;
pub mod step;

use crate::{
    base::Result,
    finding::Code,
    flow::{self, Gate},
    host::Host,
    memory::Memory,
    messages::{self as msg, Noun},
    project::Project,
    work::{Work, active},
};
use budget::Section;

pub const BUDGET: usize = 4000;
const SUBAGENT_BUDGET: usize = 1500;

#[derive(Debug, Clone, Copy)]
pub struct Audience {
    pub host: Host,
    pub subagent: bool,
}

pub fn build(project: &Project, audience: Audience) -> String {
    let (mut sections, budget) =
        (Vec::new(), if audience.subagent { SUBAGENT_BUDGET } else { BUDGET });
    let work = active::bound(project).unwrap_or_else(|error| {
        sections.push(Section::new([msg::context_work_unreadable(&error)], "loop status"));
        None
    });
    sections.extend(
        project
            .config_error
            .iter()
            .map(|error| Section::new([msg::context_config_ignored(error)], "loop status")),
    );
    // The plan's next step and the usual rules would lead such a session away from its task.
    let is_driven = project.env.run_token().is_some();
    match &work {
        Some(work) if is_driven => {
            sections.push(Section::new([msg::context_driven(&work.folder.path)], "loop status"));
            sections.push(
                Section::new(work.comments(project).open_lines(), "loop comment list")
                    .at_most(budget / 4),
            );
        }
        Some(work) => sections.extend(work_sections(project, work, budget)),
        None if sections.is_empty() => sections.push(Section::new([unbound(project)], "loop list")),
        None => {}
    }
    if audience.subagent {
        sections.push(Section::new([msg::subagent_rules().to_owned()], "loop guide"));
        return budget::fit(&sections, budget);
    }
    let memory = Memory::locate(project);
    let handoff = memory.as_ref().ok().filter(|_| !is_driven).and_then(|memory| {
        handoff::Shown::load(project, memory, work.as_ref())
            .unwrap_or_else(|error| Some(handoff::Shown::unreadable(&error)))
    });
    sections.extend(
        handoff.map(|handoff| Section::new(handoff.titled(), "loop handoff").at_most(1200)),
    );
    if !is_driven {
        sections.push(Section::new(msg::working_rules().lines().map(str::to_owned), "loop guide"));
    }
    if let Ok(memory) = memory {
        sections.extend(
            memory_sections(project, &memory, work.as_ref().filter(|_| !is_driven), audience)
                .unwrap_or_else(|error| {
                    vec![Section::new([msg::memory_unreadable(&error)], "loop memory list")]
                }),
        );
    }
    budget::fit(&sections, budget)
}

fn unbound(project: &Project) -> String {
    // Telling finished work from unfinished would mean reading every folder.
    let hint = if project.root.has(crate::work::ROOT) { msg::how_to_take_up_work() } else { "" };
    msg::context_no_work(hint)
}

fn work_sections(project: &Project, work: &Work, budget: usize) -> Vec<Section> {
    let flow::Position { stage, gate, next } = flow::position(project, work);
    let mut lines = vec![msg::context_active_work(&work.folder.path, stage, work.plan.progress())];
    let mut findings = flow::findings(project, work);
    match gate {
        Gate::Shut { reason, .. } => lines.push(msg::context_gate_shut(&reason)),
        Gate::Open => {
            lines.push(msg::context_gate_open().into());
            lines.extend(step::NextStep::of(work).iter().flat_map(step::NextStep::lines));
        }
    }
    let then = msg::context_then(&next);
    findings.retain(|finding| ![Code::Unfilled, Code::Stale].contains(&finding.code));
    findings.sort_by_key(|finding| {
        ![Code::MissingFile, Code::CommitsSinceTick, Code::ChangedSinceTick].contains(&finding.code)
    });
    vec![
        Section::new(work.comments(project).open_lines(), "loop comment list").at_most(budget / 4),
        Section::new(lines, "loop resume").at_most(1300),
        Section::new([then], "loop resume"),
        Section::new(findings.iter().map(|finding| format!("! {finding}")), "loop resume")
            .at_most(600),
    ]
}

fn memory_sections(
    project: &Project,
    memory: &Memory,
    work: Option<&Work>,
    audience: Audience,
) -> Result<Vec<Section>> {
    let recall = recall::Recall::of(
        project,
        memory,
        work.and_then(|work| Some((&work.plan, work.plan.next_task()?))),
    )?;
    let due = (recall.due > 0).then(|| msg::context_notes_due(msg::count(recall.due, Noun::Note)));
    let mut sections = vec![
        Section::new(
            [msg::context_memory_folder(
                memory.dir.path().display(),
                msg::count(recall.total, Noun::Note),
            )],
            "loop memory path",
        ),
        Section::new(recall.task_lines(), "loop memory find"),
        Section::new(due, "loop memory review"),
        Section::new(
            crate::workers::memory_box::MemoryBox::read(memory, project.env.clock)?.summary(),
            "loop box list",
        ),
    ];
    if !audience.host.abilities().loads_memory_index && !recall.index.is_empty() {
        sections.push(
            Section::new(
                std::iter::once(msg::notes_heading().to_owned())
                    .chain(recall.index.iter().cloned()),
                "loop memory list",
            )
            .and_unlisted(recall.total - recall.index.len()),
        );
    }
    Ok(sections)
}
