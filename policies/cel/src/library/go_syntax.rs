//! Translates a regular expression from Go's syntax to the engine's.
//!
//! In Go `\d`, `\s`, `\w` and `\b` are ASCII, `\Q..\E` quotes, a brace that starts no count is text, and classes
//! neither nest nor intersect. Every literal is therefore written as a code.

use crate::prelude::*;

const MOST_REPEATS: u32 = 1000;

/// Go's complaint about a pattern.
type Translated<T = ()> = Result<T, String>;

/// What an escape or a character stands for.
enum Atom {
    Char(char),
    /// A class, in the engine's syntax.
    Class(String),
}

struct Translator<'p> {
    pattern: &'p str,
    rest: &'p str,
    out: String,
    open_groups: usize,
}

pub(super) fn translate(pattern: &str) -> Translated<String> {
    let mut translator = Translator { pattern, rest: pattern, out: String::new(), open_groups: 0 };
    translator.all()?;
    Ok(translator.out)
}

fn complaint(what: &str, part: &str) -> String {
    format!("{what}: `{part}`")
}

impl<'p> Translator<'p> {
    fn take(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let first = chars.next();
        self.rest = chars.as_str();
        first
    }

    /// What has been read since `start` was the rest.
    fn since(&self, start: &'p str) -> &'p str {
        start.strip_suffix(self.rest).unwrap_or(start)
    }

    fn write(&mut self, atom: Atom) {
        match atom {
            Atom::Char(c) if c.is_ascii_alphanumeric() => self.out.push(c),
            Atom::Char(c) => self.out += &format!("\\x{{{:x}}}", u32::from(c)),
            Atom::Class(class) => self.out += &class,
        }
    }

    fn all(&mut self) -> Translated {
        let (mut has_operand, mut last_repeat) = (false, None);
        while !self.rest.is_empty() {
            let start = self.rest;
            if self.repeat()? {
                if let Some(earlier) = last_repeat {
                    return Err(complaint("invalid nested repetition operator", self.since(earlier)));
                } else if !has_operand {
                    return Err(complaint("missing argument to repetition operator", self.since(start)));
                }
                self.out += self.since(start);
                last_repeat = Some(start);
            } else {
                (has_operand, last_repeat) = (self.item()?, None);
            }
        }
        if self.open_groups > 0 { Err(complaint("missing closing )", self.pattern)) } else { Ok(()) }
    }

    /// Reads a repetition operator, if one comes next.
    fn repeat(&mut self) -> Translated<bool> {
        let start = self.rest;
        if !(self.take("*") || self.take("+") || self.take("?")) {
            let Some((least, most)) = self.counts() else { return Ok(false) };
            if least > most || most > MOST_REPEATS {
                return Err(complaint("invalid repeat count", self.since(start)));
            }
        }
        self.take("?");
        Ok(true)
    }

    fn counts(&mut self) -> Option<(u32, u32)> {
        let inside = self.rest.strip_prefix('{')?;
        let (counts, rest) = inside.split_at(inside.find(|c: char| !c.is_ascii_digit() && c != ',')?);
        let number = |text: &str| {
            let is_plain = !text.is_empty() && !text.contains(',') && (text == "0" || !text.starts_with('0'));
            is_plain.then(|| text.parse().unwrap_or(u32::MAX))
        };
        let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
        let counts = (number(least)?, number(if most.is_empty() { least } else { most })?);
        self.rest = rest.strip_prefix('}')?;
        Some(counts)
    }

    /// Translates anything but a repetition, and says whether it can be repeated.
    fn item(&mut self) -> Translated<bool> {
        let start = self.rest;
        if self.take("(") {
            self.group(start)?;
            return Ok(false);
        } else if self.take("[") {
            self.class(start)?;
        } else if self.take("\\Q") {
            let (text, rest) = self.rest.split_once("\\E").unwrap_or((self.rest, ""));
            text.chars().for_each(|c| self.write(Atom::Char(c)));
            self.rest = rest;
        } else if self.take("\\b") || self.take("\\B") {
            self.out += &format!("(?-u:{})", self.since(start));
        } else if self.take(")") {
            self.open_groups =
                self.open_groups.checked_sub(1).ok_or_else(|| complaint("unexpected )", self.pattern))?;
            self.out.push(')');
        } else if ["|", "^", "$", ".", "\\A", "\\z"].into_iter().any(|operator| self.take(operator)) {
            self.out += self.since(start);
        } else {
            let atom = self.atom()?;
            self.write(atom);
        }
        Ok(!start.starts_with('|'))
    }

    fn group(&mut self, start: &'p str) -> Translated {
        if self.take("?P<") || self.take("?<") {
            let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let (name, rest) = self.rest.split_once('>').ok_or_else(|| complaint("invalid named capture", start))?;
            self.rest = rest;
            if !is_name(name) {
                return Err(complaint("invalid named capture", self.since(start)));
            }
        } else if self.take("?") {
            self.rest = self.rest.trim_start_matches(['i', 'm', 's', 'U', '-']);
            match self.next() {
                Some(':') => self.open_groups += 1,
                Some(')') => {}
                _ => return Err(complaint("invalid or unsupported Perl syntax", self.since(start))),
            }
            self.out += self.since(start);
            return Ok(());
        }
        self.open_groups += 1;
        self.out += "(?:";
        Ok(())
    }

    fn class(&mut self, start: &'p str) -> Translated {
        self.take("^");
        self.out += self.since(start);
        let mut is_first = true;
        while core::mem::take(&mut is_first) || !self.take("]") {
            let item = self.rest;
            if item.is_empty() {
                return Err(complaint("missing closing ]", start));
            }
            if let Some((name, rest)) = item.strip_prefix("[:").and_then(|rest| rest.split_once(":]")) {
                self.rest = rest;
                let names = "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";
                if !names.split(' ').any(|known| known == name.strip_prefix('^').unwrap_or(name)) {
                    return Err(complaint("invalid character class range", self.since(item)));
                }
                self.out += self.since(item);
                continue;
            }
            match self.atom()? {
                Atom::Char(low) if self.rest.len() > 1 && !self.rest.starts_with("-]") && self.take("-") => {
                    let high = match self.atom()? {
                        Atom::Char(high) if low <= high => high,
                        _ => return Err(complaint("invalid character class range", self.since(item))),
                    };
                    self.write(Atom::Char(low));
                    self.out.push('-');
                    self.write(Atom::Char(high));
                }
                atom => self.write(atom),
            }
        }
        self.out.push(']');
        Ok(())
    }

    fn atom(&mut self) -> Translated<Atom> {
        let start = self.rest;
        if !self.take("\\") {
            return Ok(Atom::Char(self.next().unwrap_or_default()));
        }
        let letter = self.next().ok_or_else(|| complaint("trailing backslash at end of expression", ""))?;
        let negation = if letter.is_ascii_uppercase() { "^" } else { "" };
        let class = |members: &str| Ok(Atom::Class(format!("[{negation}{members}]")));
        let code = match letter {
            'd' | 'D' => return class("0-9"),
            's' | 'S' => return class("\\t\\n\\f\\r "),
            'w' | 'W' => return class("0-9A-Za-z_"),
            'p' | 'P' => return class(&self.category(start)?),
            '1'..='7' if !self.rest.starts_with(|c: char| c.is_digit(8)) => None,
            '0'..='7' => {
                let more = self.rest.chars().take(2).take_while(|c| c.is_digit(8)).count();
                self.rest = self.rest.get(more..).unwrap_or_default();
                self.since(start).get(1..).and_then(|digits| u32::from_str_radix(digits, 8).ok())
            }
            'x' => self.hexadecimal(),
            'a' => Some(7),
            't' => Some(9),
            'n' => Some(10),
            'v' => Some(11),
            'f' => Some(12),
            'r' => Some(13),
            _ => (letter.is_ascii() && !letter.is_ascii_alphanumeric()).then_some(letter.into()),
        };
        code.and_then(char::from_u32)
            .map(Atom::Char)
            .ok_or_else(|| complaint("invalid escape sequence", self.since(start)))
    }

    /// What is in braces, or else the next `count` bytes.
    fn argument(&mut self, count: usize) -> Option<&'p str> {
        let (argument, rest) =
            if self.take("{") { self.rest.split_once('}') } else { self.rest.split_at_checked(count) }?;
        self.rest = rest;
        Some(argument)
    }

    fn hexadecimal(&mut self) -> Option<u32> {
        u32::from_str_radix(self.argument(2).filter(|digits| !digits.starts_with('+'))?, 16).ok()
    }

    fn category(&mut self, start: &'p str) -> Translated<String> {
        let name = self.argument(1).unwrap_or_default();
        let (letter, name) = name.strip_prefix('^').map_or(('p', name), |name| ('P', name));
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphabetic() || c == '_') {
            return Err(complaint("invalid character class range", self.since(start)));
        }
        Ok(format!("\\{letter}{{{name}}}"))
    }
}
