//! A person's word: what is so because someone with the say has said it, and no check can show.

use super::{claim::CheckId, spec::RequirementId};
use crate::base::Digest;
use std::collections::BTreeMap;

/// The fingerprint of each requirement of one version of a spec.
pub type Requirements = BTreeMap<RequirementId, Digest>;

/// The log's record of a word says when it was given.
#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    /// As git knows them. A record from before format `loop:2` names no one.
    pub by: Option<String>,
    pub said: Said,
}

/// What was said, and for what content.
#[derive(Debug, Clone, PartialEq)]
pub enum Said {
    /// `requirements` is empty unless the document is a spec.
    Approved {
        text: Option<Digest>,
        requirements: Requirements,
        is_forced: bool,
    },
    /// Ticks stay although their requirement changed.
    Kept,
    /// A step's check is retired. A record from before `loop:2` names the step by its text alone.
    Skipped {
        check: Option<CheckId>,
    },
    /// `subject` is the source and the checks that were looked at.
    Attested {
        id: RequirementId,
        subject: Option<Digest>,
    },
    Reviewed {
        subject: Digest,
        findings: usize,
    },
    ForcedFinish,
}
