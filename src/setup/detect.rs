//! What a project already uses: hosts, test commands, formatters and linters.

use crate::{host::Host, project::Project};
use serde_json::Value;

fn read(project: &Project, name: &str) -> String {
    project.root.read_or_empty(name).clean().into_owned()
}

fn any(project: &Project, names: &[&str]) -> bool {
    names.iter().any(|name| project.root.has(name))
}

pub fn hosts(project: &Project) -> Vec<Host> {
    let is_used =
        |host: &Host| host.is_used_in(project) || project.env.program(host.name()).is_some();
    let found: Vec<_> = Host::ALL.iter().copied().filter(is_used).collect();
    if found.is_empty() { vec![Host::default()] } else { found }
}

fn package(project: &Project) -> Value {
    serde_json::from_str(&read(project, "package.json")).unwrap_or_default()
}

fn uses_ruff(project: &Project) -> bool {
    any(project, &["ruff.toml", ".ruff.toml"])
        || read(project, "pyproject.toml").contains("[tool.ruff")
}

/// pytest, unless the tests are written for unittest and nothing mentions pytest.
fn python_tests(project: &Project) -> &'static str {
    let settings = [
        "pyproject.toml",
        "setup.py",
        "setup.cfg",
        "tox.ini",
        "requirements.txt",
        "requirements-dev.txt",
    ];
    let tests = project.root.sub("tests").and_then(|tests| tests.entries()).unwrap_or_default();
    let tests = tests.iter().filter(|entry| entry.name.ends_with(".py")).take(20);
    let texts: Vec<_> = tests
        .map(|entry| read(project, &format!("tests/{}", entry.name)))
        .chain(settings.map(|name| read(project, name)))
        .collect();
    let mention = |word: &str| texts.iter().any(|text| text.contains(word));
    if mention("unittest")
        && !mention("pytest")
        && !any(project, &["pytest.ini", "conftest.py", "tests/conftest.py"])
    {
        "python3 -m unittest discover -s tests"
    } else {
        "pytest"
    }
}

pub fn full_check(project: &Project) -> Vec<String> {
    if project.root.has("scripts/verify.sh") {
        return vec!["bash scripts/verify.sh".into()];
    }
    let mut commands = Vec::new();
    if project.root.has("Cargo.toml") {
        let scope =
            if read(project, "Cargo.toml").contains("[workspace") { " --workspace" } else { "" };
        commands
            .extend([format!("cargo clippy{scope} --all-targets"), format!("cargo test{scope}")]);
    }
    let package = package(project);
    let declared = package["packageManager"].as_str().unwrap_or("");
    let manager = [("pnpm", "pnpm-lock.yaml"), ("yarn", "yarn.lock"), ("bun", "bun.lock")]
        .into_iter()
        .find(|(name, lock)| project.root.has(lock) || declared.starts_with(name))
        .map_or("npm", |(name, _)| name);
    let scripts = ["lint", "typecheck", "test", "build"].into_iter().filter(|name| {
        package["scripts"][name]
            .as_str()
            .is_some_and(|script| !script.contains("no test specified"))
    });
    commands.extend(scripts.map(|name| {
        if name == "test" && manager != "bun" {
            format!("{manager} test")
        } else {
            format!("{manager} run {name}")
        }
    }));
    if any(project, &["pyproject.toml", "pytest.ini", "setup.py", "tox.ini"]) {
        let runner = [("uv.lock", "uv run "), ("poetry.lock", "poetry run ")]
            .into_iter()
            .find(|(lock, _)| project.root.has(lock))
            .map_or("", |(_, runner)| runner);
        commands.extend(
            uses_ruff(project)
                .then(|| format!("{runner}ruff check ."))
                .into_iter()
                .chain([format!("{runner}{}", python_tests(project))]),
        );
    }
    commands.extend(
        ["go vet ./...", "go test ./..."]
            .into_iter()
            .filter(|_| project.root.has("go.mod"))
            .map(str::to_owned),
    );
    commands.extend(any(project, &["build.gradle", "build.gradle.kts"]).then(|| {
        format!("{} check", if project.root.has("gradlew") { "./gradlew" } else { "gradle" })
    }));
    if commands.is_empty() {
        let makefile = read(project, "Makefile");
        commands.extend(
            ["lint", "check", "test", "build"]
                .iter()
                .filter(|target| {
                    makefile.lines().any(|line| line.starts_with(&format!("{target}:")))
                })
                .map(|target| format!("make {target}")),
        );
    }
    commands
}

/// `[[after_edit]]` tables for the formatters and linters that the project is set up for.
pub fn after_edit(project: &Project) -> String {
    let package = package(project);
    let depends = |name: &str| {
        ["dependencies", "devDependencies"].iter().any(|kind| package[kind][name].is_string())
    };
    let cargo = read(project, "Cargo.toml");
    let edition = ["2018", "2021", "2024"]
        .into_iter()
        .find(|year| cargo.contains(&format!("edition = \"{year}\"")))
        .unwrap_or("2021");
    let scripts = "*.{js,jsx,ts,tsx,mjs,cjs}";
    let tools: [(bool, &str, &[&str]); 8] = [
        (
            depends("prettier"),
            "*.{js,jsx,ts,tsx,mjs,cjs,css,scss,vue,json}",
            &["prettier", "--write"],
        ),
        (
            depends("@biomejs/biome"),
            scripts,
            &["biome", "check", "--write", "--no-errors-on-unmatched"],
        ),
        (depends("eslint"), scripts, &["eslint"]),
        (
            uses_ruff(project) && !read(project, "pyproject.toml").contains("[tool.black"),
            "*.py",
            &["ruff", "format"],
        ),
        (read(project, "pyproject.toml").contains("[tool.black"), "*.py", &["black", "--quiet"]),
        (uses_ruff(project), "*.py", &["ruff", "check"]),
        (project.root.has("go.mod"), "*.go", &["gofmt", "-w"]),
        (
            any(project, &["rustfmt.toml", ".rustfmt.toml"]),
            "*.rs",
            &["rustfmt", "--edition", edition],
        ),
    ];
    let table = |(_, files, run): (bool, &str, &[&str])| {
        format!("\n[[after_edit]]\nfiles = [{files:?}]\nrun = {:?}\n", [run, &["{file}"]].concat())
    };
    tools.into_iter().filter(|(used, ..)| *used).map(table).collect()
}
