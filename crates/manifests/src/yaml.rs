//! One YAML document to a tree.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StructureStyle, Tag};

use crate::builder::{Builder, Shape, too_deep};
use crate::fault::Fault;
use crate::limits::ALIAS_BYTES;
use crate::scalar::Scalar;
use crate::tree::Node;

const CORE_TAGS: &str = "tag:yaml.org,2002:";

/// Reads the first document of `text[range]` into `builder`. `alias_budget` is what aliases may still add.
///
/// After a fault, `builder.root` is set only if that document was complete.
pub(crate) fn parse<'a>(
    text: &'a str,
    range: Range<usize>,
    builder: &mut Builder<'a>,
    alias_budget: &AtomicUsize,
) -> Result<(), Fault> {
    let base = range.start;
    let document = &text[range];
    refuse_control_characters(document, base)?;
    let options = granit_parser::options! { emit_comments: false };
    let mut anchors: HashMap<usize, Node> = HashMap::new();
    let mut open = Vec::new();
    for event in Parser::new_from_str_with_options(document, options) {
        let (event, span) = event.map_err(|error| syntax_fault(&error, document, base))?;
        let range = span.byte_range().map_or(base..base, |range| base + range.start..base + range.end);
        let at = range.start;
        let (node, anchor) = match event {
            Event::DocumentStart(..) if builder.root.is_some() => return Err(Fault::new(at, IGNORED_BY_KUBECTL)),
            Event::MappingStart(style, anchor, _) | Event::SequenceStart(style, anchor, _) => {
                builder.open(if matches!(event, Event::MappingStart(..)) { Shape::Map } else { Shape::List }, at)?;
                open.push((style, anchor));
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                let Some((style, anchor)) = open.pop() else { continue };
                (builder.close((style == StructureStyle::Flow).then_some(range.end)), anchor)
            }
            Event::Scalar(value, ScalarStyle::Plain, ..) if value == "<<" && builder.awaits_key() => {
                builder.add_merge_key();
                continue;
            }
            Event::Scalar(value, ScalarStyle::Plain, ..) if value.starts_with('\u{a0}') && builder.awaits_key() => {
                return Err(Fault::new(at, "this line is indented with no-break spaces (U+00A0); use ordinary ones"));
            }
            Event::Scalar(value, ScalarStyle::Plain, ..)
                if matches!(open.last(), Some((StructureStyle::Flow, _)))
                    && (value.starts_with(':') || value.contains('?')) =>
            {
                return Err(Fault::new(at, "inside [] or {}, kubectl needs quotes around a `?` or a leading `:`"));
            }
            Event::Scalar(value, style, anchor, tag) => {
                let scalar = resolve(value, style, tag.as_deref()).map_err(|message| Fault::new(at, message))?;
                (Node::scalar(scalar, range), anchor)
            }
            Event::Alias(anchor) => {
                let target = anchors.get(&anchor).ok_or_else(|| Fault::new(at, "an anchor cannot contain itself"))?;
                let spend = |left: usize| left.checked_sub(target.weight);
                alias_budget.fetch_update(Relaxed, Relaxed, spend).map_err(|_| too_many_aliases(at))?;
                (Node { range, has_alias: true, ..target.clone() }, 0)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, node.clone());
        }
        builder.add(node)?;
    }
    Ok(())
}

const IGNORED_BY_KUBECTL: &str = "kubectl would silently ignore this document; \
    put `---` before it, on a line of its own that ends with LF or CRLF";

fn resolve<'a>(value: Cow<'a, str>, style: ScalarStyle, tag: Option<&Tag>) -> Result<Scalar<'a>, String> {
    match tag.map(|tag| tag.suffix_in_namespace(CORE_TAGS)) {
        None if style == ScalarStyle::Plain => Ok(Scalar::plain(value)),
        Some(Some(core)) => Scalar::tagged(&core, value),
        _ => Ok(Scalar::Text(value)),
    }
}

fn too_many_aliases(at: usize) -> Fault {
    Fault::new(at, format!("aliases make this file grow by more than the limit of {} MiB", ALIAS_BYTES >> 20))
}

pub(crate) fn is_forbidden(c: char) -> bool {
    (c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}')) || matches!(c, '\u{FFFE}' | '\u{FFFF}')
}

fn refuse_control_characters(document: &str, base: usize) -> Result<(), Fault> {
    // Without an early exit this loop is vectorised.
    if document.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\n' | b'\r')) {
        return Ok(());
    }
    match document.char_indices().find(|&(_, c)| is_forbidden(c)) {
        Some((at, '\u{1b}')) => Err(Fault::new(base + at, "a terminal escape (U+001B); save the file without colours")),
        Some((at, c)) => Err(Fault::new(base + at, format!("YAML forbids the character U+{:04X}", u32::from(c)))),
        None => Ok(()),
    }
}

fn syntax_fault(error: &ScanError, document: &str, base: usize) -> Fault {
    let at = base + error.marker().byte_offset().unwrap_or(document.len());
    match error.kind() {
        ErrorKind::RecursionLimitExceeded => Fault::new(at, too_deep()),
        _ => Fault::new(at, format!("invalid YAML: {}", error.info())),
    }
}
