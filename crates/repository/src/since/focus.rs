//! Which releases are worth rendering for a change. It starts with those whose files changed, and only widens.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use podfate_api::Search;
use regex::Regex;

use super::Revision;
use crate::Kind;
use crate::file::File;
use crate::memo::Memo;
use crate::tree::{CHART, Location};

static KIND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"kind"?: *["']?([A-Z]\w+)"#).expect("it is valid"));

/// What a file has if it may define a release that reads any files of the repository.
const LEADS_TO_FILES: [&str; 4] = ["kustomize.toolkit.fluxcd.io/v", "argoproj.io/v", "ExternalArtifact", "valuesFile"];
/// What it has if that release may install one of the repository's charts.
const LEADS_TO_CHARTS: [&str; 2] = ["GitRepository", "HelmChart"];

/// A release as far as it is known before it is rendered.
#[derive(Clone)]
pub struct Candidate {
    /// It is the same for a release that is rendered in the same way.
    pub(super) digest: String,
    pub(crate) environment: String,
    pub(crate) kind: Kind,
    /// The words that it has beside its files, such as its namespace.
    pub(super) words: String,
    /// Its files, from the repository's root.
    pub(super) files: Vec<PathBuf>,
    pub(super) charts: Vec<PathBuf>,
    pub(super) root: Location,
}

/// A file's text, and the kinds that it names.
struct Source {
    file: Option<Arc<File>>,
    kinds: HashSet<String>,
}

#[derive(Default)]
pub struct Focus {
    changed: HashSet<PathBuf>,
    /// The folders that hold a changed file.
    changed_folders: HashSet<PathBuf>,
    /// Whether a chart is among them.
    touches_a_chart: bool,
    /// The digests that only one of the two revisions has.
    differing: HashSet<String>,
    searches: BTreeSet<Search>,
    /// The searches for what a rendered release has looked up in vain.
    missed: Mutex<BTreeSet<Search>>,
    sources: Memo<PathBuf, Arc<Source>>,
    files_of_charts: Memo<PathBuf, Arc<Vec<PathBuf>>>,
}

impl Focus {
    pub(crate) fn new(revision: &Revision) -> Self {
        let changed = &revision.changed;
        let is_a_chart =
            |path: &PathBuf| path.extension().is_some_and(|it| it == "tgz") || revision.has(&path.join(CHART));
        let changed_folders: HashSet<_> = changed.iter().flat_map(|file| file.ancestors()).map(PathBuf::from).collect();
        let touches_a_chart = changed_folders.iter().any(is_a_chart);
        Self { changed: changed.clone(), changed_folders, touches_a_chart, ..Self::default() }
    }

    /// Whether a release is to be rendered.
    pub(crate) fn wants(&self, release: &Candidate) -> bool {
        // A submodule changes as a whole.
        let has_changed = |file: &PathBuf| file.ancestors().any(|it| self.changed.contains(it));
        self.differing.contains(&release.digest)
            || release.files.iter().any(has_changed)
            || release.charts.iter().any(|chart| self.changed_folders.contains(chart) || has_changed(chart))
            || self.searches.iter().any(|search| self.finds(search, release))
    }

    /// Whether a release may define another that is made from files of the repository, which may have changed.
    pub(crate) fn leads_to_files(&self, release: &Candidate) -> bool {
        let words = || LEADS_TO_FILES.iter().chain(LEADS_TO_CHARTS.iter().filter(|_| self.touches_a_chart));
        !release.charts.is_empty() || self.sources_of(release).iter().any(|it| words().any(|word| it.has(word)))
    }

    /// Counts the repository's charts that a release's files name as its own, since it may define their installs.
    pub(crate) fn add_named_charts(&self, release: &mut Candidate, charts: &[Location]) {
        let sources = self.sources_of(release);
        let named = charts.iter().filter(|chart| sources.iter().any(|it| it.has(&chart.id())));
        release.charts.extend(named.map(|chart| chart.path().into()));
    }

    /// Notes that a release has looked for a ConfigMap or Secret that no rendered release holds.
    pub(crate) fn miss(&self, environment: &str, name: &str) {
        let search = Search { environment: environment.into(), kind: None, word: Some(name.into()) };
        self.missed.lock().unwrap_or_else(PoisonError::into_inner).insert(search);
    }

    /// Takes in what two renderings have shown, and further `searches`. `all` are each one's releases.
    pub(crate) fn widen(&mut self, all: [&[Candidate]; 2], searches: impl Iterator<Item = Search>) {
        let [now, before] = all.map(|releases| HashSet::<&String>::from_iter(releases.iter().map(|it| &it.digest)));
        self.differing.extend(now.symmetric_difference(&before).map(|digest| (*digest).clone()));
        self.searches.extend(searches);
        self.searches.append(self.missed.get_mut().unwrap_or_else(PoisonError::into_inner));
    }

    fn finds(&self, Search { environment, kind, word }: &Search, release: &Candidate) -> bool {
        if *environment != release.environment {
            return false;
        }
        let sources = if kind.is_some() || word.is_some() { self.sources_of(release) } else { Vec::new() };
        kind.as_ref().is_none_or(|kind| sources.iter().any(|it| it.kinds.contains(kind)))
            && word.as_ref().is_none_or(|word| release.words.contains(word) || sources.iter().any(|it| it.has(word)))
    }

    /// Only untouched releases are asked for these, so either revision has the same.
    fn sources_of(&self, Candidate { files, charts, root, .. }: &Candidate) -> Vec<Arc<Source>> {
        let below = |chart: &PathBuf| {
            let files = || root.found(chart.clone()).files().into_iter().map(|(_, file)| file.path().into()).collect();
            self.files_of_charts.get(chart.clone(), || Arc::new(files()))
        };
        let source = |path: &PathBuf| {
            self.sources.get(path.clone(), || Arc::new(Source::of(root.found(path.clone()).file().ok())))
        };
        let of_charts = Vec::from_iter(charts.iter().map(below));
        files.iter().chain(of_charts.iter().flat_map(|files| files.iter())).map(source).collect()
    }
}

impl Source {
    fn of(file: Option<Arc<File>>) -> Self {
        let text = file.as_ref().map(|file| file.text()).unwrap_or_default();
        let kinds = KIND.captures_iter(&text).map(|found| found[1].to_owned()).collect();
        Self { kinds, file }
    }

    fn has(&self, word: &str) -> bool {
        self.file.as_ref().is_some_and(|file| file.text().contains(word))
    }
}
