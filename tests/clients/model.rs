//! A scripted model that speaks just enough of the Messages, Responses and Chat Completions APIs.

use serde_json::{Value, json};
use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    thread,
};
use tiny_http::{Header, Response, Server};

#[derive(Debug, Clone)]
pub enum Turn {
    Say(&'static str),
    /// A tool and its arguments. A string is the input of a free-form tool.
    Call(&'static str, Value),
    /// An HTTP status in place of an answer: 401 or 429.
    Fail(u16),
}

/// In a call's arguments, it stands for the plan file that the client has named.
pub const PLAN_FILE: &str = "@PLAN@";

const ROUTES: [&str; 3] = ["/v1/messages", "/v1/responses", "/v1/chat/completions"];

impl Turn {
    fn for_request(self, request: &Value) -> Self {
        let Self::Call(name, input) = &self else { return self };
        let (input, request) = (input.to_string(), request.to_string());
        let mut words = request.split(|c: char| !c.is_alphanumeric() && !"/._-".contains(c));
        let is_plan =
            |it: &&str| it.starts_with('/') && (it.contains("/plans/") || it.contains("/plan.md"));
        match words.rfind(is_plan).map(|file| file.trim_end_matches('.')) {
            Some(file) => Self::Call(name, input.replace(PLAN_FILE, file).parse().unwrap()),
            None => self,
        }
    }
}

pub struct Model {
    script: Arc<Mutex<VecDeque<Turn>>>,
    server: Arc<Server>,
    requests: Arc<Mutex<Vec<Value>>>,
}

impl Model {
    /// When the script runs out, the model says "done".
    pub fn start(script: Vec<Turn>) -> Self {
        Self::with(script, |_| None)
    }

    /// For sessions at once. `answer` gets each request as JSON text, and goes before the script.
    pub fn with(
        script: Vec<Turn>,
        mut answer: impl FnMut(&str) -> Option<Turn> + Send + 'static,
    ) -> Self {
        let model = Self {
            server: Server::http("127.0.0.1:0").unwrap().into(),
            requests: Arc::default(),
            script: Arc::new(Mutex::new(script.into())),
        };
        let (server, requests, script) =
            (model.server.clone(), model.requests.clone(), model.script.clone());
        thread::spawn(move || {
            for (number, mut request) in server.incoming_requests().enumerate() {
                let body: Value = serde_json::from_reader(request.as_reader()).unwrap_or_default();
                // Requests for titles and the like must not use up a turn. Most offer no tools.
                let is_for_title =
                    body["text"]["format"]["schema"]["properties"]["title"].is_object();
                let working = !is_for_title
                    && body["tools"].as_array().is_some_and(|tools| !tools.is_empty());
                let mut next = || {
                    requests.lock().unwrap().extend(working.then(|| body.clone()));
                    let scripted = || script.lock().unwrap().pop_front();
                    let turn =
                        working.then(|| answer(&body.to_string()).or_else(scripted)).flatten();
                    turn.map_or(Turn::Say("done"), |turn| turn.for_request(&body))
                };
                let route = request.url().split('?').next().unwrap();
                let turn = ROUTES.contains(&route).then(&mut next);
                let (whole, events) = match turn {
                    Some(Turn::Fail(status)) => {
                        let _ = request.respond(refusal(status));
                        continue;
                    }
                    Some(turn) if route == ROUTES[0] => message(&body, turn, number),
                    Some(turn) if route == ROUTES[1] => response(&body, turn, number),
                    Some(turn) => (Value::Null, completion(turn, number)),
                    None => (json!({"input_tokens": 1}), Vec::new()),
                };
                let stream = || {
                    events
                        .iter()
                        .map(|event| {
                            let name = event["type"].as_str().map(|it| format!("event: {it}\n"));
                            format!("{}data: {event}\n\n", name.unwrap_or_default())
                        })
                        .collect()
                };
                let (kind, text) = if body["stream"] == true {
                    ("text/event-stream", stream())
                } else {
                    ("application/json", whole.to_string())
                };
                let _ = request.respond(
                    Response::from_string(text)
                        .with_header(Header::from_bytes("Content-Type", kind).unwrap()),
                );
            }
        });
        model
    }

    pub fn replace_script(&self, script: Vec<Turn>) {
        *self.script.lock().unwrap() = script.into();
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    /// Each request that offered tools, as JSON text.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().iter().map(Value::to_string).collect()
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn refusal(status: u16) -> Response<impl std::io::Read> {
    let (kind, text) = match status {
        401 => ("authentication_error", "bad key"),
        _ => ("rate_limit_error", "Rate limit reached"),
    };
    let headers =
        [("Content-Type", "application/json"), ("x-should-retry", "false"), ("retry-after", "0")];
    let headers = headers.map(|(name, value)| Header::from_bytes(name, value).unwrap());
    let body = json!({"type": "error", "error": {"type": kind, "message": text}}).to_string();
    headers
        .into_iter()
        .fold(Response::from_string(body).with_status_code(status), Response::with_header)
}

fn message(request: &Value, turn: Turn, number: usize) -> (Value, Vec<Value>) {
    let (block, delta, stop) = match turn {
        Turn::Fail(_) => unreachable!(),
        Turn::Say(text) => (
            json!({"type": "text", "text": ""}),
            json!({"type": "text_delta", "text": text}),
            "end_turn",
        ),
        Turn::Call(name, input) => (
            json!({"type": "tool_use", "id": format!("toolu_{number}"), "name": name, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": input.to_string()}),
            "tool_use",
        ),
    };
    let usage = json!({"input_tokens": 10, "output_tokens": 1});
    let empty = json!({"id": format!("msg_{number}"), "type": "message", "role": "assistant", "model": request["model"], "content": [], "usage": usage});
    let events = vec![
        json!({"type": "message_start", "message": empty}),
        json!({"type": "content_block_start", "index": 0, "content_block": block}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage}),
        json!({"type": "message_stop"}),
    ];
    (empty, events)
}

fn response(request: &Value, turn: Turn, number: usize) -> (Value, Vec<Value>) {
    let call = format!("call_{number}");
    let mut item = match turn {
        Turn::Fail(_) => unreachable!(),
        Turn::Say(text) => {
            json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text, "annotations": []}]})
        }
        Turn::Call(name, Value::String(input)) => {
            json!({"type": "custom_tool_call", "call_id": call, "name": name, "input": input})
        }
        Turn::Call(name, arguments) => {
            json!({"type": "function_call", "call_id": call, "name": name, "arguments": arguments.to_string()})
        }
    };
    (item["id"], item["status"]) = (json!(format!("item_{number}")), json!("completed"));
    let state = |status: &str, output: Value| json!({"id": format!("resp_{number}"), "object": "response", "created_at": 0, "model": request["model"], "status": status, "output": output, "usage": {"input_tokens": 10, "output_tokens": 1, "total_tokens": 11}});
    let whole = state("completed", json!([item]));
    let events = vec![
        json!({"type": "response.created", "response": state("in_progress", json!([]))}),
        json!({"type": "response.output_item.added", "output_index": 0, "item": item}),
        json!({"type": "response.output_item.done", "output_index": 0, "item": item}),
        json!({"type": "response.completed", "response": whole}),
    ];
    (whole, events)
}

fn completion(turn: Turn, number: usize) -> Vec<Value> {
    let (delta, reason) = match turn {
        Turn::Fail(_) => unreachable!(),
        Turn::Say(text) => (json!({"content": text}), "stop"),
        Turn::Call(name, arguments) => {
            let function = json!({"name": name, "arguments": arguments.to_string()});
            (
                json!({"tool_calls": [{"index": 0, "id": format!("call_{number}"), "function": function}]}),
                "tool_calls",
            )
        }
    };
    let choices = [
        json!({"index": 0, "delta": delta}),
        json!({"index": 0, "delta": {}, "finish_reason": reason}),
    ];
    choices.map(|choice| json!({"id": format!("chat_{number}"), "choices": [choice]})).into()
}
