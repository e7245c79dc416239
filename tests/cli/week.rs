//! A solo developer's week, as Claude Code's hooks see it. Every interruption is counted.

use crate::{plan_mode::ACCEPTED, support::*};
use serde_json::{Value, json};

const CHECK: &str = "bash check.sh";

struct Week {
    app: Scratch,
    day: &'static str,
    turn: &'static str,
    background: Value,
    /// Each return, denial, question and notice, with its turn.
    interruptions: Vec<String>,
}

impl Week {
    fn hook(&mut self, event: &str, mut fields: Value) -> Value {
        fields["session_id"] = json!(self.day);
        let reply = self.app.hook("claude", event, fields);
        let said = [
            &reply["reason"],
            &reply["systemMessage"],
            &reply["hookSpecificOutput"]["permissionDecisionReason"],
        ];
        self.interruptions.extend(
            said.iter().filter_map(|it| it.as_str()).map(|it| format!("{}: {it}", self.turn)),
        );
        reply
    }

    fn day(&mut self, day: &'static str) -> &mut Self {
        self.day = day;
        self.hook("session-start", json!({}));
        self
    }

    fn turn(&mut self, name: &'static str) -> &mut Self {
        self.turn = name;
        later();
        self.hook("prompt", json!({"prompt": name}));
        self
    }

    fn edit(&mut self, path: &str, text: &str) -> &mut Self {
        let call = json!({"tool_name": "Write", "tool_input": {"file_path": self.app.root.join(path), "content": text}});
        self.hook("pre-tool", call.clone());
        self.app.write(path, text);
        self.hook("post-tool", call);
        self
    }

    fn shell(&mut self, command: &str) -> &mut Self {
        let mut call = json!({"tool_name": "Bash", "tool_input": {"command": command}});
        later();
        self.hook("pre-tool", call.clone());
        let run = self.app.session(self.day).exec("bash", &["-c", command], "");
        call["error"] = json!(format!("Exit code {}\n{}{}", run.code, run.out, run.err));
        self.hook(if run.code == 0 { "post-tool" } else { "tool-failed" }, call);
        self
    }

    fn person(&mut self, act: impl FnOnce(&Scratch)) -> &mut Self {
        later();
        act(&self.app);
        later();
        self
    }

    fn stop(&mut self) -> &mut Self {
        self.hook("stop", json!({"background_tasks": self.background}));
        self
    }
}

