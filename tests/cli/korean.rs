//! Which language is spoken to whom, and the whole cycle in Korean.

use crate::{catalogue, support::*};
use loop_harness::messages::is_hangul;
use serde_json::{Value, json};

const FOLDER: &str = "docs/work/2027-01-02-잠금";
const KO_INTENT: &str = "# 의도: 잠금\n\n승인:\n\n## 문제\n\n비밀번호를 끝없이 시도할 수 있다.\n";
const KO_SPEC: &str = "# 설계: 잠금\n\n승인:\n\n## 수용 기준\n\n- R1: 실패를 센다.\n- R2: 다섯 번째에 잠근다.\n- R3: 보기 좋다.\n";
const KO_PLAN: &str = "# 계획: 잠금\n\n승인:\n\n### 과제 1: 세기 (R1)\n\n- 생성: `src/count.txt`\n\n\
- [ ] 실패 확인\n  실행: `test -f src/count.txt`\n  기대: 실패\n- [ ] 세는 코드\n  검증: `test -f src/count.txt`\n\n\
### 과제 2: 잠그기 (R2)\n\n- [ ] 잠그는 코드\n  검증: `test -f src/lock.txt`\n- [ ] 정리\n";

/// Everything that one run of the cycle printed.
struct Play {
    app: Scratch,
    flag: &'static str,
    printed: Vec<(String, Run)>,
}

impl Play {
    fn keep(&mut self, what: &str, mut run: Run) {
        let base = self.app.home.parent().unwrap().to_str().unwrap();
        run.out = run.out.replace(base, "");
        self.printed.push((what.to_owned(), run));
    }

    fn run(&mut self, code: i32, lines: &[&str]) {
        for line in lines {
            let run = self.app.run(&format!("{}{line}", self.flag));
            assert_eq!(run.code, code, "{line}: {}{}", run.out, run.err);
            self.keep(line, run);
        }
    }

    fn hook(&mut self, host: &str, event: &str, input: Value) {
        let out = self.app.hook(host, event, input.clone());
        assert!(!out.is_null(), "{event} {input} got no reply");
        self.keep(event, Run { code: 0, out: out.to_string(), err: String::new() });
    }

    fn shell(&mut self, commands: &[&str]) {
        for command in commands {
            let input = json!({"tool_name": "Bash", "tool_input": {"command": command}});
            self.hook("claude", "pre-tool", input.clone());
            self.hook("codex", "pre-tool", input);
        }
    }

    fn doc(&self, name: &str, text: &str) {
        self.app.write(&format!("{FOLDER}/{name}.md"), text);
    }

    fn documents(&mut self) {
        self.run(0, &["status", "list", "init --host claude,codex,copilot --dry-run"]);
        self.run(1, &["resume", "doctor", "use 없음"]);
        self.run(0, &["init --host claude,codex,copilot"]);
        self.app.write("AGENTS.md", "## 명령\n\n- 전체 검사: `test -d docs`\n").commit("설정");
        self.app.git("switch -qc work");
        self.run(0, &["new 잠금", "status", "context", "handoff", "statusline"]);
        self.run(
            1,
            &[
                "approve",
                "approve plan",
                "resume",
                "done",
                "finish",
                "new 잠금",
                "new 새 --plan 없음.md",
            ],
        );
        self.shell(&["echo x > src/a.rs", "loop use --none", "loop approve"]);
        self.doc("intent", KO_INTENT);
        self.doc("spec", KO_SPEC);
        self.doc("plan", KO_PLAN);
        self.run(1, &["approve --all"]);
        self.shell(&[
            "loop approve --all --force",
            &format!("sed -i s/승인:/승인:2027-01-01/ {FOLDER}/plan.md"),
        ]);
        self.run(0, &["approve", "approve --all --force", "approve"]);
    }

