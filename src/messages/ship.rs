//! Reviewing, finishing, archiving and the gate for CI.

messages! {
    archive_name_taken(taken)
        "{taken} already exists; nothing was moved"
        "{taken} 폴더가 이미 있어 아무것도 옮기지 않았습니다";
    rename_a_folder
        "rename one of the two folders"
        "두 폴더 중 하나의 이름을 바꾸세요";
    links_not_rewritten(error)
        "its links are not rewritten: {error}"
        "링크를 고쳐 쓰지 못했습니다: {error}";
    person_approves_in(doc, which)
        "a person runs `loop approve {doc}{which}`"
        "사람이 `loop approve {doc}{which}` 실행";
    source_changed_unapproved(source, reason)
        "source changed ({source}), and {reason}"
        "소스가 바뀌었는데({source}) 승인이 유효하지 않습니다: {reason}";
    ticked_unapproved
        "steps are ticked, and the plan is not approved"
        "체크된 단계가 있는데 계획이 승인되지 않았습니다";
    hand_typed_in_ci
        "a hand-typed approval cannot be checked once its history is squashed"
        "수기 승인은 이력을 스쿼시하면 확인할 수 없습니다";
    person_fingerprints(which)
        "a person runs `loop approve{which}`"
        "사람이 `loop approve{which}` 실행";
    review_left(findings)
        "the review left {findings}"
        "리뷰에서 나온 {findings} 미해결";
    no_review_done
        "no review was done on this content"
        "현재 내용은 리뷰하지 않았습니다";
    log_forced_finish(steps, reason)
        "forced at {steps} steps: {reason}"
        "{steps}단계에서 강제 완료: {reason}";
    plan_not_complete(steps)
        "the plan is not complete: {steps} steps are ticked"
        "계획이 끝나지 않았습니다: {steps}단계만 체크됐습니다";
    resume_or_skip
        "run `loop resume`; a step that cannot be done yet takes `loop done --skip \"reason\"`"
        "`loop resume`을 실행하세요. 아직 할 수 없는 단계는 `loop done --skip \"이유\"`로 건너뜁니다";
    no_passing_verify
        "the source as it stands has no passing verify since the last step was ticked"
        "마지막 단계를 체크한 뒤 현재 소스로 검증을 통과한 적이 없습니다";
    run_verify
        "run `loop verify`"
        "`loop verify`를 실행하세요";
    review_criteria
        "\n## Criteria"
        "\n## 기준";
    review_default_criterion
        "- The change is correct, safe and tested, and does nothing that was not asked for."
        "- 변경이 정확하고 안전하며 테스트를 거쳤고, 요청하지 않은 내용은 없어야 합니다.";
    review_scope(base)
        "\n## Scope\nRead it with `git diff {base:.12}`, and the new files that git does not track yet."
        "\n## 범위\n`git diff {base:.12}` 결과와 git이 아직 추적하지 않는 새 파일을 읽으세요.";
    review_more_files(count)
        "- and {count} more files"
        "- 외 파일 {count}개";
    listed_and_more(listed, more)
        "{listed} and {more} more"
        "{listed} 외 {more}개";
    risk_ci(files)
        "CI: {files}"
        "CI: {files}";
    risk_auth(files)
        "auth: {files}"
        "인증: {files}";
    risk_docs(files)
        "docs: {files}"
        "문서: {files}";
    risk_migrations(files)
        "migrations: {files}"
        "마이그레이션: {files}";
    risk_configured_high(files)
        "paths configured as high risk: {files}"
        "고위험으로 설정한 경로: {files}";
    risk_configured_low(files)
        "paths configured as low risk: {files}"
        "저위험으로 설정한 경로: {files}";
    risk_payments(files)
        "payments: {files}"
        "결제: {files}";
    risk_protected(files)
        "protected paths: {files}"
        "보호된 경로: {files}";
    risk_source(files)
        "source: {files}"
        "소스: {files}";
    risk_tests(files)
        "tests: {files}"
        "테스트: {files}";
    risk_low(reviewers, approvers)
        "low (quick review, {reviewers} reviewers, {approvers})"
        "낮음(간단 리뷰, 리뷰어 {reviewers}명, {approvers})";
    risk_medium(reviewers, approvers)
        "medium (standard review, {reviewers} reviewers, {approvers})"
        "보통(일반 리뷰, 리뷰어 {reviewers}명, {approvers})";
    risk_high(reviewers, approvers)
        "high (deep review, {reviewers} reviewers, {approvers})"
        "높음(심층 리뷰, 리뷰어 {reviewers}명, {approvers})";
    finished_with_open_steps(steps)
        "the log says that the work is finished, and only {steps} steps are ticked"
        "로그에는 완료라고 적혀 있는데 {steps}단계만 체크됐습니다";
    tick_or_force(which)
        "do the open steps, or a person runs `loop finish --force \"reason\"{which}`"
        "남은 단계를 마치거나, 사람이 `loop finish --force \"이유\"{which}` 실행";
    no_task_names_it
        "it changed, and no task names it"
        "어느 과제에도 없는 파일이 바뀌었습니다";
    repair_config_on_base
        "the rules are read from the base branch; repair the file there, in a change of its own"
        "규칙은 기준 브랜치에서 읽습니다. 이 파일만 고치는 변경을 먼저 병합하세요";
    summary_findings_table
        "| Finding | File | What | Cure |\n|---|---|---|---|"
        "| 지적 | 파일 | 내용 | 해결 |\n|---|---|---|---|";
    creates_planned_file(path, reason)
        "this branch creates {path}, which the plan names, and {reason}"
        "계획에 있는 {path} 파일을 이 브랜치가 만들었는데 승인이 유효하지 않습니다: {reason}";
    creates_file_planned_on(path, place, reason)
        "this branch creates {path}, which a plan on {place} names, and {reason}"
        "{place}의 계획에 있는 {path} 파일을 이 브랜치가 만들었는데 승인이 유효하지 않습니다: {reason}";
    approve_there_or_drop(place)
        "a person approves the plan on {place}, or abandons it there with `loop finish --force \"reason\"`"
        "사람이 {place}에서 계획을 승인하거나 `loop finish --force \"이유\"`로 포기";
    needs_approved_plan
        "`approval.required_for` covers it, and this branch has no approved plan"
        "`approval.required_for`에 해당하는데 이 브랜치에는 승인된 계획이 없습니다";
    plan_it_first
        "write one with `loop new <topic>`, and a person runs `loop approve`"
        "`loop new <주제>`로 계획을 쓰고, 사람이 `loop approve` 실행";
    approver_not_allowed(people)
        "approved by {people}, whom `approval.by` does not name"
        "`approval.by`에 없는 사람만 승인했습니다: {people}";
    one_of_them_runs(people, command)
        "one of {people} runs `{command}`"
        "다음 중 한 사람이 `{command}` 실행: {people}";
    self_approved(people)
        "approved by {people}, who also wrote this branch's source"
        "이 브랜치의 소스를 쓴 사람만 승인했습니다: {people}";
    someone_else_runs(command)
        "an approver who wrote none of it runs `{command}`"
        "소스를 쓰지 않은 승인자가 `{command}` 실행";
    summary_not_written(error)
        "The step summary was not written: {error}"
        "단계 요약을 쓰지 못했습니다: {error}";
    restore_the_plan
        "bring the deleted plan back; a person then approves it, or abandons it with `loop finish --force \"reason\"`"
        "지운 계획을 되살린 뒤, 사람이 승인하거나 `loop finish --force \"이유\"`로 포기";
}
