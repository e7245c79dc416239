//! Working through a plan unattended.

messages! {
    run_is_running
        "another `loop run` is at work in this worktree"
        "이 워크트리에서 다른 `loop run`이 실행 중입니다";
    step_and_text(step, text)
        "step {step}: {text}"
        "{step}단계: {text}";
    review_the_work
        "review the work: `loop review`"
        "작업 리뷰: `loop review`";
    see_what_failed
        "see what failed or was weakened: `loop verify`"
        "실패하거나 약해진 검사 확인: `loop verify`";
    run_stopped_here
        "`loop run` stopped here"
        "`loop run`이 여기서 멈췄습니다";
    task_limit_reached
        "the limit on tasks is reached"
        "과제 수 한도에 도달했습니다";
    task_needs_a_person(task)
        "\"{task}\" has no check that is meant to pass, so a person must judge it"
        "\"{task}\" 과제에는 통과해야 할 검사가 없어 사람이 판단해야 합니다";
    verifying
        "Verifying"
        "검증 중";
    verify_did_not_pass
        "`loop verify` did not pass"
        "`loop verify`를 통과하지 못했습니다";
    time_limit_reached
        "the time limit is reached"
        "제한 시간에 도달했습니다";
    task_attempt(task, attempt, tries)
        "{task} (try {attempt} of {tries})"
        "{task} (시도 {attempt}/{tries})";
    tasks_changed
        "the plan's tasks changed"
        "계획의 과제가 바뀌었습니다";
    agent_says(blocker)
        "the agent says: {blocker}"
        "에이전트의 보고: {blocker}";
    task_failed_thrice(task, failure)
        "\"{task}\" failed three times: {failure}"
        "\"{task}\" 과제가 세 번 실패했습니다: {failure}";
    files_missing(files)
        "missing: {files}"
        "없는 파일: {files}";
    files_unchanged(files)
        "none of its files differs from the base: {files}"
        "기준과 달라진 파일이 없습니다: {files}";
    unattended_rules
        "No one is watching. Do this task only. Do not tick boxes, commit, push or approve: loop runs the check itself."
        "지켜보는 사람이 없습니다. 이 과제만 하세요. 체크, 커밋, 푸시, 승인은 하지 마세요. 검사는 loop가 직접 실행합니다.";
    last_try_failed(failure)
        "\n\n## The last try failed\n{failure}"
        "\n\n## 지난 시도의 실패 내용\n{failure}";
    not_on_path(program)
        "`{program}` is not on PATH"
        "PATH에 없는 프로그램입니다: `{program}`";
    hooks_did_not_fire
        "loop's hooks did not fire in the session, so no gate held there"
        "세션에서 loop의 훅이 실행되지 않아 게이트가 적용되지 않았습니다";
    output_is_in(kept)
        "its output is in {kept}"
        "출력은 {kept}에 있습니다";
    no_output
        "no output"
        "출력 없음";
    host_failed(program, said)
        "{program} ended with an error: {said}"
        "{program} 실행이 오류로 끝났습니다: {said}";
    run_cannot_check
        "`loop run` cannot check it"
        "`loop run`이 검사할 수 없는 단계";
}
