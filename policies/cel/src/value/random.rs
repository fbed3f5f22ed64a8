//! Strings with random parts, such as a generated name.

use crate::prelude::*;

/// A random character is kept as its placeholder's ASCII code plus this, in Unicode's last private area.
const MARKS: u32 = 0x10_FF00;

/// A string of which some characters are random lowercase letters or digits.
#[derive(Debug)]
pub struct Random {
    marked: String,
    shown: String,
}

impl Random {
    /// The characters that Kubernetes draws the random parts of names from, and those of hashes in hexadecimal.
    pub(crate) const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz0123456789";

    /// The value of a string in which the placeholders stand for random text.
    pub(crate) fn with_placeholders<'a>(text: &'a str, placeholders: &[String]) -> Value<'a> {
        if !placeholders.iter().any(|placeholder| text.contains(placeholder.as_str())) {
            return text.into();
        }
        let mark = |c: char| char::from_u32(MARKS + u32::from(c)).filter(|_| c.is_ascii_alphanumeric()).unwrap_or(c);
        let mark_all = |text: String, placeholder: &String| {
            text.replace(placeholder.as_str(), &placeholder.chars().map(mark).collect::<String>())
        };
        Self::from_marked(placeholders.iter().fold(text.into(), mark_all))
    }

    /// The value of text that was put together from what `Value::marked` gave.
    pub(crate) fn from_marked<'a>(marked: String) -> Value<'a> {
        if marked.is_ascii() || !marked.chars().any(Self::is_mark) {
            return marked.into();
        }
        let show = |c: char| if Self::is_mark(c) { char::from(c as u8) } else { c };
        Value::Random(Rc::new(Self { shown: marked.chars().map(show).collect(), marked }))
    }

    pub(crate) fn is_mark(c: char) -> bool {
        (MARKS..MARKS + 0x80).contains(&u32::from(c))
    }

    pub(crate) fn marked(&self) -> &str {
        &self.marked
    }

    pub(crate) fn shown(&self) -> &str {
        &self.shown
    }

    pub(crate) fn doubt() -> Error {
        unknown("the random part of a name")
    }

    /// Whether marked text starts with the characters of `start`. The same placeholder is the same random text.
    pub(crate) fn starts_with(mut text: impl Iterator<Item = char>, start: impl Iterator<Item = char>) -> Result<bool> {
        let may_be_drawn = |c: char| Self::is_mark(c) || Self::ALPHABET.contains(c);
        let mut is_certain = true;
        for wanted in start {
            match text.next() {
                Some(c) if c == wanted => {}
                Some(c) if (Self::is_mark(c) || Self::is_mark(wanted)) && may_be_drawn(c) && may_be_drawn(wanted) => {
                    is_certain = false;
                }
                _ => return Ok(false),
            }
        }
        if is_certain { Ok(true) } else { Err(Self::doubt()) }
    }

    pub(crate) fn equal(left: &str, right: &str) -> Result<bool> {
        Ok(left.chars().count() == right.chars().count() && Self::starts_with(left.chars(), right.chars())?)
    }
}
