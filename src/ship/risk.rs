//! How much review a diff needs, by the paths that it touches.

use crate::{
    base::paths,
    evidence::weakened::is_test_file,
    git::FileDiff,
    host::Host,
    project::{Project, config},
    text::{Patterns, words},
};
use serde::Serialize;
use std::{collections::BTreeMap, sync::LazyLock};

/// A word in a path, and the area that it stands for.
const SENSITIVE: &[(&str, &str)] = &[
    (
        "auth",
        "auth authn authz authentication authorization oauth login password passwords jwt rbac acl permission permissions crypto 인증 로그인 권한",
    ),
    (
        "payments",
        "payment payments billing checkout invoice invoices refund refunds stripe 결제 환불 정산",
    ),
    ("migrations", "migration migrations migrate"),
];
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

#[derive(Debug, Serialize)]
pub struct Rating {
    pub risk: Risk,
    pub depth: &'static str,
    pub reviewers: usize,
    pub approvers: usize,
    pub reasons: Vec<String>,
}

fn classify(project: &Project, path: &str) -> (Risk, &'static str) {
    let config = &project.config;
    // `AuthService` has the word "auth"; `author` does not.
    let spaced: String = words::nfc(path)
        .chars()
        .flat_map(|c| [if c.is_ascii_uppercase() { ' ' } else { '\0' }, c.to_ascii_lowercase()])
        .filter(|c| *c != '\0')
        .collect();
    let area = SENSITIVE.iter().find(|(_, signs)| {
        spaced
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| signs.split(' ').any(|sign| sign == word))
    });
    match area {
        _ if config.review.high.matches(path) => (Risk::High, "paths configured as high risk"),
        _ if config.guard.protected.matches(path) || HARNESS_FILES.matches(path) => {
            (Risk::High, "protected paths")
        }
        _ if config.review.low.matches(path) => (Risk::Low, "paths configured as low risk"),
        _ if CI_FILES.matches(path) => (Risk::High, "CI"),
        _ if !project.is_source(path) || paths::extension(path) == "md" => (Risk::Low, "docs"),
        _ if is_test_file(path) => (Risk::Low, "tests"),
        Some((area, _)) => (Risk::High, area),
        None => (Risk::Medium, "source"),
    }
}

pub fn rate(project: &Project, diffs: &[FileDiff]) -> Rating {
    let mut areas = BTreeMap::<_, std::collections::BTreeSet<&str>>::new();
    for path in diffs.iter().flat_map(|diff| [&diff.path, &diff.old_path]) {
        areas.entry(classify(project, path)).or_default().insert(path);
    }
    let risk = areas.keys().next_back().map_or(Risk::Low, |(risk, _)| *risk);
    let reason = |((_, area), files): (&(Risk, &str), &std::collections::BTreeSet<&str>)| {
        format!(
            "{area}: {}{}",
            words::join(files.iter().take(4), ", "),
            if files.len() > 4 { format!(" and {} more", files.len() - 4) } else { String::new() }
        )
    };
    let (depth, reviewers) = [("quick", 2), ("standard", 7), ("deep", 9)][risk as usize];
    Rating {
        risk,
        depth,
        reviewers,
        approvers: risk as usize,
        reasons: areas.iter().filter(|((level, _), _)| *level == risk).map(reason).collect(),
    }
}

impl std::fmt::Display for Rating {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "{} ({} review, {} reviewers, {})",
            ["low", "medium", "high"][self.risk as usize],
            self.depth,
            self.reviewers,
            words::count(self.approvers, "human approver")
        )
    }
}
