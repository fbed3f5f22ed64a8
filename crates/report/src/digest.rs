//! A large report on one screen of a terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::causes::{Cause, PoolCounts};
use crate::diagnostic::{self, level};
use crate::escape::visible;
use crate::grid::Grid;
use crate::style::{BOLD, DIM, Tone};
use crate::{Report, some_of};

const POOLS_SHOWN: usize = 12;
const NODE_FINDINGS_SHOWN: usize = 3;
const CAUSES_SHOWN: usize = 8;
const WORKLOADS_SHOWN: usize = 2;

/// Shows as many causes as fit in `room` lines.
pub fn write(out: &mut dyn Write, report: &Report, room: usize) -> io::Result<()> {
    let (causes, mut shown) = (report.causes(), CAUSES_SHOWN);
    while shown > 1 && room < usize::MAX && lines_of(|out| write_with(out, report, &causes, shown))? > room {
        shown -= 1;
    }
    write_with(out, report, &causes, shown)
}

fn write_with(out: &mut dyn Write, report: &Report, causes: &[Cause], shown: usize) -> io::Result<()> {
    let quote = |text: &str| visible(text).into_owned();
    for line in report.conclusion_lines(quote) {
        writeln!(out, "{BOLD}{line}{BOLD:#}")?;
    }
    let of_pools: Vec<_> = report.pool_topics().into_iter().filter(|topic| topic.is_grave()).collect();
    let blocking = of_pools.first().map(|topic| topic.finding).filter(|finding| Tone::of_finding(finding) == Tone::Bad);
    if let Some(first) = blocking.or(causes.first().map(|cause| cause.typical)).filter(|it| !it.fix.is_empty()) {
        writeln!(out, "Start with {}: {}", visible(&first.rule), visible(&first.fix))?;
    }
    writeln!(out)?;
    write_pools(out, &report.pool_counts(&Grid::new(report, true)))?;
    for topic in of_pools.iter().take(NODE_FINDINGS_SHOWN) {
        diagnostic::finding(out, topic.finding, None, &topic.context(report))?;
    }
    for cause in causes.iter().take(shown) {
        match &cause.sightings[..] {
            // In a repository the line to edit is hard to find, so a failure of one workload keeps it.
            [only] if report.releases.are_of_a_repository() && Tone::of_finding(only.finding) == Tone::Bad => {
                diagnostic::finding(out, only.finding, Some(only.entry.object), &only.context(report))?;
            }
            _ => write_cause(out, report, cause)?,
        }
    }
    let further = of_pools.iter().skip(NODE_FINDINGS_SHOWN).map(|topic| format!("{} (nodes)", topic.finding.rule));
    let further: Vec<String> =
        further.chain(causes.iter().skip(shown).map(|it| format!("{} ({})", it.name(), it.sightings.len()))).collect();
    if !further.is_empty() {
        writeln!(out, "Further causes: {}.", visible(&some_of(further.iter(), CAUSES_SHOWN)))?;
    }
    writeln!(out, "{DIM}--verbose or -o html gives every finding with its source line.{DIM:#}")?;
    report.remark_lines(quote).iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn write_pools(out: &mut dyn Write, pools: &[PoolCounts]) -> io::Result<()> {
    let shown = &pools[..pools.len().min(POOLS_SHOWN)];
    let width = shown.iter().map(|pool| visible(&pool.title).width()).fold("POOL".len(), usize::max);
    writeln!(out, "{BOLD}{:width$}  NODES  WORKLOADS{BOLD:#}", "POOL")?;
    for pool @ PoolCounts { title, nodes, .. } in shown {
        let answers = pool.phrases().map(|(text, tone)| format!("{}{text}{:#}", tone.style(), tone.style()));
        let (title, answers) = (visible(title), Vec::from_iter(answers).join(", "));
        writeln!(out, "{title}{:padding$}  {nodes:>5}  {answers}", "", padding = width - title.width())?;
    }
    if pools.len() > shown.len() {
        writeln!(out, "{DIM}and {} more{DIM:#}", pools.len() - shown.len())?;
    }
    writeln!(out)
}

fn write_cause(out: &mut dyn Write, report: &Report, cause: &Cause) -> io::Result<()> {
    let Cause { typical, sightings, pools, .. } = cause;
    let (style, title) = (Tone::of_finding(typical).style(), format!("{}[{}]", level(typical), cause.name()));
    let (count, message) = (cause.count(), cause.message());
    writeln!(out, "{BOLD}{count}{BOLD:#}  {style}{}{style:#}: {}", visible(&title), visible(&message))?;
    let places =
        sightings.iter().take(WORKLOADS_SHOWN).map(|it| format!("{} ({})", report.title_of(it.entry), it.place()));
    let mut places = places.collect::<Vec<_>>().join(", ");
    if sightings.len() > WORKLOADS_SHOWN {
        places += &format!(" and {} more", sightings.len() - WORKLOADS_SHOWN);
    }
    for (label, text) in [("in", &places), ("on", &report.some_pools(pools)), ("fix", &cause.fix())] {
        if !text.is_empty() {
            writeln!(out, "  {BOLD}{label}{BOLD:#}: {}", visible(text))?;
        }
    }
    writeln!(out)
}

/// How many lines `write` writes.
pub(crate) fn lines_of(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<usize> {
    let mut text = Vec::new();
    write(&mut text)?;
    Ok(text.iter().filter(|byte| **byte == b'\n').count())
}
