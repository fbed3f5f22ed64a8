//! What the paths deploy on each cluster, and the account of it that a report gives.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use podfate_api::{CapabilitiesAnswer, CapabilitiesRequest, Gap, Head, Manifest, Search};
use podfate_host::Fleet;
use podfate_manifests::{Object, Problem};
use podfate_report::{Releases, Unjudged, some_of};
use podfate_repository::{Applied, Deployed, Release, Remark, Repository};

use crate::clusters::{Clusters, Named};
use crate::output;

const NAMES_SHOWN: usize = 3;

/// The releases as they render for one of the clusters of `--clusters`, or for the only one.
pub struct Rendering {
    /// For a `what-if`, after the change.
    pub deployed: Arc<Deployed>,
    /// Before the change, if that may differ.
    pub before: Option<Deployed>,
}

/// Loads a cluster without manifests.
pub type Load<'a> = dyn Fn(&Named) -> anyhow::Result<Fleet> + Sync + 'a;

/// Asks which further releases matter to a change, given those that are rendered now and before it.
pub type Scope<'a> = dyn Fn(&[Release], &[Release]) -> anyhow::Result<BTreeSet<Search>> + 'a;

/// One for each of the general clusters. Only a chart makes it call `load`.
pub fn render(
    repository: &Repository,
    clusters: &Clusters,
    load: &Load,
    scope: &Scope,
) -> anyhow::Result<Vec<Rendering>> {
    let (known, failure) = (Mutex::new(HashMap::new()), Mutex::new(None));
    let note = |error| *failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
    let widen = |now: &[Release], before: &[Release]| scope(now, before).map_err(note).unwrap_or_default();
    let sides_of = |cluster: &Named| -> CapabilitiesAnswer {
        let ask = || anyhow::Ok(load(cluster)?.ask(&CapabilitiesRequest {})?);
        let or_note = |error| {
            note(error);
            CapabilitiesAnswer::default()
        };
        known
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(cluster.name.clone())
            .or_insert_with(|| ask().unwrap_or_else(or_note))
            .clone()
    };
    let mut renderings: Vec<Rendering> = Vec::new();
    for general in &clusters.general {
        if let Some(first) = renderings.first().filter(|first| !first.deployed.depends_on_capabilities) {
            renderings.push(Rendering { deployed: first.deployed.clone(), before: None });
            continue;
        }
        let sides = |environment: &str| sides_of(clusters.of(environment).unwrap_or(general));
        let now = repository.render(&|environment| sides(environment).now, &widen);
        let has_changed = |it: &CapabilitiesAnswer| it.changed.as_ref().is_some_and(|changed| *changed != it.now);
        renderings.push(if known.lock().unwrap_or_else(PoisonError::into_inner).values().any(has_changed) {
            let after = repository.render(
                &|environment| {
                    let CapabilitiesAnswer { now, changed } = sides(environment);
                    changed.unwrap_or(now)
                },
                &widen,
            );
            Rendering { deployed: after.into(), before: Some(now) }
        } else {
            Rendering { deployed: now.into(), before: None }
        });
    }
    failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(renderings), Err)
}

/// Tells a release from the others, and is the same for it on every cluster.
pub type Key<'a> = (&'a str, &'a str, &'a str, Option<usize>);

/// The report's row for each release.
pub type Rows<'a> = HashMap<Key<'a>, Arc<podfate_report::Release>>;

pub fn key(release: &Release) -> Key<'_> {
    (&release.environment, &release.name, &release.file, release.line)
}

