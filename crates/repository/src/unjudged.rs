//! Why a release could not be rendered.

use std::fmt::Display;
use std::io;

pub(crate) type Result<T> = std::result::Result<T, Unjudged>;

/// Why one release was not judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Unjudged {
    /// What it shares with others that have the same remedy.
    pub cause: Cause,
    /// What is particular to it, such as the chart's name or the renderer's words.
    pub detail: String,
}

/// A reason with one remedy. Those that the user's own files cause come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// A renderer refuses it, or a file that it names is absent.
    Broken,
    /// A path or a link leaves the repository.
    Outside,
    /// A chart that no release uses refuses its own defaults.
    NeedsValues,
    /// It cannot be rendered without something that lies in the cluster.
    NeedsInput,
    /// Its files hold placeholders of a tool that podfate does not know.
    Template,
    /// It needs a plugin, a hook or another program of the repository's choosing.
    NeedsProgram,
    /// podfate does not render its kind, or one of its options.
    Unsupported,
    /// This program is not installed.
    MissingTool(&'static str),
    /// A renderer did not finish.
    TimedOut,
    /// `--fetch` was given, and did not get what it needs.
    FetchFailed,
    /// It needs something remote that is not in the cache.
    NotFetched,
}

impl Cause {
    pub(crate) fn because(self, detail: impl Display) -> Unjudged {
        Unjudged { cause: self, detail: detail.to_string() }
    }

    /// The cause in a few words.
    pub fn summary(self) -> String {
        match self {
            Self::Broken => "rendering failed".into(),
            Self::Outside => "a path leaves the repository".into(),
            Self::NeedsValues => "the chart does not render with its defaults".into(),
            Self::NeedsInput => "rendering needs something that was not given".into(),
            Self::Template => "the files are templates of another tool".into(),
            Self::NeedsProgram => "rendering would run a plugin or a hook, and podfate runs none".into(),
            Self::Unsupported => "podfate cannot render this".into(),
            Self::MissingTool(tool) => format!("there is no {tool} on the path"),
            Self::TimedOut => "the renderer did not finish in time".into(),
            Self::FetchFailed => "fetching failed".into(),
            Self::NotFetched => "a remote chart, base or source is not in the cache".into(),
        }
    }

    /// The one thing to do. `exclude` is the flag that would leave these releases out.
    pub fn advice(self, exclude: &str) -> String {
        match self {
            Self::Broken => format!("Mend it, or leave out what is not deployed: {exclude}"),
            Self::Outside => format!("Move the file into the repository, or leave the release out: {exclude}"),
            Self::NeedsValues => {
                "Give it values: with --values, in `ci/*-values.yaml`, or under `releases` in .podfate.yaml.".into()
            }
            Self::NeedsInput => {
                format!("Give it with --cluster or under `environments` in .podfate.yaml, or pass {exclude}")
            }
            Self::Template | Self::NeedsProgram | Self::Unsupported => {
                format!("Pipe your own rendering into `podfate check -`, and here pass {exclude}")
            }
            Self::MissingTool(tool) => format!("Install {tool}."),
            Self::TimedOut => "Allow more time with --render-timeout.".into(),
            Self::FetchFailed => "Check the address and your login, or give local copies with --charts DIR.".into(),
            Self::NotFetched => "Pass --fetch, or give local copies of charts with --charts DIR.".into(),
        }
    }
}

/// Takes an I/O error for a full disk or the like, since only podfate's own temporary folders and cache are written.
impl From<io::Error> for Unjudged {
    fn from(error: io::Error) -> Self {
        Cause::Broken.because(format_args!("cannot write a temporary file: {error}"))
    }
}
