//! Briefs and the box.

messages! {
    plan_has_no_task
        "the plan has no task"
        "계획에 과제가 없습니다";
    tasks_match(name, tasks)
        "`{name}` matches {tasks}"
        "`{name}`에 해당하는 과제가 하나가 아닙니다({tasks})";
    give_task_number
        "give the task's number"
        "과제 번호로 지정하세요";
    brief_review_of(title)
        "Review: {title}"
        "리뷰: {title}";
    brief_item_ended(id, title, state, result)
        "Item {id} ({title}) ended {state}: {result}"
        "항목 {id}({title}) {state}: {result}";
    brief_item_learned(id, learned)
        "Learned in item {id}: {learned}"
        "항목 {id}에서 배운 점: {learned}";
    brief_worker_answer
        "At most 10 lines: what changed, each check's result, what you learned, and what is left."
        "바꾼 것, 검사별 결과, 배운 점, 남은 일을 10줄 이내로 적으세요.";
    brief_work_of_item(id, title)
        "The work of item {id}: {title}"
        "항목 {id}의 결과물: {title}";
    brief_change_nothing
        "Change nothing. `loop review` lists the diff."
        "아무것도 바꾸지 마세요. 변경 내역은 `loop review`로 봅니다.";
    brief_form_your_view
        "Nothing, on purpose: form your own view."
        "일부러 비워 뒀습니다. 직접 판단하세요.";
    brief_reviewer_answer
        "One line a finding: file and line, what goes wrong, and an input that shows it. At most 20 lines."
        "지적마다 한 줄로 파일과 줄 번호, 문제, 재현하는 입력을 적으세요. 20줄 이내입니다.";
    brief_why(why)
        "Why: {why}"
        "이유: {why}";
    brief_read(documents)
        "Read: {documents}"
        "읽을 문서: {documents}";
    brief_change
        "Change"
        "바꿀 파일";
    brief_look_at
        "Look at"
        "살펴볼 파일";
    brief_other_tasks
        "the other tasks"
        "다른 과제";
    brief_approval_lines
        "every approval line"
        "모든 승인 줄";
    brief_leave(what)
        "Leave: {what}"
        "건드리지 말 것: {what}";
    brief_step(step, line, text, checks)
        "Step {step} (plan line {line}): {text} {checks}"
        "{step}단계(계획 {line}행): {text} {checks}";
    brief_check_passes(command)
        "{command} exits with 0."
        "{command} 명령이 종료 코드 0으로 끝나야 합니다.";
    brief_note(note)
        "Note: {note}"
        "메모: {note}";
    brief_goal
        "Goal"
        "목표";
    brief_scope
        "Scope"
        "범위";
    brief_default_scope
        "Only what the goal needs."
        "목표에 필요한 것만 다룹니다.";
    brief_known
        "Known"
        "알려진 사실";
    brief_nothing_known
        "Nothing yet."
        "아직 없습니다.";
    brief_done_when
        "Done when"
        "완료 조건";
    brief_default_done
        "The goal is met, and you have seen it."
        "목표를 달성하고 직접 확인해야 합니다.";
    brief_answer
        "Answer"
        "답변";
    brief_how_to_end(id, worker)
        "End with `loop box done {id} --as {worker} --result \"…\"`, adding `--failed` or `--learned \"…\"` where they apply."
        "끝나면 `loop box done {id} --as {worker} --result \"…\"`를 실행하세요. 필요하면 `--failed`나 `--learned \"…\"`를 덧붙이세요.";
    expected_item_id
        "expected an item's id, as `loop box list` shows it"
        "`loop box list`에 나오는 항목 ID여야 합니다";
    item_damaged(id, key)
        "item {id} has no valid `{key}`"
        "항목 {id}의 `{key}` 값이 올바르지 않습니다";
    item_not_on_board(id)
        "there is no item {id} on the board"
        "보드에 없는 항목입니다: {id}";
    see_box_list
        "see `loop box list`"
        "`loop box list`를 확인하세요";
    box_silent(silent)
        "; {silent} silent for a day"
        "; 하루 넘게 응답 없는 항목 {silent}개";
    box_summary(counts, flag)
        "Box: {counts}{flag} (`loop box list`)"
        "보드: {counts}{flag} (`loop box list`)";
    item_needs_title
        "the item needs a title"
        "항목에 제목이 필요합니다";
    thread_exhausted(thread)
        "thread {thread} has had its five rounds for this role"
        "{thread} 스레드는 이 역할의 라운드 한도(5회)에 도달했습니다";
    take_it_to_a_person
        "take the disagreement to a person"
        "의견 차이는 사람에게 넘기세요";
    item_waits_for(pending)
        "waits for {pending}"
        "선행 항목 대기: {pending}";
    item_reviews_own(id, worker)
        "reviews item {id}, which is {worker}'s own"
        "{worker} 본인이 맡았던 항목 {id}의 리뷰입니다";
    item_is_claimed(worker)
        "is claimed by {worker}"
        "{worker} 작업자가 맡고 있습니다";
    item_state_is(state)
        "is {state}"
        "{state} 상태입니다";
    item_because(id, why)
        "item {id} {why}"
        "항목 {id}: {why}";
    item_line_because(id, why)
        "\n  item {id} {why}"
        "\n  항목 {id}: {why}";
    nothing_to_claim(reasons)
        "nothing to claim{reasons}"
        "맡을 항목이 없습니다{reasons}";
    no_item_open
        ": no item is open"
        ": 열린 항목 없음";
    item_not_claimed(id, state)
        "item {id} is {state}, not claimed"
        "항목 {id}: 진행 중이 아닙니다(현재: {state})";
    item_claimed_by(id, worker)
        "item {id} is claimed by {worker}"
        "항목 {id}: {worker} 작업자가 맡고 있습니다";
    lead_takes_claim_back
        "a lead can take a claim back after 24 hours, or with `--force`"
        "리드는 24시간이 지난 뒤에, 또는 `--force`로 회수할 수 있습니다";
    worker_silent(worker)
        "{worker} has been silent for 24 hours"
        "{worker} 작업자가 24시간째 응답하지 않습니다";
    item_waits_in_circle
        "waits for itself or a later item"
        "자기 자신이나 뒤의 항목을 기다립니다";
    item(id)
        "item {id}"
        "항목 {id}";
    items_in_state(count, state)
        "{count} {state}"
        "{state} {count}개";
    item_retired
        "retired"
        "폐기";
    ticked_in_the_plan
        "ticked in the plan"
        "계획에서 체크됨";
    item_is_of_another_plan(id)
        "item {id} is for a task that the plan here does not have"
        "{id}번 항목의 과제가 현재 계획에 없습니다";
    fix_or_end_as_failed
        "the item is still yours: fix that and end it again, or end it with `--failed`"
        "항목은 그대로 맡고 있습니다. 고친 뒤 다시 마치거나 `--failed`로 마치세요";
    items_retired(items)
        "\nRetired, since the plan has changed: {items}"
        "\n계획이 바뀌어 폐기한 항목: {items}";
}