/// Each release once. It is judged if it could be rendered for every cluster.
pub fn account<'a>(renderings: &'a [Rendering]) -> (Releases, Rows<'a>) {
    let all = renderings
        .iter()
        .flat_map(|it| it.deployed.releases.iter().chain(it.before.iter().flat_map(|it| &it.releases)));
    let (mut places, mut distinct) = (HashMap::new(), Vec::<&Release>::new());
    for release in all.filter(|release| release.is_selected) {
        let place = *places.entry(key(release)).or_insert(distinct.len());
        match distinct.get_mut(place) {
            Some(known) if known.unjudged.is_none() => *known = release,
            Some(_) => {}
            None => distinct.push(release),
        }
    }
    let (mut releases, mut by_key, mut by_cause) = (Releases::default(), HashMap::new(), BTreeMap::<_, Vec<_>>::new());
    for release in distinct {
        let Release { name, environment, kind, file, line, unjudged, .. } = release;
        let reason = unjudged
            .as_ref()
            .map(|it| [it.cause.summary(), it.detail.clone()].join(": ").trim_end_matches([':', ' ']).into());
        let (name, environment, kind, file) = (name.clone(), environment.clone(), kind.as_str().into(), file.clone());
        let row = Arc::new(podfate_report::Release {
            name,
            environment,
            kind,
            file,
            line: *line,
            judged: reason.is_none(),
            reason,
        });
        if let Some(unjudged) = unjudged {
            by_cause.entry(unjudged.cause).or_default().push((
                row.clone(),
                unjudged.detail.clone(),
                release.exclude.as_str(),
            ));
        }
        by_key.insert(key(release), row.clone());
        releases.all.push(row);
    }
    for (cause, members) in by_cause {
        let mut paths: Vec<&str> = members.iter().map(|(.., path)| *path).collect();
        paths.sort_unstable();
        paths.dedup();
        let exclude = match paths[..] {
            [only] => format!("--exclude {only}"),
            [first, ..] => format!("--exclude {first} and the like, or `exclude` in .podfate.yaml"),
            [] => String::new(),
        };
        let members = members.into_iter().map(|(row, detail, _)| (row, detail)).collect();
        releases.unjudged.push(Unjudged { cause: cause.summary(), advice: cause.advice(&exclude), members });
    }
    (releases, by_key)
}

pub fn gap(Remark { id, subject, paths, advice }: &Remark, verbose: bool) -> Gap {
    let paths = some_of(paths.iter(), if verbose { usize::MAX } else { NAMES_SHOWN });
    Gap { id: (*id).into(), message: format!("{subject}: {paths}. {advice}").trim_end().into() }
}

/// What could not be read, each once.
pub fn problems(renderings: &[Rendering]) -> Vec<Problem> {
    let mut seen = HashSet::new();
    renderings
        .iter()
        .flat_map(|it| &it.deployed.problems)
        .filter(|problem| seen.insert(problem.to_string()))
        .cloned()
        .collect()
}

/// For a command without a report: tells on stderr what could not be read or rendered, and gives whether there was any.
pub fn complain(renderings: &[Rendering], more: Vec<Problem>) -> bool {
    let (problems, (releases, _)) = ([problems(renderings), more].concat(), account(renderings));
    output::diagnostics(|out| podfate_report::write_failures(out, &problems, &releases, false));
    !problems.is_empty() || !releases.unjudged.is_empty()
}

/// A release as a request holds it. `cluster` is the one that it was rendered for, if that matters.
pub fn written(release: &Release, cluster: Option<usize>) -> podfate_api::Release {
    let manifest = |Applied { object, delivery, is_selected, order }: &Applied| Manifest {
        object: Some(object.to_json()),
        head: Some(head(object)),
        is_context: !is_selected,
        order: *order,
        delivery: delivery.clone(),
        ..Manifest::default()
    };
    podfate_api::Release {
        name: release.name.clone(),
        environment: Some(release.environment.clone()),
        family: Some(release.family.clone()),
        origin: release.line.map_or_else(|| release.file.clone(), |line| format!("{}:{line}", release.file)),
        cluster,
        manifests: release.objects.iter().map(manifest).collect(),
    }
}

fn head(object: &Object) -> Head {
    Head {
        api_version: object.api_version().unwrap_or_default().into(),
        kind: object.kind().unwrap_or_default().into(),
        namespace: object.namespace().map(String::from),
        name: object.name().map(String::from),
    }
}
