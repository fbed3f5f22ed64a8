//! Flux's `${name}` and its shell-like forms. A `$name` without braces stays, and `$$` is one dollar sign.

use std::collections::BTreeSet;

use globset::Glob;

use crate::unresolved::placeholder;

const DEEPEST: usize = 16;

pub enum Lookup {
    /// The variable's value, which is empty if it is not set.
    Is(String),
    Unknown,
}

type Result<T> = std::result::Result<T, &'static str>;

/// Substitutes variables as Flux does. An expression with an unknown variable becomes a placeholder, which is added to
/// `placeholders`.
pub fn substitute(text: &str, lookup: &dyn Fn(&str) -> Lookup, placeholders: &mut BTreeSet<String>) -> Result<String> {
    Expander { rest: text, lookup, placeholders }.until(&[], 0)
}

struct Expander<'a> {
    rest: &'a str,
    lookup: &'a dyn Fn(&str) -> Lookup,
    placeholders: &'a mut BTreeSet<String>,
}

impl Expander<'_> {
    fn take(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Expands up to the first of `ends`, or without any to the end of the text.
    fn until(&mut self, ends: &[char], depth: usize) -> Result<String> {
        let mut out = String::new();
        loop {
            let stop = self.rest.find(|it| it == '$' || ends.contains(&it) || (it == '\\' && ends.contains(&'/')));
            let (plain, rest) = self.rest.split_at(stop.unwrap_or(self.rest.len()));
            (out, self.rest) = (out + plain, rest);
            if self.take("${") {
                out += &self.expression(depth + 1)?;
            } else if depth == 0 && self.take("$$") || self.take("$") {
                out.push('$');
            } else if self.take("\\/") {
                out.push('/');
            } else if self.take("\\") {
                out.push('\\');
            } else {
                return if rest.is_empty() && depth > 0 { Err("missing closing brace") } else { Ok(out) };
            }
        }
    }

    /// What follows `${`, with its closing brace.
    fn expression(&mut self, depth: usize) -> Result<String> {
        const OPERATORS: [&str; 18] =
            [":=", ":-", ":?", ":+", ":", "=", ",,", ",", "^^", "^", "//", "/#", "/%", "/", "##", "#", "%%", "%"];
        let is_length = self.take("#");
        let (name, rest) = self
            .rest
            .split_at(self.rest.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(self.rest.len()));
        self.rest = rest;
        if name.is_empty() || depth > DEEPEST {
            return Err("unable to parse variable name");
        }
        let operator = OPERATORS.into_iter().find(|it| self.take(it)).unwrap_or_default();
        let separator =
            [(":", ':'), ("/", '/'), ("//", '/'), ("/#", '/'), ("/%", '/')].into_iter().find(|it| it.0 == operator);
        let mut first = String::new();
        if !operator.is_empty() {
            first = self.until(&['}', separator.map_or('}', |it| it.1)], depth)?;
        }
        let has_second = separator.is_some_and(|it| self.take(&it.1.to_string()));
        let second = if has_second { self.until(&['}'], depth)? } else { String::new() };
        if !self.take("}") {
            return Err("missing closing brace");
        }
        match (self.lookup)(name) {
            Lookup::Is(value) if is_length => Ok(value.len().to_string()),
            Lookup::Is(value) => Ok(apply(&value, operator, &first, &second)),
            Lookup::Unknown => {
                self.placeholders.insert(placeholder(name));
                Ok(placeholder(name))
            }
        }
    }
}

fn apply(value: &str, operator: &str, first: &str, second: &str) -> String {
    let (head, tail) = value.split_at(value.ceil_char_boundary(1));
    let pattern = Glob::new(first).map(|glob| glob.compile_matcher()).ok();
    let matches = |part: &str| pattern.as_ref().is_some_and(|it| it.is_match(part));
    let cuts = || (0..=value.len()).filter_map(|at| value.split_at_checked(at));
    match operator {
        ",," => value.to_lowercase(),
        "^^" => value.to_uppercase(),
        "," => head.to_lowercase() + tail,
        "^" => head.to_uppercase() + tail,
        "/" => value.replacen(first, second, 1),
        "//" => value.replace(first, second),
        "/#" => value.strip_prefix(first).map_or(value.into(), |rest| format!("{second}{rest}")),
        "/%" => value.strip_suffix(first).map_or(value.into(), |rest| format!("{rest}{second}")),
        "#" => cuts().find(|cut| matches(cut.0)).map_or(value, |cut| cut.1).into(),
        "##" => cuts().rfind(|cut| matches(cut.0)).map_or(value, |cut| cut.1).into(),
        "%" => cuts().rfind(|cut| matches(cut.1)).map_or(value, |cut| cut.0).into(),
        "%%" => cuts().find(|cut| matches(cut.1)).map_or(value, |cut| cut.0).into(),
        ":" => {
            let Ok(start) = first.trim().parse::<isize>() else { return value.into() };
            let start = if start < 0 { value.len().saturating_add_signed(start) } else { start.cast_unsigned() };
            let rest = value.get(start..).unwrap_or_default();
            second.parse().ok().and_then(|length: usize| rest.get(..length)).unwrap_or(rest).into()
        }
        // Flux takes `:?` and `:+` for defaults too.
        _ if value.is_empty() => first.into(),
        _ => value.into(),
    }
}
