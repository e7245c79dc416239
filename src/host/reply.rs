//! A hook's answer. Each host wants another shape, and drops a wrong one without a word.

use super::{Event, Host};
use serde_json::{Map, Value, json};

#[derive(Debug, Default)]
pub struct Reply {
    /// For the model.
    pub context: Vec<String>,
    /// For the person.
    pub notice: Vec<String>,
    /// Refuses a tool call, or sends the agent back when it wants to stop.
    pub refusal: Option<String>,
    /// Puts a tool call to the person.
    pub question: Option<String>,
}

impl Reply {
    /// `None` when there is nothing to say.
    pub fn render(&self, host: Host, event: Event) -> Option<String> {
        let (mut top, mut specific) = (Map::new(), Map::new());
        // Copilot has no channel to the person but the model.
        let relayed = self
            .notice
            .iter()
            .filter(|notice| host == Host::Copilot && !self.context.contains(notice));
        let context: Vec<_> = self.context.iter().chain(relayed).map(String::as_str).collect();
        match (event, &self.refusal, &self.question) {
            (Event::Stop, Some(reason), _) => {
                top.extend([("decision".into(), json!("block")), ("reason".into(), json!(reason))])
            }
            (Event::PreTool, Some(reason), _) | (Event::PreTool, None, Some(reason)) => {
                let decision =
                    if self.refusal.is_none() && host.can_ask() { "ask" } else { "deny" };
                specific.extend([
                    ("permissionDecision".into(), json!(decision)),
                    ("permissionDecisionReason".into(), json!(reason)),
                ]);
            }
            _ => {}
        }
        // Context on a stop would make Claude Code go on.
        if !context.is_empty()
            && !matches!(event, Event::Stop | Event::PreCompact | Event::SessionEnd)
        {
            specific.insert("additionalContext".into(), json!(context.join("\n")));
        }
        if host == Host::Copilot {
            top.extend(specific);
        } else {
            if !specific.is_empty() {
                specific.shift_insert(0, "hookEventName".into(), json!(event.name_in(host)));
                top.insert("hookSpecificOutput".into(), specific.into());
            }
            top.extend(
                (!self.notice.is_empty() && event != Event::SessionEnd)
                    .then(|| ("systemMessage".into(), json!(self.notice.join("\n")))),
            );
        }
        (!top.is_empty()).then(|| Value::from(top).to_string())
    }
}
