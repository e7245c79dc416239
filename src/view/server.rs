//! Answers one person's browser on loopback, and no one else.

use super::{action, address::Query, diagram, layout, overview, picture, readings::Readings, work};
use crate::{
    base::{Digest, Env, Error, Result, hash, process},
    messages::{self as msg, Lang},
    project::Project,
    text::words,
};
use maud::Markup;
use serde_json::json;
use std::{
    io::Read,
    net::{Ipv4Addr, TcpListener},
    time::{Duration, Instant},
};
use tiny_http::{Header, Method, Request, Response};

const PORT_STATE: &str = "view-port";
const LARGEST_BODY: u64 = 256 << 10;
const TICK: Duration = Duration::from_millis(200);
/// A browser or a proxy may give up on a longer silence.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// The source and the notes are too many to watch, so a page is made anew this often to compare.
const REFRESH: Duration = Duration::from_secs(3);
const MOST_WAITING: usize = 16;

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A picture that is opened by itself is a document, and an SVG could then run a script.
const PICTURE_POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'";

pub struct Server {
    http: tiny_http::Server,
    port: u16,
    token: String,
    env: Env,
    readings: Readings,
    waiting: Vec<Waiting>,
    drawings: diagram::Queue,
}

/// A page that has asked to be told when it would look different.
struct Waiting {
    request: Request,
    query: Query,
    since: Instant,
    files: Option<Digest>,
    rendered: Option<Instant>,
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request.headers().iter().find(|it| it.field.equiv(name)).map(|it| it.value.as_str())
}

