//! A file's text to its documents, split before they are parsed so that a bad one hides no other.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use rayon::prelude::*;

use crate::builder::Builder;
use crate::fault::Fault;
use crate::limits::ALIAS_BYTES;
use crate::object::Syntax;
use crate::source::{Position, Source, confidential};
use crate::tree::Node;
use crate::{Input, Object, Problem, encoding, json, lists, yaml};

/// The least text that gets a thread. Less is read sooner than a thread starts.
const BYTES_PER_THREAD: usize = 256 << 10;

/// Reads YAML or JSON that is already in memory. `name` stands for the file in positions and problems.
pub fn read_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Input {
    let source = match encoding::decode(bytes.into()) {
        Ok(text) => Arc::new(Source::new(name, text)),
        Err(message) => return Problem::of_file(name, message).into(),
    };
    let alias_budget = AtomicUsize::new(ALIAS_BYTES + source.text.len());
    let mut reader = Reader::new(&source, &alias_budget);
    if source.text.trim_start().starts_with('{') {
        reader.json_stream();
    } else {
        reader.yaml_stream(0);
    }
    reader.input
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    input: Input,
    /// The last place whose line is known.
    position: Position,
    alias_budget: &'a AtomicUsize,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Arc<Source>, alias_budget: &'a AtomicUsize) -> Self {
        Reader { source, input: Input::default(), position: Position::START, alias_budget }
    }

    fn text(&self) -> &'a str {
        &self.source.text
    }

    fn json_stream(&mut self) {
        let text = self.text();
        let mut start = 0;
        for count in 0.. {
            start = text.len() - text[start..].trim_start().len();
            if start == text.len() {
                break;
            }
            match json::end_of_value(text, start) {
                Ok(end) => {
                    let mut builder = Builder::packing_items();
                    let parsed = json::parse(text, start, &mut builder);
                    self.finish(builder.root, parsed, Syntax::Json, start..end, None);
                    start = end;
                }
                // Like kubectl, take it for YAML that only began like JSON, unless two values have settled that.
                Err(fault) if count < 2 => return self.yaml_after_all(start, fault),
                Err(fault) => {
                    let end = text[start..].find("\n{").map_or(text.len(), |next| start + next);
                    self.report([fault], start..end);
                    start = end;
                }
            }
        }
    }

    fn yaml_after_all(&mut self, start: usize, json_fault: Fault) {
        let rest = &self.text()[start..];
        let first_problem = self.input.problems.len();
        self.yaml_stream(start);
        let was_meant_as_json = rest.strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with('"'));
        if was_meant_as_json && !rest.contains("\n---") && self.input.problems.len() > first_problem {
            self.input.problems.truncate(first_problem);
            self.report([json_fault], start..self.text().len());
        }
    }

    /// Cuts a large stream at separators into one stretch for each core.
    fn yaml_stream(&mut self, start: usize) {
        let text = self.text();
        let most = (text.len() - start) / BYTES_PER_THREAD;
        // A worker that waits takes up other jobs of its pool, and one of those may wait for this very file.
        if most < 2 || rayon::current_thread_index().is_some() {
            return self.yaml_stretch(start..text.len());
        }
        let threads = most.min(rayon::current_num_threads());
        let mut cuts = vec![start];
        cuts.extend((1..threads).filter_map(|share| {
            let from = text.floor_char_boundary(start + (text.len() - start) / threads * share);
            Some(from + text[from..].find("\n---")? + 1)
        }));
        cuts.push(text.len());
        let (source, alias_budget) = (self.source, self.alias_budget);
        let read = |stretch: &[usize]| {
            let mut reader = Reader::new(source, alias_budget);
            reader.yaml_stretch(stretch[0]..stretch[1]);
            reader.input
        };
        let parts: Vec<Input> = cuts.par_windows(2).map(read).collect();
        parts.into_iter().for_each(|part| self.input.append(part));
    }

    fn yaml_stretch(&mut self, Range { mut start, end }: Range<usize>) {
        let text = &self.text()[..end];
        let mut line_start = start;
        for line in text[start..].split_inclusive('\n') {
            let line_end = line_start + line.len();
            if let Some(after) = line.strip_prefix("---") {
                self.yaml_document(start..line_start);
                start = line_end;
                if !after.trim().is_empty() && !after.trim_start().starts_with('#') {
                    self.report([Fault::new(line_start, bad_separator(after))], line_start..line_end);
                }
            }
            line_start = line_end;
        }
        self.yaml_document(start..text.len());
    }

    fn yaml_document(&mut self, range: Range<usize>) {
        let document = &self.text()[range.clone()];
        let mut builder = Builder::packing_items();
        let parsed = yaml::parse(self.text(), range.clone(), &mut builder, self.alias_budget);
        let parsed = parsed.map_err(|fault| self.with_template_hint(fault, document));
        self.finish(builder.root, parsed, Syntax::Yaml, range, helm_source(document));
    }

    fn with_template_hint(&self, mut fault: Fault, document: &str) -> Fault {
        if self.source.span(self.position, fault.at..fault.at).text.contains("{{") || document.contains("{{-") {
            fault.message += "; if this is a template, render it first, as with `helm template`";
        }
        fault
    }

    fn finish(
        &mut self,
        root: Option<Node>,
        parsed: Result<(), Fault>,
        syntax: Syntax,
        document: Range<usize>,
        helm: Option<Arc<str>>,
    ) {
        let mut faults = Vec::new();
        if let Some(root) = root {
            lists::unwrap(root, &mut |item| match item {
                Ok(mut packed) => {
                    packed.confidential.drain(..).for_each(|range| self.source.withhold(range));
                    if packed.kind.as_deref().is_some_and(confidential::is_kind) {
                        self.source.withhold(packed.range.clone());
                    }
                    self.position = self.source.position(self.position, packed.range.start);
                    let (source, helm_source) = (self.source.clone(), helm.clone());
                    self.input.objects.push(Object {
                        packed,
                        source,
                        start: self.position,
                        syntax,
                        helm_source,
                        rendering: None,
                    });
                }
                Err(fault) => faults.push(fault),
            });
        }
        self.report(faults.into_iter().chain(parsed.err()), document);
    }

    /// Turns faults into problems. One shows its line only if it lies in a `document` that is plainly no Secret.
    fn report(&mut self, faults: impl IntoIterator<Item = Fault>, document: Range<usize>) {
        let mut is_harmless = None;
        for Fault { at, message } in faults {
            let is_harmless =
                *is_harmless.get_or_insert_with(|| confidential::is_harmless(&self.text()[document.clone()]));
            if !is_harmless {
                self.source.withhold(document.clone());
            }
            self.position = self.source.position(self.position, at);
            let mut span = self.source.span(self.position, at..at);
            if !is_harmless || !(document.start..=document.end).contains(&at) || !self.ends_its_line(&document) {
                span = span.without_text();
            }
            self.input.problems.push(Problem { file: self.source.name.clone(), span: Some(span), message });
        }
    }

    /// Whether nothing follows a document on its last line. Another JSON value may, and has not been looked at yet.
    fn ends_its_line(&self, document: &Range<usize>) -> bool {
        let (before, after) = self.text().split_at(document.end);
        before.ends_with('\n') || after.is_empty() || after.starts_with(['\n', '\r'])
    }
}

fn bad_separator(after_dashes: &str) -> &'static str {
    if after_dashes.trim_end().contains('\r') {
        "lines end with a bare CR, which kubectl does not split documents at; save the file with LF or CRLF"
    } else {
        "a line that begins with `---` separates documents, and kubectl allows only a comment after it"
    }
}

fn helm_source(document: &str) -> Option<Arc<str>> {
    let mut comments = document.lines().map(str::trim).take_while(|line| line.is_empty() || line.starts_with('#'));
    comments.find_map(|line| line.strip_prefix("# Source: ")).map(Arc::from)
}
