//! States and kinds as a person reads them. JSON has their English names in every language.

messages! {
    stage_intent
        "intent"
        "의도";
    stage_spec
        "spec"
        "설계";
    stage_design
        "design"
        "디자인";
    stage_plan
        "plan"
        "계획";
    stage_implement
        "implement"
        "구현";
    stage_verify
        "verify"
        "검증";
    stage_review
        "review"
        "리뷰";
    stage_ship
        "ship"
        "출시";
    stage_finished
        "finished"
        "완료";
    gate_open
        "open"
        "열림";
    gate_shut
        "shut"
        "닫힘";
    approval_none
        "none"
        "미승인";
    approval_approved
        "approved"
        "승인";
    approval_amended
        "amended"
        "문구 수정";
    approval_stale
        "stale"
        "재승인 필요";
    verdict_met
        "met"
        "충족";
    verdict_unmet
        "unmet"
        "미충족";
    verdict_unverified
        "unverified"
        "미검증";
    verdict_attested
        "attested"
        "직접 확인";
    verdict_skipped
        "skipped"
        "건너뜀";
    item_open
        "open"
        "대기";
    item_claimed
        "claimed"
        "진행 중";
    item_done
        "done"
        "완료";
    item_failed
        "failed"
        "실패";
    item_ready
        "ready"
        "맡을 수 있음";
    item_unknown
        "unknown"
        "알 수 없음";
    passed
        "passed"
        "통과";
    failed
        "failed"
        "실패";
    interrupted
        "interrupted"
        "중단됐습니다";
    a_note
        "note"
        "메모";
    a_handoff
        "handoff"
        "인계";
    an_attestation
        "attestation"
        "직접 확인한 내용";
    an_item
        "item"
        "항목";
}
