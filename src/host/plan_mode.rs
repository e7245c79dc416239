//! What a host shows of a plan that leaves its plan mode.

use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Acceptance {
    /// A person accepted this text in the host's own dialog.
    ByPerson(String),
    /// This text is being carried out, and nothing shows that a person said so.
    Unshown(String),
    /// The transcript will say who accepted this text, in the result of this call.
    InResult { text: String, call: String, transcript: PathBuf },
    /// The context was cleared. The transcript will say whether that was to carry out a plan.
    AfterClearing { transcript: PathBuf },
}

impl Acceptance {
    pub fn is_pending(&self) -> bool {
        matches!(self, Self::InResult { .. } | Self::AfterClearing { .. })
    }

    /// What it comes to if the transcript never says.
    pub fn given_up(self) -> Option<Self> {
        match self {
            Self::InResult { text, .. } => Some(Self::Unshown(text)),
            Self::AfterClearing { .. } => None,
            settled => Some(settled),
        }
    }
}
