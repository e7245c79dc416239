//! How a check ended.

messages! {
    command_in_folder(command, folder)
        "{command} (in {folder})"
        "{command} ({folder}에서)";
    no_bash
        "checks run in bash, which is not on PATH"
        "검사는 bash로 실행하는데, PATH에 bash가 없습니다";
    check_timed_out(seconds)
        "timed out after {seconds} s (`timeout_seconds` under [checks])"
        "{seconds}초 안에 끝나지 않았습니다([checks]의 `timeout_seconds`)";
    check_signalled
        "was ended by a signal"
        "시그널을 받고 종료됐습니다";
    check_not_found(exit)
        "could not run: command not found or not executable (exit {exit})"
        "실행하지 못했습니다: 명령이 없거나 실행 권한이 없습니다(종료 코드 {exit})";
    check_failed(exit)
        "failed with exit {exit}"
        "실패했습니다(종료 코드 {exit})";
    check_ran_no_test
        "ran no test"
        "테스트를 하나도 실행하지 않았습니다";
    check_passed_unexpectedly
        "passed, and was expected to fail"
        "실패해야 하는데 통과했습니다";
    check_did_not_start(sign)
        "ran no test, since none could start: {sign}"
        "테스트를 시작하지 못했습니다: {sign}";
    check_collected_nothing
        "ran no test, since none could start: pytest found none to run"
        "테스트를 시작하지 못했습니다: pytest가 실행할 테스트를 찾지 못했습니다";
    check_lacks_file(path)
        "failed only because {path} is not written yet"
        "실패했지만 {path} 파일이 아직 없기 때문입니다";
    check_did_not_print(wanted)
        "did not print {wanted}"
        "기대한 출력이 없습니다: {wanted}";
    check_printed_something
        "printed something, and should not have"
        "출력이 없어야 하는데 출력이 있습니다";
}
