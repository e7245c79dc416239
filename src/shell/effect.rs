//! Tells a command that looks from one that acts: one that commits, installs, migrates, deploys or
//! serves is not safe to repeat, so nothing takes it for a check.
//!
//! A plan's checks rest on this, and its approval on them. Changing what a command counts as needs
//! a new `plan::Reading`.

use super::{Call, Start};
use crate::{base::paths, text::words::among};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    /// It changes history, packages, data or another machine.
    Acts,
    /// It runs until it is stopped.
    Serves,
}

/// Their operands are files and patterns, whatever those are called.
const LOOKERS: &str = "cd pushd popd echo printf test [ [[ true false set export source . ls cat head tail \
    grep egrep rg ag wc diff cmp find sort uniq cut tr awk jq yq stat file which tee sleep exit \
    pytest py.test unittest py_compile compileall tox nox jest vitest mocha ava tap rspec phpunit pest bats ctest \
    tsc vue-tsc svelte-check eslint biome oxlint prettier stylelint markdownlint ruff black isort flake8 pylint mypy pyright \
    rubocop phpstan shellcheck actionlint hadolint yamllint golangci-lint gofmt staticcheck swiftlint gcc clang g++ javac rustc";
/// These only prepare a check. A command of nothing else is no check.
const FILE_TOOLS: &str = "rm rmdir mv cp mkdir touch chmod chown ln";
const ACTORS: &str = "apt apt-get yum dnf apk pacman brew choco winget pipx scp rsync ssh kill pkill killall \
    systemctl launchctl service vercel netlify flyctl fly heroku wrangler serverless sls twine ansible-playbook \
    createdb dropdb dbmate open xdg-open code vim nano semantic-release";
const SERVERS: &str = "uvicorn gunicorn hypercorn daphne nodemon http-server live-server serve http.server air \
    streamlit jupyter storybook watch watchexec cargo-watch webpack-dev-server nginx redis-server ngrok puma pm2";
/// Each operand is a target of its own.
const MANY_TARGETS: &str = "make gmake mvn mvnw gradle gradlew rake just task sbt";
const INTERPRETERS: &str =
    "node deno bun tsx ts-node python python3 py ruby php perl bash sh zsh pwsh go java";
const OTHER_TOOLS: &str = "npm npx pnpm yarn bunx cargo dotnet uv uvx poetry pdm hatch pipenv bundle composer mix swift \
    xcodebuild flutter dart cmake meson ninja bazel zig turbo nx mise playwright cypress rails phpcs pre-commit \
    docker kubectl helm terraform git curl env timeout openspec loop";

const LOOKS: &str = "test tests spec specs e2e check checks lint typecheck verify validate vet clippy build compile \
    status list ls show diff config plan get describe logs version help audit current heads history";
const ACTS: &str = "install reinstall uninstall add remove update upgrade downgrade sync link bootstrap setup init \
    backfill flush purge truncate wipe send import restore migrate migration makemigrations seed rollback reset drop create delete destroy prune \
    deploy redeploy publish release push apply upload rollout restart down stop scale commit tag login";
const SERVES: &str = "serve server runserver start dev develop preview watch up storybook forward";
const GIT_LOOKS: &str = "status log diff show grep blame ls-files ls-tree rev-parse rev-list describe \
    check-ignore cat-file merge-base shortlog fsck";
const VALUED: &str =
    "filter F C dir cwd prefix workspace p package project f file n namespace manifest-path c e";

/// `None` for a command that only looks. One that cannot be read may do anything.
pub fn effect(command: &str) -> Option<Effect> {
    let nowhere = || std::path::PathBuf::from("/nonexistent");
    let start = Start { cwd: nowhere(), root: nowhere(), home: None, temp: nowhere() };
    let Ok(script) = super::read(command, start) else { return Some(Effect::Acts) };
    let is_detached = |line: &str| line.contains(" & ") || line.trim_end().ends_with(" &");
    let effects: Vec<_> = script.calls.iter().filter_map(of_call).collect();
    if effects.contains(&Effect::Serves) || command.lines().any(is_detached) {
        return Some(Effect::Serves);
    }
    let prepares = |call: &Call| among(FILE_TOOLS, call.program()) || edits_in_place(call);
    let is_idle = |call: &Call| among("cd echo printf cat export", call.program());
    let writes = |call: &Call| prepares(call) || (is_idle(call) && !call.writes.is_empty());
    let only_writes = script.calls.iter().any(writes)
        && script.calls.iter().all(|it| prepares(it) || is_idle(it));
    (only_writes || !effects.is_empty()).then_some(Effect::Acts)
}

