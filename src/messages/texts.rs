//! The long texts, which are files under `templates/en` and `templates/ko`.

macro_rules! texts {
    ($($name:ident $file:literal;)*) => {
        $(pub fn $name() -> &'static str {
            super::language().pick(
                include_str!(concat!("../../templates/ko/", $file)),
                include_str!(concat!("../../templates/en/", $file)),
            )
        })*
    };
}

texts! {
    guide "guide.md";
    working_rules "rules.md";
    work_skill "skills/loop-work.md";
    memory_skill "skills/loop-memory.md";
    evaluator "agents/evaluator.md";
    security_reviewer "agents/security-reviewer.md";
}
