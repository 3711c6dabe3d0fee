//! The HTTP side of a review.
//!
//! | Request | Body | Answer |
//! |---|---|---|
//! | `GET /?key=…` | | the page |
//! | `GET /revision` | | `{revision}` |
//! | `POST /decide` | `{entries, revision}` | `{warnings}`, once the output files have the decisions |
//! | `POST /undo` | `{ids}` | the same |
//!
//! A failure is `{error}`, or plain text in place of the page.

use super::access::Access;
use super::session::{Job, Latest, Refusal, Wish};
use super::snapshot::{NewEntry, Revision};
use crate::error::{IoContext, Result, bail};
use crate::model::MIB;
use crate::text;
use oxhttp::Server;
use oxhttp::model::header::{self, HeaderName, HeaderValue};
use oxhttp::model::{Body, Request, Response, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

const MAX_BODY_BYTES: u64 = MIB;
const MAX_CONNECTIONS: usize = 64;
/// Longer than a browser keeps a connection that it does not use.
const MAX_SILENCE: Duration = Duration::from_secs(600);
/// Another program may take a free port before the server does.
const TRIES_FOR_A_FREE_PORT: usize = 5;

const HTML: &str = "text/html; charset=utf-8";
const PLAIN_TEXT: &str = "text/plain; charset=utf-8";
const JSON: &str = "application/json";
/// The page holds every grade, and its address the key.
const PRIVACY_HEADERS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-store"),
    (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

pub struct Listening {
    /// With the key.
    pub address: String,
    pub jobs: Receiver<Job>,
}

/// Serves on loopback until the process ends. Port 0 takes a free one.
pub fn listen(port: u16, latest: &Latest) -> Result<Listening> {
    let (sender, jobs) = mpsc::channel();
    let tries = if port == 0 { TRIES_FOR_A_FREE_PORT } else { 1 };
    for _ in 0..tries {
        let access = Access::new(if port == 0 { free_port()? } else { port })?;
        let address = access.address();
        let site = Site {
            access,
            latest: latest.clone(),
            jobs: sender.clone(),
        };
        match site.spawn() {
            Err(cause) if cause.kind() == io::ErrorKind::AddrInUse => {}
            Err(cause) => bail!("cannot listen on port {port}: {cause}; leave out --port"),
            Ok(()) => return Ok(Listening { address, jobs }),
        }
    }
    bail!("port {port} is in use; give another, or leave out --port")
}

/// The server cannot tell which port it was given for 0.
fn free_port() -> Result<u16> {
    let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|it| it.local_addr());
    Ok(address.doing("find a free port")?.port())
}

#[derive(Deserialize)]
struct Decisions {
    entries: Vec<NewEntry>,
    revision: Revision,
}

/// An id tells its entry in any revision.
#[derive(Deserialize)]
struct Undoing {
    ids: Vec<String>,
}

struct Failure(StatusCode, String);

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Stale => Self(
                StatusCode::CONFLICT,
                "the class has changed since this page was loaded; reload it".into(),
            ),
            Refusal::Invalid(cause) => Self(StatusCode::UNPROCESSABLE_ENTITY, cause.0),
            Refusal::Failed(cause) => Self(StatusCode::SERVICE_UNAVAILABLE, cause.0),
        }
    }
}

struct Site {
    access: Access,
    latest: Latest,
    jobs: Sender<Job>,
}

impl Site {
    fn spawn(self) -> io::Result<()> {
        let address = (Ipv4Addr::LOCALHOST, self.access.port);
        Server::new(move |request| self.answer(request))
            .bind(address)
            .with_global_timeout(MAX_SILENCE)
            .with_max_concurrent_connections(MAX_CONNECTIONS)
            .spawn()
            .map(drop)
    }

    fn answer(&self, request: &mut Request<Body>) -> Response<Body> {
        let is_page = request.uri().path() == "/";
        let (status, kind, body) = match self.route(request) {
            Ok(body) => (StatusCode::OK, if is_page { HTML } else { JSON }, body),
            Err(Failure(status, cause)) if is_page => (status, PLAIN_TEXT, cause.into()),
            Err(Failure(status, cause)) => {
                (status, JSON, json!({ "error": cause }).to_string().into())
            }
        };
        let mut response = Response::new(body);
        *response.status_mut() = status;
        for (name, value) in PRIVACY_HEADERS
            .into_iter()
            .chain([(header::CONTENT_TYPE, kind)])
        {
            response
                .headers_mut()
                .insert(name, HeaderValue::from_static(value));
        }
        response
    }

    fn route(&self, request: &mut Request<Body>) -> Result<Body, Failure> {
        let checked = self.access.check(request);
        checked.map_err(|cause| Failure(StatusCode::FORBIDDEN, cause.into()))?;
        let wish = match (request.method().as_str(), request.uri().path()) {
            ("GET", "/") => return self.page(),
            ("GET", "/revision") => return self.revision(),
            ("POST", "/decide") => {
                let Decisions { entries, revision } = read_json(request)?;
                Wish::Decide {
                    entries,
                    seen: revision,
                }
            }
            ("POST", "/undo") => Wish::Undo(read_json::<Undoing>(request)?.ids),
            _ => {
                return Err(Failure(
                    StatusCode::NOT_FOUND,
                    "there is no such page".into(),
                ));
            }
        };
        self.ask(wish)?;
        let warnings = &self.latest.get().snapshot.warnings;
        Ok(json!({ "warnings": warnings }).to_string().into())
    }

    /// Grades that are behind the overrides are not shown as if they held.
    fn page(&self) -> Result<Body, Failure> {
        if self.latest.get().failure.is_some() {
            self.ask(Wish::TryAgain)?;
        }
        let page = self.latest.get().snapshot.page(&self.access.key);
        Ok(page.map_err(Refusal::Failed)?.into())
    }

    fn revision(&self) -> Result<Body, Failure> {
        let standing = self.latest.get();
        match standing.failure {
            Some(cause) => Err(Refusal::Failed(cause).into()),
            None => Ok(json!({ "revision": standing.snapshot.revision })
                .to_string()
                .into()),
        }
    }

    fn ask(&self, wish: Wish) -> Result<(), Failure> {
        let (answer, answered) = mpsc::channel();
        // If the session has ended, this drops the job, and so ends the wait.
        let _ = self.jobs.send(Job { wish, answer });
        let Ok(outcome) = answered.recv() else {
            let cause = "`judge review` has been stopped; start it again";
            return Err(Failure(StatusCode::SERVICE_UNAVAILABLE, cause.into()));
        };
        Ok(outcome?)
    }
}

fn read_json<T: DeserializeOwned>(request: &mut Request<Body>) -> Result<T, Failure> {
    let mut bytes = Vec::new();
    let read = request
        .body_mut()
        .take(MAX_BODY_BYTES + 1)
        .read_to_end(&mut bytes);
    read.map_err(unreadable)?;
    if bytes.len() as u64 > MAX_BODY_BYTES {
        let cause = format!(
            "this is over the limit of {}; shorten it, or decide for fewer students at once",
            text::size(MAX_BODY_BYTES)
        );
        return Err(Failure(StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    serde_json::from_slice(&bytes).map_err(unreadable)
}

fn unreadable(cause: impl std::fmt::Display) -> Failure {
    Failure(
        StatusCode::BAD_REQUEST,
        format!("the request cannot be read: {cause}"),
    )
}
