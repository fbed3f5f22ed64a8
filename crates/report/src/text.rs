//! The report for a terminal: findings, the grid, the summary.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::digest::lines_of;
use crate::escape::visible;
use crate::grid::{Grid, Row};
use crate::style::{BOLD, DIM, Tone};
use crate::topics::{PoolTopic, Topic};
use crate::{Report, diagnostic, digest, rules, write_failures};

/// A report with more findings to show, or more workloads in trouble, is a digest.
const MOST_TOPICS: usize = 15;
const MOST_ROWS: usize = 40;
const MOST_LINES: usize = 79;

/// When the pools' columns are wider than this, they get numbers for names and marks for words.
const WIDEST_POOL_COLUMNS: usize = 80;
/// A longer name pushes its own row to the right, not all of them.
const WIDEST_COLUMN: usize = 72;
const UNREACHABLE: &str = "-";

type Line = Vec<(String, Style)>;

/// Writes the findings, the grid and the summary, or a digest of them.
pub fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let of_pools = report.pool_topics();
    let topics = report.topics_beside(&of_pools);
    let troubled = report.entries.iter().filter(|entry| Tone::of_state(entry.standing.state) != Tone::Good).count();
    // A repository's report fits a screen or two, with what stands above it on standard error.
    let room = match report.releases.are_of_a_repository() && !report.verbose {
        true => MOST_LINES
            .saturating_sub(2 + lines_of(|out| write_failures(out, &report.problems, &report.releases, false))?),
        false => usize::MAX,
    };
    let is_large = !report.verbose && (topics.len() > MOST_TOPICS || troubled > MOST_ROWS);
    if is_large || (room < usize::MAX && lines_of(|out| write_in_full(out, report, &of_pools, &topics))? > room) {
        digest::write(out, report, room)?;
    } else {
        write_in_full(out, report, &of_pools, &topics)?;
    }
    writeln!(out, "{DIM}Policy sha256:{}{DIM:#}", report.policy_sha256)?;
    writeln!(out, "{BOLD}{}{BOLD:#}", report.ending(str::to_owned))
}

fn write_in_full(out: &mut dyn Write, report: &Report, of_pools: &[PoolTopic], topics: &[Topic]) -> io::Result<()> {
    for topic in of_pools.iter().filter(|topic| topic.is_grave()) {
        diagnostic::finding(out, topic.finding, None, &topic.context(report))?;
    }
    for topic in topics {
        diagnostic::finding(out, topic.first.finding, Some(topic.first.entry.object), &topic.context(report))?;
    }
    for topic in of_pools.iter().filter(|topic| !topic.is_grave()) {
        diagnostic::finding(out, topic.finding, None, &topic.context(report))?;
    }
    rules::write_pointer(out, topics.iter().map(|topic| topic.first.finding))?;
    let grid = Grid::of(report);
    // The summary says all that a grid of one cell would.
    if !grid.rows.is_empty() && (report.entries.len() > 1 || grid.pools.len() > 1) {
        write_grid(out, report, &grid)?;
    }
    let quote = |text: &str| visible(text).into_owned();
    report.conclusion_lines(quote).iter().chain(&report.remark_lines(quote)).try_for_each(|it| writeln!(out, "{it}"))
}

fn write_grid(out: &mut dyn Write, report: &Report, grid: &Grid) -> io::Result<()> {
    let width = |(column, pool): (usize, &String)| {
        let words = grid.rows.iter().filter_map(|row| row.cells[column]).map(|(word, _)| word.len());
        words.fold(pool.width(), usize::max) + 2
    };
    let crowded = grid.pools.iter().enumerate().map(width).sum::<usize>() > WIDEST_POOL_COLUMNS;

    let pool_title = |(pool, number): (&String, usize)| if crowded { number.to_string() } else { visible(pool).into() };
    let mut titles = names(report, "WORKLOAD".into(), "RELEASE", "ENVIRONMENT");
    titles.push(report.standing_name().to_uppercase());
    let wide_gaps = titles.len();
    let header = titles.into_iter().chain(grid.pools.iter().zip(1..).map(pool_title)).map(|title| (title, BOLD));
    let lines: Vec<Line> =
        [header.collect()].into_iter().chain(grid.rows.iter().map(|row| line(report, row, crowded))).collect();
    write_columns(out, &lines, wide_gaps, if crowded { 1 } else { 2 })?;

    if grid.rows.len() < report.entries.len() {
        let hidden = report.entries.len() - grid.rows.len();
        writeln!(out, "{DIM}and {hidden} more with nothing amiss (--verbose lists them){DIM:#}")?;
    }
    if crowded {
        write_legend(out, grid)?;
    }
    writeln!(out)
}

/// The first cells of a row, without those that would be the same in every row.
fn names(report: &Report, workload: String, release: &str, environment: &str) -> Vec<String> {
    let releases = &report.releases;
    let release = releases.are_telling().then(|| release.into());
    [Some(workload), release, releases.has_environments().then(|| environment.into())].into_iter().flatten().collect()
}

fn line(report: &Report, Row { entry, cells }: &Row, crowded: bool) -> Line {
    let (release, environment) = entry.release.as_ref().map_or(("", ""), |it| (&it.name, &it.environment));
    let names = names(report, entry.identity.to_string(), release, environment);
    let names = names.iter().map(|name| (visible(name).into_owned(), Style::new()));
    let standing = (entry.label().to_owned(), Tone::of_state(entry.standing.state).style());
    let cells = cells.iter().map(|cell| match cell {
        Some((_, tone)) if crowded => (tone.mark().to_string(), tone.style()),
        Some((word, tone)) => ((*word).to_owned(), tone.style()),
        None => (UNREACHABLE.to_owned(), DIM),
    });
    names.chain([standing]).chain(cells).collect()
}

/// The first `wide_gaps` columns are always followed by two spaces, and the pools' by `pool_gap`.
fn write_columns(out: &mut dyn Write, lines: &[Line], wide_gaps: usize, pool_gap: usize) -> io::Result<()> {
    let columns = lines.first().map_or(0, Vec::len);
    let widest =
        |column: usize| lines.iter().map(|line| line[column].0.width()).filter(|it| *it <= WIDEST_COLUMN).max();
    let widths: Vec<usize> = (0..columns).map(|column| widest(column).unwrap_or(0)).collect();
    for line in lines {
        let mut padding = 0;
        for (column, (text, style)) in line.iter().enumerate() {
            write!(out, "{:padding$}{style}{text}{style:#}", "")?;
            padding = widths[column].saturating_sub(text.width()) + if column < wide_gaps { 2 } else { pool_gap };
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_legend(out: &mut dyn Write, grid: &Grid) -> io::Result<()> {
    let mut meanings: BTreeMap<Tone, BTreeSet<&str>> = BTreeMap::new();
    for (word, tone) in grid.rows.iter().flat_map(|row| row.cells.iter().flatten()) {
        meanings.entry(*tone).or_default().insert(word);
    }
    writeln!(out)?;
    for (tone, words) in meanings {
        let style = tone.style();
        write!(out, "{style}{}{style:#} {}   ", tone.mark(), Vec::from_iter(words).join(" or "))?;
    }
    writeln!(out, "{DIM}{UNREACHABLE}{DIM:#} not reachable")?;
    for (pool, number) in grid.pools.iter().zip(1..) {
        writeln!(out, "{BOLD}{number:>3}{BOLD:#} {}", visible(pool))?;
    }
    Ok(())
}
