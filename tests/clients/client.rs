//! Starts a real client against the scripted model, with a made-up key.
#![allow(clippy::disallowed_methods)]

use crate::{
    model::{Model, Turn},
    support::Scratch,
};
use serde_json::json;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Client {
    Claude,
    Codex,
    Copilot,
    OpenCode,
}

impl Client {
    pub fn name(self) -> &'static str {
        ["claude", "codex", "copilot", "opencode"][self as usize]
    }

    pub fn shell(self, command: &str) -> Turn {
        match self {
            Self::Claude => Turn::Call("Bash", json!({"command": command})),
            Self::Codex => Turn::Call("exec_command", json!({"cmd": command})),
            Self::Copilot | Self::OpenCode => {
                Turn::Call("bash", json!({"command": command, "description": "run"}))
            }
        }
    }

    pub fn create(self, app: &Scratch, path: &str, text: &str) -> Turn {
        let path = app.root.join(path);
        match self {
            Self::Claude => {
                Turn::Call("Write", json!({"file_path": path, "content": format!("{text}\n")}))
            }
            Self::Codex => Turn::Call(
                "apply_patch",
                json!(format!(
                    "*** Begin Patch\n*** Add File: {}\n+{}\n*** End Patch\n",
                    path.display(),
                    text.replace('\n', "\n+")
                )),
            ),
            Self::OpenCode => {
                Turn::Call("write", json!({"filePath": path, "content": format!("{text}\n")}))
            }
            Self::Copilot => {
                Turn::Call("create", json!({"path": path, "file_text": format!("{text}\n")}))
            }
        }
    }

    pub fn replace(self, app: &Scratch, path: &str, old: &str, new: &str) -> Vec<Turn> {
        let path = app.root.join(path);
        match self {
            Self::Claude => vec![
                Turn::Call("Read", json!({"file_path": path})),
                Turn::Call(
                    "Edit",
                    json!({"file_path": path, "old_string": old, "new_string": new}),
                ),
            ],
            Self::Codex => vec![Turn::Call(
                "apply_patch",
                json!(format!(
                    "*** Begin Patch\n*** Update File: {}\n@@\n-{old}\n+{new}\n*** End Patch\n",
                    path.display()
                )),
            )],
            Self::OpenCode => vec![
                Turn::Call("read", json!({"filePath": path})),
                Turn::Call("edit", json!({"filePath": path, "oldString": old, "newString": new})),
            ],
            Self::Copilot => {
                vec![Turn::Call("edit", json!({"path": path, "old_str": old, "new_str": new}))]
            }
        }
    }

    /// The scratch project with the clients on its PATH and this one pointed at the model.
    pub fn prepare(self, app: &Scratch, model: &Model) -> Scratch {
        let devices = std::fs::read_to_string("/proc/net/dev").unwrap();
        assert!(
            devices.lines().skip(2).all(|device| device.trim_start().starts_with("lo:")),
            "run these through .ci/clients, which leaves only loopback"
        );
        let clients =
            std::env::var("LOOP_CLIENTS").expect("LOOP_CLIENTS names the folder with the clients");
        let path = format!(
            "{}:{clients}:{}",
            app.path(),
            which::which("node").unwrap().parent().unwrap().display()
        );
        let (url, temp) = (model.url(), app.home.join("tmp"));
        std::fs::create_dir_all(&temp).unwrap();
        // Codex runs commands in a login shell, which resets PATH.
        app.write("../../.bash_profile", format!("PATH='{path}'\n"));
        let provider = format!(
            "model = 'gpt-5.5'\nmodel_provider = 'mock'\nsandbox_mode = 'workspace-write'\ncheck_for_update_on_startup = false\nanalytics.enabled = false\nsandbox_workspace_write.exclude_slash_tmp = true\n[model_providers.mock]\nname = 'mock'\nbase_url = '{url}/v1'\nenv_key = 'MOCK_KEY'\nrequest_max_retries = 0\nstream_max_retries = 0\n"
        );
        let trusted = json!({"hasCompletedOnboarding": true, "customApiKeyResponses": {"approved": ["made-up"]}, "projects": {app.root.to_str().unwrap(): {"hasTrustDialogAccepted": true}}});
        let base = format!("{url}/v1");
        let mock = json!({
            "npm": "@ai-sdk/openai-compatible",
            "models": {"scripted": {"tool_call": true, "limit": {"context": 200_000, "output": 8000}}},
            "options": {"baseURL": base, "apiKey": "made-up"},
        });
        let opencode = json!({"model": "mock/scripted", "enabled_providers": ["mock"], "autoupdate": false, "provider": {"mock": mock}});
        // What installing a plugin has put there stays.
        let before =
            std::fs::read_to_string(app.home.join(".codex/config.toml")).unwrap_or_default();
        let plugins = before.find("[marketplaces").map_or("", |at| &before[at..]);
        app.write("../../.codex/config.toml", provider + plugins)
            .write("../../.claude.json", trusted.to_string())
            .write("../../.config/opencode/opencode.json", opencode.to_string());
        let own: &[(&str, &str)] = match self {
            Self::Claude => &[
                ("ANTHROPIC_API_KEY", "made-up"),
                ("ANTHROPIC_BASE_URL", &url),
                ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
            ],
            Self::Codex => &[("MOCK_KEY", "made-up")],
            Self::OpenCode => &[
                ("OPENCODE_DISABLE_MODELS_FETCH", "1"),
                ("OPENCODE_DISABLE_LSP_DOWNLOAD", "1"),
                ("npm_config_offline", "true"),
            ],
            Self::Copilot => &[
                ("COPILOT_OFFLINE", "true"),
                ("COPILOT_AUTO_UPDATE", "false"),
                ("COPILOT_PROVIDER_BASE_URL", &base),
                ("COPILOT_PROVIDER_API_KEY", "made-up"),
                ("COPILOT_PROVIDER_WIRE_API", "responses"),
                ("COPILOT_MODEL", "claude-sonnet-4.6"),
                ("GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS", "true"),
            ],
        };
        let common = [
            ("PATH", path.as_str()),
            ("SHELL", "/bin/bash"),
            ("LANG", "C.UTF-8"),
            ("TMPDIR", temp.to_str().unwrap()),
        ];
        common.iter().chain(own).fold(app.clone(), |app, (name, value)| app.var(name, value))
    }

    /// Installs the plugin for this person, from a copy of its folder.
    pub fn install_plugin(self, app: &Scratch) {
        let folder = app.home.join("marketplace").display().to_string();
        std::fs::create_dir(&folder).unwrap();
        let parts =
            [".claude-plugin", "plugins"].map(|it| format!("{}/{it}", env!("CARGO_MANIFEST_DIR")));
        app.exec("cp", &["-r", &parts[0], &parts[1], &folder], "").exits(0);
        let app = self.prepare(app, &Model::start(Vec::new()));
        app.exec(self.name(), &["plugin", "marketplace", "add", &folder], "").exits(0);
        let verb = if self == Self::Codex { "add" } else { "install" };
        app.exec(self.name(), &["plugin", verb, "loop@loop-harness"], "").exits(0);
    }

    /// One headless session in which the host itself allows every tool. Returns the model's requests.
    pub fn session(self, app: &Scratch, script: Vec<Turn>) -> Vec<String> {
        let model = Model::start(script);
        let args: &[&str] = match self {
            Self::Claude => {
                &["-p", "go", "--permission-mode", "acceptEdits", "--allowedTools", "Bash"]
            }
            Self::Codex => &["exec", "--trust", "--dangerously-bypass-hook-trust", "go"],
            Self::Copilot => &["--allow-all-tools", "-p", "go"],
            Self::OpenCode => &["run", "go"],
        };
        self.prepare(app, &model)
            .exec("timeout", &[&["120", self.name()], args].concat(), "")
            .exits(0);
        model.requests()
    }
}