/// Whether inline code is a command, and not the name of a file, a function or a value.
pub fn looks_like_command(code: &str) -> bool {
    let is_setting = |word: &&str| {
        word.split_once('=').is_some_and(|(name, _)| !name.contains(|c: char| c.is_lowercase()))
    };
    let mut words = code.split_whitespace().skip_while(|it| is_setting(it) || *it == "!");
    let Some(first) = words.next().map(|it| it.trim_start_matches('(')) else { return false };
    let (program, has_arguments) =
        (paths::file_name(first).trim_end_matches(".exe"), words.next().is_some());
    let is_script =
        first.starts_with("./") && matches!(paths::extension(first), "" | "sh" | "bats");
    let is_known = [LOOKERS, MANY_TARGETS, INTERPRETERS, OTHER_TOOLS, FILE_TOOLS, ACTORS, SERVERS]
        .iter()
        .any(|names| among(names, program));
    match has_arguments {
        true => {
            is_known
                || ["./", "bin/", "script/", "scripts/"].iter().any(|it| first.starts_with(it))
                || paths::extension(first) == "sh"
        }
        false => {
            (is_script && !first.ends_with('/'))
                || among(
                    "pytest tox nox jest rspec phpunit ctest tsc make mypy pyright rubocop",
                    program,
                )
        }
    }
}

fn edits_in_place(call: &Call) -> bool {
    among("sed perl", call.program()) && call.options("e f").has("i in-place")
}

fn of_call(call: &Call) -> Option<Effect> {
    let (program, options) = (call.program(), call.options(VALUED));
    let has = |flags: &str| call.args().iter().any(|word| among(flags, &word.text));
    let acts_if = |acts: bool| acts.then_some(Effect::Acts);
    match program {
        _ if has("--watch --watchAll --ui") => Some(Effect::Serves),
        _ if has("--help --version --dry-run --dry-run=client --check") => None,
        "jest" | "vitest" if has("-u --updateSnapshot --update") => Some(Effect::Acts),
        "cypress" if has("open") => Some(Effect::Serves),
        "make" if options.operands.len() == 1 && has("clean") => Some(Effect::Acts),
        "grep" | "egrep" | "rg" | "echo" => None,
        _ if has("--apply --fix --write --execute --noinput") => Some(Effect::Acts),
        "tail" => has("-f -F").then_some(Effect::Serves),
        "vitest" | "tsc" => has("watch dev -w").then_some(Effect::Serves),
        _ if among(LOOKERS, program) || among(FILE_TOOLS, program) => None,
        _ if among(SERVERS, program) => Some(Effect::Serves),
        _ if among(ACTORS, program) => Some(Effect::Acts),
        "git" => acts_if(!among(GIT_LOOKS, options.operand(0))),
        "gh" => acts_if(!among("view list status checks diff", options.operand(1))),
        "curl" | "wget" | "http" | "xh" => acts_if(sends_or_cannot_fail(call)),
        "psql" | "mysql" | "sqlite3" | "mongosh" | "redis-cli" => acts_if(!only_selects(call)),
        "bash" | "sh" | "zsh" if has("-n") => None,
        "php" if has("-S") => Some(Effect::Serves),
        "yarn" | "bundle" if options.operands.is_empty() => Some(Effect::Acts),
        "vite" | "next" if options.operands.is_empty() => Some(Effect::Serves),
        _ => {
            let operands = options.operands.iter().map(|word| word.text.as_str());
            let own = operands.take(options.before_dashes.unwrap_or(usize::MAX));
            of_words(program, &own.collect::<Vec<_>>())
        }
    }
}

/// Without `--fail` or a reader, a request ends with 0 whatever the answer.
fn sends_or_cannot_fail(call: &Call) -> bool {
    let options = call.options("X request H header o output w u");
    let is_judged = options.has("f fail fail-with-body") || call.output != super::Output::Shown;
    let sends = options.has("d data data-raw data-binary json F form T upload-file");
    !is_judged || sends || options.value("X request").is_some_and(|method| method != "GET")
}

fn only_selects(call: &Call) -> bool {
    call.args().iter().any(|word| word.text.trim_start().to_lowercase().starts_with("select "))
}

