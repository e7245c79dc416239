//! The page.

messages! {
    no_browser
        "no browser could be opened"
        "브라우저를 열 수 없습니다";
    view_without_opening
        "a person runs `loop view --no-open` on their own terminal, and opens the address that it prints"
        "사람이 자기 터미널에서 `loop view --no-open`을 실행하고, 출력된 주소를 여세요";
    page_is_open(seconds)
        "The page is open in the browser. It ends {seconds} seconds after its last tab is closed."
        "브라우저에 페이지를 열었습니다. 마지막 탭을 닫고 {seconds}초가 지나면 종료됩니다.";
    agree_show_address
        "print the address of the page, with which the agent could approve anything in your name"
        "페이지 주소 출력(에이전트가 이 주소로 사용자 이름의 승인을 할 수 있음)";
    page_wants_its_address
        "This address is not valid, or no longer. Run `loop view`."
        "유효하지 않거나 만료된 주소입니다. `loop view`를 실행하세요.";
    page_has_ended
        "This page has ended. Run `loop view` again; what you were writing is kept."
        "이 페이지는 종료됐습니다. `loop view`를 다시 실행하세요. 쓰던 내용은 남아 있습니다.";
    changed_under_you
        "This document changed while you were reading. The changes are at the top."
        "읽는 동안 문서가 바뀌었습니다. 바뀐 내용은 맨 위에 있습니다.";
    page_keys
        "Keys: `j` `k` move, `c` comment, `a` approve, `Ctrl+Enter` save, `Esc` close"
        "단축키: `j` `k` 이동, `c` 의견, `a` 승인, `Ctrl+Enter` 저장, `Esc` 닫기";
    link_is_not_served(path)
        "{path} is a link that leaves the work's folder, so the page shows nothing of this work"
        "{path} 경로가 작업 폴더 밖을 가리키는 링크여서 이 작업을 표시하지 않습니다";
    picture_not_shown
        "Only pictures in the work's own folder are shown."
        "작업 폴더 안에 있는 그림만 표시합니다.";
    diagram_not_drawn
        "This diagram could not be drawn. Its source is below."
        "다이어그램을 그릴 수 없습니다. 원문은 아래에 있습니다.";
    a_diagram
        "A diagram; its source follows"
        "다이어그램(원문은 아래에 있음)";
    diagram_source
        "Source"
        "원문";
    box_ticked
        "ticked"
        "체크됨";
    box_open
        "open"
        "체크 안 됨";
    switch_theme
        "Light / dark"
        "밝게/어둡게";
    comment_button
        "Comment"
        "의견 달기";
    cancel_button
        "Cancel"
        "취소";
    discard_button
        "Discard"
        "버리기";
    save_button
        "Save"
        "저장";
    resolve_button
        "Resolve"
        "해결";
    defer_button
        "Defer"
        "미루기";
    promote_button
        "Promote"
        "승격";
    approve_button
        "Approve"
        "승인";
    finish_this_first
        "Save or discard this one first."
        "쓰던 글을 먼저 저장하거나 버리세요.";
    your_comment
        "Your comment"
        "의견";
    how_was_it_settled
        "How was it settled?"
        "어떻게 처리했나요?";
    comment_saved(id)
        "Comment {id} is saved."
        "{id} 의견을 저장했습니다.";
    overview_title
        "Overview"
        "한눈에 보기";
    waits_for_you
        "Waiting for you"
        "승인을 기다리는 작업";
    nothing_waits_for_you
        "Nothing waits for your approval."
        "승인할 문서가 없습니다.";
    blocked_work
        "Blocked"
        "막힌 작업";
    work_under_way
        "In progress"
        "진행 중인 작업";
    deferred_title
        "Deferred comments"
        "미룬 의견";
    notes_due_title
        "Notes due for promotion"
        "승격할 메모";
    finished_title
        "Finished"
        "끝난 작업";
    show_all(count)
        "Show all {count}"
        "{count}개 모두 보기";
    active_here
        "active here"
        "지금 하는 작업";
    gate_is(state)
        "gate {state}"
        "게이트 {state}";
    stages_title
        "Stages"
        "진행 순서";
    research_title
        "Research"
        "조사";
    log_title
        "Log"
        "로그";
    unsettled_title
        "Unsettled"
        "남은 문제";
    comments_hold_it(count)
        "Open comments hold its approval: {count}"
        "열린 의견 {count}건을 처리해야 승인할 수 있습니다";
    settle_it_first
        "Something is unsettled"
        "남은 문제를 먼저 처리하세요";
    select_to_comment
        "Select any text to comment on it."
        "글을 선택하면 의견을 달 수 있습니다.";
    approval_is_committed
        "The approval is written into the document in your name, and committed."
        "승인은 사용자 이름으로 문서에 기록되고 커밋됩니다.";
    since_the_approval
        "Changed since the last approval"
        "마지막 승인 뒤에 바뀐 내용";
    since_the_comment
        "Changed since the last comment"
        "마지막 의견 뒤에 바뀐 내용";
    since_you_opened
        "Changed since you opened it"
        "문서를 연 뒤에 바뀐 내용";
    not_run_on_this_source
        "not run on this source"
        "지금 소스로는 실행 안 함";
    not_approved_yet
        "not approved"
        "미승인";
}
