//! Programs that may start a tool by its name, and may just as well mean a command of their own.
//! Both readings are judged, where a wrapper is only judged by what it runs.

use super::{Call, Options, Word};

/// What a package manager or a project's script does itself, though a program has the same name.
const OWN_COMMANDS: [&str; 14] = [
    "rm", "install", "patch", "ln", "unlink", "env", "test", "set", "cat", "find", "exec", "time",
    "watch", "format",
];
const MANAGER_OPTIONS: &str = "filter F C dir cwd prefix workspace e eval";

/// `pnpm prisma`, `python -m alembic` and `php artisan` give `prisma`, `alembic` and `artisan`.
pub fn launched(call: &Call) -> Option<Vec<Word>> {
    let words = match call.program() {
        "pnpm" | "yarn" | "bun" | "npm" | "hatch" => of_manager(call)?,
        python if python.starts_with("python") || python == "py" => {
            let (options, rest) = Options::leading(call.args(), "c W X");
            let is_script = |it: &Word| it.text.ends_with("manage.py");
            (options.has("m") || rest.first().is_some_and(is_script)).then_some(rest)?
        }
        "php" | "sail" | "ddev" | "lando" | "symfony" => Options::leading(call.args(), "d").1,
        "node" if call.args().first()?.text == "ace" => call.args(),
        _ => return None,
    };
    let is_tool = !OWN_COMMANDS.contains(&words.first()?.text.as_str());
    is_tool.then(|| words.iter().filter(|word| word.text != "--").cloned().collect())
}

fn of_manager(call: &Call) -> Option<&[Word]> {
    let after_options = |words| Options::leading(words, MANAGER_OPTIONS).1;
    let mut rest = after_options(call.args());
    if rest.first()?.text == "workspace" {
        rest = rest.get(2..)?;
    }
    match rest.first()?.text.as_str() {
        "run" => Some(after_options(&rest[1..])),
        _ if ["npm", "hatch"].contains(&call.program()) => None,
        _ => Some(rest),
    }
}