    fn steps(&mut self) {
        self.hook("codex", "session-start", json!({}));
        self.run(
            0,
            &["resume", "brief", "brief 1 --for reviewer", "run --host claude --dry-run", "done"],
        );
        self.run(1, &["done", "done 9", "finish"]);
        self.run(0, &["verify"]);
        self.shell(&[
            "git push -f origin main",
            "cat .env",
            "rm -rf ~/x",
            "psql -c 'truncate a'",
            "loop done 3 --skip 생략",
            "loop finish --force 포기",
            &format!("echo x >> {FOLDER}/loop.md"),
        ]);
        self.app.hook("claude", "prompt", json!({}));
        later();
        self.app.shell("echo 1 > src/count.txt");
        self.app.write("src/count.txt", "1").write("tests/a.test.js", "it.skip('가', () => {})\n");
        self.hook("claude", "stop", json!({}));
        self.run(
            0,
            &[
                "done",
                "handoff --next 잠그기 --blocked 권한",
                "done 3 --skip 생략",
                "done --undo 3",
            ],
        );
        self.app.write("src/lock.txt", "1");
        self.run(0, &["done", "done"]);
        self.doc("spec", &self.app.read(&format!("{FOLDER}/spec.md")).replace("다섯", "여섯"));
        self.run(1, &["resume", "check"]);
        self.run(0, &["status", "approve --all --force", "done", "done --skip 생략"]);
    }

    fn shipping(&mut self) {
        self.run(1, &["verify", "finish"]);
        self.run(0, &["verify --attest R3 '눈으로 봄'", "review", "review --findings 2", "pr"]);
        self.run(0, &["review --passed", "status", "list", "finish", "archive", "archive"]);
    }

    fn memory_and_box(&mut self) {
        self.run(0, &["memory list", "memory add '배포는 금요일에 하지 않는다' --always"]);
        self.run(
            0,
            &["memory add '금요일 배포는 하지 않는다'", "memory find 배포", "memory review"],
        );
        self.run(
            0,
            &["context --host codex", "memory promote 배포는-금요일에-하지-않는다", "memory list"],
        );
        self.run(
            1,
            &["memory hit 없음", "memory add 'token=ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'"],
        );
        self.run(
            0,
            &[
                "box list",
                "box post 하나",
                "box post 둘 --after 1",
                "box claim --as 갑",
                "box list",
            ],
        );
        self.run(1, &["box claim --as 을", "box done 2 --as 을 --result 끝"]);
        self.run(0, &["box done 1 --as 갑 --result 끝", "box claim --as 을", "box sweep"]);
        self.run(0, &["guide", "guide stages", "init --remove"]);
    }

    fn cycle(lang: &str, flag: &'static str) -> Self {
        let mut play =
            Self { app: Scratch::new().var("LOOP_LANG", lang), flag, printed: Vec::new() };
        play.documents();
        play.steps();
        play.shipping();
        play.memory_and_box();
        play
    }
}

/// The English that `text` holds: a word of prose, or three words running from the catalogue.
fn english_in(text: &str, rows: &[catalogue::Row]) -> Option<String> {
    let mut phrases = rows.iter().flat_map(|row| {
        let phrases = row.english.split(['{', '}', '`']).step_by(2).map(str::trim);
        phrases.filter(|phrase| phrase.split(' ').count() > 2 && !row.korean.contains(phrase))
    });
    let word = text.lines().find_map(|line| catalogue::english_word(line).map(|_| line));
    word.or_else(|| phrases.find(|phrase| text.contains(phrase))).map(str::to_owned)
}

fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn the_whole_cycle_in_korean_has_no_english_sentence() {
    let (play, rows) = (Play::cycle("ko", ""), catalogue::rows());
    // The dry runs show files and a command line as they are, with the hosts' English in them.
    let said = play
        .printed
        .iter()
        .filter(|(line, _)| !line.starts_with("init") || !line.ends_with("--dry-run"));
    for (line, run) in said {
        let out = match serde_json::from_str(&run.out) {
            Ok(reply) => strings(&reply).join("\n"),
            Err(_) => run.out.clone(),
        };
        assert_eq!(english_in(&format!("{out}\n{}", run.err), &rows), None, "{line}");
    }
    let log = play.app.read("docs/work/archive/2027/2027-01-02-잠금/loop.md");
    assert_eq!(english_in(&log, &rows), None);
    assert_eq!(english_in(&play.app.git("log --format=%s main.."), &rows), None);
    let english = Play::cycle("en", "").printed;
    let found = english
        .iter()
        .filter(|(_, run)| english_in(&(run.out.clone() + &run.err), &rows).is_some());
    assert!(found.count() > english.len() / 2, "the search for English must be able to find it");
}

