//! What could not be read or rendered, for a terminal.

use std::io::{self, Write};

use podfate_manifests::Problem;

use crate::diagnostic;
use crate::escape::visible;
use crate::releases::{MEMBERS_SHOWN, Releases};
use crate::style::{BOLD, DIM, GUTTER, Tone};
use crate::words::{counted, some_of};

const PROBLEMS_SHOWN: usize = 10;

/// Writes for a terminal what could not be read, and the releases that were not judged by cause.
pub fn write_failures(out: &mut dyn Write, problems: &[Problem], releases: &Releases, verbose: bool) -> io::Result<()> {
    let most = if releases.are_of_a_repository() { MEMBERS_SHOWN } else { PROBLEMS_SHOWN };
    let (shown, rest) = problems.split_at(if verbose { problems.len() } else { problems.len().min(most) });
    diagnostic::problems(out, shown)?;
    if !rest.is_empty() {
        let mut files: Vec<_> = rest.iter().map(|problem| visible(&problem.file)).collect();
        files.dedup();
        let (count, files) = (counted(rest.len(), "more error"), some_of(files.iter(), MEMBERS_SHOWN));
        writeln!(out, "{DIM}and {count} in {files} (--verbose lists them){DIM:#}\n")?;
    }
    for group in &releases.unjudged {
        let style = Tone::Bad.style();
        writeln!(out, "{style}error{style:#}{BOLD}: {}{BOLD:#}", group.headline())?;
        group.member_lines(verbose).iter().try_for_each(|line| writeln!(out, "    {}", visible(line)))?;
        writeln!(out, "  {GUTTER}={GUTTER:#} {BOLD}fix{BOLD:#}: {}\n", visible(&group.advice))?;
    }
    Ok(())
}
