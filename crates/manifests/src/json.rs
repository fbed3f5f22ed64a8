//! One JSON value to a tree. serde_json checks the syntax, but tells no positions, so the tokens are walked here.

use std::borrow::Cow;

use serde_json::value::RawValue;

use crate::builder::{Builder, Shape};
use crate::fault::Fault;
use crate::scalar::Scalar;
use crate::tree::Node;

/// Where the JSON value that begins at `start` ends.
pub(crate) fn end_of_value(text: &str, start: usize) -> Result<usize, Fault> {
    let rest = &text[start..];
    let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
    let Some(Err(error)) = values.next() else { return Ok(start + values.byte_offset()) };
    let line_start: usize = rest.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    Err(syntax_fault(start + line_start + error.column().saturating_sub(1), &error))
}

fn syntax_fault(at: usize, error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    Fault::new(at, format!("invalid JSON: {}", cause.replace("EOF", "the input ends")))
}

/// Reads the value that begins at `start`, which `end_of_value` has accepted, into `builder`.
pub(crate) fn parse<'a>(text: &'a str, start: usize, builder: &mut Builder<'a>) -> Result<(), Fault> {
    let bytes = text.as_bytes();
    let mut at = start;
    while let (None, Some(byte)) = (&builder.root, bytes.get(at)) {
        let mut end = at + 1;
        match byte {
            b' ' | b'\n' | b'\r' | b'\t' | b',' | b':' => {}
            b'{' => builder.open(Shape::Map, at)?,
            b'[' => builder.open(Shape::List, at)?,
            b'}' | b']' => {
                let node = builder.close(Some(end));
                builder.add(node)?;
            }
            b'"' => {
                while bytes[end] != b'"' {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                end += 1;
                let value = unquote(&text[at..end]).map_err(|error| syntax_fault(at, &error))?;
                builder.add(Node::scalar(Scalar::Text(value), at..end))?;
            }
            _ => {
                end += bytes[end..].iter().take_while(|b| b.is_ascii_alphanumeric() || b"+-.".contains(b)).count();
                // JSON's literals and numbers mean the same in YAML; only one that overflows comes back as text.
                match Scalar::plain(text[at..end].into()) {
                    Scalar::Text(_) => return Err(Fault::new(at, "invalid JSON: number out of range")),
                    scalar => builder.add(Node::scalar(scalar, at..end))?,
                }
            }
        }
        at = end;
    }
    Ok(())
}

fn unquote(quoted: &str) -> serde_json::Result<Cow<'_, str>> {
    if quoted.contains('\\') {
        serde_json::from_str(quoted).map(Cow::Owned)
    } else {
        Ok(Cow::Borrowed(&quoted[1..quoted.len() - 1]))
    }
}
