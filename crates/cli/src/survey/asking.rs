//! Puts one question about every object to each cluster.

use std::collections::{BTreeSet, HashMap};
use std::num::NonZero;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, ensure};
use podfate_host::{Error, Finding, Fleet};
use podfate_manifests::{Object, Problem};
use podfate_report::{Entry, Pool, Report};
use podfate_repository::{Round, rounds};
use serde::Deserialize;
use serde_json::{Value, json};

use super::args::ImageDepth;
use super::subject::{Earlier, Subject};
use super::{Question, SurveyArgs};
use crate::clusters::{self, Clusters, Named};
use crate::config::Config;
use crate::globals::{Globals, offers};
use crate::input::{Unreadable, problem_with};
use crate::releases::{self, Key, Rendering};
use crate::{images, parallel};

/// Each thread loads the fleet into an instance of its own, which fewer objects would not repay.
const OBJECTS_PER_THREAD: usize = 200;

/// What one cluster says of one object.
struct Answer<'a> {
    subject: Subject<'a>,
    entry: Result<Option<Entry<'a>>, Error>,
}

/// The `pools` operation's answer.
#[derive(Deserialize)]
struct Pools {
    pools: Vec<Pool>,
    #[serde(default)]
    findings: Vec<Finding>,
}

pub struct Survey<'a, Q> {
    pub args: &'a SurveyArgs,
    pub globals: &'a Globals,
    pub config: &'a Config,
    pub question: &'a Q,
    pub options: Value,
    /// The report's rows of the releases.
    pub rows: HashMap<Key<'a>, Arc<podfate_report::Release>>,
    /// Whether an image could not be read.
    pub lacks_images: bool,
}

impl<'a, Q: Question> Survey<'a, Q> {
    /// Puts the answers into `report`, and gives one of the fleets.
    pub fn fill<'r>(
        &mut self,
        report: &mut Report<'r>,
        clusters: &'a Clusters,
        renderings: &'a [Rendering],
    ) -> anyhow::Result<Fleet>
    where
        'a: 'r,
    {
        let (mut by_rendering, mut last_fleet) = (Vec::new(), None);
        for (general, rendering) in clusters.general.iter().zip(renderings) {
            let (mut rounds, mut answers) =
                (rounds(&rendering.deployed.releases, self.args.cluster.complete), Vec::new());
            report.releases.add_rivals(rounds.iter().flat_map(|round| round.rivals.iter().copied()));
            // An environment that has a cluster of its own is judged there, and once.
            let mut parts = Vec::new();
            for own in &clusters.of_environments {
                let its: Vec<Round> = rounds
                    .extract_if(.., |it| clusters.of(it.environment).is_some_and(|it| it.name == own.name))
                    .collect();
                parts.extend((by_rendering.is_empty() && !its.is_empty()).then_some((own, its)));
            }
            if !rounds.is_empty() || (parts.is_empty() && last_fleet.is_none()) {
                parts.insert(0, (general, rounds));
            }
            for (cluster, rounds) in parts {
                let (fleet, mut given) =
                    self.ask_cluster(cluster, rendering, &rounds, report).map_err(|error| match &cluster.name {
                        Some(name) if !error.is::<Unreadable>() && !error.is::<Problem>() => {
                            error.context(format!("cluster {name}"))
                        }
                        _ => error,
                    })?;
                self.add_pools(&fleet, cluster, report)?;
                self.add_gaps(&fleet, &given, report)?;
                answers.append(&mut given);
                last_fleet = Some(fleet);
            }
            answers.sort_by_key(|answer| answer.subject.place);
            by_rendering.push(answers);
        }
        let fleet = last_fleet.context("there is no cluster")?;
        for answers in side_by_side(by_rendering) {
            let Some(subject) = answers.first().map(|answer| answer.subject) else { continue };
            let (object, secrets) = (&subject.applied.object, &subject.release.secrets);
            match merge(&fleet, self.question, answers)? {
                Ok(Some(mut entry)) => {
                    entry.release = self.rows.get(&releases::key(subject.release)).cloned();
                    if !secrets.is_empty() {
                        entry.reword(|text| secrets.hide(text).into());
                    }
                    report.entries.push(entry);
                }
                Ok(None) => *report.skipped.entry(object.kind().unwrap_or_default()).or_default() += 1,
                Err(error) => {
                    let mut problem = problem_with(object, error);
                    problem.message = secrets.hide(&problem.message).into();
                    report.problems.push(problem);
                }
            }
        }
        Ok(fleet)
    }

    /// A fleet that has seen all of the rounds' objects, and one answer for each object.
    fn ask_cluster(
        &mut self,
        cluster: &'a Named,
        rendering: &'a Rendering,
        rounds: &[Round],
        report: &Report,
    ) -> anyhow::Result<(Fleet, Vec<Answer<'a>>)> {
        let earlier = Earlier::new(rendering, cluster.name.as_deref());
        let subjects = |round: &Round| Vec::from_iter(round.judged.iter().map(|place| earlier.subject(*place)));
        let mut facts = Vec::new();
        for round in rounds {
            facts.push(self.image_facts(cluster, round, &subjects(round))?);
        }
        let is_only = rounds.len() == 1;
        let ask = |(round, facts): (&Round, &Vec<Value>)| {
            let fleet = self.load(cluster, &round.context, facts)?;
            let ask = |subject| Answer { subject, entry: self.question.ask(&fleet, report.policy, &subject) };
            let answers: Vec<Answer> =
                parallel::map(subjects(round), threads_for(round.judged.len() / OBJECTS_PER_THREAD), ask).collect();
            anyhow::Ok((is_only.then_some(fleet), answers))
        };
        let (mut whole, mut answers) = (None, Vec::new());
        for asked in parallel::map(rounds.iter().zip(&facts), threads_for(rounds.len()), ask) {
            let (fleet, mut given) = asked?;
            answers.append(&mut given);
            whole = fleet;
        }
        let load_whole = || {
            // Only what is known of namespaces and images is asked of it.
            let all =
                rounds.iter().flat_map(|round| &round.judged).map(|place| &earlier.subject(*place).applied.object);
            let policies = all.filter(|it| {
                !it.json().contains("\"containers\"") && !matches!(it.kind(), Some("ConfigMap" | "Secret"))
            });
            self.load(cluster, &Vec::from_iter(policies), &facts.concat())
        };
        Ok((whole.map_or_else(load_whole, Ok)?, answers))
    }

    fn load(&self, cluster: &Named, context: &[&Object], facts: &[Value]) -> anyhow::Result<Fleet> {
        let fleet = self.args.cluster.load_with(self.globals, context, &cluster.objects, facts, self.options.clone());
        fleet.map_err(|error| self.config.blame(error))
    }

    fn image_facts(&mut self, cluster: &Named, round: &Round, subjects: &[Subject]) -> anyhow::Result<Vec<Value>> {
        let Some(depth) = self.args.resolve_images else {
            ensure!(!self.args.sources.is_given(), "the flags for reading images need --resolve-images");
            return Ok(Vec::new());
        };
        self.globals.policy_with(images::OPERATION, "--resolve-images")?;
        let judged: Vec<_> = subjects.iter().map(|subject| subject.applied).collect();
        let gathered = self
            .args
            .sources
            .gather(&judged, depth == ImageDepth::Files, &|facts| self.load(cluster, &round.context, facts))?;
        self.lacks_images |= gathered.has_gaps;
        Ok(gathered.objects())
    }

    fn add_pools(&self, fleet: &Fleet, cluster: &Named, report: &mut Report) -> anyhow::Result<()> {
        let pools = if offers(fleet.policy(), "pools")? {
            fleet.call("pools", &json!({}))?
        } else {
            json!({"pools": fleet.pools()?})
        };
        let Pools { pools, findings } = Pools::deserialize(pools)?;
        for mut pool in pools {
            pool.cluster.clone_from(&cluster.name);
            pool.fails_the_run = pool.readiness.is_some_and(|readiness| self.question.fails_on(readiness));
            report.fleet.pools.push(pool);
        }
        report.fleet.findings.extend(findings.into_iter().map(|finding| (cluster.name.clone(), finding)));
        Ok(())
    }

    fn add_gaps(&self, fleet: &Fleet, answers: &[Answer], report: &mut Report) -> anyhow::Result<()> {
        if !offers(fleet.policy(), "gaps")? {
            return Ok(());
        }
        let entries = answers.iter().filter_map(|answer| answer.entry.as_ref().ok()?.as_ref());
        let namespaces: BTreeSet<&str> = entries.map(|entry| entry.identity.namespace.as_str()).collect();
        let skipped = answers
            .iter()
            .filter(|answer| matches!(answer.entry, Ok(None)))
            .map(|answer| &answer.subject.applied.object);
        let named = |it: &Object| json!({"apiVersion": it.api_version(), "kind": it.kind(), "name": it.name()});
        let request = json!({"namespaces": namespaces, "skipped": Vec::from_iter(skipped.map(named))});
        let mut gaps = Vec::deserialize(&fleet.call("gaps", &request)?["gaps"])?;
        gaps.retain(|gap| !report.gaps.contains(gap));
        report.gaps.append(&mut gaps);
        Ok(())
    }
}