/// The keys whose values are prose.
const PROSE: &str = "error hints message fix next_command reason summary diff notes what how context lines \
    permissionDecisionReason additionalContext goal scope known done_when answer commands problem reasons brief body waiting prompt";
/// The keys of times, of lengths of prose, and of a commit that holds prose.
const INCIDENTAL: [&str; 4] = ["seconds", "used", "units", "base"];

fn differences(key: &str, english: &Value, korean: &Value, found: &mut Vec<String>) {
    match (english, korean) {
        (Value::Object(left), Value::Object(right)) if left.keys().eq(right.keys()) => {
            left.iter().for_each(|(key, value)| differences(key, value, &right[key], found))
        }
        (Value::Array(left), Value::Array(right)) if left.len() == right.len() => {
            left.iter().zip(right).for_each(|(left, right)| differences(key, left, right, found))
        }
        (Value::String(_), Value::String(text))
            if PROSE.split(' ').any(|prose| prose == key) && text.chars().any(is_hangul) => {}
        _ if english == korean || INCIDENTAL.contains(&key) => {}
        _ => found.push(format!("{key}: {english} / {korean}")),
    }
}

#[test]
fn json_differs_in_prose_alone() {
    let (english, korean) = (Play::cycle("en", "--json "), Play::cycle("ko", "--json "));
    let mut found = Vec::new();
    for ((line, left), (_, right)) in english.printed.iter().zip(&korean.printed) {
        differences(line, &left.json(), &right.json(), &mut found);
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn help_and_usage_errors_are_korean() {
    let (app, rows) = (Scratch::new().var("LOOP_LANG", "ko"), catalogue::rows());
    let mut command = loop_harness::cli::help::with_examples();
    command.build();
    let mut lines = vec![String::new()];
    for outer in command.get_subcommands().filter(|it| it.get_name() != "help") {
        lines.push(outer.get_name().to_owned());
        let inner = outer.get_subcommands().filter(|it| it.get_name() != "help");
        lines.extend(inner.map(|it| format!("{} {}", outer.get_name(), it.get_name())));
    }
    for line in lines {
        let help = app
            .ok(&format!("{line} --help"))
            .says("사용법:")
            .says("옵션:")
            .omits("[default")
            .omits("Print")
            .out;
        assert_eq!(english_in(&help, &rows), None, "{line}");
    }
    for (line, message) in [
        ("stats", "혹시 `status`인가요?"),
        ("done --skpi x", "알 수 없는 인수입니다: '--skpi'"),
        ("done x", "정수여야 합니다"),
        ("new", "필수 인수가 없습니다: <TOPIC>"),
        ("new x --lang jp", "ko, en"),
        ("new x --lang", "값이 필요합니다"),
        ("approve plan --all", "함께 쓸 수 없는"),
        ("approve 문서", "중 하나여야 합니다"),
        ("archive --before 어제", "날짜여야 합니다"),
        ("box", "명령:"),
    ] {
        assert_eq!(english_in(&app.run(line).exits(2).says(message).err, &rows), None, "{line}");
    }
}

#[test]
fn the_reader_is_spoken_to_by_the_variable_then_the_configuration_then_the_locale() {
    for (variable, configured, locale, is_korean) in [
        ("", "", "", false),
        ("", "", "ko_KR.UTF-8", true),
        ("", "", "kok_IN", false),
        ("", "en", "ko_KR.UTF-8", false),
        ("", "ko", "en_US.UTF-8", true),
        ("en", "ko", "ko_KR.UTF-8", false),
        ("KO", "en", "C", true),
        ("ko-KR", "", "", true),
        ("fr", "ko", "", true),
    ] {
        let app = Scratch::new().var("LOOP_LANG", variable).var("LANG", locale);
        if !configured.is_empty() {
            app.write(".loop/config.toml", format!("lang = \"{configured}\"\n"));
        }
        let from_outside = app.cd(&app.home).ok(&format!("-C '{}' --help", app.root.display())).out;
        for said in [app.ok("list").out, from_outside, app.shell("cat .env").1, app.context("s")] {
            assert_eq!(
                said.chars().any(is_hangul),
                is_korean,
                "{variable} {configured} {locale}: {said}"
            );
        }
    }
}

#[test]
fn the_team_is_written_to_by_the_configuration_then_the_work() {
    let app = Scratch::drafted();
    let korean = app.var("LOOP_LANG", "ko").var("LANG", "ko_KR.UTF-8");
    app.doc("spec", &format!("{SPEC}- R3: It is pretty.\n"));
    korean.ok("approve --all --force").says("승인했습니다");
    korean.ok("done --skip later");
    for text in [app.read_doc("loop"), app.git("log --format=%s"), korean.ok("pr").out] {
        assert!(!text.chars().any(is_hangul), "{text}");
    }
    assert!(app.read_doc("loop").contains("forced despite: no task of the plan cites R3"));

    app.write(".loop/config.toml", "lang = \"ko\"\n");
    let english = app.var("LOOP_LANG", "en");
    english.ok("done --skip later").says("Step 2 skipped");
    assert!(app.read_doc("loop").contains("| 구현 | 2단계 건너뜀"));
    // The log is now in both languages, and each line counts.
    english.ok("pr").says("## 건너뛴 단계").says("skipped step 1").says("2단계 건너뜀");
}

#[test]
fn the_variable_does_not_choose_the_language_of_new_documents() {
    let app = Scratch::new().var("LOOP_LANG", "ko");
    app.ok("new lockout").says("만들었습니다");
    assert!(
        app.read_doc("intent").starts_with("# Intent") && app.read_doc("loop").contains("started")
    );
}

#[test]
fn committed_skills_keep_their_language() {
    let (app, skill) = (Scratch::new(), ".claude/skills/loop-work/SKILL.md");
    app.var("LOOP_LANG", "ko").ok("init --host claude");
    assert!(app.read(skill).contains("실행하세요") && app.read("AGENTS.md").contains("## 명령"));
    app.ok("init --host claude").says("Nothing to change");
    app.ok("init --host claude --lang en");
    assert!(app.read(skill).contains("Run `loop status`"));
    app.var("LOOP_LANG", "ko").ok("init --remove");
    assert!(!app.has(skill));
}

#[test]
fn init_saves_its_language_in_a_configuration_that_exists() {
    for (before, after) in [
        ("lang = \"en\" # ours\n", "lang = \"ko\" # ours\n"),
        ("\u{feff}# Ours\r\nlang = 'en'\r\n", "\u{feff}# Ours\r\nlang = \"ko\"\r\n"),
        ("[checks]\ntimeout_seconds = 5\n", "lang = \"ko\"\n[checks]\ntimeout_seconds = 5\n"),
    ] {
        let app = Scratch::new();
        app.write(".loop/config.toml", before).ok("init --host claude --lang ko").says("다음:");
        assert_eq!(app.read(".loop/config.toml"), after);
        app.ok("init --host claude").says("바꿀 것이 없습니다");
        app.ok("new lockout --lang en");
        assert!(app.read_doc("loop").contains("| 의도 | 시작 |"));
        app.ok("init --remove");
        assert_eq!(app.read(".loop/config.toml"), before);
    }
}

#[test]
fn the_korean_context_fits_both_budgets_and_keeps_the_rules() {
    let app = Scratch::approved().var("LOOP_LANG", "ko");
    let memory = app.memory("");
    for number in 0..300 {
        app.write(
            &format!("{memory}메모{number}.md"),
            format!("---\ndescription: {}\n---\n", "가".repeat(150)),
        );
    }
    app.write(&format!("{memory}handoff.md"), format!("- 다음: {}\n", "가".repeat(100_000)));
    for host in ["claude", "codex"] {
        let reply = app.hook(host, "session-start", json!({}));
        let context = reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap();
        assert!(context.encode_utf16().count() <= 4000 && context.len() <= 10_000);
        assert!(context.contains("다음은 1단계") && context.contains("생략: "));
        assert!(context.contains(include_str!("../../templates/ko/rules.md").trim()), "{context}");
    }
}
