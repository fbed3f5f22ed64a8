//! Follows a resource without end: a list, then one watch after another.
//!
//! kube's own watcher hides bookmarks and reconnections, and so cannot tell a quiet cache from a stale one.

use std::time::Duration;
use std::{iter, mem, vec};

use futures::TryStreamExt;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::time::{Instant, sleep_until};

use crate::client::Lines;
use crate::object::parse;
use crate::resource::encode;
use crate::{Client, Failure, Object, Resource};

/// The shortest pause between attempts, for a server that ends each watch at once.
const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PROMPT_PAUSE: Duration = Duration::from_secs(15);
/// How long an attempt must last for the pauses to start short again.
const STEADY: Duration = Duration::from_secs(15);
/// How much longer than a watch a silence may last before the connection counts as dead.
const SLACK: Duration = Duration::from_secs(15);

/// How a watch weighs fresh knowledge against load on the API server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// For a few replicas that must know how fresh they are: short watches, and a new list soon after any break.
    Prompt,
    /// For a program on every node: small pages, long watches that resume after a break, and pauses at random.
    Sparing,
}

type Pauses = Box<dyn Iterator<Item = Duration> + Send>;

impl Pace {
    fn page_size(self) -> u32 {
        match self {
            Self::Prompt => 250,
            Self::Sparing => 25,
        }
    }

    /// The API server ends each watch after this long, which proves that the connection lives.
    fn watch_time(self) -> Duration {
        match self {
            Self::Prompt => Duration::from_secs(30),
            Self::Sparing => Duration::from_secs(290),
        }
    }

    fn pauses(self) -> Pauses {
        let doubling = iter::successors(Some(SHORTEST_PAUSE), |pause| Some(LONGEST_PROMPT_PAUSE.min(*pause * 2)));
        match self {
            Self::Prompt => Box::new(doubling),
            Self::Sparing => Box::new(doubling.map(|pause| pause.mul_f32(2.0 + 2.0 * fastrand::f32()))),
        }
    }
}

/// What a [`Watch`] has to tell.
pub enum Event {
    /// A list begins. Any list before it that did not end is void.
    ListBegun,
    /// An object of the list.
    Listed(Object),
    /// The list is whole: an object that it lacked is gone.
    ListEnded,
    /// An object was added or changed.
    Applied(Object),
    /// An object is gone.
    Deleted(Object),
    /// Nothing has changed, and the server is known to be there.
    Alive,
}

enum State {
    Unlisted,
    /// Before a page, which needs a token unless it is the first.
    Paging(Option<String>),
    /// Within a page, with the token of the next.
    InPage(vec::IntoIter<Object>, Option<String>),
    Listed,
    Watching(Lines),
}

/// The objects of one resource, and their changes.
pub struct Watch<'a> {
    client: Client,
    resource: Resource<'a>,
    fields: String,
    pace: Pace,
    state: State,
    version: String,
    pauses: Pauses,
    attempt_began: Instant,
    /// The earliest time for the next list or watch.
    not_before: Instant,
}

#[derive(Deserialize)]
struct Line {
    r#type: Change,
    object: Box<RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Change {
    Added,
    Modified,
    Deleted,
    Bookmark,
    Error,
}

impl<'a> Watch<'a> {
    /// Sets up a list and a watch of `resource`. `fields` is a field selector and may be empty. Nothing is asked before
    /// [`next`](Self::next).
    pub fn new(client: &Client, resource: Resource<'a>, fields: &str, pace: Pace) -> Self {
        Self {
            client: client.clone().with_timeout(pace.watch_time() + SLACK),
            resource,
            fields: fields.to_owned(),
            pace,
            state: State::Unlisted,
            version: String::new(),
            pauses: pace.pauses(),
            attempt_began: Instant::now(),
            not_before: Instant::now(),
        }
    }

    /// Waits for the next event. After a failure, the next call pauses and tries again.
    pub async fn next(&mut self) -> Result<Event, Failure> {
        let was_listed = matches!(self.state, State::Listed | State::Watching(_));
        let result = self.advance().await;
        if let Err(failure) = &result {
            let can_resume = was_listed && self.pace == Pace::Sparing && !failure.is_expired();
            self.state = if can_resume { State::Listed } else { State::Unlisted };
            self.back_off();
        }
        result
    }

    fn back_off(&mut self) {
        if self.attempt_began.elapsed() > STEADY {
            self.pauses = self.pace.pauses();
        }
        self.not_before = Instant::now() + self.pauses.next().unwrap_or(LONGEST_PROMPT_PAUSE);
        self.attempt_began = self.not_before;
    }

    async fn advance(&mut self) -> Result<Event, Failure> {
        loop {
            match &mut self.state {
                State::Unlisted => {
                    sleep_until(self.not_before).await;
                    self.state = State::Paging(None);
                    return Ok(Event::ListBegun);
                }
                State::Paging(token) => {
                    let size = self.pace.page_size();
                    let page = self.client.page(self.resource, &self.fields, size, token.as_deref()).await?;
                    self.version = page.version;
                    self.state = State::InPage(page.objects.into_iter(), page.next);
                }
                State::InPage(objects, token) => {
                    if let Some(object) = objects.next() {
                        return Ok(Event::Listed(object));
                    }
                    if token.is_none() {
                        self.state = State::Listed;
                        return Ok(Event::ListEnded);
                    }
                    self.state = State::Paging(mem::take(token));
                }
                State::Listed => {
                    self.state = State::Watching(self.open().await?);
                    return Ok(Event::Alive);
                }
                State::Watching(lines) => match self.client.in_time(lines.try_next()).await?? {
                    Some(line) => return self.event(&line),
                    None => self.state = State::Listed,
                },
            }
        }
    }

    async fn open(&mut self) -> Result<Lines, Failure> {
        sleep_until(self.not_before).await;
        self.not_before = Instant::now() + SHORTEST_PAUSE;
        let path = format!(
            "{}?watch=true&allowWatchBookmarks=true&timeoutSeconds={}&fieldSelector={}&resourceVersion={}",
            self.resource.path(),
            self.pace.watch_time().as_secs(),
            encode(&self.fields),
            encode(&self.version),
        );
        self.client.in_time(self.client.lines(&path, &self.resource.permission("watch"))).await?
    }

    fn event(&mut self, line: &str) -> Result<Event, Failure> {
        let line: Line = parse(line)?;
        let event: fn(Object) -> Event = match line.r#type {
            Change::Added | Change::Modified => Event::Applied,
            Change::Deleted => Event::Deleted,
            Change::Bookmark => |_| Event::Alive,
            Change::Error => return Err(ended_by(&line.object)),
        };
        let object = Object::read(self.resource, &line.object)?;
        self.version.clone_from(&object.version);
        Ok(event(object))
    }
}

/// The Status with which the API server ends a watch. Only its expiry is told apart.
fn ended_by(status: &RawValue) -> Failure {
    let message = format!("the API server ended the watch: {status}");
    if parse::<Value>(status.get()).is_ok_and(|status| status["code"] == 410) {
        return Failure::Refused { code: 410, message, permission: None };
    }
    Failure::Other(message)
}
