//! Approving, and why an approval does not hold.

messages! {
    document_unreadable(name, error)
        "{name} cannot be read: {error}"
        "{name}: 읽을 수 없습니다({error})";
    document_in_conflict(name, line)
        "{name} has a merge conflict at line {line}"
        "{name}: {line}행에 병합 충돌이 있습니다";
    not_approved(name)
        "{name} is not approved"
        "{name}: 승인되지 않았습니다";
    approved_in_future(name, date, line)
        "{name} is not approved: {date}, on line {line}, is in the future"
        "{name}: {line}행의 날짜({date})가 미래여서 승인으로 보지 않습니다";
    fingerprints_damaged(name, line)
        "{name} has damaged fingerprints on line {line}"
        "{name}: {line}행의 지문이 손상됐습니다";
    approved_by_newer_loop(name, line)
        "{name} was approved with a newer `loop` (line {line})"
        "{name}: 상위 버전의 `loop`로 승인한 문서입니다({line}행)";
    hand_typed_untraceable(name, error)
        "{name} has a hand-typed approval that cannot be traced: {error}"
        "{name}: 수기 승인의 이력을 추적할 수 없습니다({error})";
    stale_approval_line(name, line)
        "{name} is stale: its approval line (line {line}) was changed"
        "{name}: 승인 줄({line}행)이 바뀌어 다시 승인해야 합니다";
    stale_earlier_gone(name, file)
        "{name} is stale: {file} is gone since it was approved"
        "{name}: 승인 뒤에 {file} 파일이 없어져 다시 승인해야 합니다";
    stale_earlier_changed(name, file)
        "{name} is stale: {file} changed after it was approved"
        "{name}: 승인 뒤에 {file} 파일이 바뀌어 다시 승인해야 합니다";
    stale_earlier_added(name, file)
        "{name} is stale: {file} was added after it was approved"
        "{name}: 승인 뒤에 {file} 파일이 추가되어 다시 승인해야 합니다";
    stale_shape(name)
        "{name} is stale: its tasks, requirements or checks changed after it was approved"
        "{name}: 승인 뒤에 과제, 요구 사항 또는 검사가 바뀌어 다시 승인해야 합니다";
    stale_step_lost(name)
        "{name} is stale: a task lost a step after it was approved"
        "{name}: 승인 뒤에 과제에서 단계가 빠져 다시 승인해야 합니다";
    stale_text(name)
        "{name} is stale: it changed after it was approved"
        "{name}: 승인 뒤에 내용이 바뀌어 다시 승인해야 합니다";
    amended(name)
        "{name} was amended after it was approved; its tasks and checks are the same"
        "{name}: 승인 뒤에 문구가 바뀌었지만 과제와 검사는 그대로입니다";
    commit_fingerprint(documents)
        "fingerprint {documents}"
        "{documents} 지문 추가";
    commit_approve(documents)
        "approve {documents}"
        "{documents} 승인";
    commit_subject(what, topic)
        "docs: {what} for {topic}"
        "docs: {topic} {what}";
    changed_while_read(path)
        "{path} changed while it was being read"
        "읽는 동안 {path} 파일이 바뀌었습니다";
    approve_again
        "run `loop approve` again"
        "`loop approve`를 다시 실행하세요";
    no_place_for_approval(path)
        "cannot place the approval in {path}"
        "{path}에 승인을 적을 자리가 없습니다";
    put_approval_line
        "put `승인:` on a line of its own under the title"
        "제목 아래에 `승인:`만 있는 줄을 넣으세요";
    log_approved(file)
        "approved {file}"
        "{file} 승인";
    log_forced_despite(findings)
        ", forced despite: {findings}"
        ", 지적을 무시하고 강제 승인: {findings}";
    not_written_yet(path)
        "{path} is not written yet"
        "{path} 파일이 아직 없습니다";
    no_such_requirement(work, id)
        "{work} has no requirement {id}"
        "{work}에 {id} 요구 사항이 없습니다";
    earlier_comes_first(earlier, doc, flaw)
        "{earlier} comes before {doc}, and {flaw}"
        "{doc}보다 {earlier} 승인이 먼저입니다. {flaw}";
    approve_earlier_first(earlier)
        "run `loop approve {earlier}` first"
        "먼저 `loop approve {earlier}` 명령을 실행하세요";
    cannot_be_approved(file, listed)
        "{file} cannot be approved\n  {listed}"
        "{file} 문서를 승인할 수 없습니다\n  {listed}";
    repair_file_first
        "repair the file first"
        "먼저 파일을 고치세요";
    fix_or_force
        "fix the document, or approve it as it is with `--force`"
        "문서를 고치거나 `--force`로 그대로 승인하세요";
    commands_not_run(commands)
        ", {commands} that loop will not run"
        ", loop가 실행하지 않는 {commands}";
    task_with_changes(task, requirements)
        "\"{task}\" ({requirements} changed)"
        "\"{task}\" ({requirements} 변경)";
    nothing_to_keep(id)
        "{id} has not changed, so there is nothing to keep"
        "{id} 요구 사항은 바뀌지 않아 유지할 체크가 없습니다";
    changed_requirements(requirements)
        "changed: {requirements}"
        "바뀐 요구 사항: {requirements}";
    agree_reopen(tasks)
        "reopen {tasks}"
        "{tasks} 다시 열기";
    agree_keep(tasks)
        "keep the ticks of {tasks}"
        "{tasks}의 체크 유지";
    agree_all_changed
        "count every requirement as changed, since the earlier spec is lost"
        "이전 설계를 찾을 수 없어 모든 요구 사항을 바뀐 것으로 처리";
    log_reopened(tasks)
        "reopened {tasks}"
        "{tasks} 다시 열림";
    log_kept(tasks)
        "kept the ticks of {tasks}"
        "{tasks}의 체크 유지";
    approval_not_committed(error, advice, command)
        "The approval stands, but it is not committed: {error}\n{advice}, run this from the project's root: {command}"
        "승인은 됐지만 커밋하지 못했습니다: {error}\n{advice} 프로젝트 루트에서 실행하세요: {command}";
    log_also_approved(file, person)
        "{person} approved {file} too"
        "{file} 추가 승인: {person}";
    also_approved_document(path, summary)
        "Added your approval to {path} ({summary})"
        "승인을 추가했습니다: {path} ({summary})";
    you_are_not_an_approver(person)
        "`approval.by` does not name {person}, so `loop check` will want another approval too."
        "`approval.by`에 없는 사용자입니다: {person}. `loop check`를 통과하려면 다른 사람의 승인도 필요합니다.";
    changed_before_approval(files)
        "An agent's commands changed this source before approval: {files}"
        "승인 전에 에이전트의 명령이 바꾼 소스: {files}";
    no_held_plan(name)
        "no plan is held as `{name}`"
        "보관 중인 `{name}` 계획이 없습니다";
    log_accepted_in_plan_mode
        "approved plan.md, from plan mode"
        "plan.md 승인(계획 모드)";
    agree_adopt(topic, summary)
        "approve the plan \"{topic}\" from plan mode ({summary}), and make it the active work"
        "계획 모드의 \"{topic}\" 계획({summary})을 승인하고 진행 중인 작업으로 지정";
    plan_too_large
        "the plan has more than 2 MiB, so it gets no work folder"
        "계획이 2 MiB를 넘어 작업 폴더를 만들지 않습니다";
    more_to_read(percent)
        "-- {percent}% -- space: more  c: comment  q: leave "
        "-- {percent}% -- 스페이스: 더 보기  c: 의견  q: 나가기 ";
    nothing_approved
        "nothing was approved"
        "승인한 문서가 없습니다";
    cannot_approve_yet(doc)
        "The {doc} cannot be approved until what is open is settled."
        "{doc} 문서는 남은 문제를 처리해야 승인할 수 있습니다.";
    key_approve
        "[y] approve"
        "[y] 승인";
    key_comment
        "[c] comment"
        "[c] 의견";
    key_switch
        "[d] changes or whole text"
        "[d] 변경 내역/전체";
    key_leave
        "[n] leave"
        "[n] 나가기";
    ask_comment_text
        "Comment: "
        "의견: ";
    ask_comment_line
        "On which line or requirement? (Enter: the whole document) "
        "몇 번째 줄, 또는 어느 요구 사항인가요? (Enter: 문서 전체) ";
}