/// Each object's answers from all clusters. A chart may make an object for one cluster that it does not for another.
fn side_by_side(mut by_rendering: Vec<Vec<Answer>>) -> Vec<Vec<Answer>> {
    if by_rendering.len() == 1 {
        return by_rendering.remove(0).into_iter().map(|answer| vec![answer]).collect();
    }
    let (mut places, mut all) = (HashMap::new(), Vec::<Vec<Answer>>::new());
    for answers in by_rendering {
        let mut occurrences = HashMap::new();
        for answer in answers {
            let occurrence = occurrences.entry(answer.subject.key()).and_modify(|count| *count += 1).or_insert(0);
            let place = *places.entry((answer.subject.key(), *occurrence)).or_insert(all.len());
            match all.get_mut(place) {
                Some(others) => others.push(answer),
                None => all.push(vec![answer]),
            }
        }
    }
    all
}

/// One object's answers as one.
fn merge<'a>(
    fleet: &Fleet,
    question: &impl Question,
    answers: Vec<Answer<'a>>,
) -> anyhow::Result<Result<Option<Entry<'a>>, Error>> {
    let mut parts = Vec::new();
    for Answer { subject, entry } in answers {
        match (subject.cluster, entry) {
            (Some(name), Ok(Some(entry))) => parts.push((name, entry)),
            (Some(_), Ok(None)) => {}
            (_, entry) => return Ok(entry),
        }
    }
    let standings: Vec<_> = parts.iter().map(|(_, entry)| entry.standing).collect();
    if standings.is_empty() {
        return Ok(Ok(None));
    }
    let standing = clusters::combine(fleet, &standings)?;
    Ok(Ok(Entry::over_clusters(parts, standing, question.fails_the_run(standing))))
}

fn threads_for(shares: usize) -> usize {
    if shares < 2 { 1 } else { shares.min(thread::available_parallelism().map_or(1, NonZero::get)) }
}
