//! `--help`, and what is wrong with a command line. The `clap_` rows hold clap's own words.

messages! {
    help_approve_docs
        "intent, spec, design or plan; the next waiting one by default"
        "intent, spec, design, plan 중에서 선택. 생략하면 다음에 승인할 문서";
    help_approve_all
        "Approve every document that is not approved as it stands"
        "현재 내용으로 승인되지 않은 문서를 모두 승인";
    help_approve_force
        "Approve despite findings about the content; this is logged"
        "내용에 대한 지적을 무시하고 승인(로그에 남음)";
    help_approve_keep
        "Keep the ticks of the tasks that cite this changed requirement; this is logged"
        "이 요구 사항이 바뀌었어도 관련 과제의 체크를 유지(로그에 남음)";
    help_approve_no_commit
        "Write the approval and do not commit it"
        "승인만 적고 커밋하지 않음";
    help_archive_before
        "Only work that was started before this date (YYYY-MM-DD)"
        "이 날짜(YYYY-MM-DD) 전에 시작한 작업만";
    help_brief_task
        "The task's number or a part of its title; the next open one by default"
        "과제 번호나 제목의 일부. 생략하면 다음에 할 과제";
    help_check_base
        "The branch or commit that the change will be merged into"
        "변경을 병합할 대상 브랜치나 커밋";
    help_completions_kind
        "A shell, or `man` for the manual page"
        "셸 이름 또는 `man`(매뉴얼 페이지)";
    help_context_host
        "As this host gets it; with the memory index, unless it loads that itself"
        "이 호스트가 받는 형태로 출력. 메모 색인을 직접 읽지 않는 호스트는 색인도 받음";
    help_context_subagent
        "The shorter one that subagents get"
        "서브에이전트가 받는 짧은 형태로 출력";
    help_doctor_fix
        "Bring loop's own entries and the memory index up to date first"
        "loop의 설정 항목과 메모 색인을 먼저 갱신";
    help_done_number
        "The step's number; the first open one by default"
        "단계 번호. 생략하면 체크하지 않은 첫 단계";
    help_done_skip
        "Tick without doing the step, and log why; this retires its check (then for people)"
        "수행하지 않고 체크하며 이유를 로그에 남김. 그 단계의 검사도 제외(검사가 있으면 사람 전용)";
    help_done_undo
        "Untick this step"
        "이 단계의 체크를 해제";
    help_finish_force
        "End or abandon the work as it is, and log why (for people)"
        "지금 상태로 작업을 끝내거나 포기하고 이유를 로그에 남김(사람 전용)";
    help_guard_command
        "The shell command, in quotes; it is never run"
        "따옴표로 감싼 셸 명령. 실행하지는 않음";
    help_guide_topic
        "One of the topics that `loop guide` lists"
        "`loop guide`에 나오는 주제 중 하나";
    help_handoff_now
        "Where things stand; the work folder and task are filled in"
        "현재 상황. 작업 폴더와 과제는 자동으로 채움";
    help_handoff_next
        "The first thing to do next time"
        "다음에 가장 먼저 할 일";
    help_handoff_blocked
        "What is in the way; \"\" removes the line"
        "막힌 이유. \"\"이면 그 줄을 지움";
    help_handoff_clear
        "Move the handoff to the archive"
        "인계를 보관함으로 옮김";
    help_init_host
        "The hosts to set up; by default those that the project or PATH shows"
        "설정할 호스트. 생략하면 프로젝트나 PATH에서 찾은 호스트";
    help_init_lang
        "The project's language; it is saved as `lang` in the configuration"
        "프로젝트의 언어. 설정의 `lang`에 저장됨";
    help_init_dry_run
        "Show the changes and make none"
        "바뀔 내용만 보여 주고 적용하지 않음";
    help_init_remove
        "Take out what `init` added"
        "`init`이 추가한 것을 제거";
    about_memory_add
        "Save a lesson, and show the notes that look like it"
        "배운 점을 저장하고 비슷한 메모를 표시";
    about_memory_find
        "Search the notes and the rules in AGENTS.md"
        "메모와 AGENTS.md의 규칙을 검색";
    help_memory_limit
        "How many notes to show"
        "표시할 메모 수";
    about_memory_list
        "List the notes, most hits first"
        "메모를 반복 횟수가 많은 순으로 나열";
    about_memory_hit
        "Count that a lesson came up again"
        "같은 일이 또 있었음을 기록";
    about_memory_merge
        "Fold NEW into OLD: the hits are summed and both wordings stay searchable"
        "NEW를 OLD에 합침. 횟수는 더하고 두 문구 모두 검색됨";
    about_memory_replace
        "Archive OLD because NEW (a note, or the text of one) overrules it"
        "NEW(메모 또는 메모 내용)로 대체된 OLD를 보관";
    about_memory_forget
        "Move a note to the archive"
        "메모를 보관함으로 옮김";
    about_memory_review
        "Go through what is due, duplicated, dead or old"
        "승격 대상, 중복, 쓸모없거나 오래된 메모를 검토";
    help_memory_fix
        "Repair the index"
        "색인을 복구";
    about_memory_promote
        "Make a note one line of AGENTS.md, and archive it (for people)"
        "메모를 AGENTS.md의 한 줄로 승격하고 보관(사람 전용)";
    about_memory_path
        "Print the memory folder"
        "메모 폴더의 경로를 출력";
    help_memory_text
        "The lesson, in one line"
        "배운 점 한 줄";
    help_memory_body
        "Why it holds and how to apply it"
        "그 이유와 적용 방법";
    help_memory_always
        "The user said always or never, so it is due for promotion at once"
        "사용자가 '항상', '절대'라고 강조한 내용. 바로 승격 대상이 됨";
    help_memory_wording
        "The rule's wording, instead of the note's description"
        "메모 설명 대신 쓸 규칙 문구";
    help_memory_personal
        "Write to your own instruction file, not the team's"
        "팀 지침 대신 개인 지침 파일에 기록";
    help_memory_withdraw
        "Also take OLD's promoted line out of the instructions (for people)"
        "승격된 OLD의 줄도 지침에서 제거(사람 전용)";
    help_box_run
        "The run; by default the active work, or `general`"
        "실행 묶음 이름. 생략하면 진행 중인 작업, 없으면 `general`";
    about_box_post
        "Put an item on the board"
        "보드에 항목을 등록";
    help_box_after
        "Items that must succeed first"
        "먼저 성공해야 하는 항목";
    help_box_role
        "Who it is for, such as coder or reviewer"
        "맡을 역할(coder, reviewer 등)";
    help_box_thread
        "Another round on this item"
        "이 항목의 후속 라운드로 등록";
    help_box_from_plan
        "Post an item for each open task of the plan"
        "계획의 남은 과제마다 항목을 등록";
    about_box_claim
        "Take an item, and print its brief"
        "항목을 맡고 브리프를 출력";
    help_box_role_wanted
        "Only an item for this role"
        "이 역할의 항목만";
    help_box_result
        "What came of it, for the items after it"
        "뒤따르는 항목에 전할 결과";
    help_box_learned
        "A lesson; `sweep` makes it a note"
        "배운 점. `sweep`이 메모로 만듦";
    about_box_release
        "Give an item back, or reopen a silent or failed one"
        "항목을 반납하거나 무응답·실패 항목을 대기로 되돌림";
    help_box_force
        "Take it from a worker who is known to be gone"
        "이미 종료된 작업자에게서 회수";
    about_box_list
        "Draw the board"
        "보드를 표시";
    about_box_sweep
        "Turn what was learned into notes, and archive finished items"
        "배운 점을 메모로 만들고 끝난 항목을 보관";
    about_loop
        "Approval gates, resumable plans and shared memory for coding agents"
        "코딩 에이전트를 위한 승인 게이트, 재개할 수 있는 계획, 공유 메모";
    help_directory
        "Run as if started in DIR"
        "DIR에서 시작한 것처럼 실행";
    help_json
        "Print the result as JSON"
        "결과를 JSON으로 출력";
    help_work
        "Act on this work: any unique part of its folder's name"
        "대상 작업. 폴더 이름의 일부(하나만 일치해야 함)";
    about_new
        "Start a piece of work and make it the active one"
        "새 작업을 시작하고 진행 중인 작업으로 선택";
    about_status
        "Show the stage, the approvals, the progress and the next command"
        "현재 위치, 승인 상태, 진행률, 다음 명령을 표시";
    about_list
        "List the work folders"
        "작업 폴더를 나열";
    about_use
        "Choose the active work"
        "진행할 작업을 선택";
    about_approve
        "Approve the next waiting document (for people)"
        "다음 차례의 문서를 승인(사람 전용)";
    about_resume
        "Print the next step, and whatever contradicts the ticks"
        "재개할 단계를 출력하고 체크와 실제가 다르면 알림";
    about_done
        "Run a step's check, and tick its box if the result is the expected one"
        "단계의 검사를 실행하고 결과가 예상대로면 체크";
    about_handoff
        "Write or print the note for the next session"
        "다음 세션에 넘길 인계 내용을 기록하거나 출력";
    about_verify
        "Run the checks, and give each requirement a verdict"
        "검사를 실행하고 요구 사항마다 판정";
    about_review
        "Rate the change's risk, and print a reviewer's brief"
        "변경의 위험도를 평가하고 리뷰어용 브리프를 출력";
    about_pr
        "Print a pull request body from the documents and the evidence"
        "문서와 검증 결과로 풀 리퀘스트 본문을 출력";
    about_finish
        "End the work, once it is ticked and verified"
        "체크와 검증을 마친 작업을 완료";
    about_archive
        "Move finished work to docs/work/archive"
        "완료한 작업을 docs/work/archive로 옮김";
    about_check
        "The gate for CI; it runs none of the project's commands"
        "CI용 게이트. 프로젝트의 명령은 실행하지 않음";
    about_memory
        "Keep lessons, and promote the repeated ones to AGENTS.md"
        "배운 점을 메모하고, 반복되면 AGENTS.md로 승격";
    about_brief
        "Print a brief that stands alone, for a subagent"
        "서브에이전트에게 그대로 줄 수 있는 브리프를 출력";
    about_box
        "Share items of work among many workers"
        "할 일을 보드에 올려 여러 작업자에게 분배";
    about_run
        "Work through the plan unattended, one fresh session a task"
        "과제마다 새 세션을 열어 계획을 무인으로 진행";
    about_init
        "Install the hooks, skills and AGENTS.md sections (for people)"
        "훅, 스킬, AGENTS.md 섹션을 설치(사람 전용)";
    about_doctor
        "Find what makes the harness fail silently"
        "하네스가 경고 없이 오작동하는 원인을 진단";
    about_completions
        "Print shell completions or the manual page"
        "셸 자동 완성이나 매뉴얼 페이지를 출력";
    about_guide
        "Explain the process, one screen a topic"
        "진행 방식을 주제별로 한 화면씩 설명";
    about_context
        "Print what a session is told when it starts"
        "세션 시작 시 에이전트가 받는 내용을 출력";
    about_guard
        "Explain what the guard makes of a shell command"
        "가드가 셸 명령을 어떻게 판정하는지 설명";
    about_statusline
        "Print one line for Claude Code's status line"
        "Claude Code 상태 줄에 쓸 한 줄을 출력";
    about_hook
        "Answer a host's hook: JSON on stdin, JSON on stdout"
        "호스트의 훅에 응답(stdin과 stdout 모두 JSON)";
    help_new_topic
        "What the work is about, in a few words"
        "작업 주제(몇 단어로 짧게)";
    help_new_ui
        "Add design.md, for work on screens"
        "화면 작업용 design.md를 추가";
    help_new_research
        "Add research.md, a ledger of claims and sources"
        "주장과 출처를 적는 research.md를 추가";
    help_new_plan
        "Start from an existing plan instead of the templates"
        "템플릿 대신 기존 계획으로 시작";
    help_new_lang
        "The language of the templates"
        "템플릿의 언어";
    help_base
        "Where the change starts"
        "비교 기준이 될 브랜치나 커밋";
    help_review_passed
        "Record that this content passed review"
        "현재 내용이 리뷰를 통과했다고 기록";
    help_review_findings
        "Record that the review of this content left N findings"
        "현재 내용의 리뷰에서 지적이 N건 남았다고 기록";
    help_run_max_tasks
        "Stop after this many tasks"
        "과제를 이만큼 마치면 멈춤";
    help_run_max_turns
        "The tool calls that one session may make"
        "세션 하나에 허용할 도구 호출 수";
    help_run_max_minutes
        "Stop after this many minutes"
        "이 시간(분)이 지나면 멈춤";
    help_run_extra
        "More arguments for the host"
        "호스트에 전달할 추가 인수";
    help_use_name
        "Any unique part of the folder's name"
        "폴더 이름의 일부(하나만 일치해야 함)";
    help_use_none
        "Bind no work, so that no gate applies"
        "작업 선택을 해제(게이트도 적용되지 않음)";
    help_verify_attest
        "Record a judgement on a requirement that no command checks (for people and the evaluator)"
        "명령으로 검사할 수 없는 요구 사항을 직접 확인했다고 기록(사람과 evaluator 전용)";
    help_verify_base
        "Look for weakened checks and changed packages since this commit"
        "이 커밋 이후에 약해진 검사와 바뀐 패키지를 확인";
    where_to_start
        "Start with `loop init`, then `loop new <topic>`. `loop guide` explains the process."
        "`loop init`을 실행한 뒤 `loop new <주제>`로 시작하세요. 진행 방식은 `loop guide`에 있습니다.";
    group_work
        "Work"
        "작업";
    group_ship
        "Ship"
        "출시";
    group_memory
        "Memory"
        "메모";
    group_workers
        "Workers"
        "작업자";
    group_setup
        "Set-up"
        "설정";
    example(command)
        "Example: loop {command}"
        "예: loop {command}";
    example_topic
        "login lockout"
        "로그인 잠금";
    example_part
        "lockout"
        "잠금";
    example_title
        "Lockout"
        "잠금";
    example_next
        "wire up the form"
        "폼 연결하기";
    example_note
        "Use pnpm, not npm"
        "npm 대신 pnpm을 쓴다";
    clap_usage
        "Usage:"
        "사용법:";
    clap_options
        "Options:"
        "옵션:";
    clap_arguments
        "Arguments:"
        "인수:";
    clap_commands
        "Commands:"
        "명령:";
    clap_help_command
        "Print this message or the help of the given subcommand(s)"
        "이 도움말이나 하위 명령의 도움말을 출력";
    clap_help_flag
        "Print help"
        "도움말을 출력";
    clap_version_flag
        "Print version"
        "버전을 출력";
    clap_default
        "[default: "
        "[기본값: ";
    clap_possible_values
        "[possible values: "
        "[가능한 값: ";
    unknown_argument(argument)
        "unexpected argument '{argument}' found"
        "알 수 없는 인수입니다: '{argument}'";
    unknown_command(command)
        "unrecognized subcommand '{command}'"
        "알 수 없는 명령입니다: '{command}'";
    invalid_value(value, argument)
        "invalid value '{value}' for '{argument}'"
        "'{argument}'에 쓸 수 없는 값입니다: '{value}'";
    missing_value(argument)
        "a value is required for '{argument}'"
        "'{argument}'에 값이 필요합니다";
    missing_arguments(arguments)
        "required arguments were not provided: {arguments}"
        "필수 인수가 없습니다: {arguments}";
    wrong_number_of_values(argument)
        "wrong number of values for '{argument}'"
        "'{argument}'에 준 값의 개수가 맞지 않습니다";
    conflicting_arguments(argument, other)
        "'{argument}' cannot be used with '{other}'"
        "함께 쓸 수 없는 인수입니다: '{argument}', '{other}'";
    bad_arguments
        "the arguments are not valid"
        "인수가 올바르지 않습니다";
    see_help
        "for more information, try '--help'"
        "자세한 내용은 '--help'로 확인하세요";
    expected_number
        "expected a whole number"
        "0 이상의 정수여야 합니다";
    expected_date
        "expected a date, as YYYY-MM-DD"
        "YYYY-MM-DD 형식의 날짜여야 합니다";
    help_list_branches
        "List the work on local and remote-tracking branches, what waits for approval first"
        "로컬 브랜치와 원격 추적 브랜치의 작업을 승인 대기 중인 것부터 나열";
    help_hook_plugin
        "Act only in a project that uses loop and whose own entries do not run"
        "loop를 쓰는 프로젝트에서 프로젝트 자체 훅이 실행되지 않을 때만 동작";
    help_approve_held
        "Make work of a plan that is held from a host's plan mode, and approve it"
        "호스트의 계획 모드에서 받아 보관 중인 계획을 작업으로 만들고 승인합니다";
    about_comment
        "Comments on a document or on code: add, list, resolve, defer"
        "문서나 코드에 다는 의견: add, list, resolve, defer";
    about_comment_add
        "Add a comment. It holds `finish`, and on a document its approval"
        "의견을 답니다. 열린 의견은 `finish`와 그 문서의 승인을 막습니다";
    about_comment_list
        "Show the comments, each at the line where its text is now"
        "의견을 지금의 줄 위치와 함께 보여 줍니다";
    about_comment_resolve
        "Say how a comment was settled"
        "의견을 어떻게 처리했는지 기록합니다";
    about_comment_defer
        "Put a comment off. It stays in `loop list` (a person's decision)"
        "의견을 미룹니다. `loop list`에 계속 남습니다(사람이 결정)";
    help_comment_on
        "A file and its line, such as spec.md:8 or src/a.rs:12, or a requirement such as R2"
        "파일과 줄(예: spec.md:8, src/a.rs:12) 또는 요구 사항(예: R2)";
    help_comment_as
        "The reviewer's angle, for a finding"
        "지적을 남기는 리뷰어의 관점";
    help_new_from
        "Take up a deferred comment as the intent"
        "미룬 의견을 의도로 삼아 시작합니다";
    help_review_angle
        "Print the whole brief of one reviewer"
        "리뷰어 한 명의 브리프 전체를 출력합니다";
    help_review_missed
        "Add a fault that a review missed to REVIEW.md"
        "리뷰에서 놓친 결함을 REVIEW.md에 추가합니다";
    example_comment
        "Three tries, not five"
        "다섯 번이 아니라 세 번";
    about_view
        "Read, comment and approve in the browser"
        "브라우저에서 읽고, 의견을 달고, 승인합니다";
    help_view_no_open
        "Print the address, and open no browser (a person's command)"
        "브라우저를 열지 않고 주소만 출력합니다(사람이 실행)";
    help_view_idle
        "End when no page has been open for this long"
        "열린 페이지 없이 이 시간이 지나면 종료합니다";
    help_run_host
        "The agent that does the tasks"
        "과제를 수행할 에이전트";
    help_run_commit
        "Make one commit for each proven task"
        "증명된 과제마다 커밋 하나를 만듦";
    help_run_jobs
        "Run this many independent tasks at once, each in a worktree. Implies --commit"
        "서로 독립인 과제를 이만큼 동시에 각자의 워크트리에서 실행 (--commit 포함)";
    help_run_task
        "Do only this task, by its number in --dry-run"
        "--dry-run에 나오는 번호의 과제 하나만 수행";
    help_run_reviewer
        "Have a read-only session of this host judge each task before it lands"
        "과제를 반영하기 전에 이 호스트의 읽기 전용 세션이 판정";
    help_run_reviewer_model
        "The reviewer's model"
        "리뷰어가 쓸 모델";
    help_run_max_cost
        "Stop when the sessions have cost this many dollars"
        "세션 비용이 이 금액(달러)에 이르면 멈춤";
    help_run_dry_run
        "Show the order, what would overlap and the commands, and run nothing"
        "순서, 동시에 실행될 과제, 명령만 보여 주고 실행하지 않음";
    about_box_done
        "End an item that you claimed. A plan's task is checked and ticked"
        "맡은 항목을 마침. 계획의 과제는 검사한 뒤 체크";
}
