//! A hook's answer. Each host wants another shape, and drops a wrong one without a word.

use super::{Event, Host};
use crate::host::{Dialect, cursor, vscode};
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
    pub fn render(&self, host: Host, dialect: Dialect, event: Event) -> Option<String> {
        let mut answer = match dialect {
            Dialect::Cursor => cursor::answer(self, event),
            Dialect::Hosts | Dialect::MaybeVsCode => host.answer(self, event),
        };
        if dialect == Dialect::MaybeVsCode {
            vscode::add_keys(&mut answer, self, event);
        }
        // Cursor takes silence for broken JSON.
        (!answer.is_empty() || dialect == Dialect::Cursor).then(|| Value::from(answer).to_string())
    }

    /// The keys that send an agent back when it wants to stop.
    pub(super) fn stop_keys(&self, event: Event) -> Map<String, Value> {
        match self.refusal.as_ref().filter(|_| event == Event::Stop) {
            Some(reason) => Map::from_iter([
                ("decision".into(), json!("block")),
                ("reason".into(), json!(reason)),
            ]),
            None => Map::new(),
        }
    }

    /// The keys that decide on a tool call, and that give the model `context`.
    pub(super) fn event_keys(
        &self,
        event: Event,
        can_ask: bool,
        context: &[String],
    ) -> Map<String, Value> {
        let mut keys = Map::new();
        if let Some(reason) =
            self.refusal.as_ref().or(self.question.as_ref()).filter(|_| event == Event::PreTool)
        {
            let decision = if self.refusal.is_none() && can_ask { "ask" } else { "deny" };
            keys.insert("permissionDecision".into(), json!(decision));
            keys.insert("permissionDecisionReason".into(), json!(reason));
        }
        if !context.is_empty() && event.carries_context() {
            keys.insert("additionalContext".into(), json!(context.join("\n")));
        }
        keys
    }

    /// The answer as Claude Code reads it.
    pub(super) fn usual_answer(&self, event: Event, can_ask: bool) -> Map<String, Value> {
        let (mut answer, mut specific) =
            (self.stop_keys(event), self.event_keys(event, can_ask, &self.context));
        if !specific.is_empty() {
            specific.shift_insert(0, "hookEventName".into(), json!(event.usual_name()));
            answer.insert("hookSpecificOutput".into(), specific.into());
        }
        if !self.notice.is_empty() && event != Event::SessionEnd {
            answer.insert("systemMessage".into(), json!(self.notice.join("\n")));
        }
        answer
    }
}
