//! What the policy says of its own rules, for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use podfate_api::{Finding, RuleHelp, Severity};

use crate::escape::visible;
use crate::style::{BOLD, DIM};

/// A longer id pushes its own row to the right, not all of them.
const WIDEST_ID: usize = 60;

/// Writes one line for each rule.
pub fn write_list(out: &mut dyn Write, rules: &[RuleHelp]) -> io::Result<()> {
    write_table(out, &Vec::from_iter(rules.iter().map(|it| [it.id.as_str(), &it.source, &it.summary])))?;
    writeln!(out, "\n{DIM}`podfate rules ID` explains one.{DIM:#}")
}

/// Writes each rule with its help.
pub fn write_help(out: &mut dyn Write, rules: &[RuleHelp]) -> io::Result<()> {
    for RuleHelp { id, source, summary, help, upstream } in rules {
        writeln!(out, "{BOLD}{}{BOLD:#} ({})\n{}\n", visible(id), visible(source), visible(summary))?;
        write_markdown(out, help)?;
        if let Some(upstream) = upstream {
            writeln!(out, "\n{BOLD}Upstream{BOLD:#}: {}", visible(upstream))?;
        }
    }
    Ok(())
}

/// Writes rules as a table. Each row is an id, a source and a summary.
pub fn write_table(out: &mut dyn Write, rows: &[[&str; 3]]) -> io::Result<()> {
    let width = rows.iter().map(|[id, ..]| id.len()).max().unwrap_or(0).min(WIDEST_ID);
    for row in [["RULE", "SOURCE", "SUMMARY"]].iter().chain(rows) {
        let [id, source, summary] = row.map(visible);
        writeln!(out, "{id:width$}  {source:10}  {summary}")?;
    }
    Ok(())
}

/// An example loses its fences and is indented. A diff is coloured.
fn write_markdown(out: &mut dyn Write, text: &str) -> io::Result<()> {
    let mut language = None;
    for line in text.trim().lines() {
        if let Some(name) = line.strip_prefix("```") {
            language = if language.is_none() { Some(name) } else { None };
            continue;
        }
        let style = match (language, line.chars().next()) {
            (Some("diff"), Some('+')) => AnsiColor::Green.on_default(),
            (Some("diff"), Some('-')) => AnsiColor::Red.on_default(),
            _ => Style::new(),
        };
        let indent = if language.is_some() && !line.is_empty() { "    " } else { "" };
        writeln!(out, "{indent}{style}{}{style:#}", visible(line))?;
    }
    Ok(())
}

/// Tells where to read more of the first finding that asks something of the user.
pub(crate) fn write_pointer<'a>(
    out: &mut dyn Write,
    mut findings: impl Iterator<Item = &'a Finding>,
) -> io::Result<()> {
    match findings.find(|finding| finding.severity != Severity::Note && finding.waiver.is_none()) {
        Some(finding) => writeln!(out, "{DIM}More on a rule: podfate rules {}{DIM:#}\n", visible(&finding.rule)),
        None => Ok(()),
    }
}
