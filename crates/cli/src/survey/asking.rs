//! Puts one question about every object to each cluster.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::thread;

use anyhow::{Context, ensure};
use podfate_host::{Error, Finding, Fleet};
use podfate_manifests::{Object, Problem};
use podfate_report::{Entry, Pool, Report};
use serde::Deserialize;
use serde_json::{Value, json};

use super::args::ImageDepth;
use super::rounds::{self, Round};
use super::{Question, SurveyArgs};
use crate::clusters::{self, Named};
use crate::config::Config;
use crate::globals::{Globals, offers};
use crate::input::{Unreadable, problem_with};
use crate::{images, parallel};

/// Each thread loads the fleet into an instance of its own, which fewer objects would not repay.
const OBJECTS_PER_THREAD: usize = 200;

type Answer<'a> = Result<Option<Entry<'a>>, Error>;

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
    pub objects: &'a [Object],
    /// Whether an image could not be read.
    pub lacks_images: bool,
}

impl<'a, Q: Question> Survey<'a, Q> {
    /// Puts the answers into `report`, and gives one of the fleets.
    pub fn fill<'r>(&mut self, report: &mut Report<'r>, clusters: &[Named]) -> anyhow::Result<Fleet>
    where
        'a: 'r,
    {
        let rounds = rounds::of(self.objects);
        let (mut by_cluster, mut last_fleet) = (Vec::new(), None);
        for cluster in clusters {
            let (fleet, answers) = self.ask_cluster(cluster, &rounds, report).map_err(|error| match &cluster.name {
                Some(name) if !error.is::<Unreadable>() && !error.is::<Problem>() => {
                    error.context(format!("cluster {name}"))
                }
                _ => error,
            })?;
            self.add_pools(&fleet, cluster, report)?;
            self.add_gaps(&fleet, &answers, report)?;
            by_cluster.push(answers.into_iter());
            last_fleet = Some(fleet);
        }
        let fleet = last_fleet.context("there is no cluster")?;
        for object in self.objects {
            match merge(&fleet, clusters, by_cluster.iter_mut().filter_map(Iterator::next).collect())? {
                Ok(Some(entry)) => report.entries.push(entry),
                Ok(None) => *report.skipped.entry(object.kind().unwrap_or_default()).or_default() += 1,
                Err(error) => report.problems.push(problem_with(object, error)),
            }
        }
        Ok(fleet)
    }

    /// The first round's fleet, and one answer for each object.
    fn ask_cluster(
        &mut self,
        cluster: &Named,
        rounds: &[Round],
        report: &Report,
    ) -> anyhow::Result<(Fleet, Vec<Answer<'a>>)> {
        let (objects, question, about) = (self.objects, self.question, report.policy);
        let mut answers: Vec<Answer> = objects.iter().map(|_| Ok(None)).collect();
        let mut first = None;
        for round in rounds {
            let fleet = self.load(cluster, round)?;
            let given = parallel::map(&round.judged, threads_for(round.judged.len()), |index| {
                question.ask(&fleet, about, &objects[*index])
            });
            round.judged.iter().zip(given).for_each(|(index, answer)| answers[*index] = answer);
            first.get_or_insert(fleet);
        }
        Ok((first.context("there is nothing to ask")?, answers))
    }

    fn load(&mut self, cluster: &Named, round: &Round) -> anyhow::Result<Fleet> {
        let Self { args, globals, config, .. } = *self;
        let load = |facts: &[Value]| {
            let fleet = args.cluster.load_with(globals, &round.context, &cluster.objects, facts, self.options.clone());
            fleet.map_err(|error| config.blame(error))
        };
        let Some(depth) = args.resolve_images else {
            ensure!(!args.sources.is_given(), "the flags for reading images need --resolve-images");
            return load(&[]);
        };
        globals.policy_with(images::OPERATION, "--resolve-images")?;
        let judged: Vec<&Object> = round.judged.iter().map(|index| &self.objects[*index]).collect();
        let gathered = args.sources.gather(&judged, depth == ImageDepth::Files, &load)?;
        let fleet = load(&gathered.objects())?;
        self.lacks_images |= gathered.has_gaps;
        Ok(fleet)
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
        let namespaces: BTreeSet<&str> =
            answers.iter().flatten().flatten().map(|entry| entry.identity.namespace.as_str()).collect();
        let skipped = self.objects.iter().zip(answers).filter(|(_, answer)| matches!(answer, Ok(None)));
        let named =
            |(it, _): (&Object, _)| json!({"apiVersion": it.api_version(), "kind": it.kind(), "name": it.name()});
        let request = json!({"namespaces": namespaces, "skipped": Vec::from_iter(skipped.map(named))});
        let mut gaps = Vec::deserialize(&fleet.call("gaps", &request)?["gaps"])?;
        gaps.retain(|gap| !report.gaps.contains(gap));
        report.gaps.append(&mut gaps);
        Ok(())
    }
}

/// One object's answers in each of `clusters`, as one.
fn merge<'a>(fleet: &Fleet, clusters: &[Named], answers: Vec<Answer<'a>>) -> anyhow::Result<Answer<'a>> {
    let mut parts = Vec::new();
    for (cluster, answer) in clusters.iter().zip(answers) {
        match (&cluster.name, answer) {
            (Some(name), Ok(Some(entry))) => parts.push((name.as_str(), entry)),
            (_, answer) => return Ok(answer),
        }
    }
    let standings: Vec<_> = parts.iter().map(|(_, entry)| entry.standing).collect();
    Ok(Ok(Entry::over_clusters(parts, clusters::combine(fleet, &standings)?)))
}

fn threads_for(objects: usize) -> usize {
    match objects / OBJECTS_PER_THREAD {
        0 | 1 => 1,
        wanted => wanted.min(thread::available_parallelism().map_or(1, NonZero::get)),
    }
}
