//! What `check` and `what-if` share: ask about every object, then report.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, bail, ensure};
use clap::ValueHint;
use podfate_host::{Description, Error, Finding, Fleet};
use podfate_manifests::{Object, Problem};
use podfate_report::{Entry, Job, Pool, Readiness, Report, diagnostic};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::cluster::ClusterArgs;
use crate::clusters::{self, Named};
use crate::config::{Config, ConfigArgs};
use crate::exit::Exit;
use crate::globals::{Globals, offers};
use crate::images::{self, SourceArgs};
use crate::input::{Unreadable, problem_with};
use crate::{output, parallel};

/// Each thread loads the fleet into an instance of its own, which fewer objects would not repay.
const OBJECTS_PER_THREAD: usize = 200;

#[derive(clap::Args)]
#[group(skip)]
pub struct SurveyArgs {
    /// Manifests: files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    pub cluster: ClusterArgs,

    /// One cluster, or a folder with a file or subfolder for each, judged apart; may be repeated
    #[arg(long, value_name = "FILE|DIR", value_hint = ValueHint::AnyPath)]
    clusters: Vec<PathBuf>,

    #[command(flatten)]
    pub config: ConfigArgs,

    /// The report's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,

    /// Exit 0, not 2, when the input holds no workload
    #[arg(long)]
    allow_empty: bool,

    /// List every workload and place, and what was assumed to exist
    #[arg(short, long)]
    verbose: bool,

    /// Read the images first, as `podfate images` does; with =files, also their layers
    #[arg(long, value_name = "DEPTH", num_args = 0..=1, require_equals = true, default_missing_value = "config")]
    resolve_images: Option<ImageDepth>,

    #[command(flatten)]
    sources: SourceArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ImageDepth {
    Config,
    Files,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Sarif,
    Junit,
    Github,
    Markdown,
}

/// A question that is put to every object.
pub trait Question: Sync {
    fn job(&self) -> Job;

    /// The policy's `whatIf` option.
    fn change(&self) -> Value {
        Value::Null
    }

    /// Whether a pool with this readiness fails the run.
    fn fails_on(&self, _: Readiness) -> bool {
        false
    }

    /// `None` if the object makes no pod.
    fn ask<'a>(&self, fleet: &Fleet, policy: &Description, object: &'a Object) -> Result<Option<Entry<'a>>, Error>;
}

type Answer<'a> = Result<Option<Entry<'a>>, Error>;

/// The `pools` operation's answer.
#[derive(Deserialize)]
struct Pools {
    pools: Vec<Pool>,
    #[serde(default)]
    findings: Vec<Finding>,
}

/// One run's question and input, to be put to each cluster.
struct Survey<'a, Q> {
    args: &'a SurveyArgs,
    globals: &'a Globals,
    config: &'a Config,
    question: &'a Q,
    objects: &'a [Object],
}

impl<'a, Q: Question> Survey<'a, Q> {
    /// The fleet, and whether an image could not be read.
    fn load(&self, cluster: &Named) -> anyhow::Result<(Fleet, bool)> {
        let Self { args, globals, config, objects, .. } = *self;
        let mut options = config.options();
        options["verbose"] = json!(args.verbose);
        options["whatIf"] = self.question.change();
        let load = |facts: &[Value]| {
            let fleet = args.cluster.load_with(globals, objects, &cluster.objects, facts, options.clone());
            fleet.map_err(|error| config.blame(error))
        };
        let Some(depth) = args.resolve_images else {
            ensure!(!args.sources.is_given(), "the flags for reading images need --resolve-images");
            return Ok((load(&[])?, false));
        };
        globals.policy_with(images::OPERATION, "--resolve-images")?;
        let gathered = args.sources.gather(objects, depth == ImageDepth::Files, &load)?;
        Ok((load(&gathered.objects())?, gathered.has_gaps))
    }

    /// One answer for each object. The cluster's pools and gaps go into `report`.
    fn ask(&self, fleet: &Fleet, cluster: &Named, report: &mut Report) -> anyhow::Result<Vec<Answer<'a>>> {
        let (policy, question) = (fleet.policy(), self.question);
        let pools =
            if offers(policy, "pools")? { fleet.call("pools", &json!({}))? } else { json!({"pools": fleet.pools()?}) };
        let Pools { pools, findings } = Pools::deserialize(pools)?;
        for mut pool in pools {
            pool.cluster.clone_from(&cluster.name);
            pool.fails_the_run = pool.readiness.is_some_and(|readiness| question.fails_on(readiness));
            report.fleet.pools.push(pool);
        }
        report.fleet.findings.extend(findings.into_iter().map(|finding| (cluster.name.clone(), finding)));

