//! Rules that a program and its subcommand decide, and the project's own rules of that kind.

use super::{Guard, Rule, RuleId};
use crate::{
    shell::{Call, Options, Word},
    text::words,
};

/// Options of these programs that take a value, which must not be read as a subcommand.
const VALUED: &str = "namespace context kubeconfig kube-context cluster user server profile region project \
    output query endpoint-url repo selector name subscription method request app registry n o R l X a";

/// A call that meets a rule. Asking for help and a dry run never do.
struct Pattern {
    rule: Rule,
    /// Any of these, with spaces between.
    programs: &'static str,
    /// A glob for each of the first operands. After `**`, the next may fit any later operand.
    operands: &'static str,
    /// Unless it is empty, one of these options must be given too. They have no dashes.
    options: &'static str,
}

impl Pattern {
    const fn new(rule: Rule, programs: &'static str, operands: &'static str) -> Self {
        Self { rule, programs, operands, options: "" }
    }

    const fn with_option(self, options: &'static str) -> Self {
        Self { options, ..self }
    }

    fn fits(&self, call: &Call, options: &Options) -> bool {
        let is_named = options.operands_match(self.operands)
            && (self.options.is_empty() || options.has(self.options));
        let is_service = matches!(self.rule, Rule::Cloud | Rule::MergePr);
        let is_destroy = self.operands == "destroy" && applies_destroy(call, options);
        (is_named || is_destroy) && !(is_service && only_reads(options))
    }
}

const PATTERNS: &[Pattern] = &[
    Pattern::new(Rule::MergePr, "gh", "pr merge"),
    Pattern::new(Rule::MergePr, "glab", "mr {merge,accept}"),
    Pattern::new(Rule::MergePr, "gh", "api **/pulls/*/merge").with_option("X method"),
    Pattern::new(Rule::MergePr, "curl", "**/pulls/*/merge").with_option("X request"),
    Pattern::new(Rule::Cloud, "gh glab", "{repo,release} delete"),
    Pattern::new(Rule::Cloud, "kubectl oc k", "{delete,drain}"),
    Pattern::new(Rule::Cloud, "helm", "{uninstall,delete,del,un}"),
    Pattern::new(Rule::Cloud, "terraform tofu terragrunt pulumi cdk cdktf", "destroy"),
    Pattern::new(Rule::Cloud, "terragrunt", "run-all destroy"),
    Pattern::new(Rule::Cloud, "pulumi", "down"),
    Pattern::new(Rule::Cloud, "pulumi", "stack rm"),
    Pattern::new(Rule::Cloud, "doctl", "** rm"),
    Pattern::new(Rule::Cloud, "firebase netlify", "*:{delete,remove}"),
    Pattern::new(Rule::Cloud, "supabase", "projects delete"),
    Pattern::new(Rule::Cloud, "aws", "s3 {rm,rb}"),
    Pattern::new(Rule::Cloud, "aws", "s3 sync").with_option("delete"),
    Pattern::new(Rule::Cloud, "aws", "* {delete,terminate,purge,batch-delete,schedule-key}-*"),
    Pattern::new(
        Rule::Cloud,
        "gcloud az doctl eksctl oci hcloud wrangler",
        "** {delete,delete-batch,purge}",
    ),
    Pattern::new(Rule::Cloud, "gcloud", "storage rm"),
    Pattern::new(Rule::Cloud, "gsutil bq", "{rm,rb}"),
    Pattern::new(Rule::Cloud, "fly flyctl heroku", "** {destroy,*:destroy,pg:reset}"),
    Pattern::new(Rule::Cloud, "vercel serverless sls", "{remove,rm}"),
    Pattern::new(Rule::Cloud, "sam", "delete"),
    Pattern::new(Rule::GlobalInstall, "npm pnpm bun", "{install,i,add}")
        .with_option("g global location"),
    Pattern::new(Rule::GlobalInstall, "uv", "tool install"),
    Pattern::new(Rule::GlobalInstall, "yarn", "global add"),
    Pattern::new(Rule::GlobalInstall, "pip pip3", "install")
        .with_option("user break-system-packages"),
    Pattern::new(Rule::GlobalInstall, "cargo go gem pipx brew apt apt-get dnf", "install"),
];

fn is_dry_run(options: &Options) -> bool {
    options.has("dry-run dryrun what-if preview-only")
        && !matches!(options.value("dry-run"), Some("none" | "false"))
}

fn asks_for_help(call: &Call, options: &Options) -> bool {
    let is_flag = |word: &Word| matches!(word.text.as_str(), "-h" | "--help" | "-help");
    call.args().iter().any(is_flag) || options.operands.last().is_some_and(|it| it.text == "help")
}

/// A service's client has a verb at any depth, and the name of a resource may look like one.
fn only_reads(options: &Options) -> bool {
    let operands = options.operands.iter().map(|word| word.text.as_str());
    let mut before_delete = operands.take_while(|word| *word != "delete");
    options.value("X method request") == Some("GET")
        // `gh pr merge --disable-auto` takes a merge back.
        || options.has("disable-auto")
        || before_delete.any(|word| ["help", "list", "read", "describe"].contains(&word))
}

/// `terraform apply -destroy` is `terraform destroy`.
fn applies_destroy(call: &Call, options: &Options) -> bool {
    options.operand(0) == "apply"
        && call.args().iter().any(|word| word.text.trim_start_matches('-') == "destroy")
}

impl Guard<'_> {
    pub(super) fn other_programs(&mut self, call: &Call) {
        self.custom_rules(call);
        let is_its =
            |pattern: &&Pattern| pattern.programs.split(' ').any(|name| name == call.program());
        let mut candidates = PATTERNS.iter().filter(is_its).peekable();
        if candidates.peek().is_none() {
            return;
        }
        let mut options = call.options(VALUED);
        // In `cargo +nightly install`, the first operand names a toolchain.
        if options.operand(0).starts_with('+') {
            options.operands.remove(0);
        }
        if is_dry_run(&options) || asks_for_help(call, &options) {
            return;
        }
        if let Some(pattern) = candidates.find(|pattern| pattern.fits(call, &options)) {
            let operands = words::join(options.operands.iter().take(3).map(|word| &word.text), " ");
            self.flag(pattern.rule, &format!("{} {operands}", call.program()));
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