/// A browser that has gone needs no answer.
pub(super) fn respond(request: Request, status: u16, kind: &str, body: impl Into<Vec<u8>>) {
    let is_picture = kind.starts_with("image/");
    let kind = if is_picture { kind.to_owned() } else { format!("{kind}; charset=utf-8") };
    let headers = [
        ("Content-Type", kind.as_str()),
        ("Content-Security-Policy", if is_picture { PICTURE_POLICY } else { PAGE_POLICY }),
        ("Cache-Control", "no-store"),
        ("Referrer-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
        ("X-DNS-Prefetch-Control", "off"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("Cross-Origin-Opener-Policy", "same-origin"),
    ];
    let response =
        Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    let headers =
        headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    let _ = request.respond(headers.fold(response, Response::with_header));
}

fn respond_with(request: Request, json: serde_json::Value) {
    respond(request, 200, "application/json", json.to_string());
}

impl Server {
    /// On the port of last time if that is free, since the browser keeps a half-written comment by port.
    pub fn bind(project: &Project) -> Result<Self> {
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let last = project.state().load::<u16>(PORT_STATE);
        let listener = last.and_then(|port| listen(port).ok()).map_or_else(|| listen(0), Ok)?;
        let port = listener.local_addr()?.port();
        // Without it the next page only has another port.
        let _ = project.state().save(PORT_STATE, &port);
        let http = tiny_http::Server::from_listener(listener, None)
            .map_err(|it| Error::failed(it.to_string()))?;
        let token = words::join(hash::random::<16>()?.map(|byte| format!("{byte:02x}")), "");
        // The page is a person's, even if an agent's session has started it.
        let env = Env { session: None, ..project.env.clone() };
        process::catch_interrupts();
        Ok(Self {
            http,
            port,
            token,
            env,
            readings: Readings::default(),
            waiting: Vec::new(),
            drawings: diagram::Queue::start(),
        })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// Until it is interrupted, or no page has been open for `idle`.
    pub fn run(mut self, idle: Duration) -> Result<()> {
        let (mut last_use, mut last_look) = (Instant::now(), Instant::now());
        while !process::interrupted() && (last_use.elapsed() < idle || !self.waiting.is_empty()) {
            if let Some(request) = self.http.recv_timeout(TICK)? {
                match self.admit(&request) {
                    Some((route, query)) => {
                        self.answer(request, &route, query);
                        last_use = Instant::now();
                    }
                    None => respond(request, 403, "text/plain", msg::page_wants_its_address()),
                }
            }
            if last_look.elapsed() >= TICK {
                self.look_for_changes();
                last_look = Instant::now();
            }
        }
        self.waiting
            .into_iter()
            .for_each(|page| respond_with(page.request, json!({"ended": true})));
        Ok(())
    }

    /// Another site can make a browser send a request here, under its own name too, and cannot know the token.
    fn admit(&self, request: &Request) -> Option<(String, Query)> {
        let own = format!("127.0.0.1:{}", self.port);
        let is_from_the_page = match header(request, "Origin") {
            Some(origin) => origin == format!("http://{own}"),
            None => *request.method() == Method::Get,
        };
        let (token, rest) = request.url().strip_prefix('/')?.split_once('/')?;
        // Hashes are compared in constant time.
        let has_token = blake3::hash(token.as_bytes()) == blake3::hash(self.token.as_bytes());
        let (route, query) = rest.split_once('?').unwrap_or((rest, ""));
        (has_token && is_from_the_page && header(request, "Host") == Some(&own))
            .then(|| (route.to_owned(), Query::parse(query)))
    }

    /// Anew for each request, since a branch or a setting may have changed.
    fn project(&self) -> Project {
        let project = Project::open(self.env.clone());
        crate::work::active::shelf::follow_branch(&project);
        project
    }

    fn answer(&mut self, mut request: Request, route: &str, query: Query) {
        match (request.method().clone(), route) {
            (Method::Get, "") => {
                query.get("lang").and_then(Lang::of_tag).into_iter().for_each(msg::set_language);
                let project = self.project();
                let main = self.main(&project, &query);
                respond(
                    request,
                    200,
                    "text/html",
                    layout::page(&project, &query, &main).into_string(),
                );
            }
            (Method::Get, "page.css") => {
                respond(request, 200, "text/css", include_str!("page.css"))
            }
            (Method::Get, "page.js") => {
                respond(request, 200, "text/javascript", include_str!("page.js"))
            }
            (Method::Get, "wait") => {
                if self.waiting.len() == MOST_WAITING {
                    respond_with(self.waiting.remove(0).request, json!({}));
                }
                self.waiting.push(Waiting {
                    request,
                    query,
                    since: Instant::now(),
                    files: None,
                    rendered: None,
                });
            }
            (Method::Get, "picture") => match picture::read(&self.project(), &query) {
                Ok((kind, bytes)) => respond(request, 200, kind, bytes),
                Err(_) => respond(request, 404, "text/plain", ""),
            },
            (Method::Get, "diagram") => {
                self.drawings.answer(request, self.readings.diagram(&query))
            }
            (Method::Post, "act") => {
                let body = serde_json::from_reader(request.as_reader().take(LARGEST_BODY));
                let done = body
                    .map_err(Error::from)
                    .and_then(|it| action::carry_out(&self.project(), &mut self.readings, it));
                self.waiting.iter_mut().for_each(|page| page.rendered = None);
                respond_with(
                    request,
                    match done {
                        Ok(message) => json!({"ok": true, "message": message}),
                        Err(error) => json!({"ok": false, "message": error.message}),
                    },
                );
            }
            _ => respond(request, 404, "text/plain", ""),
        }
    }

    fn main(&mut self, project: &Project, query: &Query) -> Markup {
        let main = match (crate::guard::rules::config_error(project), query.work()) {
            (Some(error), _) => Err(error),
            (None, Some(name)) => work::main(project, &name, query.tab(), &mut self.readings),
            (None, None) => overview::main(project, query.get("all").is_some(), &mut self.readings),
        };
        main.unwrap_or_else(|error| layout::trouble(&error))
    }

    fn look_for_changes(&mut self) {
        for mut page in std::mem::take(&mut self.waiting) {
            let project = self.project();
            let files = page.query.work().map(|name| work::files_version(&project, &name));
            if files != page.files || page.rendered.is_none_or(|at| at.elapsed() > REFRESH) {
                let main = self.main(&project, &page.query).into_string();
                let version = Digest::of(&main).to_string();
                if page.query.get("seen") != Some(&version) {
                    respond_with(page.request, json!({"main": main, "version": version}));
                    continue;
                }
                (page.files, page.rendered) = (files, Some(Instant::now()));
            }
            match page.since.elapsed() < LONGEST_WAIT {
                true => self.waiting.push(page),
                false => respond_with(page.request, json!({})),
            }
        }
    }
}
