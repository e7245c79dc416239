//! Times `loop run` with a shell script in the place of a host.

use crate::support::{stand_in::*, *};
use std::time::Instant;

/// One whole run of independent tasks, in a repository with this many more files.
fn seconds(tasks: usize, files: usize, options: &str, coder: &str) -> f64 {
    let names = Vec::from_iter((1..=tasks).map(|number| format!("t{number}")));
    let app = Scratch::ready_to_run(&plan_of(&names.join(" "))).with_coder(coder);
    for number in 0..files {
        app.write(&format!("lib/m{}/f{number}.rs", number / 50), number.to_string());
    }
    app.write("more", "").commit("More");
    app.settle();
    let started = Instant::now();
    app.ok(&format!("run --host claude {options}"));
    let seconds = started.elapsed().as_secs_f64();
    assert!(!app.read_doc("plan").contains("[ ]"));
    assert!(options.is_empty() || app.git("log --oneline main..").lines().count() == tasks + 1);
    seconds
}

pub fn tables(wanted: &str) {
    if !"run, whole".contains(wanted) {
        return;
    }
    println!("\n| Sessions of two seconds | `--commit` | At once | Sooner |\n|---|---|---|---|");
    let slow = format!("sleep 2; {WRITE}");
    for (tasks, jobs) in [(4, 4), (16, 8)] {
        let in_turn = seconds(tasks, 0, "--commit", &slow);
        let at_once = seconds(tasks, 0, &format!("--jobs {jobs}"), &slow);
        let sooner = in_turn / at_once;
        println!(
            "| {tasks} tasks, `--jobs {jobs}` | {in_turn:.1} s | {at_once:.1} s | {sooner:.1}× |"
        );
    }

    println!("\n| Sessions that end at once | A few files | 20,000 files |\n|---|---|---|");
    for options in ["", "--commit", "--jobs 1", "--jobs 4"] {
        let cells = [0, 20_000].map(|files| {
            let [few, many] = [4, 24].map(|tasks| seconds(tasks, files, options, WRITE) * 1e3);
            let each = (many - few) / 20.0;
            format!("{each:.0} ms a task, {:.0} ms once", (few - 4.0 * each).max(0.0))
        });
        println!("| `{}` | {} |", format!("run {options}").trim(), cells.join(" | "));
    }
}
