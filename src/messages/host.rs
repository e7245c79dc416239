//! Findings and advice about one host's settings.

messages! {
    unknown_mode(mode)
        "`{mode}` is not a mode, so the whole file is dropped, deny rules included"
        "`{mode}` 모드는 없으므로 deny 규칙을 포함해 파일 전체가 무시됩니다";
    use_one_of(values)
        "use one of {values}"
        "다음 중 하나를 쓰세요: {values}";
    write_as_mcp_server
        "write it as mcp__server"
        "mcp__server 형태로 쓰세요";
    write_as_edit
        "write it as Edit(path), which covers Write"
        "Edit(path) 형태로 쓰세요. Write에도 적용됩니다";
    permission_matches_nothing(rule)
        "`{rule}` matches nothing"
        "`{rule}` 규칙은 어디에도 적용되지 않습니다";
    relative_memory_folder
        "a relative memory folder is ignored"
        "상대 경로로 적은 메모 폴더는 무시됩니다";
    use_absolute_path
        "use an absolute or ~/ path"
        "절대 경로나 ~/ 경로를 쓰세요";
    no_such_event(event)
        "there is no event {event}"
        "{event} 이벤트는 없습니다";
    write_instead(meant)
        "write {meant}"
        "이렇게 쓰세요: {meant}";
    event_drops_file(event)
        "{event} is not an array, so the whole file is dropped"
        "{event} 값이 배열이 아니어서 파일 전체가 무시됩니다";
    event_is_skipped(event)
        "{event} is not an array, so it is skipped"
        "{event} 값이 배열이 아니어서 무시됩니다";
    put_in_brackets
        "put the entry in [ ]"
        "항목을 [ ]로 감싸세요";
    matcher_outdated
        "MultiEdit is gone, and NotebookEdit is not matched"
        "MultiEdit는 없어졌고 NotebookEdit는 빠져 있습니다";
    match_edit_tools
        "match Write|Edit|NotebookEdit"
        "matcher를 Write|Edit|NotebookEdit로 바꾸세요";
    here_string_in_sh
        "hooks run in /bin/sh, where `<<<` is a syntax error that blocks the tool"
        "훅은 /bin/sh에서 실행되므로 `<<<`가 문법 오류를 내어 도구 호출을 막습니다";
    use_a_pipe
        "use a pipe, or a script with a bash line"
        "파이프를 쓰거나 bash 스크립트로 옮기세요";
    hook_path_unquoted
        "with a space in the project's path, this hook never runs"
        "프로젝트 경로에 공백이 있으면 이 훅은 실행되지 않습니다";
    quote_the_path
        "put the path in double quotes"
        "경로를 큰따옴표로 감싸세요";
    hook_path_relative(script)
        "{script} is not found once the agent changes folder"
        "에이전트가 다른 폴더로 이동하면 {script} 파일을 찾지 못합니다";
    start_with_project_dir
        "start it with \"$CLAUDE_PROJECT_DIR\"/"
        "앞에 \"$CLAUDE_PROJECT_DIR\"/를 붙이세요";
    hook_script_missing(script)
        "{script} does not exist, so the hook fails each time"
        "{script} 파일이 없어 훅이 매번 실패합니다";
    restore_or_remove
        "restore it, or remove the entry"
        "파일을 복원하거나 항목을 지우세요";
    not_executable(script)
        "{script} is not executable"
        "{script} 파일에 실행 권한이 없습니다";
    hook_reads_empty_variable
        "the hook reads a variable that is always empty"
        "훅이 항상 비어 있는 변수를 읽습니다";
    read_stdin
        "read the JSON on stdin"
        "stdin의 JSON을 읽으세요";
    stop_hook_loops
        "the stop hook ignores `stop_hook_active`, and the host's cap starts again after any tool call"
        "stop 훅이 `stop_hook_active`를 무시합니다. 호스트의 횟수 제한은 도구를 호출할 때마다 초기화됩니다";
    let_the_agent_stop
        "let the agent stop when it is true"
        "이 값이 true이면 에이전트가 멈추게 두세요";
    claude_enable_hooks
        "run `loop init --host claude`, and see that `disableAllHooks` is not set"
        "`loop init --host claude`를 실행하고 `disableAllHooks`가 켜져 있지 않은지 확인하세요";
    claude_in_subfolder
        "started in a subfolder, Claude Code will run no hook"
        "하위 폴더에서 시작하면 Claude Code가 훅을 실행하지 않습니다";
    claude_lacks_import
        "without `@AGENTS.md` here, Claude Code does not read that file"
        "여기에 `@AGENTS.md`가 없으면 Claude Code가 그 파일을 읽지 않습니다";
    units_of_skills
        "units of skill descriptions"
        "스킬 설명 글자 수";
    lines_of_index
        "lines of memory index"
        "메모 색인 줄 수";
    units_of_index
        "units of memory index"
        "메모 색인 글자 수";
    codex_needs_trust
        "Codex skips hooks until you trust them: start `codex` here, trust the folder, and accept \"Hooks need review\" (later: /hooks)."
        "Codex는 사용자가 신뢰하지 않은 훅을 건너뜁니다. 여기서 `codex`를 실행해 폴더를 신뢰하고 \"Hooks need review\"를 수락하세요(나중에는 /hooks).";
    codex_enable_hooks
        "run `loop init --host codex`, start `codex` here, trust the folder and accept \"Hooks need review\""
        "`loop init --host codex`를 실행하고, 여기서 `codex`를 열어 폴더를 신뢰한 뒤 \"Hooks need review\"를 수락하세요";
    codex_untrusted
        "Codex has not recorded your trust, and skips the hooks without a word"
        "Codex에 신뢰 기록이 없어 아무 알림 없이 훅을 건너뜁니다";
    codex_unknown_key(key)
        "Codex drops the whole file for the key `{key}`"
        "`{key}` 키 때문에 Codex가 파일 전체를 무시합니다";
    remove_the_key
        "remove the key"
        "이 키를 지우세요";
    bytes_of_agents_md
        "bytes of AGENTS.md"
        "AGENTS.md 바이트 수";
    copilot_needs_trust
        "Copilot runs hooks only in a trusted folder: start `copilot` here and trust it."
        "Copilot은 신뢰한 폴더에서만 훅을 실행합니다. 여기서 `copilot`을 실행해 폴더를 신뢰하세요.";
    copilot_enable_hooks
        "run `loop init --host copilot`, start `copilot` here and trust the folder"
        "`loop init --host copilot`을 실행하고, 여기서 `copilot`을 열어 폴더를 신뢰하세요";
    hook_input_too_large
        "the hook's input is past the limit of 64 MiB"
        "훅의 입력이 64 MiB 한도를 넘습니다";
    writable_root_missing(root)
        "where {root} does not exist, Codex can run no command at all"
        "{root} 폴더가 없는 곳에서는 Codex가 어떤 명령도 실행하지 못합니다";
    opencode_enable_hooks
        "run `loop init --host opencode`, and start it without `--pure`"
        "`loop init --host opencode`를 실행하고 `--pure` 없이 시작하세요";
    script_has_crlf(script)
        "the first line of {script} ends in CRLF, so the system cannot start it"
        "{script} 파일의 첫 줄이 CRLF로 끝나 실행할 수 없습니다";
    save_with_lf
        "save it with LF line ends"
        "줄 끝을 LF로 바꿔 저장하세요";
    claude_log_in
        "run `claude` and `/login`, or set ANTHROPIC_API_KEY to a valid key"
        "`claude`를 열어 `/login`을 실행하거나, ANTHROPIC_API_KEY에 유효한 키를 설정하세요";
    codex_log_in
        "run `codex login`, or correct your provider's key"
        "`codex login`을 실행하거나, 제공자의 키를 바로잡으세요";
    copilot_log_in
        "run `copilot login`, or correct your token or your provider's key"
        "`copilot login`을 실행하거나, 토큰 또는 제공자의 키를 바로잡으세요";
    opencode_log_in
        "run `opencode auth login`, or correct your provider's key"
        "`opencode auth login`을 실행하거나, 제공자의 키를 바로잡으세요";
    expected_amount
        "expected an amount of dollars above 0, such as 5 or 0.50"
        "5나 0.50처럼 0보다 큰 달러 금액이어야 합니다";
}
