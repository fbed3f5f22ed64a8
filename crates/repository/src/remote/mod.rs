//! What lies in other repositories: from the cache, or with `--fetch` from its source, with the user's own logins.

mod fetched;
mod git;
mod helm;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

pub use self::fetched::Remote;
pub use self::git::Revision;
pub use self::helm::RemoteChart;
use crate::Context;
use crate::file::{File, Hasher};
use crate::tools::error_line;
use crate::tree::Location;
use crate::unjudged::{Cause, Result};

/// The name of the one file of a source that is no tree.
const CONTENT: &str = "content";
const MOST_BYTES: usize = 128 << 20;

/// Something to fetch.
struct Source<'a> {
    /// Tells it from every other.
    key: &'a [&'a str],
    /// Its name in reports.
    name: String,
    /// Whether the same key always gives the same content, so that a copy is never fetched again.
    is_pinned: bool,
}

impl Context<'_> {
    /// A file that a kustomization or an Application names by its URL.
    pub(crate) fn remote_file(&self, url: &str) -> Result<Arc<File>> {
        let source = Source { key: &["file", url], name: without_login(url), is_pinned: false };
        let download = |folder: &Path| {
            let failed = |error: &dyn std::fmt::Display| Cause::FetchFailed.because(error);
            #[allow(deprecated, reason = "it picks the one provider that is linked")]
            let _ = rustls::crypto::ring::default_provider().install_default();
            let client = reqwest::Client::builder().timeout(self.settings.timeout).build().map_err(|it| failed(&it))?;
            let get = async {
                let (mut answer, mut bytes) = (client.get(url).send().await?.error_for_status()?, Vec::new());
                while let Some(chunk) = answer.chunk().await?.filter(|_| bytes.len() <= MOST_BYTES) {
                    bytes.extend_from_slice(&chunk);
                }
                Ok(bytes)
            };
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            match runtime.block_on(get).map_err(|error: reqwest::Error| failed(&error.without_url()))? {
                bytes if bytes.len() > MOST_BYTES => Err(failed(&format!("larger than {} MiB", MOST_BYTES >> 20))),
                bytes => Ok(fs::write(folder.join(CONTENT), bytes)?),
            }
        };
        self.fetched(&source, download)?.join(CONTENT)?.file()
    }

    /// The files of a Flux OCIRepository. `reference` is `:tag` or `@digest`.
    pub(crate) fn remote_artifact(&self, url: &str, reference: &str) -> Result<Location> {
        let address = format!("{url}{reference}");
        let source =
            Source { key: &["artifact", &address], name: address.clone(), is_pinned: reference.starts_with('@') };
        self.fetched(&source, |folder| {
            let mut flux = Command::new(self.tools.find("flux")?.path);
            self.fetch_with(flux.args(["pull", "artifact", "--output"]).arg(folder).arg("--").arg(&address)).map(drop)
        })
    }

    /// Gives a source's folder, from the cache or fetched. `fetch` fills an empty folder, which then takes the place of
    /// the cached one.
    fn fetched(&self, source: &Source, fetch: impl FnOnce(&Path) -> Result<()>) -> Result<Location> {
        let key = Hasher::new().add_all(source.key).hex();
        self.remote.0.get(key.clone(), || {
            let place: Option<PathBuf> = self.settings.cache.as_ref().map(|cache| cache.join("sources").join(key));
            match (place, self.settings.fetch) {
                (Some(place), fetch) if place.is_dir() && (source.is_pinned || !fetch) => {
                    Location::foreign(&place, &source.name)
                }
                (_, false) => Err(Cause::NotFetched.because(&source.name)),
                (None, true) => Err(Cause::FetchFailed.because("there is no cache folder; set XDG_CACHE_HOME")),
                (Some(place), true) => {
                    let sources = place.parent().unwrap_or(&place);
                    fs::create_dir_all(sources)?;
                    let work = crate::tools::scratch_in(sources)?;
                    let new = work.path().join("new");
                    fs::create_dir(&new)?;
                    fetch(&new).map_err(|error| match error.cause {
                        Cause::FetchFailed | Cause::TimedOut => {
                            error.cause.because(format!("{}: {}", source.name, error.detail))
                        }
                        _ => error,
                    })?;
                    _ = fs::rename(&place, work.path().join("old"));
                    // Another podfate may have been quicker.
                    fs::rename(new, &place).or_else(|error| if place.is_dir() { Ok(()) } else { Err(error) })?;
                    Location::foreign(&place, &source.name)
                }
            }
        })
    }

    /// What the command printed.
    fn fetch_with(&self, command: &mut Command) -> Result<String> {
        let output = self.tools.run(command)?;
        let words = || error_line(&output.stderr).split(' ').map(without_login).collect::<Vec<_>>().join(" ");
        if output.succeeded {
            Ok(String::from_utf8_lossy(&output.stdout).into())
        } else {
            Err(Cause::FetchFailed.because(words()))
        }
    }
}

/// A URL without its user, password and query, which may hold a token.
pub fn without_login(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.into() };
    let host_end = rest.find('/').unwrap_or(rest.len());
    let rest = &rest[rest[..host_end].rfind('@').map_or(0, |at| at + 1)..];
    format!("{scheme}://{}", rest.split('?').next().unwrap_or(rest))
}
