//! Whom the page's server answers, and with what. `tests/page` has it in a browser.

use crate::support::*;
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
};

/// The status and the body.
fn request(host: &str, head: &str, body: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(host).unwrap();
    write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
        .unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
}

struct Server {
    child: Child,
    host: String,
    token: String,
}

impl Server {
    fn start(app: &Scratch, idle: &str) -> Self {
        let mut command = app.command(BINARY);
        let mut child = command
            .args(["view", "--no-open", "--idle", idle])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let parts: Vec<_> = address.split('/').collect();
        assert!(parts[2].starts_with("127.0.0.1:") && parts[3].len() == 32, "{address}");
        Self { child, host: parts[2].into(), token: parts[3].into() }
    }

    fn get(&self, route: &str) -> (u16, String) {
        let Self { host, token, .. } = self;
        request(host, &format!("GET /{token}/{route} HTTP/1.1\r\nHost: {host}"), "")
    }

    fn act(&self, action: Value) -> Value {
        let Self { host, token, .. } = self;
        let head = format!("POST /{token}/act HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}");
        request(host, &head, &action.to_string()).1.parse().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

const NAME: &str = "2027-01-02-lockout";

#[test]
fn only_the_page_with_its_token_is_answered() {
    let app = Scratch::drafted();
    let server = Server::start(&app, "60");
    let Server { host, token, .. } = &server;
    let comment = json!({"action": "comment", "work": NAME, "text": "x"});
    for head in [
        format!("GET / HTTP/1.1\r\nHost: {host}"),
        format!("GET /page.js HTTP/1.1\r\nHost: {host}"),
        format!("GET /{}/ HTTP/1.1\r\nHost: {host}", "0".repeat(32)),
        format!("GET /{token}/ HTTP/1.1\r\nHost: example.test"),
        format!("GET /{token}/ HTTP/1.0"),
        format!("GET /{token}/ HTTP/1.1\r\nHost: {host}\r\nOrigin: http://example.test"),
        format!("POST /{token}/act HTTP/1.1\r\nHost: {host}"),
        format!("POST /{token}/act HTTP/1.1\r\nHost: {host}\r\nOrigin: null"),
    ] {
        let (status, body) = request(host, &head, &comment.to_string());
        assert!(status == 403 && !body.contains("lockout"), "{head}");
    }
    assert!(!app.has(&format!("{WORK}/comments")));
    assert!(server.get("").1.contains("lockout") && server.act(comment)["ok"] == true);
    assert_ne!(Server::start(&app, "60").token, *token);
}

#[test]
fn an_approval_is_of_the_text_that_was_shown() {
    let app = Scratch::drafted();
    let server = Server::start(&app, "60");
    let shown = || {
        let page = server.get(&format!("?work={NAME}&tab=intent")).1;
        let seen = page.split("data-version=\"").last().unwrap().split('"').next().unwrap();
        json!({"action": "approve", "work": NAME, "doc": "intent", "seen": seen})
    };
    let approval = shown();
    app.edit_doc("intent", "guess", "steal");
    assert_eq!(
        (&server.act(approval)["ok"], app.state("intent").as_str()),
        (&json!(false), "none")
    );
    assert_eq!(
        (&server.act(shown())["ok"], app.state("intent").as_str()),
        (&json!(true), "approved")
    );
}

#[cfg(unix)]
#[test]
fn no_file_outside_the_work_is_served() {
    let app = Scratch::drafted();
    app.write("outside.svg", "outside-text")
        .write(".env", "outside-text")
        .write(&format!("{WORK}/a.svg"), "<svg/>");
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(app.root.join(target), app.root.join(WORK).join(name)).unwrap()
    };
    link("outside.svg", "link.svg");
    let server = Server::start(&app, "60");
    let picture = |path: &str| server.get(&format!("picture?work={NAME}&path={path}"));
    assert_eq!(picture("a.svg"), (200, "<svg/>".into()));
    let absolute = app.root.join("outside.svg").display().to_string();
    for path in
        ["link.svg", "../../../outside.svg", "..%2F..%2F..%2Foutside.svg", &absolute, "spec.md"]
    {
        assert_eq!(picture(path).0, 404, "{path}");
    }
    assert_eq!(server.get("picture?work=../..&path=outside.svg").0, 404);
    assert_eq!(server.get("../../.env").0, 404);
    link(".env", "research.md");
    assert!(!server.get(&format!("?work={NAME}&tab=research")).1.contains("outside-text"));
}

#[test]
fn it_ends_when_idle() {
    let app = Scratch::drafted();
    assert!(Server::start(&app, "1").child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn started_by_an_agent_it_returns_and_only_the_browser_gets_the_address() {
    let app = Scratch::drafted().with_program("browser", "echo \"$1\"; echo \"$1\" > ~/address");
    let said = app.var("BROWSER", "browser").ok("view --idle 3");
    let address = app.read("../../address");
    let parts: Vec<_> = address.split('/').collect();
    said.omits(parts[3]);
    let head = format!("GET /{}/ HTTP/1.1\r\nHost: {}", parts[3], parts[2]);
    assert!(request(parts[2], &head, "").1.contains("lockout"));
    app.exec("grep", &["-r", parts[3], "."], "").exits(1);
}
