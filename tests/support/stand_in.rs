//! A plan of small tasks, and a shell script that stands in for the host that does them.

use super::Scratch;

pub const HOOK: &str = "echo '{}' | loop hook claude session-start >/dev/null";
/// Does task `$t`.
pub const WRITE: &str = "mkdir -p src; echo $t > src/$t.txt";

/// Sets `$t` to the task's name and `$n` to the count of its sessions, and keeps the prompt.
/// `landed NAME` waits until the person's checkout has that task's file, and `started NAME` for its session.
const OPENING: &str = r#"prompt=$(cat)
t=$(printf '%s\n' "$prompt" | sed -n '2s/.*: //p')
mkdir -p ~/calls; n=1; while [ -e ~/calls/$as$t.$n ]; do n=$((n+1)); done
printf '%s\n' "$prompt" "$*" > ~/calls/$as$t.$n
await() { i=0; until [ -e "$1" ] || [ $i = 2000 ]; do sleep 0.01; i=$((i+1)); done; [ -e "$1" ]; }
landed() { await ~/projects/app/src/$1.txt; }
started() { await ~/calls/$1.1; }"#;

/// A task for each name, which creates `src/NAME.txt`.
pub fn plan_of(names: &str) -> String {
    let task = |(name, number): (&str, usize)| {
        format!(
            "### Task {number}: {name}\n\n- Create: `src/{name}.txt`\n\n- [ ] Write {name}\n  Verify: `test -s src/{name}.txt`\n\n"
        )
    };
    names.split(' ').zip(1..).map(task).collect()
}

impl Scratch {
    /// On the branch `feature`, with all committed.
    pub fn ready_to_run(plan: &str) -> Self {
        let app = Self::with_plan(plan);
        app.ok("approve");
        app.git("switch -qc feature");
        app
    }

    pub fn with_coder(&self, script: &str) -> Self {
        self.with_program("claude", &format!("{OPENING}\n{HOOK}\n{script}"))
    }

    /// Its sessions are counted as `review-NAME`. `say TEXT` gives its answer, in which `\n` ends a line.
    pub fn with_reviewer(&self, script: &str) -> Self {
        let say = r#"say() { printf '{"type":"item.completed","item":{"type":"agent_message","text":"%s"}}\n' "$1"; }"#;
        self.with_program("codex", &format!("as=review-\n{OPENING}\n{say}\n{script}"))
    }
}
