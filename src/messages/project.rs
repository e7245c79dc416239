//! The configuration, the state and the full check.

messages! {
    file_was_edited
        "it was edited"
        "직접 수정한 파일입니다";
    full_check_ambiguous(path, line, text)
        "{path}:{line}: the full check is ambiguous at {text}"
        "{path}:{line}: 전체 검사에서 뜻이 모호한 부분이 있습니다: {text}";
    how_to_list_commands
        "list every command in backticks, outside brackets and with commas between; only remarks go in (brackets)"
        "명령은 모두 괄호 밖에 백틱으로 감싸 쉼표로 나열하세요. (괄호) 안에는 설명만 적습니다";
    not_a_repository
        "this is not a git repository"
        "git 저장소가 아닙니다";
    run_git_init
        "run `git init`"
        "`git init`을 실행하세요";
    tool_calls_used_up
        "this session has used all its tool calls. Stop, and say what is left."
        "이 세션의 도구 호출 한도를 다 썼습니다. 멈추고 남은 일을 알려 주세요.";
    only_its_checks(commands)
        "this session may run only its checks: {commands}"
        "이 세션에서는 다음 검사만 실행할 수 있습니다: {commands}";
    state_damaged(path, name, error)
        "{path}/{name}.json is damaged: {error}"
        "{path}/{name}.json 파일이 손상됐습니다: {error}";
    delete_to_go_on
        "delete it to go on without it"
        "이 파일을 지우면 계속할 수 있습니다";
    seal
        "loop: edit freely; `loop init` updates this file only while it is unedited. "
        "loop: 자유롭게 고쳐도 됩니다. `loop init`은 고치지 않은 파일만 갱신합니다. ";
    unknown_setting(name, known)
        "unknown field `{name}`, expected one of {known}"
        "`{name}` 설정은 없습니다. 쓸 수 있는 설정: {known}";
    unknown_value(name, known)
        "unknown variant `{name}`, expected one of {known}"
        "`{name}` 값은 쓸 수 없습니다. 쓸 수 있는 값: {known}";
    only_in_the_project
        "this session may edit only files of the project"
        "이 세션에서는 프로젝트 안의 파일만 수정할 수 있습니다";
}
