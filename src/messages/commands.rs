//! The results and questions of the commands.

messages! {
    this_will(it)
        "This will {it}."
        "진행할 내용: {it}.";
    hand_typed_dates
        "the hand-typed dates"
        "날짜를 수기로 적은";
    ask_approve(docs, work)
        "Approve {docs} of {work}?"
        "{work}: {docs} 문서를 승인할까요?";
    ask_reopen_and_approve(tasks, docs, work)
        "Reopen {tasks}, and approve {docs} of {work}?"
        "다시 열 과제: {tasks}. {work}: {docs} 문서를 승인할까요?";
    the_document
        "It"
        "상태";
    reopened_task(task)
        "Reopened {task}"
        "다시 열었습니다: {task}";
    kept_ticks_of_task(task)
        "Kept the ticks of {task}"
        "체크를 그대로 뒀습니다: {task}";
    earlier_spec_lost
        "The spec that they were ticked under is lost, so every requirement counts as changed."
        "체크할 당시의 설계를 찾을 수 없어, 모든 요구 사항이 바뀐 것으로 봅니다.";
    nothing_waits
        "Nothing is waiting for approval."
        "승인을 기다리는 문서가 없습니다.";
    approved_document(path, summary)
        "Approved {path} ({summary})"
        "승인했습니다: {path} ({summary})";
    approved_despite(finding)
        "  despite: {finding}"
        "  무시한 지적: {finding}";
    added_fingerprints(file)
        "Added fingerprints to the hand-typed approval of {file}"
        "{file}의 수기 승인에 지문을 추가했습니다";
    committed
        "Committed."
        "커밋했습니다.";
    nothing_to_archive
        "No finished work to archive."
        "보관할 완료 작업이 없습니다.";
    commit_the_move
        "commit the move"
        "옮긴 내용을 커밋하세요";
    check_summary(folders, base, findings)
        "{folders} touched since {base}, {findings}."
        "{base} 이후 {folders} 변경, {findings}.";
    failed_as_expected
        "failed, as expected"
        "예상대로 실패";
    harness_score(met, total)
        "Harness: {met} of {total}"
        "하네스: {total}개 중 {met}개 충족";
    loaded_every_session
        "Loaded in every session"
        "세션마다 읽는 분량";
    used_of_limit(used, limit)
        "{used} of {limit}"
        "{used} / {limit}";
    no_findings
        "No findings."
        "지적 사항이 없습니다.";
    skip_needs_reason
        "`--skip` needs a reason"
        "`--skip`에는 이유가 필요합니다";
    step_not_ticked(step)
        "step {step} is not ticked: its check did not give the expected result"
        "{step}단계를 체크하지 않았습니다: 검사 결과가 예상과 다릅니다";
    fix_then_done
        "fix the cause, then run `loop done` again"
        "원인을 고친 뒤 `loop done`을 다시 실행하세요";
    ticked_without_check
        "ticked, with no check"
        "검사 없이 체크함";
    is_not_ticked
        "is not ticked"
        "체크하지 않음";
    was_ticked_already
        "was ticked already"
        "이미 체크되어 있음";
    was_open_already
        "was open already"
        "이미 열려 있음";
    step_outcome(step, how, steps, text)
        "Step {step} {how} ({steps}): {text}"
        "{step}단계 {how} ({steps}): {text}";
    task_ended(task, subject)
        "That ends \"{task}\". Commit it with the plan (git commit -m {subject}), and run `loop handoff --next \"…\"` if you stop here."
        "과제를 마쳤습니다: \"{task}\". 계획과 함께 커밋하고(git commit -m {subject}), 여기서 멈춘다면 `loop handoff --next \"…\"`를 실행하세요.";
    force_needs_reason
        "`--force` needs a reason"
        "`--force`에는 이유가 필요합니다";
    finished_work(work, forced)
        "Finished {work}{forced}"
        "완료했습니다: {work}{forced}";
    forced_mark
        " (forced)"
        " (강제)";
    closing_questions
        "Any lessons? `loop memory add \"<one line>\"`\nAny case that review missed? Add it to REVIEW.md.\nAny follow-up? Write its intent with `loop new <topic>`."
        "배운 점이 있나요? `loop memory add \"<한 줄>\"`\n리뷰에서 놓친 사례가 있나요? REVIEW.md에 추가하세요.\n후속 작업이 있나요? `loop new <주제>`로 의도를 적으세요.";
    commit_the_log
        "commit the log; later, `loop archive`"
        "로그를 커밋하고, 나중에 `loop archive`를 실행하세요";
    guide_topics(topics)
        "Topics: {topics}"
        "주제: {topics}";
    no_such_topic
        "no such topic"
        "알 수 없는 주제입니다";
    handoff_cleared
        "The handoff is cleared."
        "인계를 지웠습니다.";
    no_handoff
        "There is no handoff."
        "인계가 없습니다.";
    handoff_draft
        "There is no handoff. A draft from the plan:"
        "인계가 없습니다. 계획으로 만든 초안입니다:";
    save_a_handoff
        "save one with `loop handoff --now \"…\" --next \"…\"`"
        "`loop handoff --now \"…\" --next \"…\"`로 저장하세요";
    unknown_hook
        "loop hook: unknown host or event; see `loop hook --help`"
        "loop hook: 알 수 없는 호스트 또는 이벤트입니다. `loop hook --help`를 참고하세요";
    internal_error
        "an internal error"
        "내부 오류";
    ask_accept_commands
        "Let the hooks run these, outside the host's sandbox?"
        "훅이 이 명령들을 호스트의 샌드박스 밖에서 실행하도록 허용할까요?";
    nothing_to_change(hosts)
        "Nothing to change for {hosts}."
        "{hosts}: 바꿀 것이 없습니다.";
    hooks_would_run(command)
        "hooks would run: {command}"
        "훅이 실행하게 될 명령: {command}";
    hooks_may_run(command)
        "hooks may run: {command}"
        "훅에 허용한 명령: {command}";
    commit_then_new
        "commit the new files, then `loop new <topic>`"
        "새 파일을 커밋한 뒤 `loop new <주제>`";
    no_work_yet
        "No work yet."
        "아직 작업이 없습니다.";
    moved_to(archived)
        "Moved to {archived}"
        "옮겼습니다: {archived}";
    note_saved(file)
        "Saved {file}"
        "저장했습니다: {file}";
    note_hit(file, hits)
        "{file} now has {hits}"
        "{file}: 누적 {hits}";
    note_hit_already(file, hits)
        "{file} stays at {hits}: this session has counted it already"
        "{file}: 누적 {hits}(이 세션에서는 이미 반영했습니다)";
    note_is_due(command)
        "it is due for promotion; a person runs `{command}`"
        "승격할 때가 됐습니다. 사람이 실행할 명령: `{command}`";
    no_notes_yet
        "No notes yet: `loop memory add \"<one line>\"`"
        "아직 메모가 없습니다: `loop memory add \"<한 줄>\"`";
    nothing_matches
        "Nothing matches."
        "일치하는 것이 없습니다.";
    ask_add_rule(path)
        "Add this to {path}?"
        "{path}에 추가할까요?";
    rule_is_there(path)
        "{path} already has this rule"
        "{path}에 이미 있는 규칙입니다";
    rule_added(path)
        "Added one line to {path}"
        "{path}에 한 줄을 추가했습니다";
    note_promoted(did, file)
        "{did}; {file} is archived."
        "{did}. {file} 메모는 보관했습니다.";
    note_replaced(old, new)
        "{old} is archived; {new} takes its place, with 1 hit."
        "{old} 메모를 보관했습니다. {new} 메모로 대체하고 횟수는 1회부터 다시 셉니다.";
    ask_withdraw(path)
        "Withdraw its line from {path}?"
        "{path}에서도 해당 줄을 뺄까요?";
    old_rule_remains(path, old, new)
        "\n{path} still has the old rule. To withdraw it, a person runs `loop memory replace {old} {new} --withdraw`"
        "\n{path}에 옛 규칙이 남아 있습니다. 빼려면 사람이 실행하세요: `loop memory replace {old} {new} --withdraw`";
    ask_action(action)
        "{action}? (q quits)"
        "{action} 명령을 실행할까요? (q: 종료)";
    ask_overrules(new, old)
        "Does {new} overrule {old}? (q quits)"
        "{new} 메모가 {old} 메모를 대체하나요? (q: 종료)";
    index_repaired(lines)
        "Repaired {lines} of the index."
        "색인을 고쳤습니다({lines}).";
    nothing_to_review
        "Nothing to review."
        "검토할 것이 없습니다.";
    worker_needs_name
        "a worker needs a name"
        "작업자 이름이 필요합니다";
    item_is(id, state, title)
        "Item {id} is {state}: {title}"
        "항목 {id} ({state}): {title}";
    no_item_named(text)
        "there is no item {text}"
        "항목을 찾을 수 없습니다: {text}";
    items_posted(items, lines)
        "Posted {items}.{lines}"
        "등록했습니다: {items}{lines}";
    item_is_yours(id, brief)
        "Item {id} is yours.\n\n{brief}"
        "맡은 항목: {id}\n\n{brief}";
    box_is_empty
        "The board is empty: `loop box post \"title\"`"
        "보드가 비어 있습니다: `loop box post \"제목\"`";
    items_archived(items)
        "Archived {items}."
        "보관했습니다: {items}";
    work_created(path, files)
        "Created {path}/ with {files}"
        "{path}/ 폴더를 만들었습니다: {files}";
    steps_done(work, steps)
        "{work}: {steps} steps done"
        "{work}: {steps}단계 완료";
    review_passed
        "Recorded: this content passed review."
        "현재 내용이 리뷰를 통과했다고 기록했습니다.";
    review_found(findings)
        "Recorded: {findings}.\nNext: fix them, then `loop verify`"
        "기록했습니다: {findings}.\n다음: 고친 뒤 `loop verify`";
    risk_is(rating)
        "Risk: {rating}"
        "위험도: {rating}";
    weakened_not_sought(why)
        "Weakened checks were not looked for: {why}."
        "약해진 검사가 있는지 확인하지 못했습니다: {why}.";
    run_stopped(why)
        "Stopped: {why}"
        "멈췄습니다: {why}";
    run_complete
        "Every task is done, and verify passed."
        "모든 과제를 마쳤고 검증도 통과했습니다.";
    run_carries_on
        "`loop status`; `loop run` carries on from here"
        "`loop status`를 확인하세요. `loop run`을 다시 실행하면 여기서 재개합니다";
    progress_bar(filled, empty, steps)
        "{filled}{empty} {steps} steps"
        "{filled}{empty} {steps}단계";
    no_active_work
        "No work is active."
        "진행 중인 작업이 없습니다.";
    more_work(count)
        "  … and {count} more (`loop list`)"
        "  … 외 {count}개 (`loop list`)";
    work_and_gate(work, gate)
        "{work}  (gate {gate})"
        "{work}  (게이트 {gate})";
    no_task
        "no task"
        "과제 없음";
    statusline_waiting(waits_for)
        " · waiting: loop approve {waits_for}"
        " · 대기 중: loop approve {waits_for}";
    statusline_trouble
        "loop: see `loop status`"
        "loop: `loop status`를 확인하세요";
    next(command)
        "Next: {command}"
        "다음: {command}";
    more_findings(count)
        "… and {count} more; `--json` lists them all"
        "… 외 {count}건. 전체는 `--json`으로 볼 수 있습니다";
    error(error)
        "error: {error}"
        "오류: {error}";
    hint(hint)
        "hint: {hint}"
        "힌트: {hint}";
    nothing_changed
        "nothing was changed"
        "아무것도 바꾸지 않았습니다";
    no_work_no_gate
        "No work is active, and no gate applies."
        "진행 중인 작업이 없어 게이트도 적용되지 않습니다.";
    work_taken_up(name)
        "Active work: {name}\nNext: `loop status`"
        "진행 중인 작업: {name}\n다음: `loop status`";
    attest_usage
        "`--attest` takes an R number and what was seen"
        "`--attest`에는 R 번호와 직접 확인한 내용이 필요합니다";
    plan_checks_not_run(reason)
        "The plan's checks did not run: {reason}."
        "계획의 검사는 실행하지 않았습니다: {reason}.";
    attestation_ended(id)
        "{id} was attested before; a change to the source, the spec or a check has ended that."
        "{id}: 전에 직접 확인했지만 소스, 설계 또는 검사가 바뀌어 효력이 없어졌습니다.";
    verify_passed
        "Passed."
        "통과했습니다.";
    verify_not_passed
        "Not passed."
        "통과하지 못했습니다.";
    step_ticked
        "ticked"
        "체크함";
    step_skipped
        "skipped"
        "건너뜀";
    step_unticked
        "unticked"
        "체크 해제함";
    answer_yes
        "yes"
        "예";
    answer_no
        "no"
        "아니요";
    finished_not_merged(work)
        "{work} is finished, and not merged yet."
        "{work} 작업은 완료됐고 아직 병합되지 않았습니다.";
    waits_for_approval(doc)
        "{doc} waits for approval"
        "{doc} 승인 대기";
    no_work_on_branches
        "No branch has committed work that is under way."
        "진행 중인 작업이 커밋된 브랜치가 없습니다.";
    gate_not_bound_here(work)
        "It is not bound here, so its gate holds no edit. `loop use {work}` binds it."
        "여기에 연결된 작업이 아니어서 게이트가 수정을 막지 않습니다. `loop use {work}` 명령으로 연결합니다.";
    plan_is_held(command)
        "A plan from plan mode is held: `{command}`"
        "계획 모드에서 받은 계획을 보관 중입니다: `{command}`";
    give_brief_to_reviewers
        "give each brief to a reviewer who did not write the code (`loop review --angle NAME` prints one whole). When no finding is open, `loop review --passed`"
        "이 코드를 작성하지 않은 리뷰어에게 브리프를 하나씩 전달(`loop review --angle 이름`으로 따로 출력). 열린 지적이 없으면 `loop review --passed`";
}
