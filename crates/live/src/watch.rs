//! Follows a resource without end: a list, then one watch after another.
//!
//! kube's own watcher hides bookmarks and reconnections, and so cannot tell a quiet cache from a stale one.

use std::time::Duration;
use std::{iter, mem, vec};

use futures::TryStreamExt;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::time::{Instant, sleep_until, timeout};

use crate::client::Lines;
use crate::list::{Continue, MOST_ON_A_PAGE};
use crate::object::parse;
use crate::resource::encode;
use crate::{Client, Failure, Object, Resource};

/// The shortest pause between attempts, for a server that ends each watch at once.
const SHORTEST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PROMPT_PAUSE: Duration = Duration::from_secs(15);
/// How long a resumed watch must be silent to have told all that was missed: at first, and after any event.
const SILENCES: [Duration; 2] = [Duration::from_millis(250), Duration::from_millis(10)];
/// How much longer than a watch a silence may last before the connection counts as dead.
const SLACK: Duration = Duration::from_secs(15);

/// How a watch weighs fresh knowledge against load on the API server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// For a few replicas that must know how fresh they are: short watches, resumed at once after a break.
    Prompt,
    /// For a program on every node: small pages, long watches, and pauses at random.
    Sparing,
}

type Pauses = Box<dyn Iterator<Item = Duration> + Send>;

impl Pace {
    fn page_size(self) -> usize {
        match self {
            Self::Prompt => MOST_ON_A_PAGE,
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

    /// How long a watch must last for the pauses to start short again.
    fn steady(self) -> Duration {
        match self {
            Self::Prompt => Duration::from_secs(1),
            Self::Sparing => Duration::from_secs(15),
        }
    }

    fn pauses(self) -> Pauses {
        let doubling = iter::successors(Some(SHORTEST_PAUSE), |pause| Some(LONGEST_PROMPT_PAUSE.min(*pause * 2)));
        match self {
            Self::Prompt => Box::new(iter::once(Duration::ZERO).chain(doubling)),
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
    /// Every change so far has been told, and the server is known to be there.
    Alive,
}

enum State {
    Unlisted,
    /// Before a page, which has a place unless it is the first.
    Paging(Option<Continue>),
    /// Within a page, with the place of the next.
    InPage(vec::IntoIter<Object>, Option<Continue>),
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
    /// After a break, the silence that shows the watch to have caught up.
    behind: Option<Duration>,
    pauses: Pauses,
    /// When the first watch after the last failure began.
    watching_since: Option<Instant>,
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
            client: client.for_a_watch(pace.watch_time() + SLACK),
            resource,
            fields: fields.to_owned(),
            pace,
            state: State::Unlisted,
            version: String::new(),
            behind: None,
            pauses: pace.pauses(),
            watching_since: None,
            not_before: Instant::now(),
        }
    }

    /// Waits for the next event. After a failure, the next call pauses and tries again.
    pub async fn next(&mut self) -> Result<Event, Failure> {
        let result = self.advance().await;
        if let Err(failure) = &result {
            let can_resume = matches!(self.state, State::Listed | State::Watching(_))
                && matches!(failure.code(), None | Some(401 | 429 | 500..=503));
            (self.state, self.behind) =
                if can_resume { (State::Listed, Some(SILENCES[0])) } else { (State::Unlisted, None) };
            self.back_off();
        }
        result
    }

    fn back_off(&mut self) {
        if self.watching_since.take().is_some_and(|since| since.elapsed() > self.pace.steady()) {
            self.pauses = self.pace.pauses();
        }
        self.not_before = self.not_before.max(Instant::now() + self.pauses.next().unwrap_or(LONGEST_PROMPT_PAUSE));
    }

    async fn advance(&mut self) -> Result<Event, Failure> {
        loop {
            match &mut self.state {
                State::Unlisted => {
                    sleep_until(self.not_before).await;
                    self.state = State::Paging(None);
                    return Ok(Event::ListBegun);
                }
                State::Paging(place) => {
                    let query = format!("fieldSelector={}", encode(&self.fields));
                    let page = self.client.page(self.resource, &query, self.pace.page_size(), place.as_ref()).await?;
                    self.version = page.version;
                    self.state = State::InPage(page.objects.into_iter(), page.next);
                }
                State::InPage(objects, place) => {
                    if let Some(object) = objects.next() {
                        return Ok(Event::Listed(object));
                    }
                    if place.is_none() {
                        self.state = State::Listed;
                        return Ok(Event::ListEnded);
                    }
                    self.state = State::Paging(mem::take(place));
                }
                State::Listed => {
                    self.state = State::Watching(self.open().await?);
                    self.watching_since.get_or_insert_with(Instant::now);
                    if self.behind.is_none() {
                        return Ok(Event::Alive);
                    }
                }
                State::Watching(lines) => {
                    let line = match self.behind {
                        Some(silence) => timeout(silence, lines.try_next()).await.ok(),
                        None => Some(self.client.in_time(lines.try_next()).await?),
                    };
                    match line.transpose()? {
                        Some(Some(line)) => {
                            self.behind = self.behind.and(Some(SILENCES[1]));
                            // The same line would come again.
                            return self.event(&line).inspect_err(|failure| {
                                if failure.code() != Some(429) {
                                    self.state = State::Unlisted;
                                }
                            });
                        }
                        Some(None) => self.state = State::Listed,
                        None => {
                            self.behind = None;
                            return Ok(Event::Alive);
                        }
                    }
                }
            }
        }
    }

    async fn open(&mut self) -> Result<Lines, Failure> {
        sleep_until(self.not_before).await;
        self.client.wait_as_asked().await;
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
            Change::Error => return Err(self.ended_by(&line.object)),
        };
        let object = Object::read(self.resource, &line.object)?;
        self.version.clone_from(&object.version);
        Ok(event(object))
    }

    /// Reads the Status with which the API server ends a watch. Only expiry and throttling are told apart.
    fn ended_by(&self, status: &RawValue) -> Failure {
        let message = format!("the API server ended the watch: {status}");
        let status: Value = parse(status.get()).unwrap_or_default();
        status["details"]["retryAfterSeconds"].as_u64().into_iter().for_each(|seconds| self.client.pause_for(seconds));
        match [410, 429].into_iter().find(|code| status["code"] == *code) {
            Some(code) => Failure::Refused { code, message, permission: None },
            None => Failure::Other(message),
        }
    }
}
