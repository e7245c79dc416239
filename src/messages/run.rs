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
    tasks_changed
        "the plan's tasks changed"
        "계획의 과제가 바뀌었습니다";
    task_failed_thrice(task, failure)
        "\"{task}\" failed three times: {failure}"
        "\"{task}\" 과제가 세 번 실패했습니다: {failure}";
    files_missing(files)
        "missing: {files}"
        "없는 파일: {files}";
    files_unchanged(files)
        "none of its files differs from the base: {files}"
        "기준과 달라진 파일이 없습니다: {files}";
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
    agent_says(task, blocker)
        "the agent says of \"{task}\": {blocker}"
        "\"{task}\" 과제에 대한 에이전트의 보고: {blocker}";
    unattended_rules
        "No one is watching. Do this task only. Do not tick boxes, commit, push or approve: loop runs the check itself. If only a person can unblock you, say why with `loop handoff --blocked` and stop."
        "지켜보는 사람이 없습니다. 이 과제만 하세요. 체크, 커밋, 푸시, 승인은 하지 마세요. 검사는 loop가 직접 실행합니다. 사람만 풀 수 있는 문제에 막히면 `loop handoff --blocked`로 이유를 남기고 멈추세요.";
    run_is_running_elsewhere
        "another `loop run` is at work on this plan, in another worktree"
        "다른 워크트리에서 이 계획에 대한 `loop run`이 실행 중입니다";
    run_notice(topic, what)
        "loop run, {topic}: {what}"
        "loop run, {topic} 작업: {what}";
    host_reports_no_cost(host)
        "{host} does not say what a session costs in dollars, so `--max-cost` could not be held"
        "{host} 호스트는 세션 비용을 달러로 알려 주지 않아 `--max-cost`를 지킬 수 없습니다";
    limit_otherwise
        "limit the run with `--max-tasks`, `--max-turns` or `--max-minutes`"
        "`--max-tasks`, `--max-turns`, `--max-minutes`로 제한하세요";
    no_such_task(number, count)
        "there is no task {number}: the plan has {count}"
        "{number}번 과제가 없습니다. 계획의 과제 수: {count}";
    task_is_not_ready(task, others)
        "\"{task}\" waits for: {others}"
        "\"{task}\" 과제가 기다리는 과제: {others}";
    git_is_mid_operation
        "git is in the middle of a merge, a rebase or the like, so no task can be committed"
        "git이 병합이나 리베이스 등을 진행 중이어서 과제를 커밋할 수 없습니다";
    no_commits_on_default(branch)
        "`loop run` does not commit on the default branch, {branch}"
        "`loop run`은 기본 브랜치에는 커밋하지 않습니다: {branch}";
    no_commits_without_branch
        "no branch is checked out for the commits to go to"
        "커밋을 담을 브랜치가 체크아웃되어 있지 않습니다";
    your_changes_are_in_the_way(files)
        "the commits need files in which you have uncommitted changes: {files}"
        "커밋에 필요한 파일에 커밋하지 않은 변경이 있습니다: {files}";
    set_the_subject
        "if the message was refused, set `subject` under `[run]` in .loop/config.toml"
        "메시지 때문이라면 .loop/config.toml의 `[run]` 아래에 `subject`를 설정하세요";
    breaks_earlier_task(task, failure)
        "it has changed a file of \"{task}\", and now {failure}"
        "\"{task}\" 과제의 파일을 고친 뒤 실패합니다: {failure}";
    commit_or_stash
        "commit those changes or stash them (`git stash -u`), and run it again"
        "그 변경을 커밋하거나 스태시(`git stash -u`)한 뒤 다시 실행하세요";
    branch_was_left(branch)
        "{branch} is no longer checked out"
        "체크아웃된 브랜치가 바뀌었습니다. 원래 브랜치: {branch}";
    branch_has_moved
        "the branch got another commit meanwhile"
        "그사이 브랜치에 다른 커밋이 생겼습니다";
    work_is_not_committed(work)
        "{work} is not committed, so a worktree does not have it"
        "커밋되지 않아 워크트리에 없는 작업입니다: {work}";
    commit_the_hooks(file)
        "commit {file}: a worktree has only what is committed"
        "{file} 파일을 커밋하세요. 워크트리에는 커밋된 파일만 있습니다";
    the_task_is_done
        "The task is done. Others are still open."
        "과제를 마쳤습니다. 다른 과제는 아직 남아 있습니다.";
    phase_preparing
        "preparing"
        "준비 중";
    phase_coding
        "coding"
        "구현 중";
    phase_checking
        "checking"
        "검사 중";
    phase_reviewing(round)
        "in review, round {round}"
        "{round}차 리뷰 중";
    phase_landing
        "landing"
        "반영 중";
    phase_rate_limited(until)
        "rate limit, waits until {until}"
        "사용량 한도, {until}까지 대기";
    try_of(attempt, tries)
        "try {attempt} of {tries}"
        "시도 {attempt}/{tries}";
    tasks_done_of(done, total)
        "{done} of {total} tasks done"
        "과제 {done}/{total} 완료";
    landed_in(time)
        "done in {time}"
        "완료 ({time})";
    goes_on_later(why)
        "{why} (no try is used; it goes on after the earlier tasks)"
        "{why} (시도 횟수에 넣지 않고, 앞선 과제가 끝난 뒤 이어서 합니다)";
    rate_limit_outlasts(host, until)
        "{host}'s rate limit holds until {until}, which is past `--max-minutes`"
        "{host} 사용량 한도가 {until}까지 이어져 `--max-minutes`를 넘습니다";
    cost_is_unknown
        "a session has ended without saying what it cost, so `--max-cost` cannot be held"
        "비용을 알리지 않고 끝난 세션이 있어 `--max-cost`를 지킬 수 없습니다";
    cost_limit_reached(limit)
        "the limit on cost is reached: {limit}"
        "비용 한도에 도달했습니다: {limit}";
    login_failed(host, said)
        "{host} could not log in: {said}"
        "{host} 로그인에 실패했습니다: {said}";
    commit_was_refused(said)
        "git or one of its hooks refused the commit: {said}"
        "git 또는 git 훅이 커밋을 거부했습니다: {said}";
    task_subject(task)
        "feat: finish {task}"
        "feat: 과제 완료 - {task}";
    unfinished_subject(task)
        "wip: {task}, not proven"
        "wip: 증명되지 않은 작업 - {task}";
    conflict_with_landed(files, diff)
        "it conflicts with tasks that landed meanwhile, in {files}\nThose files now have the other tasks' changes and none of yours; your other files are as you left them. Make your change again, and keep theirs. Yours was:\n{diff}"
        "그사이 반영된 과제와 충돌합니다: {files}\n이 파일에는 이제 다른 과제의 변경만 있고, 나머지 파일은 남겨 둔 그대로입니다. 다른 과제의 변경을 유지하면서 다시 수정하세요. 이전에 한 변경:\n{diff}";
    fails_on_landed(failure)
        "on top of the tasks that landed meanwhile, {failure}"
        "그사이 반영된 과제 위에서 실패합니다: {failure}";
    setup_failed(command)
        "`[run] setup` failed in a worktree: `{command}`"
        "워크트리에서 `[run] setup` 명령이 실패했습니다: `{command}`";
    cannot_land(task, said)
        "\"{task}\" is proven, and could not be put on your branch: {said}"
        "\"{task}\" 과제는 증명되었지만 브랜치에 반영하지 못했습니다: {said}";
    review_these_files(files)
        "The task's change is not committed: `git diff HEAD` shows it, but for new files, which you must read. Its checks have passed. It is in: {files}"
        "과제의 변경은 커밋되지 않은 상태입니다. `git diff HEAD`로 볼 수 있고, 새 파일은 직접 읽어야 합니다. 검사는 통과했습니다. 바뀐 파일: {files}";
    review_only_faults
        "Judge this task alone, against its requirements. Report only what must be fixed before it lands: no matters of taste, and nothing that a later task of the plan does."
        "이 과제만 요구사항에 비추어 판단하세요. 반영 전에 꼭 고쳐야 할 것만 적고, 취향 문제나 계획의 뒤 과제가 맡은 일은 적지 마세요.";
    review_form
        "A program reads your last message. Write each fault there as one line, `FINDING: path:line what goes wrong, and an input that shows it`. End with a line that is exactly `VERDICT: PASS` or `VERDICT: FAIL`."
        "마지막 메시지는 프로그램이 읽습니다. 문제마다 `FINDING: 경로:줄 문제와 재현하는 입력` 형식으로 한 줄씩 적으세요. 마지막 줄은 정확히 `VERDICT: PASS` 또는 `VERDICT: FAIL`이어야 합니다.";
    reviewer_found(findings)
        "\n\n## The reviewer's findings\nFix each, or say in a code comment why it is right as it is. The reviewer looks again.\n{findings}"
        "\n\n## 리뷰어의 지적\n하나씩 고치거나, 지금이 맞다면 코드 주석으로 이유를 남기세요. 리뷰어가 다시 봅니다.\n{findings}";
    reviewer_has_passed(host)
        "The reviewer ({host}) has passed the task since."
        "이후 리뷰어({host})가 과제를 통과시켰습니다.";
    reviewer_has_findings(findings)
        "the reviewer has {findings}"
        "리뷰 결과: {findings}";
    reviewer_gave_no_verdict
        "the reviewer gave no verdict"
        "리뷰어가 판정을 내리지 않았습니다";
    review_rounds_used_up(task, why)
        "\"{task}\" has not passed its review in five rounds: {why}"
        "\"{task}\" 과제가 다섯 차례의 리뷰를 통과하지 못했습니다: {why}";
    changed_during_review(task)
        "the files of \"{task}\" changed while it was reviewed"
        "리뷰 중에 \"{task}\" 과제의 파일이 바뀌었습니다";
    round_of_tasks(round)
        "Round {round}"
        "{round}차";
    after_tasks(tasks)
        "after {tasks}"
        "선행: {tasks}";
    runs_alone
        "alone, since its files are not known"
        "파일을 알 수 없어 단독 실행";
    has_no_check
        "has no check, so it waits for a person"
        "검사가 없어 사람을 기다림";
    prompt_is_on_stdin
        "Each session gets its brief (`loop brief N`) on stdin:"
        "세션마다 지시서(`loop brief N`)를 표준 입력으로 받습니다:";
    each_is_reviewed_by
        "The reviewer:"
        "리뷰어:";
    would_be_refused(why)
        "As things stand, the run would be refused: {why}"
        "지금 상태로는 실행이 거부됩니다: {why}";
    tokens_used(input, output)
        "{input} tokens in, {output} out"
        "입력 토큰 {input}, 출력 토큰 {output}";
    cost_leaves_out(sessions)
        "(sessions that gave no cost: {sessions})"
        "(비용을 알리지 않은 세션: {sessions})";
    in_all(what)
        "In all: {what}"
        "합계: {what}";
    work_is_kept_on(branch)
        "its work is kept on the branch {branch}"
        "작업 내용을 보관한 브랜치: {branch}";
    call_was_denied(call)
        "denied: {call}"
        "거부된 호출: {call}";
    left_uncommitted(files)
        "left uncommitted, since you may have changed them: {files}"
        "직접 바꾼 파일일 수 있어 커밋하지 않았습니다: {files}";
    run_in_progress
        "`loop run` is at work"
        "`loop run` 실행 중";
    killed_run_not_cleared(error)
        "A `loop run` was killed here, and ticks that it did not judge may be left: {error}"
        "강제 종료된 `loop run`이 판정하지 않은 체크가 남아 있을 수 있습니다: {error}";
}
