//! The report as a comment for a pull request. Any text that can hold the user's words stands in a code span.

use std::io::{self, Write};

use podfate_api::Finding;
use podfate_manifests::Object;

use crate::Report;
use crate::causes::Cause;
use crate::diagnostic::{Detail, details, level};
use crate::escape::{markdown_cell, markdown_code};
use crate::grid::{Grid, Row};
use crate::style::Tone;
use crate::topics::headline;
use crate::words::counted;

/// The parts together are under four times this size, and so within GitHub's 65,536 characters for a comment.
const PART_BYTES: usize = 16_000;

/// Writes one comment.
pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let (headline, ending) = (report.conclusion_lines(markdown_code).join(" "), report.ending(markdown_code));
    writeln!(out, "## podfate\n\n{headline} {ending}\n")?;
    let limit = if report.verbose { usize::MAX } else { PART_BYTES };

    if !report.problems.is_empty() {
        writeln!(out, "### Unreadable input\n")?;
        let items = report.problems.iter().map(|problem| format!("- {}\n", markdown_code(&problem.to_string())));
        write_within(out, limit, items, report.problems.len(), "problem")?;
    }

    if !report.releases.unjudged.is_empty() {
        writeln!(out, "### Releases that were not judged\n")?;
        let lines = report.releases.unjudged_lines(report.verbose);
        write_within(
            out,
            limit / 4,
            lines.iter().map(|line| format!("- {}\n", markdown_code(line))),
            lines.len(),
            "cause",
        )?;
    }

    let causes = report.causes();
    if !causes.is_empty() {
        writeln!(out, "| holds up | cause | message |\n| --- | --- | --- |")?;
        write_within(out, limit / 4, causes.iter().map(cause), causes.len(), "cause")?;
    }

    let grid = Grid::of(report);
    if !grid.rows.is_empty() {
        let pools: String = grid.pools.iter().map(|pool| format!(" {} |", markdown_cell(pool))).collect();
        writeln!(out, "| workload | {} |{pools}", report.standing_name())?;
        writeln!(out, "|{}", " --- |".repeat(grid.pools.len() + 2))?;
        write_within(out, limit, grid.rows.iter().map(|it| row(report, it)), report.entries.len(), "workload")?;
    }

    let pool_topics = report.pool_topics();
    let topics = report.topics_beside(&pool_topics);
    if !topics.is_empty() {
        writeln!(out, "### Findings\n")?;
        let items = topics.iter().map(|it| item(it.first.finding, Some(it.first.entry.object), it.context(report)));
        write_within(out, limit, items, topics.len(), "finding")?;
    }
    if !pool_topics.is_empty() {
        writeln!(out, "### Nodes\n")?;
        let items = pool_topics.iter().map(|topic| item(topic.finding, None, topic.context(report)));
        write_within(out, limit / 8, items, pool_topics.len(), "finding")?;
    }
    let remarks = report.remark_lines(markdown_code).into_iter().map(|line| line + " ");
    writeln!(out, "{}Policy `sha256:{}`", String::from_iter(remarks), report.policy_sha256)
}

fn cause(cause: &Cause) -> String {
    let (name, message) = (markdown_cell(&cause.name()), markdown_cell(&cause.message()));
    format!("| {} | {} {name} | {message} |\n", cause.count(), level(cause.typical))
}

/// Writes pieces while they fit into `limit` bytes, then says how many of `total` are left out.
fn write_within(
    out: &mut dyn Write,
    mut limit: usize,
    pieces: impl Iterator<Item = String>,
    mut total: usize,
    noun: &str,
) -> io::Result<()> {
    for piece in pieces {
        let Some(left) = limit.checked_sub(piece.len()) else { break };
        (limit, total) = (left, total - 1);
        out.write_all(piece.as_bytes())?;
    }
    if total > 0 {
        writeln!(out, "\nNot shown: {}. `--verbose` shows everything.", counted(total, noun))?;
    }
    writeln!(out)
}

fn row(report: &Report, Row { entry, cells }: &Row) -> String {
    let word = |(word, tone): (&str, Tone)| if tone == Tone::Bad { format!("**{word}**") } else { word.to_owned() };
    let cells: String = cells.iter().map(|cell| format!(" {} |", cell.map_or("-".to_owned(), word))).collect();
    let standing = word((entry.label(), Tone::of_state(entry.standing.state)));
    format!("| {} | {standing} |{cells}\n", markdown_cell(&report.title_of(entry)))
}

fn item(finding: &Finding, object: Option<&Object>, context: Vec<Detail>) -> String {
    let mut item = format!("- **{}** {}", level(finding), markdown_code(&finding.rule));
    if let Some(object) = object {
        let span = object.locate(&finding.field);
        item += &format!(" at {}", markdown_code(&format!("{}:{}", span.file, span.line)));
    }
    item += &format!("\n  - {}", markdown_code(&headline(finding)));
    for (label, text) in context.into_iter().chain(details(finding, object)) {
        item += &if label.is_empty() { ", ".to_owned() } else { format!("\n  - {label}: ") };
        item += &markdown_code(&text);
    }
    item + "\n"
}
