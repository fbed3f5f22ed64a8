//! The requests for one repository: they answer the registry's challenges, and are repeated when it asks for that.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures::TryStreamExt;
use reqwest::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use reqwest::{RequestBuilder, Response, StatusCode, Url};
use serde_json::Value;
use tokio::runtime::Handle;
use tokio_util::io::{StreamReader, SyncIoBridge};

use super::connection::Connection;
use super::login::Login;
use crate::manifests::{parse, read_document};

const ATTEMPTS: u32 = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const PASSING: [StatusCode; 6] = [
    StatusCode::REQUEST_TIMEOUT,
    StatusCode::TOO_MANY_REQUESTS,
    StatusCode::INTERNAL_SERVER_ERROR,
    StatusCode::BAD_GATEWAY,
    StatusCode::SERVICE_UNAVAILABLE,
    StatusCode::GATEWAY_TIMEOUT,
];

pub struct Session {
    pub connection: Arc<Connection>,
    runtime: Handle,
    repository: String,
    token: Mutex<Option<String>>,
}

impl Session {
    /// Logs in at once if there is a login, since a registry may hide a private repository and never ask.
    pub fn open(connection: Arc<Connection>, runtime: Handle, repository: &str) -> Result<Self> {
        let session = Self { connection, runtime, repository: repository.into(), token: Mutex::default() };
        let Connection { base, login, http } = &*session.connection;
        if matches!(login, Login::Password { .. }) {
            session.answer_challenge(&session.send_patiently(|| http.get(format!("{base}/v2/")))?)?;
        }
        Ok(session)
    }

    /// Sends a request, and once more with a new token if it is challenged. A token may expire between two layers.
    pub fn send(&self, request: impl Fn(&reqwest::Client) -> RequestBuilder) -> Result<Response> {
        let authorized = || match &*self.token.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(token) => request(&self.connection.http).bearer_auth(token),
            None => self.with_login(request(&self.connection.http)),
        };
        let answer = self.send_patiently(authorized)?;
        if self.answer_challenge(&answer)? { self.send_patiently(authorized) } else { Ok(answer) }
    }

    pub fn body(&self, answer: Response) -> impl io::Read + use<> {
        let broken = |error| io::Error::other(format!("the download broke off: {}", root_cause(error)));
        SyncIoBridge::new_with_handle(StreamReader::new(answer.bytes_stream().map_err(broken)), self.runtime.clone())
    }

    fn with_login(&self, request: RequestBuilder) -> RequestBuilder {
        match &self.connection.login {
            Login::Password { user, password } => request.basic_auth(user, Some(password)),
            Login::Anonymous { .. } => request,
        }
    }

    /// Gets a token where the registry's answer says to, and tells whether there is a new one.
    fn answer_challenge(&self, answer: &Response) -> Result<bool> {
        // Only the registry may say where the login goes, and not a host that it redirected to.
        let base = Url::parse(&self.connection.base)?;
        let is_challenge = answer.status() == StatusCode::UNAUTHORIZED && answer.url().origin() == base.origin();
        let Some((realm, service)) = bearer_challenge(answer).filter(|_| is_challenge) else { return Ok(false) };
        let realm = Url::parse(&realm).ok().filter(|realm| realm.scheme() == "https" || base.scheme() == "http");
        let realm = realm.context("it names no HTTPS address to log in at")?;
        let scope = ("scope", format!("repository:{}:pull", self.repository));
        let query = Vec::from_iter(service.map(|service| ("service", service)).into_iter().chain([scope]));
        let answer = self.send_patiently(|| self.with_login(self.connection.http.get(realm.clone()).query(&query)))?;
        if matches!(answer.status(), StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) {
            return Ok(false);
        }
        ensure!(answer.status().is_success(), "its login service answered {}", answer.status());
        let grant: Value = parse(&read_document(self.body(answer))?, "token")?;
        let token = grant["token"].as_str().or(grant["access_token"].as_str()).context("it gave no token")?;
        *self.token.lock().unwrap_or_else(PoisonError::into_inner) = Some(token.into());
        Ok(true)
    }

    fn send_patiently(&self, request: impl Fn() -> RequestBuilder) -> Result<Response> {
        let send = || self.runtime.block_on(async { request().send().await }).map_err(root_cause);
        for attempt in 1..ATTEMPTS {
            let answer = send()?;
            if !PASSING.contains(&answer.status()) {
                return Ok(answer);
            }
            let wait = retry_after(&answer).unwrap_or(Duration::from_millis(250 << attempt));
            ensure!(wait <= LONGEST_WAIT, "it limits requests, and asks to wait {} s", wait.as_secs());
            std::thread::sleep(wait);
        }
        send()
    }
}

/// The realm and the service of an answer's Bearer challenge.
fn bearer_challenge(answer: &Response) -> Option<(String, Option<String>)> {
    let headers = answer.headers().get_all(WWW_AUTHENTICATE).iter().filter_map(|header| header.to_str().ok());
    let mut challenges = headers.filter_map(|header| http_auth::parse_challenges(header).ok()).flatten();
    let bearer = challenges.find(|challenge| challenge.scheme.eq_ignore_ascii_case("bearer"))?;
    let parameter = |name| Some(bearer.params.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1.to_unescaped());
    Some((parameter("realm")?, parameter("service")))
}

/// The outer errors name a URL, which after a redirect holds a signature.
fn root_cause(error: impl Into<anyhow::Error>) -> anyhow::Error {
    anyhow!("{:.300}", error.into().root_cause().to_string())
}

/// Reads `Retry-After`, which is a number of seconds or a date.
fn retry_after(answer: &Response) -> Option<Duration> {
    let text = answer.headers().get(RETRY_AFTER)?.to_str().ok()?;
    let until = || Some(jiff::fmt::rfc2822::parse(text).ok()?.timestamp().duration_since(jiff::Timestamp::now()));
    text.parse().ok().map(Duration::from_secs).or_else(|| Some(until()?.try_into().unwrap_or_default()))
}
