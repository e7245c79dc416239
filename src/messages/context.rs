//! What a session is told when it starts.

messages! {
    lines_and_characters(lines, characters)
        "{lines} and {characters}"
        "{lines}, {characters}";
    left_out(parts)
        "Left out: {parts}"
        "생략: {parts}";
    handoff_unreadable(error)
        "It cannot be read: {error}"
        "읽을 수 없습니다: {error}";
    handoff_heading
        "Handoff:"
        "인계:";
    stale_handoff_heading(why)
        "Handoff ({why}):"
        "인계({why}):";
    context_work_unreadable(error)
        "[loop] The active work cannot be read: {error}"
        "[loop] 진행 중인 작업을 읽을 수 없습니다: {error}";
    context_config_ignored(error)
        "[loop] The configuration is ignored: {error}"
        "[loop] 설정을 무시합니다: {error}";
    subagent_rules
        "Do only what your brief asks. Approving, ticking steps and the handoff are not yours."
        "브리프에 적힌 일만 하세요. 승인, 단계 체크, 인계는 하지 마세요.";
    memory_unreadable(error)
        "Memory cannot be read: {error}"
        "메모를 읽을 수 없습니다: {error}";
    how_to_take_up_work
        " `loop list` shows the work folders, and `loop use NAME` takes one up."
        " `loop list`로 작업 폴더를 보고 `loop use NAME`으로 선택합니다.";
    context_no_work(hint)
        "[loop] No work is bound, so no gate applies.{hint}"
        "[loop] 선택한 작업이 없어 게이트가 적용되지 않습니다.{hint}";
    context_active_work(path, stage, steps)
        "[loop] Active work: {path} (stage {stage}, {steps} steps)"
        "[loop] 진행 중인 작업: {path} (현재: {stage}, {steps}단계 완료)";
    context_gate_shut(reason)
        "The gate is shut: {reason}. Edit documents, not source."
        "게이트가 닫혀 있습니다: {reason}. 소스는 두고 문서만 수정하세요.";
    context_gate_open
        "The gate is open."
        "게이트가 열려 있습니다.";
    context_then(next)
        "Then: {next}"
        "그다음: {next}";
    context_notes_due(notes)
        "{notes} due for promotion to AGENTS.md: tell the user, and see `loop memory review`."
        "{notes}: AGENTS.md 승격 대상입니다. 사용자에게 알리고 `loop memory review`를 확인하세요.";
    context_memory_folder(path, notes)
        "Memory folder: {path} ({notes})"
        "메모 폴더: {path} ({notes})";
    notes_heading
        "Notes:"
        "메모:";
    task_notes_heading
        "Notes on this task:"
        "이 과제와 관련된 메모:";
    next_step(step, file, line, text)
        "Next step {step} ({file}:{line}): {text}"
        "다음은 {step}단계({file}:{line}): {text}";
    step_check
        "Check"
        "검사";
    step_task
        "Task"
        "과제";
    step_by_hand
        "Run by hand (not a check)"
        "직접 실행(검사 아님)";
    step_files
        "Files"
        "파일";
    context_driven(folder)
        "[loop] `loop run` has started this session for one task of {folder}. The prompt says which."
        "[loop] `loop run`이 {folder}의 과제 하나를 위해 시작한 세션입니다. 어느 과제인지는 프롬프트에 있습니다.";
}