        let about = report.policy;
        let answers =
            parallel::map(self.objects, threads_for(self.objects.len()), |object| question.ask(fleet, about, object));
        let answers: Vec<_> = answers.collect();
        if offers(policy, "gaps")? {
            let namespaces: BTreeSet<&str> =
                answers.iter().flatten().flatten().map(|entry| entry.identity.namespace.as_str()).collect();
            let mut gaps = Vec::deserialize(&fleet.call("gaps", &json!({"namespaces": namespaces}))?["gaps"])?;
            gaps.retain(|gap| !report.gaps.contains(gap));
            report.gaps.append(&mut gaps);
        }
        Ok(answers)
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

pub fn run(args: &SurveyArgs, globals: &Globals, config: &Config, question: &impl Question) -> anyhow::Result<Exit> {
    let input = podfate_manifests::read_paths(&args.paths).require_kinds();
    let clusters = clusters::read(&args.clusters)?;
    let policy = if args.clusters.is_empty() {
        globals.policy()?
    } else {
        globals.policy_with(clusters::OPERATION, "--clusters")?
    };
    let mut report = Report {
        job: question.job(),
        policy: &policy.describe()?,
        policy_sha256: policy.sha256(),
        config_file: config.file(),
        working_folder: &std::env::current_dir().unwrap_or_default(),
        verbose: args.verbose,
        fleet: Default::default(),
        entries: Vec::new(),
        skipped: Default::default(),
        problems: input.problems,
        gaps: Vec::new(),
    };
    let survey = Survey { args, globals, config, question, objects: &input.objects };
    let (mut by_cluster, mut last_fleet, mut lacks_images) = (Vec::new(), None, false);
    for cluster in &clusters {
        let in_cluster = |error: anyhow::Error| match &cluster.name {
            Some(name) if !error.is::<Unreadable>() && !error.is::<Problem>() => {
                error.context(format!("cluster {name}"))
            }
            _ => error,
        };
        let (fleet, has_gaps) = survey.load(cluster).map_err(in_cluster)?;
        lacks_images |= has_gaps;
        by_cluster.push(survey.ask(&fleet, cluster, &mut report)?.into_iter());
        last_fleet = Some(fleet);
    }
    let fleet = last_fleet.context("there is no cluster")?;
    for object in &input.objects {
        match merge(&fleet, &clusters, by_cluster.iter_mut().filter_map(Iterator::next).collect())? {
            Ok(Some(entry)) => report.entries.push(entry),
            Ok(None) => *report.skipped.entry(object.kind().unwrap_or_default()).or_default() += 1,
            Err(error) => report.problems.push(problem_with(object, error)),
        }
    }
    report.problems.sort_by(|a, b| (&a.file, a.line()).cmp(&(&b.file, b.line())));

    output::diagnostics(|out| diagnostic::problems(out, &report.problems));
    print(&report, args.output)?;
    if lacks_images || !report.problems.is_empty() {
        return Ok(Exit::CouldNotRun);
    }
    if report.entries.is_empty() && !args.allow_empty {
        bail!("the input holds no workload; pass --allow-empty if that is expected");
    }
    let has_failed_pool = report.fleet.pools.iter().any(|pool| pool.fails_the_run);
    Ok(Exit::failed_if(has_failed_pool || report.entries.iter().any(|entry| entry.fails_the_run)))
}

fn print(report: &Report, format: Format) -> anyhow::Result<()> {
    match format {
        Format::Text => output::styled(|out| podfate_report::text::write(out, report)),
        Format::Json => output::plain(|out| podfate_report::json::write(out, report)),
        Format::Sarif => output::plain(|out| podfate_report::sarif::write(out, report)),
        Format::Junit => output::plain(|out| podfate_report::junit::write(out, report)),
        Format::Github => output::plain(|out| podfate_report::github::write(out, report)),
        Format::Markdown => output::plain(|out| podfate_report::markdown::write(out, report)),
    }
}

fn threads_for(objects: usize) -> usize {
    match objects / OBJECTS_PER_THREAD {
        0 | 1 => 1,
        wanted => wanted.min(thread::available_parallelism().map_or(1, NonZero::get)),
    }
}
