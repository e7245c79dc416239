//! The replies of the hooks.

messages! {
    hook_input_unreadable(event, error)
        "loop could not read the {event} hook's input: {error}"
        "loop가 {event} 훅의 입력을 읽지 못했습니다: {error}";
    hook_failed(event, error)
        "loop's {event} hook failed: {error}"
        "loop의 {event} 훅이 실패했습니다: {error}";
    config_defaults_apply(error)
        "loop's configuration has an error, so defaults apply: {error}"
        "loop 설정에 오류가 있어 기본값을 씁니다: {error}";
    note_holds_credential(name)
        "loop: {name} holds what looks like a credential. Take the value out now."
        "loop: {name}에 자격 증명으로 보이는 값이 있습니다. 지금 바로 지우세요.";
    index_line_added(name, index)
        "loop: added the line for {name} to {index}; do not add another."
        "loop: {index}에 {name} 줄을 추가했습니다. 또 추가하지 마세요.";
    after_edit_not_installed(shown, program)
        "loop skips `{shown}` after edits: {program} is not installed."
        "{program} 프로그램이 설치되어 있지 않아 loop가 수정 후 명령을 건너뜁니다: `{shown}`.";
    after_edit_failed(shown, relative, output)
        "loop: `{shown}` failed on {relative}:\n{output}"
        "loop: {relative}에서 `{shown}` 명령이 실패했습니다:\n{output}";
    agent_waits(rule)
        "The agent is waiting for you ({rule})."
        "에이전트가 응답을 기다립니다({rule}).";
    edits_denied_work_unreadable(error)
        "loop cannot read the active work, so source edits are denied: {error}"
        "loop가 진행 중인 작업을 읽을 수 없어 소스 수정을 막습니다: {error}";
    user_types_command(command)
        "Do not retry. If the user wants this, they type: !{command}"
        "다시 시도하지 마세요. 사용자가 원한다면 직접 입력하면 됩니다: !{command}";
    user_runs_it
        "Do not retry. If the user wants this, they run it by typing ! and the command."
        "다시 시도하지 마세요. 사용자가 원한다면 ! 뒤에 명령을 입력해 직접 실행하면 됩니다.";
    user_makes_the_change
        "Do not retry. If the user wants this, they make the change themselves."
        "다시 시도하지 마세요. 사용자가 원한다면 직접 바꾸면 됩니다.";
    agree_own_review
        "record a passed review from the session that wrote the source. A reviewing subagent may record its own"
        "소스를 작성한 세션에서 리뷰 통과 기록(리뷰를 맡은 서브에이전트는 직접 기록할 수 있음)";
    and
        " and "
        ", ";
    screen_file(documents)
        "loop: this is a screen file. Follow {documents}."
        "loop: 화면 파일입니다. {documents} 문서를 따르세요.";
    full_check_gone
        "loop: the full check is gone from AGENTS.md, so nothing asks the agent for evidence."
        "loop: AGENTS.md에서 전체 검사가 사라져, 에이전트에게 검증을 요구할 수 없습니다.";
    verified_state_unknown(error)
        "loop: there is no telling whether the source is verified: {error}. Repair that, then run `loop verify`."
        "loop: 소스가 검증됐는지 알 수 없습니다: {error}. 고친 뒤 `loop verify`를 실행하세요.";
    stopped_unverified
        "loop: the agent stopped with source changes that are unverified. Run `loop verify`."
        "loop: 에이전트가 소스 변경을 검증하지 않고 멈췄습니다. `loop verify`를 실행하세요.";
    turn_ended
        "The agent's turn has ended."
        "에이전트의 응답이 끝났습니다.";
    stop_advice_gate_shut
        "Run `loop verify` for the full check, and tell the user that the gate waits for their approval."
        "`loop verify`로 전체 검사를 실행하고, 승인해야 게이트가 열린다고 사용자에게 알리세요.";
    stop_unverified(advice)
        "loop: this session changed source, and nothing has passed on it since. {advice}"
        "loop: 이 세션에서 소스를 바꾼 뒤 통과한 검사가 없습니다. {advice}";
    user_runs_it_in_terminal
        "Do not retry. If the user wants this, they run the command in their own terminal."
        "다시 시도하지 마세요. 사용자가 원한다면 자기 터미널에서 직접 실행하면 됩니다.";
    command_changed_source(files)
        "loop [gate]: that command changed source while the gate is shut: {files}. Stop now and tell the user what changed. Change nothing more, and undo nothing unless they ask."
        "loop [gate]: 게이트가 닫혀 있는데 방금 명령이 소스를 바꿨습니다: {files}. 지금 멈추고 무엇이 바뀌었는지 사용자에게 알리세요. 더 바꾸지 말고, 요청이 없으면 되돌리지도 마세요.";
    agent_changed_source(files)
        "loop: a command of the agent changed source before approval: {files}. Nothing was reverted."
        "loop: 승인 전에 에이전트의 명령이 소스를 바꿨습니다: {files}. 되돌린 것은 없습니다.";
    look_failed(error)
        "loop [gate]: cannot tell whether that command changed source behind the shut gate: {error}"
        "loop [gate]: 게이트가 닫힌 동안 방금 명령이 소스를 바꿨는지 알 수 없습니다: {error}";
    state_is_gone
        "`.loop/state` was removed"
        "`.loop/state` 폴더가 지워졌습니다";
    after_edit_not_accepted(command)
        "loop: `{command}` was not run after the edit: you have not accepted it, or a script that it names has changed. Read .loop/config.toml and that script, then run `loop init`."
        "loop: 수정 후에 `{command}` 명령을 실행하지 않았습니다. 허용한 적이 없거나 이 명령의 스크립트가 바뀌었습니다. .loop/config.toml과 그 스크립트를 읽고 `loop init`을 실행하세요.";
    plan_adopted(path, summary)
        "loop: the plan that the user accepted is now {path} ({summary}), approved in their name. Do not ask for approval again. After each step run `loop done`, which runs its check and ticks its box; run it now for any step that is finished."
        "loop: 사용자가 수락한 계획을 사용자 이름으로 승인해 저장했습니다: {path} ({summary}). 승인을 다시 요청하지 마세요. 단계를 마칠 때마다 `loop done`을 실행하면 검사를 실행하고 체크합니다. 이미 마친 단계가 있으면 지금 실행하세요.";
    plan_is_work_now(path)
        "loop: the plan is now {path}, approved in your name. Nothing is committed."
        "loop: 계획을 사용자 이름으로 승인해 저장했습니다: {path}. 커밋은 하지 않았습니다.";
    earlier_work_waits(name)
        "To go back to the earlier work: loop use {name}"
        "이전 작업으로 돌아가려면: loop use {name}";
    plan_held(command)
        "loop: this host does not show that a person accepted the plan, so it is only kept aside. Nothing is blocked: go on with it. Mention once that the user can have it tracked and resumed by typing: !{command}"
        "loop: 이 호스트에서는 사람이 계획을 수락했는지 알 수 없어 보관만 했습니다. 막힌 것은 없으니 그대로 진행하세요. 진행을 기록하고 재개하려면 다음을 입력하면 된다고 사용자에게 한 번만 알리세요: !{command}";
    plan_waits(command)
        "loop: to make this plan approved work that any session can resume, run `{command}`"
        "loop: 이 계획을 승인해 어느 세션에서나 재개할 수 있는 작업으로 만들려면: `{command}`";
    plan_held_behind_gate(reason, command)
        "loop: the plan is only kept aside, because the gate of other work is shut: {reason}. Source edits stay denied. Tell the user, who either approves that work or changes over to this plan by typing: !{command}"
        "loop: 다른 작업의 게이트가 닫혀 있어 계획을 보관만 했습니다: {reason}. 소스 수정은 계속 막힙니다. 그 작업을 승인하거나, 다음을 입력해 이 계획으로 넘어가면 된다고 사용자에게 알리세요: !{command}";
    plan_waits_behind_gate(reason, command)
        "loop: the gate of other work is shut ({reason}). To change over to this plan, run `{command}`"
        "loop: 다른 작업의 게이트가 닫혀 있습니다({reason}). 이 계획으로 넘어가려면: `{command}`";
    unsettled_in(file)
        "loop: before a person reads {file}, settle these or say why they stand:"
        "loop: 사람이 {file} 문서를 읽기 전에 다음을 정리하거나, 그대로 두는 이유를 알리세요:";
    change_has_grown(files)
        "loop: this session has edited {files} source files with no plan. Size the job again (`loop guide sizing`). If it has grown into large work, offer the user `loop new <topic>`. Nothing is blocked, and this is said once."
        "loop: 이 세션에서 계획 없이 소스 파일 {files}개를 수정했습니다. 일의 크기를 다시 가늠하세요(`loop guide sizing`). 큰 작업이 됐다면 사용자에게 `loop new <주제>` 명령을 제안하세요. 막힌 것은 없으며, 이 안내는 한 번만 나옵니다.";
    stop_check_fails(command)
        "loop: {command} fails on the source as you leave it. Fix that if you can. If not, tell the user plainly that it fails, and do not call the work done. You are sent back for this once."
        "loop: 지금 소스에서 실패하는 검사가 있습니다: {command}. 고칠 수 있으면 고치세요. 못 고치면 끝났다고 하지 말고 실패한다고 사용자에게 분명히 알리세요. 이 일로 돌려보내는 것은 한 번뿐입니다.";
    stop_check_failed_before(command)
        "loop: {command} fails, as it already did before this session's change. Do not take that on unasked: tell the user that it was failing before, and what you could check of your own change. You are sent back for this once."
        "loop: 이 세션에서 바꾸기 전부터 실패하던 검사입니다: {command}. 요청 없이 고치려 들지 말고, 원래 실패하던 검사라는 점과 이번 변경에서 확인한 것을 사용자에게 알리세요. 이 일로 돌려보내는 것은 한 번뿐입니다.";
    failed_before_too(command)
        " {command} was already failing before this session's change."
        " 이 세션에서 바꾸기 전부터 실패하던 검사: {command}.";
    stopped_while_failing(command)
        "loop: the agent stopped with its change unverified: {command} fails."
        "loop: 에이전트가 변경을 검증하지 못한 채 멈췄습니다. 실패하는 검사: {command}.";
    stop_advice_mid_plan
        "Run `loop done` if the step is finished. If you stop in the middle, say where with `loop handoff --next \"…\"`, and `--blocked \"…\"` if you are."
        "단계를 마쳤으면 `loop done`을 실행하세요. 도중에 멈춘다면 `loop handoff --next \"…\"`로 다음 할 일을, 막혔다면 `--blocked \"…\"`로 이유를 남기세요.";
    its_checks_are(checks)
        "Its checks, which loop will run: {checks}"
        "loop가 실행할 검사: {checks}";
    last_step_is_ticked
        "loop: the last step is ticked, and the full check has not passed on this source. Run `loop verify`, fix what fails, and report its result."
        "loop: 마지막 단계를 체크했지만 지금 소스로 전체 검사를 통과한 적이 없습니다. `loop verify`를 실행해 실패한 것을 고치고 결과를 보고하세요.";
    stop_advice_verify
        "Run `loop verify`, fix what fails, and report its result. A run of your own counts only if it is the whole full check, with no pipe after it."
        "`loop verify`를 실행해 실패한 것을 고치고 결과를 보고하세요. 직접 실행한 검사는 전체 검사를 파이프 없이 모두 실행했을 때만 인정됩니다.";
}
