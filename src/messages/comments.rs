//! Comments, and the reviewers whose findings become them.

messages! {
    comment_open
        "open"
        "열림";
    comment_deferred
        "deferred"
        "미룸";
    comment_resolved
        "resolved"
        "해결";
    a_comment
        "a comment"
        "의견";
    open_comments_first(count)
        "Open comments ({count}). Settle these first, each with `loop comment resolve ID \"how\"`:"
        "열린 의견 {count}건. 먼저 처리하고 `loop comment resolve ID \"처리 내용\"`으로 기록하세요:";
    comments_are_open(count, listed)
        "comments are open ({count}):\n  {listed}"
        "열린 의견이 {count}건 있습니다:\n  {listed}";
    resolve_or_defer
        "settle each and run `loop comment resolve ID \"how\"`, or a person runs `loop comment defer ID`"
        "처리한 뒤 `loop comment resolve ID \"처리 내용\"`을 실행하거나, 사람이 `loop comment defer ID`로 미루세요";
    settle_comments
        "settle the open comments (`loop comment list`), each with `loop comment resolve ID \"how\"`"
        "열린 의견(`loop comment list`)을 처리하고 `loop comment resolve ID \"처리 내용\"` 실행";
    comment_is_open(id, text)
        "comment {id} is open: {text}"
        "{id} 의견이 열려 있습니다: {text}";
    no_file_to_comment_on(name)
        "the project has no file `{name}` to comment on"
        "의견을 달 `{name}` 파일이 프로젝트에 없습니다";
    no_such_line(path, line, lines)
        "{path} has no line {line}: its last is {lines}"
        "{path} 파일에 {line}번째 줄이 없습니다. 마지막 줄은 {lines}번째입니다";
    ignored_file_is_not_quoted(path)
        "git ignores {path}, so no line of it goes into a comment; name the file without a line"
        "{path} 파일은 git이 무시하므로 그 내용을 의견에 인용하지 않습니다. 줄 번호 없이 지정하세요";
    comment_has_no_state
        "its front matter needs `state:` with open, deferred or resolved"
        "머리말의 `state:` 값이 open, deferred, resolved 중 하나여야 합니다";
    comment_is_empty
        "the text is empty"
        "내용이 비어 있습니다";
    comment_too_long(limit)
        "a comment may have {limit} characters at most"
        "의견은 {limit}자까지 쓸 수 있습니다";
    no_such_comment(id)
        "there is no comment `{id}`"
        "`{id}` 의견은 없습니다";
    comment_was_resolved(id)
        "comment {id} is resolved already"
        "{id} 의견은 이미 해결됐습니다";
    comment_added(headline)
        "Added {headline}"
        "의견을 달았습니다: {headline}";
    comment_is_now(id, state)
        "Comment {id} is {state}."
        "{id} 의견의 상태: {state}.";
    no_comments
        "No comments."
        "의견이 없습니다.";
    line_has_changed
        "the line has changed since"
        "그 뒤에 줄이 바뀜";
    line_is_gone
        "the line is gone"
        "줄이 사라짐";
    resolved_by(by, at, how)
        "Resolved by {by}, {at}: {how}"
        "해결({by}, {at}): {how}";
    deferred_by(by, at)
        "Deferred by {by}, {at}"
        "미룸({by}, {at})";
    deferred_comments
        "Deferred comments. Take one up with `loop new --from ID`, or `loop comment resolve ID \"how\"`:"
        "미룬 의견. `loop new --from ID`로 새 작업을 시작하거나 `loop comment resolve ID \"처리 내용\"`으로 끝내세요:";
    only_deferred_is_taken_up(id, state)
        "only a deferred comment is taken up, and {id} is {state}"
        "미룬 의견만 새 작업으로 만들 수 있습니다. {id} 의견의 상태: {state}";
    taken_up_as(work)
        "taken up as {work}"
        "새 작업으로 시작: {work}";
    from_a_comment(id, work, author)
        "From comment {id} of {work}, by {author}."
        "{work} 작업의 {id} 의견에서 가져옴(작성: {author}).";
    agree_defer(comment)
        "put off a comment, so that it no longer holds the work: {comment}"
        "의견을 미뤄 작업을 더는 막지 않게 함: {comment}";
    comments_are_loops(relative)
        "{relative} holds comments, which only `loop` writes. Use `loop comment add` or `loop comment resolve`, or ask the user."
        "{relative} 경로는 `loop`만 쓰는 의견입니다. `loop comment add`나 `loop comment resolve`를 쓰거나 사용자에게 물어보세요.";
    pr_comments
        "Comments"
        "의견";
    missed_case_added(path)
        "Added to the missed cases of {path}, which every reviewer is given."
        "{path} 파일의 놓친 사례에 추가했습니다. 모든 리뷰어에게 전달됩니다.";
    missed_case_is_there(path)
        "{path} has that case already."
        "{path} 파일에 이미 있는 사례입니다.";
    reviewer_heading(number, title, name)
        "\n## Reviewer {number}: {title} ({name})"
        "\n## 리뷰어 {number}: {title} ({name})";
    record_a_finding(name, which)
        "Edit nothing. Record each finding, with an input that shows it: `loop comment add \"what goes wrong\" --on PATH:LINE --as {name}{which}`"
        "아무것도 수정하지 마세요. 지적은 재현하는 입력과 함께 하나씩 기록하세요: `loop comment add \"문제\" --on 경로:줄 --as {name}{which}`";
    report_a_finding
        "Edit nothing. This change has no work folder, so answer with one line a finding: file and line, what goes wrong, and an input that shows it."
        "아무것도 수정하지 마세요. 작업 폴더가 없는 변경이므로, 지적마다 한 줄로 파일과 줄 번호, 문제, 재현하는 입력을 답하세요.";
    angle_requirements
        "Requirements"
        "요구 사항";
    look_at_requirements
        "Take each criterion in turn, find the code that meets it, and try it as a user would. Name what is missing, what is half done, and what nobody asked for."
        "기준을 하나씩 짚어 그것을 충족하는 코드를 찾고, 사용자처럼 써 보세요. 빠진 것, 절반만 된 것, 아무도 요청하지 않은 것을 지적하세요.";
    angle_tests
        "Tests and docs"
        "테스트와 문서";
    look_at_tests
        "Ask of each changed behaviour which test would fail if it broke. Look for tests that assert nothing or mock what they test, for checks that were loosened, and for docs that are no longer true."
        "바뀐 동작마다, 그것이 망가지면 어느 테스트가 실패할지 따져 보세요. 아무것도 확인하지 않거나 대상을 모의 객체로 바꾼 테스트, 느슨해진 검사, 사실과 달라진 문서를 찾으세요.";
    angle_logic
        "Logic"
        "논리";
    look_at_logic
        "Trace the changed code with awkward values: none, one, the limit and one past it, duplicates, other scripts and time zones. Look for inverted conditions, and for state that goes stale."
        "바뀐 코드를 까다로운 값으로 따라가 보세요. 빈 값, 하나, 한계와 그다음 값, 중복, 다른 문자와 시간대입니다. 뒤집힌 조건과 낡은 채 남는 상태를 찾으세요.";
    angle_failures
        "Failures"
        "실패 처리";
    look_at_failures
        "Let each call to a disk, a network or another program fail or hang. See what the user is told and what is left half done. Look for errors that are dropped or taken for an absence."
        "디스크, 네트워크, 다른 프로그램 호출이 하나씩 실패하거나 멈춘다고 가정하세요. 사용자에게 무엇이 보이고 무엇이 하다 만 채 남는지 확인하세요. 버려지거나 없음으로 취급되는 오류를 찾으세요.";
    angle_callers
        "Callers"
        "호출하는 쪽";
    look_at_callers
        "Find all that uses what changed: callers, scripts, settings, stored files and public interfaces. Name each that still expects the old name, shape or behaviour."
        "바뀐 것을 쓰는 곳을 모두 찾으세요. 호출하는 코드, 스크립트, 설정, 저장된 파일, 공개 인터페이스입니다. 아직 예전 이름, 형태, 동작을 기대하는 곳을 지적하세요.";
    angle_security
        "Security"
        "보안";
    look_at_security
        "Follow untrusted input to where it is used: queries, commands, paths and markup. Check who may do what, and look for secrets in code, logs and errors."
        "신뢰할 수 없는 입력을 쿼리, 명령, 경로, 마크업에 쓰이는 곳까지 따라가세요. 권한을 확인하고, 코드와 로그와 오류 속 비밀 값을 찾으세요.";
    angle_design
        "Design"
        "구조";
    look_at_design
        "Hold the change against AGENTS.md and the code around it. Name what the project had already, what is harder to read than it need be, and any special case that hides a deeper cause."
        "변경을 AGENTS.md, 주변 코드와 견주어 보세요. 프로젝트에 이미 있던 것, 필요 이상으로 읽기 어려운 것, 근본 원인을 가리는 예외 처리를 지적하세요.";
    angle_data
        "Data"
        "데이터";
    look_at_data
        "Run the change twice, from two places at once, and stop it halfway. Check that nothing is lost, doubled or charged twice, and that a migration keeps the rows that exist."
        "두 번 실행하고, 두 곳에서 동시에 실행하고, 도중에 멈춰 보세요. 유실, 중복, 이중 청구가 없는지, 마이그레이션이 기존 데이터를 보존하는지 확인하세요.";
    angle_release
        "Release"
        "배포";
    look_at_release
        "Picture it in production, at a hundred times the load and beside the old version. Check what grows without bound, how a fault would be noticed, and whether a revert is enough to undo it."
        "운영 환경에서 백 배의 부하로, 이전 버전과 함께 돈다고 가정하세요. 끝없이 늘어나는 것은 없는지, 장애를 어떻게 알아챌지, 되돌리기만으로 복구되는지 확인하세요.";
    open_count(count)
        "open comments: {count}"
        "열린 의견 {count}건";
}
