//! What `check` and `what-if` share: ask about every object, then report.

mod args;
mod asking;
mod live;
mod subject;

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, bail};
use podfate_host::{Description, Error, Fleet, Policy};
use podfate_report::{Entry, Job, Readiness, Report, Standing, UnusedWaiver};
use serde::Deserialize;
use serde_json::{Value, json};

use self::args::Format;
pub use self::args::SurveyArgs;
use self::asking::Survey;
pub use self::subject::Subject;
use crate::clusters::{Clusters, Named};
use crate::config::Config;
use crate::exit::Exit;
use crate::globals::{Globals, offers};
use crate::{baseline, clusters, output, releases};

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

    /// Whether a workload with this answer fails the run.
    fn fails_the_run(&self, standing: Standing) -> bool;

    /// `None` if the object makes no pod.
    fn ask<'a>(&self, fleet: &Fleet, policy: &Description, subject: &Subject<'a>) -> Result<Option<Entry<'a>>, Error>;
}

pub fn run(args: &SurveyArgs, globals: &Globals, config: &Config, question: &impl Question) -> anyhow::Result<Exit> {
    let policy = policy_for(args, globals)?;
    let mut options = config.options();
    options["verbose"] = json!(args.verbose);
    options["whatIf"] = question.change();
    options["baseline"] = args.baseline.as_deref().map_or(Ok(Value::Null), baseline::read)?;

    let others: Vec<_> = args.baseline.iter().chain(&args.write_baseline).chain(&args.clusters).cloned().collect();
    let load = |own: &Named| {
        args.cluster.load_with(globals, &[], &own.objects, &[], options.clone()).map_err(|it| config.blame(it))
    };
    let render =
        |clusters: &Clusters| args.render.render(&args.paths, config, (&args.cluster, clusters), &others, &load);
    let (clusters, renderings, gaps) = if args.live {
        live::read(args, &policy, question, render)?
    } else {
        let clusters = Clusters::read(&args.clusters, config)?;
        let renderings = render(&clusters)?;
        (clusters, renderings, Vec::new())
    };
    let (releases, rows) = releases::account(&renderings);
    let mut report = Report {
        job: question.job(),
        policy: &policy.describe()?,
        policy_sha256: policy.sha256(),
        help: if matches!(args.output, Format::Sarif) { help(&policy)? } else { HashMap::new() },
        config_file: config.file(),
        working_folder: &std::env::current_dir().unwrap_or_default(),
        verbose: args.verbose,
        fleet: Default::default(),
        entries: Vec::new(),
        skipped: Default::default(),
        problems: releases::problems(&renderings),
        releases,
        gaps,
        unused_waivers: Vec::new(),
    };
    let mut survey = Survey { args, globals, config, question, options, rows, lacks_images: false };
    let fleet = survey.fill(&mut report, &clusters, &renderings)?;
    let remarks = renderings.iter().take(1).flat_map(|rendering| &rendering.deployed.remarks);
    report.gaps.extend(remarks.map(|remark| releases::gap(remark, args.verbose)));
    report.unused_waivers = unused_waivers(&fleet, config, &report)?;
    report.problems.sort_by(|a, b| (&a.file, a.line()).cmp(&(&b.file, b.line())));
    // Several releases may hold the same file.
    report.problems.dedup();

    output::diagnostics(|out| podfate_report::write_failures(out, &report.problems, &report.releases, args.verbose));
    print(&report, args.output)?;
    if survey.lacks_images || !report.problems.is_empty() || !report.releases.unjudged.is_empty() {
        return Ok(Exit::CouldNotRun);
    }
    if report.entries.is_empty() && !args.allow_empty {
        bail!("the input holds no workload; pass --allow-empty if that is expected");
    }
    // A run that could not read everything has not come this far, so it cannot empty a baseline.
    if let Some(path) = &args.write_baseline {
        let mut json = Vec::new();
        podfate_report::json::write(&mut json, &report)?;
        std::fs::write(path, baseline::of_report(&json)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
        return Ok(Exit::Passed);
    }
    let has_failed_pool = report.fleet.pools.iter().any(|pool| pool.fails_the_run);
    let has_failed = has_failed_pool || report.entries.iter().any(|entry| entry.fails_the_run);
    if !has_failed && report.tried_the_change_nowhere() && !args.allow_empty {
        bail!("no workload reaches a pool, so the change was tried on nothing; `podfate check` says why");
    }
    Ok(Exit::failed_if(has_failed))
}

/// An older policy would pass over some flags in silence.
fn policy_for(args: &SurveyArgs, globals: &Globals) -> anyhow::Result<Policy> {
    let needs = [
        (!args.clusters.is_empty(), clusters::OPERATION, "--clusters"),
        (args.baseline.is_some(), "waivers", "--baseline"),
        (args.live, "select", "--live"),
    ];
    for (_, operation, flag) in needs.into_iter().filter(|(is_given, ..)| *is_given) {
        globals.policy_with(operation, flag)?;
    }
    globals.policy()
}

/// Each rule's help, by id.
fn help(policy: &Policy) -> anyhow::Result<HashMap<String, String>> {
    if !offers(policy, "rules")? {
        return Ok(HashMap::new());
    }
    let answer = policy.call("rules", &json!({}))?;
    let help = |rule: &Value| Some((rule["id"].as_str()?.to_owned(), rule["help"].as_str()?.to_owned()));
    Ok(answer["rules"].as_array().into_iter().flatten().filter_map(help).collect())
}

fn unused_waivers(fleet: &Fleet, config: &Config, report: &Report) -> anyhow::Result<Vec<UnusedWaiver>> {
    if config.file().is_none() || !offers(fleet.policy(), "waivers")? {
        return Ok(Vec::new());
    }
    let waived: BTreeSet<_> = report.waived().collect();
    let mut unused = Vec::<UnusedWaiver>::deserialize(&fleet.call("waivers", &json!({"waived": waived}))?["unused"])?;
    unused.iter_mut().for_each(|waiver| waiver.line = config.line_of_waiver(waiver.index));
    Ok(unused)
}

fn print(report: &Report, format: Format) -> anyhow::Result<()> {
    match format {
        Format::Text => output::styled(|out| podfate_report::text::write(out, report)),
        Format::Json => output::plain(|out| podfate_report::json::write(out, report)),
        Format::Sarif => output::plain(|out| podfate_report::sarif::write(out, report)),
        Format::Junit => output::plain(|out| podfate_report::junit::write(out, report)),
        Format::Github => output::plain(|out| podfate_report::github::write(out, report)),
        Format::Markdown => output::plain(|out| podfate_report::markdown::write(out, report)),
        Format::Html => output::plain(|out| podfate_report::html::write(out, report)),
    }
}
