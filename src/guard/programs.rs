//! Rules that a program and its subcommand decide, and the project's own rules of that kind.

use super::{Guard, Rule, RuleId};
use crate::{shell::Call, text::words};

/// Options of these programs that take a value, which must not be read as a subcommand.
const VALUED: &str = "n namespace context kubeconfig kube-context cluster user server profile region project output o query endpoint-url R repo l selector name subscription X method request a app";

struct Pattern {
    rule: Rule,
    programs: &'static str,
    /// As `Options::operands_match` reads them.
    operands: &'static str,
    /// One of these options must be given too.
    with: &'static str,
}

const fn pattern(
    rule: Rule,
    programs: &'static str,
    operands: &'static str,
    with: &'static str,
) -> Pattern {
    Pattern { rule, programs, operands, with }
}

const PATTERNS: &[Pattern] = &[
    pattern(Rule::MergePr, "gh", "pr merge", ""),
    pattern(Rule::MergePr, "glab", "mr {merge,accept}", ""),
    pattern(Rule::MergePr, "gh", "api **/pulls/*/merge", "X method"),
    pattern(Rule::MergePr, "curl", "**/pulls/*/merge", "X request"),
    pattern(Rule::Cloud, "gh glab", "{repo,release} delete", ""),
    pattern(Rule::Cloud, "kubectl oc k", "{delete,drain}", ""),
    pattern(Rule::Cloud, "helm", "{uninstall,delete,del,un}", ""),
    pattern(Rule::Cloud, "terraform tofu terragrunt pulumi cdk cdktf", "destroy", ""),
    pattern(Rule::Cloud, "terragrunt", "run-all destroy", ""),
    pattern(Rule::Cloud, "pulumi", "down", ""),
    pattern(Rule::Cloud, "pulumi", "stack rm", ""),
    pattern(Rule::Cloud, "doctl", "** rm", ""),
    pattern(Rule::Cloud, "firebase netlify", "*:{delete,remove}", ""),
    pattern(Rule::Cloud, "supabase", "projects delete", ""),
    pattern(Rule::Cloud, "aws", "s3 {rm,rb}", ""),
    pattern(Rule::Cloud, "aws", "s3 sync", "delete"),
    pattern(Rule::Cloud, "aws", "* {delete,terminate,purge,batch-delete,schedule-key}-*", ""),
    pattern(
        Rule::Cloud,
        "gcloud az doctl eksctl oci hcloud wrangler",
        "** {delete,delete-batch,purge}",
        "",
    ),
    pattern(Rule::Cloud, "gcloud", "storage rm", ""),
    pattern(Rule::Cloud, "gsutil bq", "{rm,rb}", ""),
    pattern(Rule::Cloud, "fly flyctl heroku", "** {destroy,*:destroy,pg:reset}", ""),
    pattern(Rule::Cloud, "vercel serverless sls", "{remove,rm}", ""),
    pattern(Rule::Cloud, "sam", "delete", ""),
    pattern(Rule::GlobalInstall, "npm pnpm bun", "{install,i,add}", "g global location"),
    pattern(Rule::GlobalInstall, "uv", "tool install", ""),
    pattern(Rule::GlobalInstall, "yarn", "global add", ""),
    pattern(Rule::GlobalInstall, "pip pip3", "install", "user break-system-packages"),
    pattern(Rule::GlobalInstall, "cargo go gem pipx brew apt apt-get dnf", "install", ""),
];

impl Guard<'_> {
    pub(super) fn other_programs(&mut self, call: &Call) {
        self.custom_rules(call);
        let mut candidates = PATTERNS
            .iter()
            .filter(|pattern| pattern.programs.split(' ').any(|name| name == call.program()))
            .peekable();
        if candidates.peek().is_none() {
            return;
        }
        let options = call.options(VALUED);
        let operands: Vec<_> = options.operands.iter().map(|word| word.text.as_str()).collect();
        let dry = options.has("dry-run dryrun what-if preview-only")
            && options.value("dry-run") != Some("none");
        let reads = options.value("X method request") == Some("GET")
            || operands
                .iter()
                .take_while(|word| **word != "delete")
                .any(|word| ["help", "list", "read", "describe"].contains(word))
            || operands.last() == Some(&"help");
        if dry
            || reads
            || call.args().iter().any(|word| {
                matches!(word.text.as_str(), "-h" | "--help" | "-help" | "--disable-auto")
            })
        {
            return;
        }
        let applies_destroy = operands.first() == Some(&"apply")
            && call.args().iter().any(|word| word.text.trim_start_matches('-') == "destroy");
        let found = candidates.find(|pattern| {
            (options.operands_match(pattern.operands)
                && (pattern.with.is_empty() || options.has(pattern.with)))
                || (applies_destroy && pattern.operands == "destroy")
        });
        if let Some(pattern) = found {
            self.flag(
                pattern.rule,
                &format!("{} {}", call.program(), words::join(operands.iter().take(3), " ")),
            );
        }
    }

    fn custom_rules(&mut self, call: &Call) {
        let config = &self.project.config.guard;
        for rule in &config.custom {
            let (mut wanted, mut args) = (rule.command.split_whitespace(), call.args().iter());
            let fits = |glob: &str, text: &str| {
                fast_glob::glob_match(glob.replace('/', "\\\\"), text.replace('/', "\\"))
            };
            if wanted
                .next()
                .is_some_and(|program| fits(crate::base::paths::file_name(program), call.program()))
                && wanted.all(|glob| args.any(|word| fits(glob, &word.text)))
            {
                let reason = words::join(
                    [Some(&rule.reason), rule.instead.as_ref()].into_iter().flatten(),
                    " ",
                );
                self.say(
                    config.rules.get(&rule.id).copied().unwrap_or(rule.action),
                    RuleId::Custom(rule.id.clone()),
                    reason,
                    None,
                );
            }
        }
    }
}
