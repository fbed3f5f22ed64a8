//! What `check` and `what-if` share: ask about every object, then report.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use anyhow::bail;
use clap::ValueHint;
use podfate_host::{Description, Error, Fleet};
use podfate_manifests::Object;
use podfate_report::{Entry, Job, Report, diagnostic};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::cluster::ClusterArgs;
use crate::config::{Config, ConfigArgs};
use crate::exit::Exit;
use crate::globals::{Globals, offers};
use crate::images::{self, SourceArgs};
use crate::input::problem_with;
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

    /// `None` if the object makes no pod.
    fn ask<'a>(&self, fleet: &Fleet, policy: &Description, object: &'a Object) -> Result<Option<Entry<'a>>, Error>;
}

pub fn run(args: &SurveyArgs, globals: &Globals, config: &Config, question: &impl Question) -> anyhow::Result<Exit> {
    let input = podfate_manifests::read_paths(&args.paths).require_kinds();
    let mut options = config.options();
    options["verbose"] = json!(args.verbose);
    options["whatIf"] = question.change();
    let load = |facts: &[Value]| {
        args.cluster.load_with(globals, &input.objects, facts, options.clone()).map_err(|error| config.blame(error))
    };
    let (mut facts, mut lacks_images) = (Vec::new(), false);
    if let Some(depth) = args.resolve_images {
        globals.policy_with(images::OPERATION, "--resolve-images")?;
        let gathered = args.sources.gather(&input.objects, depth == ImageDepth::Files, &load)?;
        (facts, lacks_images) = (gathered.objects(), gathered.has_gaps);
    } else if args.sources.is_given() {
        bail!("the flags for reading images need --resolve-images");
    }
    let fleet = load(&facts)?;

    let mut report = Report {
        job: question.job(),
        policy: &fleet.policy().describe()?,
        policy_sha256: fleet.policy().sha256(),
        config_file: config.file(),
        working_folder: &std::env::current_dir().unwrap_or_default(),
        verbose: args.verbose,
        pools: fleet.pools()?,
        entries: Vec::new(),
        skipped: Default::default(),
        problems: input.problems,
        gaps: Vec::new(),
    };
    let answers = parallel::map(&input.objects, threads_for(input.objects.len()), |object| {
        question.ask(&fleet, report.policy, object)
    });
    for (object, answer) in input.objects.iter().zip(answers) {
        match answer {
            Ok(Some(entry)) => report.entries.push(entry),
            Ok(None) => *report.skipped.entry(object.kind().unwrap_or_default()).or_default() += 1,
            Err(error) => report.problems.push(problem_with(object, error)),
        }
    }
    if offers(fleet.policy(), "gaps")? {
        let namespaces: BTreeSet<&str> = report.entries.iter().map(|entry| entry.identity.namespace.as_str()).collect();
        report.gaps = Vec::deserialize(&fleet.call("gaps", &json!({"namespaces": namespaces}))?["gaps"])?;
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
    Ok(Exit::failed_if(report.entries.iter().any(|entry| entry.fails_the_run)))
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
