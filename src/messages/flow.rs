//! Ticking a step, and the next command.

messages! {
    log_skipped(step, title, reason)
        "skipped step {step} {title}: {reason}"
        "{step}단계 건너뜀 {title}: {reason}";
    log_skip_taken_back(number, title)
        "took back the skip of step {number} {title}"
        "{number}단계 건너뛰기 취소 {title}";
    done_is_running
        "gave up waiting for the lock: another `loop done` is checking the next step"
        "잠금 대기 시간이 지났습니다: 다른 `loop done`이 다음 단계를 검사하고 있습니다";
    wait_or_name_a_step
        "wait for it to end, or name a step: `loop done N`"
        "끝날 때까지 기다리거나 단계를 지정하세요: `loop done N`";
    plan_changed_while_checking
        "the plan changed while the check ran"
        "검사하는 동안 계획이 바뀌었습니다";
    run_resume
        "run `loop resume`"
        "`loop resume`을 실행하세요";
    plan_has_no_steps(path)
        "{path} has no steps"
        "{path}에 단계가 없습니다";
    no_such_step(number, count)
        "there is no step {number}: the plan has {count}"
        "{number}단계는 없습니다: 계획은 {count}단계까지입니다";
    no_open_step
        "no step is open"
        "남은 단계가 없습니다";
    see_status
        "see `loop status`"
        "`loop status`를 확인하세요";
    write_then(path)
        "write {path}, then "
        "{path} 파일을 작성한 뒤 ";
    fill_in_then(path)
        "fill in {path}, then "
        "{path} 파일을 채운 뒤 ";
    fix_then(path)
        "fix {path}, then "
        "{path} 파일을 고친 뒤 ";
    person_approves(doc)
        "a person runs `loop approve {doc}`"
        "사람이 `loop approve {doc}` 실행";
    person_approves_change(id)
        "{id} changed after its tasks were ticked, so a person runs `loop approve`"
        "과제를 체크한 뒤에 {id} 요구 사항이 바뀌었으므로 사람이 `loop approve` 실행";
    do_the_step
        "do the step, then run `loop done`"
        "이 단계를 마친 뒤 `loop done`";
    repair_the_plan(path)
        "repair {path}: its steps cannot all be read"
        "{path} 파일을 고치세요. 읽을 수 없는 단계가 있습니다";
    add_a_full_check
        "nothing ran; add to AGENTS.md, under Commands: - Full check: `your command`"
        "실행한 검사가 없습니다. AGENTS.md의 명령 섹션에 추가하세요: - 전체 검사: `명령`";
    fix_then_verify
        "fix what failed, then `loop verify`"
        "실패한 것을 고친 뒤 `loop verify`";
    settle_then_verify
        "have git ignore what the checks write, or stop editing; then `loop verify`"
        "검사가 만드는 파일을 git이 무시하게 하거나 수정을 멈춘 뒤 `loop verify`";
    check_or_attest(id)
        "give {id} a check, or a person runs `loop verify --attest {id} \"what was seen\"`"
        "{id}에 검사를 추가하거나, 사람이 `loop verify --attest {id} \"확인한 내용\"` 실행";
    new_work
        "`loop new <topic>`"
        "`loop new <주제>`";
    finish_then_pr
        "`loop finish`, then `loop pr`"
        "`loop finish`, 그다음 `loop pr`";
    commit_then_pr
        "commit and push, then `loop pr`"
        "커밋하고 푸시한 뒤 `loop pr`";
    person_runs(command)
        "a person runs {command}"
        "사람이 {command} 실행";
    step_has_open_child(step, child)
        "step {step} is ticked with the last step in it, and step {child} is open"
        "{step}단계는 하위 단계가 모두 끝나면 함께 체크됩니다. {child}단계가 남아 있습니다";
}
