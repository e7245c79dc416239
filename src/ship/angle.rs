//! What each reviewer looks for.

use crate::messages as msg;

/// In the order in which they are handed out: a small change gets the first two.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Angle {
    Requirements,
    Tests,
    Logic,
    Failures,
    Callers,
    Security,
    Design,
    Data,
    Release,
}

pub struct Wording {
    /// As `--angle` and `--as` take it.
    pub name: &'static str,
    pub title: &'static str,
    pub task: &'static str,
}

impl Angle {
    pub fn first(count: usize) -> &'static [Self] {
        &<Self as clap::ValueEnum>::value_variants()[..count]
    }

    pub fn wording(self) -> Wording {
        let (name, title, task) = match self {
            Self::Requirements => {
                ("requirements", msg::angle_requirements(), msg::look_at_requirements())
            }
            Self::Tests => ("tests", msg::angle_tests(), msg::look_at_tests()),
            Self::Logic => ("logic", msg::angle_logic(), msg::look_at_logic()),
            Self::Failures => ("failures", msg::angle_failures(), msg::look_at_failures()),
            Self::Callers => ("callers", msg::angle_callers(), msg::look_at_callers()),
            Self::Security => ("security", msg::angle_security(), msg::look_at_security()),
            Self::Design => ("design", msg::angle_design(), msg::look_at_design()),
            Self::Data => ("data", msg::angle_data(), msg::look_at_data()),
            Self::Release => ("release", msg::angle_release(), msg::look_at_release()),
        };
        Wording { name, title, task }
    }
}
