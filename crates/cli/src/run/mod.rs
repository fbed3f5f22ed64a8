//! What `check` and `what-if` share: read the input, have the policy judge it, and report.

mod about;
mod args;
mod baseline;
mod live;
mod results;

use std::io::{self, Write};

use anyhow::bail;
use podfate_api::{Change, Ending, FailOn, Options, RulesRequest};
use podfate_report::Report;

pub use self::args::RunArgs;
use self::args::{Format, ImageDepth};
use crate::clusters::Clusters;
use crate::config::Config;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::request::Request;
use crate::{output, releases};

/// Judges the input as it is, or under a `change`.
pub fn run(
    args: &RunArgs,
    globals: &Globals,
    config: &Config,
    change: Option<Change>,
    fail_on: Option<FailOn>,
) -> anyhow::Result<Exit> {
    let policy = globals.policy()?;
    let baseline = args.baseline.as_deref().map(|path| baseline::read(&policy, path)).transpose()?.unwrap_or_default();
    let mut options =
        Options { verbose: args.verbose, what_if: change, fail_on, baseline, ..args.cluster.options(globals, config) };

    let others: Vec<_> = args.baseline.iter().chain(&args.write_baseline).chain(&args.clusters).cloned().collect();
    let render = |clusters: &Clusters, options: &Options| {
        args.render.render(
            &args.paths,
            &policy,
            config,
            clusters,
            options,
            &[&others[..], &args.cluster.cluster].concat(),
        )
    };
    let mut clusters = Clusters::read(&args.cluster, &args.clusters, config)?;
    let (renderings, gaps) = if args.live {
        live::read(args, &policy, &mut clusters, &mut options, render)?
    } else {
        (render(&clusters, &options)?, Vec::new())
    };

    let mut request = Request::new(&clusters, &renderings, options, config);
    let lacks_images = match args.resolve_images {
        Some(depth) => request.add_image_facts(&policy, &args.sources, depth == ImageDepth::Files)?.has_gaps,
        None if args.sources.is_given() => bail!("the flags for reading images need --resolve-images"),
        None => false,
    };
    let (problems, (mut releases, rows)) = (releases::problems(&renderings), releases::account(&renderings));
    request.run.ending = Ending {
        is_incomplete: lacks_images || !problems.is_empty() || !releases.unjudged.is_empty(),
        allow_empty: args.allow_empty,
        accept_findings: args.write_baseline.is_some(),
    };
    let mut answer = request.judge(&policy)?;

    releases.rivals = answer.rivals;
    let mut summary = answer.conclusion.summary;
    let remarks = renderings.iter().take(1).flat_map(|rendering| &rendering.deployed.remarks);
    summary.not_checked.splice(..0, gaps);
    summary.not_checked.extend(remarks.map(|remark| releases::gap(remark, args.verbose)));
    let is_sarif = args.report.iter().map(|(format, _)| format).chain([&args.output]).any(|it| *it == Format::Sarif);
    let mut report = Report {
        change: request.run.options.what_if.as_ref(),
        since: args.render.since.as_deref(),
        exit: (answer.conclusion.exit, answer.conclusion.exit_code),
        about: about::lines(args, &clusters, &globals.now()),
        policy_sha256: policy.sha256(),
        rules: if is_sarif { policy.ask(&RulesRequest::default())?.rules } else { Vec::new() },
        config_file: config.file(),
        waiver_lines: config.waiver_lines(),
        working_folder: &std::env::current_dir().unwrap_or_default(),
        verbose: args.verbose,
        fleet: Default::default(),
        entries: Vec::new(),
        summary,
        problems,
        releases,
    };
    for pools in answer.conclusion.clusters {
        report.fleet.add(request.cluster_name(pools.cluster), pools);
    }
    results::add(&mut report, &request, &rows, &mut answer.results, &answer.conclusion.workloads);

    output::diagnostics(|out| podfate_report::write_failures(out, &report.problems, &report.releases, args.verbose));
    let print = |out: &mut dyn Write| write(out, &report, args.output);
    if args.output == Format::Text { output::styled(print) } else { output::plain(print) }?;
    for (format, path) in &args.report {
        output::file(path, *format == Format::Text, |out| write(out, &report, *format))?;
    }
    match answer.conclusion.exit {
        // A run that could not read everything ends otherwise, so it cannot empty a baseline.
        podfate_api::Exit::Passed => {
            args.write_baseline.iter().try_for_each(|path| baseline::write(&policy, &report, path))?;
            Ok(Exit::Passed)
        }
        podfate_api::Exit::Failed => Ok(Exit::Failed),
        podfate_api::Exit::Incomplete => Ok(Exit::CouldNotRun),
        podfate_api::Exit::NoWorkload => bail!("the input holds no workload; pass --allow-empty if that is expected"),
        podfate_api::Exit::NothingTried => {
            bail!("no workload reaches a pool, so the change was tried on nothing; `podfate check` says why")
        }
    }
}

fn write(out: &mut dyn Write, report: &Report, format: Format) -> io::Result<()> {
    match format {
        Format::Text => podfate_report::text::write(out, report),
        Format::Json => podfate_report::json::write(out, report),
        Format::Sarif => podfate_report::sarif::write(out, report),
        Format::Junit => podfate_report::junit::write(out, report),
        Format::Github => podfate_report::github::write(out, report),
        Format::Markdown => podfate_report::markdown::write(out, report),
        Format::Html => podfate_report::html::write(out, report),
    }
}
