//! Every kind of finding. `docs/findings.md` is generated from this table, and scripts match on the codes.

/// The codes that one part of the product reports.
pub struct Group {
    pub title: &'static str,
    pub reported_by: &'static str,
    /// Each with what it means, for the manual.
    pub codes: &'static [(Code, &'static str)],
}

macro_rules! codes {
    ($($title:literal, $by:literal { $($name:ident $code:literal $meaning:literal;)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
        pub enum Code {
            $($(#[doc = $meaning] #[serde(rename = $code)] $name,)*)*
        }

        impl Code {
            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$name => $code,)*)*
                }
            }
        }

        pub const GROUPS: &[Group] = &[$(Group {
            title: $title,
            reported_by: $by,
            codes: &[$((Code::$name, $meaning)),*],
        }),*];
    };
}

codes! {
    "Documents and plans", "`status`, `resume`, `list`, and `approve` for errors" {
        Unreadable "unreadable" "A file or a folder cannot be read.";
        MergeConflict "merge-conflict" "A document has a conflict that is not resolved.";
        BrokenFence "broken-fence" "A code fence is never closed, or nested fences swallow steps.";
        BrokenComment "broken-comment" "A comment is never closed.";
        Unfilled "unfilled" "A template is not filled in.";
        NoCriteria "no-criteria" "A spec has no acceptance criteria.";
        NoSteps "no-steps" "A plan has no steps.";
        UncoveredRequirement "uncovered-requirement" "No task of the plan cites a requirement.";
        UnknownRequirement "unknown-requirement" "A task cites a requirement that the spec lacks.";
        UncheckedRequirement "unchecked-requirement" "No task that cites a requirement has a check.";
        Placeholder "placeholder" "TBD, 미정 or NEEDS CLARIFICATION stands in a document that is yet to be approved.";
        CheckCannotFail "check-cannot-fail" "A check ends with 0 whatever it finds.";
        LeakedFromFence "leaked-from-fence" "Steps stand where an inner code fence may have closed the one around them.";
        NewCheck "new-check" "Approving a plan of 0.1.0 again makes a check of a command that was none.";
        OpenComment "open-comment" "A comment on a document is open, and holds its approval.";
        UnknownMark "unknown-mark" "A box has a mark other than `x`, and counts as open.";
        NotACheck "not-a-check" "A command of a plan is shown and never run.";
        Stale "stale" "A document changed after its approval.";
        Amended "amended" "A plan changed in a way that keeps the gate open.";
        InvalidApproval "invalid-approval" "An approval line has no date that counts.";
        MisplacedApproval "misplaced-approval" "An approval line stands under a section heading.";
        MissingFile "missing-file" "A ticked task's file is not there, or a note cites a file that is gone.";
        CommitsSinceTick "commits-since-tick" "Commits since the last tick may have done the open step.";
        ChangedSinceTick "changed-since-tick" "The open task's files have uncommitted changes.";
    }
    "Weakened checks", "`verify`, `pr`, `run`" {
        TestDeleted "test-deleted" "A test is deleted, or renamed so that no runner finds it.";
        TestSkipped "test-skipped" "A test is skipped.";
        TestFocused "test-focused" "A test is focused, so the others do not run.";
        TestChanged "test-changed" "A test changed between the step that saw it fail and the one that saw it pass.";
        AssertionRemoved "assertion-removed" "An assertion is removed.";
        AssertionLoosened "assertion-loosened" "An exact assertion gives way to a looser one about the same thing.";
        EarlyReturn "early-return" "A test now returns before its assertions.";
        TimeoutRaised "timeout-raised" "A time-out is raised.";
        SnapshotUpdated "snapshot-updated" "A snapshot is updated.";
        WarningSuppressed "warning-suppressed" "A warning is suppressed.";
        CheckRelaxed "check-relaxed" "A setting lets more through.";
        CheckChanged "check-changed" "A full check lost a command, or a script that it runs changed.";
    }
    "The gate in CI", "`check`, which also reports `unreadable`, `missing-file` and `uncovered-requirement`" {
        UnapprovedPlan "unapproved-plan" "Source changed together with a plan that is not approved, or the branch creates that plan's files.";
        StalePlan "stale-plan" "The same, for a plan whose approval is stale.";
        TickedWithoutApproval "ticked-without-approval" "A plan has ticks and no approval.";
        FinishedWithOpenSteps "finished-with-open-steps" "The branch records a finish that was not forced, and a step is open.";
        PlanRequired "plan-required" "A path in `approval.required_for` changed, and the branch has no approved plan.";
        ApproverNotAllowed "approver-not-allowed" "No one in `approval.by` has approved a document.";
        SelfApproved "self-approved" "Under `approval.independent`, each approver of the plan wrote some of the branch's source.";
        UnplannedFile "unplanned-file" "A warning: source changed that no task names.";
        NoFingerprint "no-fingerprint" "An approval was typed by hand. `checks.require_fingerprints = false` allows that.";
    }
    "Memory and the box", "`memory review`, `box list`" {
        PromotionDue "promotion-due" "A note has two hits, or was added with `--always`.";
        RecordedAgain "recorded-again" "AGENTS.md has the rule, and the lesson came up again.";
        PromotionLost "promotion-lost" "A promoted line is not in this AGENTS.md.";
        LikelyDuplicate "likely-duplicate" "Two notes are much alike.";
        OldNote "old-note" "A note has one hit, and is untouched for 90 days.";
        Secret "secret" "A note holds a credential.";
        NotInIndex "not-in-index" "A note has no line in the index.";
        DeadIndexLine "dead-index-line" "The index names a note that is gone.";
        IndexCrowded "index-crowded" "The index is near the length at which the host stops reading.";
        SilentClaim "silent-claim" "An item of the box has been claimed, and silent, for a day.";
        PossibleCycle "possible-cycle" "Items of the box may be waiting for each other.";
    }
    "Is `loop` live?", "`doctor`, `init`" {
        NotInstalled "not-installed" "No host's settings call `loop`.";
        EntriesOutdated "entries-outdated" "A host's settings lack some of `loop`'s hooks.";
        NotEdited "not-edited" "`init` left a file untouched, since it could not be read as the host reads it.";
        NotOnPath "not-on-path" "The binary is not on PATH.";
        HookSilent "hook-silent" "The binary on PATH does not answer a sample input.";
        HooksDisabled "hooks-disabled" "`disableAllHooks` is set.";
        AgentsMdNotLoaded "agents-md-not-loaded" "CLAUDE.md does not import AGENTS.md.";
        NoLocalHooks "no-local-hooks" "Started in a subfolder, Claude Code would run no hook.";
        CodexUntrusted "codex-untrusted" "Codex has recorded no trust for the hooks. Whether a recorded one is current cannot be seen.";
        MemoryReadOnly "memory-read-only" "The memory folder cannot be written.";
        MemoryNotShared "memory-not-shared" "Not every host uses the one memory folder, or another project may.";
        BadConfig "bad-config" "`.loop/config.toml` has an error.";
        CommandNotAccepted "command-not-accepted" "`.loop/config.toml` has a command that you have not accepted.";
    }
    "Settings that do nothing", "`doctor`" {
        FileDropped "file-dropped" "A comment, a trailing comma, an unknown `defaultMode` or, in Codex, an unknown key voids the file.";
        EventNotArray "event-not-array" "A hook event is not an array.";
        EventMisspelt "event-misspelt" "A hook event has the wrong letter case.";
        RuleMatchesNothing "rule-matches-nothing" "A permission rule is written `MCP(…)` or `Write(…)`.";
        MatcherMissesNotebook "matcher-misses-notebook" "A matcher names MultiEdit, which is gone, and not NotebookEdit.";
        WritableRootMissing "writable-root-missing" "Codex's `writable_roots` names a folder that is missing here, or will be in another clone.";
        MemoryPathRelative "memory-path-relative" "`autoMemoryDirectory` is relative.";
        HookScriptMissing "hook-script-missing" "A hook's script is gone, so the hook lets everything through.";
        HookScriptNotExecutable "hook-script-not-executable" "A hook's script cannot be run.";
        HookPathRelative "hook-path-relative" "The script is lost after a `cd`.";
        HookPathUnquoted "hook-path-unquoted" "The script is lost when the project's path has a space.";
        HookNeedsBash "hook-needs-bash" "`<<<` is a syntax error in `/bin/sh`, and blocks every call.";
        HookReadsEmptyVariable "hook-reads-empty-variable" "The hook reads `$CLAUDE_HOOK_INPUT` or its kin; input comes on stdin.";
        StopHookLoops "stop-hook-loops" "A stop script ignores `stop_hook_active`.";
        LiteralSecret "literal-secret" "A credential is in `.mcp.json` or in shared settings.";
        PersonalTracked "personal-tracked" "Personal settings are committed.";
    }
    "Garbage", "`doctor`" {
        RuleMatchesNoFile "rule-matches-no-file" "A rule's `paths` match nothing.";
        RuleGlobsIgnored "rule-globs-ignored" "A rule says `globs`, which is ignored.";
        RuleRepeated "rule-repeated" "The same rule stands twice.";
        DeadLink "dead-link" "AGENTS.md, CLAUDE.md or a page under `docs/` links to a file that is gone.";
        DeadPath "dead-path" "Such a page names a path that is gone.";
        Unused "unused" "No use or edit of a skill or agent was seen in this worktree for six months. Codex does not show a skill's use to hooks.";
        ArchiveDue "archive-due" "Finished work waits for `loop archive`.";
        MemoryReviewDue "memory-review-due" "`loop memory review` has items.";
        OverBudget "over-budget" "A host loads more than its [budget](doctor.md#budgets) into every session.";
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
