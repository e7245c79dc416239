//! How much review a diff needs, by the paths that it touches.

use crate::{
    base::paths,
    evidence::weakened::is_test_file,
    git::FileDiff,
    host::Host,
    messages::{self as msg, Noun},
    project::{Project, config},
    text::{Patterns, words},
};
use serde::Serialize;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

const PATHS_LISTED: usize = 4;
const AUTH: &[&str] = &[
    "auth",
    "authn",
    "authz",
    "authentication",
    "authorization",
    "oauth",
    "login",
    "password",
    "passwords",
    "jwt",
    "rbac",
    "acl",
    "permission",
    "permissions",
    "crypto",
    "인증",
    "로그인",
    "권한",
];
const PAYMENTS: &[&str] = &[
    "payment", "payments", "billing", "checkout", "invoice", "invoices", "refund", "refunds",
    "stripe", "결제", "환불", "정산",
];
const MIGRATIONS: &[&str] = &["migration", "migrations", "migrate"];
static CI_FILES: LazyLock<Patterns> = LazyLock::new(|| Patterns::new(CI));
static HARNESS_FILES: LazyLock<Patterns> = LazyLock::new(|| {
    let settings = Host::ALL.iter().flat_map(|host| host.places().settings).copied();
    Patterns::new(&settings.chain([config::PATH]).collect::<Vec<_>>())
});
const CI: &[&str] = &[
    ".github/workflows",
    ".github/actions",
    ".gitlab-ci.yml",
    ".circleci",
    ".ci",
    "Jenkinsfile",
    "azure-pipelines.yml",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Risk {
    Low,
    Medium,
    High,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    Quick,
    Standard,
    Deep,
}

/// What a path is part of, in the order in which the reasons are given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Area {
    Ci,
    Auth,
    Docs,
    Migrations,
    ConfiguredHigh,
    ConfiguredLow,
    Payments,
    Protected,
    Source,
    Tests,
}

impl Area {
    fn of(project: &Project, path: &str) -> Self {
        let (config, words) = (&project.config, words_in(path));
        let has = |signs: &[&str]| words.iter().any(|word| signs.contains(&word.as_str()));
        match () {
            () if config.review.high.matches(path) => Self::ConfiguredHigh,
            () if config.guard.protected.matches(path) || HARNESS_FILES.matches(path) => {
                Self::Protected
            }
            () if config.review.low.matches(path) => Self::ConfiguredLow,
            () if CI_FILES.matches(path) => Self::Ci,
            () if !project.is_source(path) || paths::extension(path) == "md" => Self::Docs,
            () if is_test_file(path) => Self::Tests,
            () if has(AUTH) => Self::Auth,
            () if has(PAYMENTS) => Self::Payments,
            () if has(MIGRATIONS) => Self::Migrations,
            () => Self::Source,
        }
    }

    fn risk(self) -> Risk {
        match self {
            Self::Docs | Self::Tests | Self::ConfiguredLow => Risk::Low,
            Self::Source => Risk::Medium,
            Self::Ci
            | Self::Auth
            | Self::Migrations
            | Self::Payments
            | Self::Protected
            | Self::ConfiguredHigh => Risk::High,
        }
    }

    fn reason(self, paths: &BTreeSet<&str>) -> String {
        let listed = words::join(paths.iter().take(PATHS_LISTED), ", ");
        let files = match paths.len().saturating_sub(PATHS_LISTED) {
            0 => listed,
            more => msg::listed_and_more(&listed, more),
        };
        match self {
            Self::Ci => msg::risk_ci(&files),
            Self::Auth => msg::risk_auth(&files),
            Self::Docs => msg::risk_docs(&files),
            Self::Migrations => msg::risk_migrations(&files),
            Self::ConfiguredHigh => msg::risk_configured_high(&files),
            Self::ConfiguredLow => msg::risk_configured_low(&files),
            Self::Payments => msg::risk_payments(&files),
            Self::Protected => msg::risk_protected(&files),
            Self::Source => msg::risk_source(&files),
            Self::Tests => msg::risk_tests(&files),
        }
    }
}

/// In lower case. `AuthService` has the word "auth"; `author` does not.
fn words_in(path: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in words::nfc(path).chars() {
        spaced.extend(c.is_ascii_uppercase().then_some(' '));
        spaced.push(c.to_ascii_lowercase());
    }
    spaced.split(|c: char| !c.is_alphanumeric()).map(str::to_owned).collect()
}

#[derive(Debug, Serialize)]
pub struct Rating {
    pub risk: Risk,
    pub depth: Depth,
    pub reviewers: usize,
    pub approvers: usize,
    pub reasons: Vec<String>,
    #[serde(skip)]
    pub has_migrations: bool,
}

pub fn rate(project: &Project, diffs: &[FileDiff]) -> Rating {
    let mut areas = BTreeMap::<Area, BTreeSet<&str>>::new();
    for path in diffs.iter().flat_map(|diff| [&diff.path, &diff.old_path]) {
        areas.entry(Area::of(project, path)).or_default().insert(path);
    }
    let risk = areas.keys().map(|area| area.risk()).max().unwrap_or(Risk::Low);
    let (depth, reviewers, approvers) = match risk {
        Risk::Low => (Depth::Quick, 2, 0),
        Risk::Medium => (Depth::Standard, 7, 1),
        Risk::High => (Depth::Deep, 9, 2),
    };
    let riskiest = areas.iter().filter(|(area, _)| area.risk() == risk);
    let reasons = riskiest.map(|(area, paths)| area.reason(paths)).collect();
    Rating {
        risk,
        depth,
        reviewers,
        approvers,
        reasons,
        has_migrations: areas.contains_key(&Area::Migrations),
    }
}

impl std::fmt::Display for Rating {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (reviewers, approvers) =
            (self.reviewers, msg::count(self.approvers, Noun::HumanApprover));
        f.write_str(&match self.risk {
            Risk::Low => msg::risk_low(reviewers, &approvers),
            Risk::Medium => msg::risk_medium(reviewers, &approvers),
            Risk::High => msg::risk_high(reviewers, &approvers),
        })
    }
}
