//! Claude Code's plan mode. A hook that accepts a plan raises the same events as a person who does,
//! and only the transcript, which is written later, tells them apart.

use crate::{
    base::Result,
    host::{Acceptance, Event, Input, transcript},
};
use serde_json::Value;

pub fn accepted(event: Event, input: &Input) -> Option<Acceptance> {
    let is_exit = event == Event::PostTool && input.tool_name == "ExitPlanMode";
    if !is_exit && event != Event::SessionStart {
        return None;
    }
    let json = input.json();
    let transcript = json.text(&["transcript_path"]).map(Into::into);
    if !is_exit {
        // Accepting with "clear context" raises no other event.
        json.text(&["source"]).filter(|source| source == "clear")?;
        return Some(Acceptance::AfterClearing { transcript: transcript? });
    }
    let response = json.inner(&["tool_response"]);
    let text = response.text(&["plan"]).filter(|_| response.raw(&["isAgent"]) != "true")?;
    Some(match transcript.zip(json.text(&["tool_use_id"])) {
        Some((transcript, call)) => Acceptance::InResult { text, call, transcript },
        None => Acceptance::Unshown(text),
    })
}

pub fn settle(pending: Acceptance) -> Result<Option<Acceptance>> {
    match &pending {
        Acceptance::InResult { text, call, transcript } => {
            let is_result = |row: &Value| {
                let mut parts = row["message"]["content"].as_array().into_iter().flatten();
                row["type"] == "user" && parts.any(|part| part["tool_use_id"] == **call)
            };
            let row = transcript::rows_with(transcript, call)?.into_iter().find(is_result);
            Ok(match row.as_ref().map(|row| row["permissionDecision"]["source"].as_str()) {
                None => Some(pending),
                Some(Some("user_temporary" | "user_permanent")) => {
                    Some(Acceptance::ByPerson(text.clone()))
                }
                Some(Some("user_reject")) => None,
                Some(_) => pending.given_up(),
            })
        }
        Acceptance::AfterClearing { transcript } => {
            let rows = transcript::rows_with(transcript, "\"user\"")?;
            let carried = |row: &Value| {
                let plan = row["planContent"].as_str().map(str::to_owned);
                plan.filter(|_| {
                    row["type"] == "user" && row["origin"]["kind"] == "auto-continuation"
                })
            };
            Ok(match rows.iter().rev().find_map(carried) {
                Some(text) => Some(Acceptance::ByPerson(text)),
                None if rows.iter().any(|row| row["origin"]["kind"] == "human") => None,
                None => Some(pending),
            })
        }
        _ => Ok(Some(pending)),
    }
}