#[test]
fn only_what_is_worth_an_interruption_gets_one() {
    let app = Scratch::new();
    app.write("AGENTS.md", format!("- Full check: `{CHECK} && bash lint.sh`\n"))
        .write("lint.sh", "");
    app.write(
        "check.sh",
        "echo took 0.$RANDOM s; ! grep -rl BUG src | sed 's/^/FAILED /' | grep .",
    );
    app.write("src/a", "").write("src/b", "").commit("Start").publish();
    app.gits("switch -qc old").write("src/b", "old").commit("Old").gits("switch -q main");
    let other = app.colleague("Kim", "");
    let land = |text: &str| {
        drop(other.gits("pull -q").write("src/theirs", text).commit("Theirs").git("push -q"))
    };
    let full = &format!("{CHECK} && bash lint.sh");
    let mut week =
        Week { app, day: "", turn: "", background: json!([]), interruptions: Vec::new() };

    week.day("monday").turn("a question").shell("cat src/a && git log").stop();
    week.turn("prose").edit("README.md", "# App, better\n").edit("docs/use.md", "Use it.\n").stop();
    week.turn("a checked fix").edit("src/a", "1").shell(&format!("{full} 2>&1")).stop();
    week.turn("a fix, checked in parts")
        .edit("src/a", "2")
        .shell(CHECK)
        .shell("cd . && bash lint.sh")
        .stop();
    week.turn("checked, then committed")
        .edit("src/a", "2a")
        .shell(&format!("timeout 60 {full} && git commit -qam Fix"))
        .stop();
    week.turn("through tail")
        .edit("src/a", "2b")
        .shell(&format!("set -o pipefail; {full} 2>&1 | tail -5"))
        .stop();
    week.turn("a commit").shell("git add -A && git commit -qm Fix").stop();
    week.turn("UNCHECKED").edit("src/a", "3").stop().shell("loop verify").stop();
    week.turn("HALF CHECKED").edit("src/a", "4").shell(CHECK).stop().shell("bash lint.sh").stop();
    week.turn("MASKED")
        .edit("src/a", "5")
        .shell(&format!("{full} | tail -1"))
        .stop()
        .shell(full)
        .stop();
    week.turn("EDITED AGAIN")
        .edit("src/a", "6")
        .shell(full)
        .edit("src/a", "7")
        .stop()
        .shell(full)
        .stop();
    week.turn("COMMITTED")
        .shell("echo 8 > src/a && git commit -qam Eight")
        .stop()
        .shell("loop verify")
        .stop();
    week.person(|app| drop(app.git("push -q")));

    week.day("tuesday").turn("a switch").shell("git switch -q old").stop();
    week.turn("back, and a look").shell("git switch -q main && bash lint.sh").stop();
    week.turn("a pull").person(|_| land("1")).shell("git pull -q && bash lint.sh").stop();
    week.person(|app| _ = app.write("src/b", "mine"));
    week.turn("a pull over my edit")
        .person(|_| land("2"))
        .shell("git stash -q && git pull -q && git stash pop")
        .stop();
    week.turn("I edit meanwhile")
        .edit("docs/use.md", "More.\n")
        .person(|app| _ = app.write("src/b", "mine too"))
        .stop();
    week.turn("commit my edit").shell("git commit -qam Mine && git push -q").stop();
    week.background = json!([{"type": "shell", "status": "running", "command": "npm run dev"}]);
    week.turn("BESIDE A SERVER").edit("src/a", "9").stop().shell(full).stop();
    week.background = json!([{"type": "shell", "status": "running", "command": full}]);
    week.turn("waiting for the check").edit("src/a", "10").stop().shell(full);
    week.background = json!([]);
    week.turn("BROKEN")
        .edit("src/a", "BUG")
        .shell(full)
        .stop()
        .edit("src/a", "11")
        .shell(full)
        .stop();
    week.person(|app| drop(app.commit("Tuesday").git("push -q")));

    week.day("wednesday")
        .turn("pull, and test")
        .person(|_| land("BUG"))
        .shell("git pull -q")
        .shell(full)
        .stop();
    week.turn("RED BEFORE").edit("src/a", "12").shell(full).stop().shell("loop verify").stop();
    week.turn("still red").edit("src/a", "13").shell(full).stop();
    week.day("wednesday night")
        .turn("red in a new session")
        .edit("src/a", "14")
        .shell("loop verify")
        .stop();
    week.turn("REDDER")
        .edit("src/b", "BUG")
        .shell(full)
        .stop()
        .edit("src/b", "")
        .shell(full)
        .stop();
    week.turn("green").edit("src/theirs", "").shell(full).stop();

    week.day("thursday").person(|app| drop(app.commit("Wednesday").accept(ACCEPTED)));
    week.turn("the plan")
        .edit("src/count.txt", "1")
        .shell("loop done")
        .shell("loop handoff --next lock")
        .stop();
    week.turn("what is next?").shell("loop resume").stop();
    week.day("friday").turn("go on").edit("src/lock", "1").shell("loop done").shell(full).stop();
    week.turn("AFTER THE HANDOFF").shell("loop handoff --next tell").edit("src/tell", "1").stop();
    week.shell("loop handoff --next 'tell more'").stop();
    week.day("saturday")
        .turn("the rest")
        .edit("src/tell", "2")
        .shell("loop done && loop done && loop verify")
        .stop();

    let expected = [
        ("UNCHECKED", "nothing has passed"),
        ("HALF CHECKED", "nothing has passed"),
        ("MASKED", "nothing has passed"),
        ("EDITED AGAIN", "nothing has passed"),
        ("COMMITTED", "nothing has passed"),
        // The guard asks once a session, and a solo developer may find that needless.
        ("commit my edit", "[push-default]"),
        ("BESIDE A SERVER", "nothing has passed"),
        ("BROKEN", "fails on the source as you leave it"),
        ("RED BEFORE", "before this session's change"),
        ("REDDER", "fails on the source as you leave it"),
        ("AFTER THE HANDOFF", "loop handoff"),
    ];
    let is_expected = |(said, (turn, text)): (&String, (&str, &str))| {
        said.starts_with(turn) && said.contains(text)
    };
    let all = &week.interruptions;
    assert!(all.len() == expected.len() && all.iter().zip(expected).all(is_expected), "{all:#?}");
}
