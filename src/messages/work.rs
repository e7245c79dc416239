//! Work folders, their documents and their findings.

messages! {
    choose_work_again
        "choose the work again: `loop use NAME` or `loop use --none`"
        "작업을 다시 선택하세요: `loop use NAME` 또는 `loop use --none`";
    repair_or_choose_work
        "repair it, or choose the work: `loop use NAME` or `loop use --none`"
        "고치거나 작업을 선택하세요: `loop use NAME` 또는 `loop use --none`";
    no_unfinished_work
        "there is no unfinished work"
        "끝나지 않은 작업이 없습니다";
    start_some_work
        "start some with `loop new <topic>`"
        "`loop new <주제>`로 시작하세요";
    choose_among_unfinished(count)
        "no work is active; choose among the {count} unfinished"
        "진행 중인 작업이 없습니다. 끝나지 않은 {count}개 중에서 선택하세요";
    no_plan
        "there is no plan"
        "계획이 없습니다";
    log_all_ticked
        "every step ticked"
        "모든 단계 체크";
    already_ticked
        "already ticked"
        "이미 체크됨";
    lines_since_approval(added, removed)
        "+{added} -{removed} lines since the last approval"
        "지난 승인 이후 +{added} -{removed}줄";
    and_requirements_changed(requirements)
        "; {requirements} changed"
        "; {requirements} 변경";
    topic_is_empty
        "the topic needs at least one letter or digit"
        "주제에는 글자나 숫자가 하나 이상 있어야 합니다";
    work_exists(root, name)
        "{root}/{name} already exists"
        "{root}/{name} 폴더가 이미 있습니다";
    go_on_with_it(name)
        "go on with it: `loop use {name}`"
        "이어서 하려면: `loop use {name}`";
    approvals_not_emptied(file)
        "{file} has approval lines that cannot be emptied"
        "{file}의 승인 줄을 비울 수 없습니다";
    remove_them_first
        "remove them first"
        "먼저 그 줄을 지우세요";
    expected_a_document
        "expected intent, spec, design or plan"
        "intent, spec, design, plan 중 하나여야 합니다";
    older_than_tick
        "older than the last tick"
        "마지막 체크보다 오래됨";
    older_than_commit
        "older than the last commit"
        "마지막 커밋보다 오래됨";
    since_approval
        "since the plan was approved"
        "계획 승인 이후";
    since_tick
        "since the last tick"
        "마지막 체크 이후";
    at_least(count)
        "at least {count}"
        "{count} 이상";
    commits_since(count, since, number, subjects)
        "{count} {since}, so step {number} may be done already: {subjects}"
        "{number}단계는 이미 끝났을 수 있습니다({since} {count}): {subjects}";
    uncommitted_since(since, files)
        "changed {since} and not committed: {files}"
        "{since} 수정했지만 커밋하지 않은 파일: {files}";
    template_unfilled
        "the template is not filled in"
        "템플릿을 채우지 않았습니다";
    no_criteria
        "no acceptance criteria: list them as R1, R2… under `## 수용 기준` (Acceptance criteria)"
        "수용 기준이 없습니다. `## 수용 기준` 아래에 R1, R2… 형식으로 적으세요";
    no_steps
        "No steps: write each as `- [ ] what to do`"
        "단계가 없습니다. `- [ ] 할 일` 형식으로 적으세요";
    requirement_uncited(id)
        "no task of the plan cites {id}"
        "계획에 {id} 요구 사항을 다루는 과제가 없습니다";
    requirement_unknown(id)
        "{id} is not in the spec"
        "설계에 {id} 요구 사항이 없습니다";
    odd_mark(mark)
        "`[{mark}]` counts as open; only `[x]` is done"
        "`[{mark}]` 표시는 미완료로 봅니다. `[x]`만 완료입니다";
    shown_never_run(command)
        "{command} is shown and never run"
        "{command} 명령은 표시만 하고 실행하지 않습니다";
    ticked_file_missing(path, task)
        "{path} is missing, but \"{task}\" is ticked"
        "\"{task}\" 과제는 체크됐는데 {path} 파일이 없습니다";
    not_an_approval(value)
        "`{value}` is not an approval: it needs a real date, year first, that is neither pending nor in the future"
        "`{value}` 값은 승인이 아닙니다. 연도로 시작하는 실제 날짜여야 하고, 예정이나 미래 날짜는 안 됩니다";
    approval_misplaced
        "an approval counts only above the first section heading"
        "승인은 첫 섹션 제목보다 위에 있어야 합니다";
    a_dead_link
        "a dead link"
        "끊어진 링크";
    no_work_matches(part)
        "no work matches `{part}`"
        "`{part}`에 해당하는 작업이 없습니다";
    see_list
        "see `loop list`"
        "`loop list`를 확인하세요";
    many_works_match(part, count)
        "`{part}` matches {count} folders"
        "`{part}`에 해당하는 폴더가 {count}개입니다";
    gate_is_shut(reason)
        "the gate is shut: {reason}"
        "게이트가 닫혀 있습니다: {reason}";
    person_reads_and_approves(doc)
        "a person reads it and runs `loop approve {doc}`"
        "사람이 문서를 읽고 `loop approve {doc}` 명령을 실행해야 합니다";
    work_is_finished(work)
        "{work} is finished"
        "{work} 작업은 이미 완료됐습니다";
    start_other_work
        "start other work with `loop new <topic>`"
        "`loop new <주제>`로 다른 작업을 시작하세요";
    file_to_create(path)
        "{path} (create)"
        "{path} (생성)";
    file_to_modify(path)
        "{path} (modify)"
        "{path} (수정)";
    file_to_test(path)
        "{path} (test)"
        "{path} (테스트)";
    file_to_delete(path)
        "{path} (delete)"
        "{path} (삭제)";
    must_fail
        " (must fail)"
        " (실패해야 함)";
    the_plan
        "the plan"
        "계획";
    expected_requirement
        "expected an R number, such as R3"
        "R3 같은 R 번호여야 합니다";
    log_started
        "started"
        "시작";
    log_finished
        "done"
        "완료";
    log_ticked_on(branch)
        "first tick on {branch}"
        "{branch} 브랜치에서 첫 체크";
    must_print(printed)
        " (must print {printed})"
        " (기대 출력: {printed})";
    requirement_has_no_check(id)
        "no task for {id} has a check, so only a person's word can settle it"
        "{id} 요구 사항의 과제에 검사가 없어 사람이 직접 확인해야 합니다";
    check_cannot_fail(command)
        "{command} cannot fail, so it proves nothing"
        "{command} 검사는 실패할 수 없어 아무것도 증명하지 못합니다";
    steps_may_have_leaked(steps, line)
        "{steps} may be a sample that leaked from the code fence which ends at line {line}"
        "{line}번째 줄에서 닫힌 코드 펜스의 예시가 새어 나온 것일 수 있습니다: {steps}";
    use_a_longer_fence
        "put four backticks around a sample that holds fences"
        "펜스가 들어 있는 예시는 백틱 네 개로 감싸세요";
    placeholder_stands(word)
        "{word} is still to be settled"
        "아직 정하지 않은 곳이 있습니다: {word}";
    what_a_check_is
        "a check is `Verify:` with a command, or `Run:` with an `Expected:` that speaks of success or failure. A `Run:` that commits, installs, migrates, deploys or serves is never one"
        "검사로 쓰려면 `검증:` 뒤에 명령을 적거나, `실행:` 뒤의 `기대:`에 통과나 실패를 적으세요. 커밋, 설치, 마이그레이션, 배포, 서버 실행은 `실행:`에 적어도 검사가 되지 않습니다";
    becomes_a_check(check)
        "with this approval, {check} becomes a check"
        "이번 승인부터 검사로 실행합니다: {check}";
    expected_no_output
        "no output"
        "출력 없음";
    must_print_nothing
        " (must print nothing)"
        " (출력이 없어야 함)";
    after_names_no_task(line, number)
        "line {line} of the plan waits for task {number}, and there is none"
        "계획의 {line}번째 줄이 없는 과제를 기다립니다: {number}";
    tasks_wait_in_circle(tasks)
        "these tasks wait for each other: {tasks}"
        "과제들이 서로를 기다립니다: {tasks}";
}
