//! Which open tasks must wait for which. `loop run` and the box both go by this.

use super::{
    Plan, PlannedFile, Task,
    after::{After, Names},
};
use crate::{
    base::{Error, Result},
    messages as msg,
    text::words,
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug)]
pub struct Placed<'a> {
    pub task: &'a Task,
    /// The numbers of the open tasks that it waits for directly.
    pub after: BTreeSet<usize>,
    /// It names no files, so it could touch any.
    pub is_alone: bool,
}

/// The open tasks, each after those that it waits for and otherwise as the plan has them.
pub struct Order<'a>(pub Vec<Placed<'a>>);

/// The last task to name each file or folder.
#[derive(Default)]
struct Touched(BTreeMap<String, usize>);

impl Touched {
    /// Gives the place to `task`, and returns the tasks that had it, or a place in it or around it.
    fn take(&mut self, place: &str, task: usize) -> Vec<usize> {
        let around = place.match_indices('/').filter_map(|(at, _)| self.0.get(&place[..at]));
        let mut earlier = Vec::from_iter(around.copied());
        // `0` is the character after `/`.
        let inside = self.0.extract_if(format!("{place}/")..format!("{place}0"), |_, _| true);
        earlier.extend(inside.map(|(_, task)| task));
        earlier.extend(self.0.insert(place.to_owned(), task));
        earlier
    }
}

/// A pattern stands for the folder that it is in. Some disks ignore case.
fn place(file: &PlannedFile) -> String {
    let path = words::fold(&file.path);
    let is_literal =
        |part: &&str| !part.contains(['*', '?', '{', '<', '$', '…']) && !part.contains("..");
    words::join(
        path.split('/').filter(|part| !["", "."].contains(part)).take_while(is_literal),
        "/",
    )
}

impl<'a> Order<'a> {
    pub fn of(plan: &'a Plan) -> Result<Self> {
        let names = Names::of(plan);
        let open = plan.tasks.iter().filter(|task| !plan.is_ticked(task));
        let stated =
            open.map(|task| Ok((task.number, names.after(task)?))).collect::<Result<_>>()?;
        let (mut order, mut touched) = (Vec::new(), Touched::default());
        // The last task that runs alone, and the tasks so far for which no other waits.
        let (mut barrier, mut loose_ends) = (None, BTreeSet::new());
        for number in sequence(plan, &stated)? {
            let (task, own) = (&plan.tasks[number - 1], &stated[&number]);
            let places = Vec::from_iter(task.all_files().map(place));
            let is_alone = places.is_empty() || places.iter().any(String::is_empty);
            let mut after = BTreeSet::from_iter(barrier);
            after.extend(own.tasks.iter().filter(|other| stated.contains_key(other)));
            after.extend(places.iter().flat_map(|place| touched.take(place, number)));
            after.remove(&number);
            if is_alone || own.is_unclear {
                after.append(&mut loose_ends);
            }
            after.iter().for_each(|other| _ = loose_ends.remove(other));
            loose_ends.insert(number);
            barrier = is_alone.then_some(number).or(barrier);
            order.push(Placed { task, after, is_alone });
        }
        Ok(Self(order))
    }
}

/// The plan's order, but with a task moved up when one above it says that it comes first.
fn sequence(plan: &Plan, stated: &BTreeMap<usize, After>) -> Result<Vec<usize>> {
    let (mut sequence, mut placed) = (Vec::new(), BTreeSet::new());
    for first in stated.keys() {
        let mut path = vec![*first];
        while let Some(&number) = path.last() {
            let is_due = |other: &&usize| stated.contains_key(other) && !placed.contains(*other);
            match stated[&number].tasks.iter().find(is_due) {
                Some(other) if let Some(start) = path.iter().position(|it| it == other) => {
                    let titles =
                        path[start..].iter().chain([other]).map(|it| plan.tasks[it - 1].name());
                    return Err(Error::refused(msg::tasks_wait_in_circle(words::join(
                        titles, " → ",
                    ))));
                }
                Some(other) => path.push(*other),
                None => sequence.extend(path.pop().filter(|number| placed.insert(*number))),
            }
        }
    }
    Ok(sequence)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::markdown::Outline;

    /// Each task as `number<those it waits for>`.
    fn order_of(tasks: &[(&str, &str)]) -> Result<String> {
        let task = |((file, after), number): (&(&str, &str), usize)| {
            format!(
                "### Task {number}: Part {}\n\n- Modify: {file}\n{after}\n\n- [ ] Do it\n\n",
                ["x", "y", "z", "w"][number - 1]
            )
        };
        let text: String = tasks.iter().zip(1..).map(task).collect();
        let plan = Plan::read(&Outline::parse(&text));
        let shown = |it: &Placed| format!("{}<{}>", it.task.number, words::join(&it.after, ","));
        Ok(words::join(Order::of(&plan)?.0.iter().map(shown), " "))
    }

    #[test]
    fn tasks_that_could_touch_one_file_go_in_the_plans_order() {
        for (files, order) in [
            (["`a`", "`b`", "`a`", "`ab`"], "1<> 2<> 3<1> 4<>"),
            (["`src/a.rs`", "`src/b.rs`", "`src/`", "`./SRC/c.rs`"], "1<> 2<> 3<1,2> 4<3>"),
            (["`src/*.rs`", "`lib/a.rs`", "`src/a.rs:12`", "`src2/a.rs`"], "1<> 2<> 3<1> 4<>"),
            (["`a`", "`b`", "", "`c`"], "1<> 2<> 3<1,2> 4<3>"),
            (["`a`", "`**/*.rs`", "`b`", "`c`"], "1<> 2<1> 3<2> 4<2>"),
        ] {
            assert_eq!(order_of(&files.map(|it| (it, ""))).unwrap(), order, "{files:?}");
        }
    }

    #[test]
    fn after_is_read_as_people_write_it() {
        for (after, waits) in [
            ("After: Task 1", "1"),
            ("- **after:** task 1, Task 3.", "1,3"),
            ("After: 1 and 2", "1,2"),
            ("After: Tasks 2-3", "2,3"),
            ("Depends on: T002 (for its 3 types, and more)", "2"),
            ("After: Task 2: Part y", "2"),
            ("After: Part z", "3"),
            ("선행: 과제 1과 과제 3", "1,3"),
            ("선행： 2번", "2"),
            ("After: none", ""),
            ("After:\n\n```\nfn new() {}\n```", ""),
            ("After: the rest is merged", "1,2,3"),
        ] {
            let order = order_of(&[("`a`", ""), ("`b`", ""), ("`c`", ""), ("`d`", after)]).unwrap();
            assert_eq!(order, format!("1<> 2<> 3<> 4<{waits}>"), "{after}");
        }
    }

    #[test]
    fn a_later_task_can_come_first_and_a_circle_is_refused() {
        assert_eq!(order_of(&[("`a`", "After: 2"), ("`a`", "")]).unwrap(), "2<> 1<2>");
        let circle = order_of(&[("`a`", "After: 2"), ("`b`", "After: 1")]).unwrap_err().message;
        assert!(circle.contains("Task 1: Part x → Task 2: Part y → Task 1"), "{circle}");
        assert!(order_of(&[("`a`", "After: Task 9")]).unwrap_err().message.contains("line 4"));
    }
}
