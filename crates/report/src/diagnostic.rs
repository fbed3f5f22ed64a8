//! A finding or a problem as a compiler would show it: the message, the source line underlined, then the details.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::Style;
use podfate_api::{Finding, State};
use podfate_manifests::{Object, Problem, Span};

use crate::escape::visible;
use crate::style::{BOLD, GUTTER, Tone};

/// Wider than any line that is drawn, since a span has already cut a long one.
const WIDTH: usize = 8192;

/// A labelled line under the source, such as `fix`. An empty label continues the line above.
pub type Detail = (&'static str, String);

/// Writes a finding about `object`, with `context` before its own details.
pub fn finding(out: &mut dyn Write, finding: &Finding, object: Option<&Object>, context: &[Detail]) -> io::Result<()> {
    let span = object.map(|object| object.locate(&finding.field));
    let block = Block {
        title: &format!("{}[{}]", level(finding), finding.rule),
        style: Tone::of_finding(finding).style(),
        message: &finding.message,
        file: span.as_ref().map(|span| span.file.as_str()),
        span: span.as_ref(),
        label: &objector(finding),
    };
    block.write(out, context.iter().chain(&details(finding, object)))
}

/// Writes each problem with its source line.
pub fn problems(out: &mut dyn Write, problems: &[Problem]) -> io::Result<()> {
    for Problem { file, span, message, .. } in problems {
        let (style, file, span) = (Tone::Bad.style(), Some(file.as_str()), span.as_ref());
        Block { title: "error", style, message, file, span, label: "" }.write(out, [].iter())?;
    }
    Ok(())
}

/// Writes an error that has no place in a file.
pub fn error(out: &mut dyn Write, message: &str) -> io::Result<()> {
    let style = Tone::Bad.style();
    writeln!(out, "{style}error{style:#}: {}", visible(message))
}

/// Writes a warning that has no place in a file.
pub fn warning(out: &mut dyn Write, message: &str) -> io::Result<()> {
    let style = Tone::Doubtful.style();
    writeln!(out, "{style}warning{style:#}: {}", visible(message))
}

/// The severity, `waived` or `known`.
pub(crate) fn level(finding: &Finding) -> &'static str {
    match finding.waiver {
        Some(_) if finding.known => State::Known.as_str(),
        Some(_) => State::Waived.as_str(),
        None => finding.severity.as_str(),
    }
}

/// Who objects and with which reason, such as `kubelet: SysctlForbidden`. Empty for podfate's own remarks.
pub(crate) fn objector(finding: &Finding) -> String {
    match (finding.source.as_str(), finding.reason.as_str()) {
        ("podfate", reason) => reason.to_owned(),
        (source, "") => source.to_owned(),
        (source, reason) => format!("{source}: {reason}"),
    }
}

/// What a finding says beyond its message.
pub(crate) fn details(finding: &Finding, object: Option<&Object>) -> Vec<Detail> {
    let waiver = finding.waiver.as_deref();
    let unless_waived = |text| Some(text).filter(|_| waiver.is_none());
    let all = [
        ("template", object.filter(|object| object.rendered_from().is_none()).and_then(Object::helm_source)),
        ("rendered from", object.and_then(Object::rendered_from)),
        ("field", object.map(|_| finding.field.as_str())),
        ("needs", finding.fact.as_deref()),
        ("effect", unless_waived(finding.consequence.as_str())),
        ("fix", unless_waived(finding.fix.as_str())),
        ("waiver", waiver),
    ];
    all.into_iter()
        .filter_map(|(label, text)| Some((label, text.filter(|text| !text.is_empty())?.to_owned())))
        .collect()
}

struct Block<'a> {
    title: &'a str,
    style: Style,
    message: &'a str,
    file: Option<&'a str>,
    span: Option<&'a Span>,
    /// Stands beside the underline.
    label: &'a str,
}

impl Block<'_> {
    fn write<'d>(&self, out: &mut dyn Write, details: impl Iterator<Item = &'d Detail>) -> io::Result<()> {
        let Self { style, .. } = self;
        writeln!(out, "{style}{}{style:#}{BOLD}: {}{BOLD:#}", visible(self.title), visible(self.message))?;
        let margin = " ".repeat(self.span.map_or(1, |span| span.line.to_string().len()));
        match (self.file.map(visible), self.span) {
            (Some(file), Some(span)) => {
                writeln!(out, "{margin}{GUTTER}-->{GUTTER:#} {file}:{}:{}", span.line, span.column)?;
                // Carets under a correct value are worse than none.
                if !span.text.is_empty() && span.is_exact {
                    writeln!(out, "{}", self.snippet(span))?;
                }
            }
            (Some(file), None) => writeln!(out, "{margin}{GUTTER}-->{GUTTER:#} {file}")?,
            (None, _) => {}
        }
        let mut hanging = 0;
        for (label, text) in details {
            if label.is_empty() {
                writeln!(out, "{margin}   {:hanging$}  {}", "", visible(text))?;
            } else {
                writeln!(out, "{margin} {GUTTER}={GUTTER:#} {BOLD}{label}{BOLD:#}: {}", visible(text))?;
                hanging = label.len();
            }
        }
        writeln!(out)
    }

    /// Draws the span's line, underlined. The renderer gets only that line, with its control characters spelled out.
    fn snippet(&self, span: &Span) -> String {
        let part = |skip: usize, take: usize| {
            let text: String = span.text.chars().skip(skip).take(take).collect();
            visible(&text.replace('\t', "    ")).into_owned()
        };
        let cut = if span.text_offset + 1 < span.column { "..." } else { "" };
        let before = format!("{cut}{}", part(0, span.text_offset));
        let marked = part(span.text_offset, span.length);
        let after = part(span.text_offset + span.length, usize::MAX);
        let label = Some(visible(self.label)).filter(|label| !label.is_empty());
        let underline = AnnotationKind::Primary.span(before.len()..before.len() + marked.len()).label(label);
        // It has no path, since the renderer would count the column in the excerpt and not in the file.
        let snippet = Snippet::source(before + &marked + &after).line_start(span.line).annotation(underline);
        let renderer = Renderer::styled().term_width(WIDTH).line_num(GUTTER).error(self.style);
        renderer.render(&[Group::with_level(Level::ERROR).element(snippet)])
    }
}
