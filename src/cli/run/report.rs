//! What a run would do, and what it has done.

use crate::{
    cli::{
        checks,
        ui::{BAD, GOOD, Page, Report, WARN},
    },
    host::headless::{Tokens, Usd},
    messages as msg,
    run::{Outcome, Preview, TaskReport, TaskState, board::on_the_clock},
    text::words,
};

const DENIALS_SHOWN: usize = 5;

fn typed(command: &[String]) -> String {
    words::join(command.iter().map(|word| words::quote(word)), " ")
}

impl Report for Preview {
    const IS_FOR_MODELS: bool = true;

    fn render(&self, page: &mut Page) {
        let mut tasks = Vec::from_iter(&self.tasks);
        tasks.sort_by_key(|task| task.round);
        let mut last_round = 0;
        page.table(tasks.iter().map(|task| {
            let is_first = std::mem::replace(&mut last_round, task.round) != task.round;
            let remarks = [
                (!task.after.is_empty()).then(|| msg::after_tasks(words::join(&task.after, ", "))),
                task.alone.then(|| msg::runs_alone().into()),
                (!task.has_check).then(|| msg::has_no_check().into()),
            ];
            [
                if is_first { msg::round_of_tasks(task.round) } else { String::new() },
                task.task.to_string(),
                words::shorten(&task.title, 48).into_owned(),
                words::join(remarks.into_iter().flatten(), "; "),
            ]
        }));
        page.lines((!tasks.is_empty()).then(|| format!("\n{}", msg::prompt_is_on_stdin())));
        page.table(
            self.tasks
                .iter()
                .zip(&self.commands)
                .map(|(task, it)| [task.task.to_string(), typed(it)]),
        );
        page.lines(
            self.reviewer.iter().map(|it| format!("{} {}", msg::each_is_reviewed_by(), typed(it))),
        );
        self.refused.iter().for_each(|why| page.styled(WARN, msg::would_be_refused(why)));
        page.lines(tasks.is_empty().then(msg::no_open_step));
    }
}

fn usage(tokens: Option<Tokens>, cost: Option<Usd>) -> [String; 2] {
    [
        tokens.map(|it| msg::tokens_used(it.input, it.output)).unwrap_or_default(),
        cost.map(|cost| cost.to_string()).unwrap_or_default(),
    ]
}

fn details(task: &TaskReport) -> Vec<String> {
    let mut lines =
        Vec::from_iter(task.failure.iter().filter_map(|it| it.lines().next()).map(String::from));
    lines.extend(task.output().filter(|_| task.state != TaskState::Done).map(msg::output_is_in));
    lines.extend(task.branch.iter().map(msg::work_is_kept_on));
    lines.extend(task.denied.iter().take(DENIALS_SHOWN).map(msg::call_was_denied));
    let more = task.denied.len().saturating_sub(DENIALS_SHOWN);
    lines.extend((more > 0).then(|| msg::more_findings(more)));
    lines.extend(
        (!task.left_out.is_empty())
            .then(|| msg::left_uncommitted(words::some_of(&task.left_out, 8))),
    );
    lines
}

impl Report for Outcome {
    fn render(&self, page: &mut Page) {
        let mut table = Page::default();
        table.table(self.tasks.iter().map(|task| {
            let mark = match task.state {
                TaskState::Done => "✓",
                TaskState::Failed => "✗",
                TaskState::Unfinished => "…",
            };
            let commit = task.commit.as_ref().map(|it| format!("{it:.7}")).unwrap_or_default();
            let [tokens, cost] = usage(task.tokens, task.cost_usd);
            let title = format!("{mark} {}", words::shorten(&task.title, 48));
            [title, commit, on_the_clock(task.seconds), cost, tokens]
        }));
        for (row, task) in table.rows().iter().zip(&self.tasks) {
            page.line(row);
            page.lines(details(task).iter().map(|line| format!("    {line}")));
        }
        let [tokens, mut cost] = usage(self.tokens, self.cost_usd);
        if self.cost_usd.is_some() && self.sessions_without_cost > 0 {
            cost = format!("{cost} {}", msg::cost_leaves_out(self.sessions_without_cost));
        }
        let totals =
            [on_the_clock(self.seconds), cost, tokens].into_iter().filter(|it| !it.is_empty());
        page.lines((!self.tasks.is_empty()).then(|| msg::in_all(words::join(totals, " · "))));
        self.verify.iter().for_each(|verification| checks::render(&verification.checks, page));
        page.findings(&self.weakened);
        page.lines(self.unsearched.iter().map(msg::weakened_not_sought));
        page.styled(if self.passed { GOOD } else { BAD }, self.summary());
        page.next(match (self.passed, &self.verify) {
            (true, Some(_)) => "`loop review`",
            (true, None) => "`loop run --dry-run`",
            (false, Some(_)) => msg::see_what_failed(),
            (false, None) => msg::run_carries_on(),
        });
    }
}
