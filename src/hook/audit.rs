//! `.loop/state/audit.jsonl`: each decision, and never a command's text, which can hold secrets.

use crate::{base::Result, project::Project};
use std::io::Write;

const FILE: &str = "audit.jsonl";
const OLDER: &str = "audit.1.jsonl";
const SIZE_LIMIT: u64 = 512 << 10;

/// Best effort: a decision stands whether or not it can be logged.
pub fn record(project: &Project, tool: &str, path: Option<&str>, decision: &str, rule: &str) {
    let append = || -> Result<()> {
        let (dir, env) = (project.state().dir()?, &project.env);
        let entry = serde_json::json!({
            "time": format!("{:.0}", env.clock.now()),
            "session": env.session,
            "tool": crate::text::words::shorten(tool, 100),
            "path": path,
            "decision": decision,
            "rule": rule,
        });
        let mut file = dir.appender(FILE)?;
        file.write_all(format!("{entry}\n").as_bytes())?;
        if file.metadata()?.len() > SIZE_LIMIT {
            dir.remove(OLDER)?;
            dir.rename(FILE, OLDER)?;
        }
        Ok(())
    };
    let _ = append();
}