/// Judges a program that is known only by its words: its own name, then its subcommands.
fn of_words(program: &str, operands: &[&str]) -> Option<Effect> {
    match (program, operands) {
        ("npm" | "pnpm" | "bun", ["i" | "ci" | "version", ..])
        | ("go", ["get", ..] | ["mod", "tidy" | "download" | "vendor", ..])
        | ("composer", ["require", ..])
        | ("dotnet", ["restore", ..])
        | ("mix", ["deps.get", ..])
        | ("flutter" | "dart", ["pub", "get", ..])
        | ("alembic", ["revision" | "stamp", ..])
        | ("docker" | "podman", ["run" | "pull" | "rm", ..]) => return Some(Effect::Acts),
        ("flask" | "fastapi" | "flutter", ["run", ..]) | ("rails", ["s", ..]) => {
            return Some(Effect::Serves);
        }
        ("yarn", ["workspace", _, rest @ ..]) => return of_words(program, rest),
        _ => {}
    }
    // Elsewhere a path is what the program works on, and says nothing of what it does.
    let names =
        operands.iter().take(4).filter(|it| among(INTERPRETERS, program) || !it.contains('/'));
    let mut meanings = std::iter::once(&program).chain(names).filter_map(|name| Meaning::of(name));
    match among(MANY_TARGETS, program) {
        true => meanings.find_map(Meaning::effect),
        false => meanings.next()?.effect(),
    }
}

#[derive(Clone, Copy)]
enum Meaning {
    Looks,
    Has(Effect),
}

impl Meaning {
    /// The first part that says anything decides: `test:deploy` tests, and `deploy:test` deploys.
    fn of(name: &str) -> Option<Self> {
        let file = paths::file_name(name).to_lowercase();
        // Gradle names the module first: `:server:test`.
        let file =
            if file.starts_with(':') { file.rsplit(':').next().unwrap_or("") } else { &file };
        let parts: Vec<_> = file.split(|c: char| !c.is_alphanumeric()).collect();
        let is_test = |part: &str| among("test tests spec __tests__", part);
        let is_test_file =
            file.contains('.') && parts.iter().nth_back(1).is_some_and(|it| is_test(it));
        if file.ends_with(":watch") {
            return Some(Self::Has(Effect::Serves));
        } else if is_test_file
            || name.split('/').rev().skip(1).any(is_test)
            || file.ends_with(":status")
        {
            return Some(Self::Looks);
        }
        parts.iter().find_map(|part| match () {
            () if among(LOOKS, part) => Some(Self::Looks),
            () if among(ACTS, part) => Some(Self::Has(Effect::Acts)),
            () if among(SERVES, part) => Some(Self::Has(Effect::Serves)),
            () => None,
        })
    }

    fn effect(self) -> Option<Effect> {
        if let Self::Has(effect) = self { Some(effect) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_looks_acts_or_serves() {
        let looks = "npm test; npm run test:deploy; npm test -- deploy; cargo test migrate; pytest tests/test_install.py; \
            go build ./cmd/server; node server.test.js; node --check server.js; pnpm --filter server test; \
            yarn workspace server lint; uv run pytest -k seed; git diff --check; grep 'git commit' a.md; \
            rm -rf dist && npm run build; cargo check 2>&1 | head -5; curl -fs localhost:80; docker compose config; \
            make lint test; python manage.py test; kubectl apply --dry-run=client -f a; chmod +x t.sh && ./t.sh; \
            bash tests/install.sh; npx vitest run; ./gradlew :server:test";
        let acts = "git commit -m x; git add -A && npm test; npm i; npm ci && npm test; yarn; pip install -e .; \
            python -m pip install x; uv sync; go mod tidy; cargo publish; npx prisma migrate dev; npx prisma db push; \
            alembic upgrade head; python manage.py migrate; rails db:migrate; npm run deploy:test; ./deploy.sh test; \
            make test deploy; mvn clean install; kubectl apply -f a; terraform apply; bash -c 'npm ci'; \
            sudo apt-get install x; curl -X POST x | jq .; curl x; mkdir a; echo a > b; psql -f a.sql; \
            python scripts/migrate_users.py; docker compose exec api alembic upgrade head; gh pr create; node backfill.js; eslint --fix .; jest -u; make clean; npm test (";
        let serves = "npm run dev; npm start; vite; node server.js; go run ./cmd/server; uvicorn app:app; \
            python -m http.server; docker compose up -d; jest --watch; flask run; npm run test:watch; npx cypress open; ./app & sleep 1; rails s";
        for (commands, expected) in
            [(looks, None), (acts, Some(Effect::Acts)), (serves, Some(Effect::Serves))]
        {
            commands.split("; ").for_each(|it| assert_eq!(effect(it), expected, "{it}"));
        }
    }

    #[test]
    fn a_name_is_no_command() {
        for command in
            ["npm test", "CI=1 pytest", "./check.sh", ".venv/bin/pytest -q", "! grep a b"]
        {
            assert!(looks_like_command(command), "{command}");
        }
        for name in
            ["src/a.ts", "./src/", "./a.json", "isLocked()", "429", "POST /login", "test", "a = 1"]
        {
            assert!(!looks_like_command(name), "{name}");
        }
    }
}
