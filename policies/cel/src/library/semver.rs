//! Semantic versions, with the words of the server's parser.

use super::conversions::quoted;
use super::{Context, parses};
use crate::prelude::*;
use crate::value::{Identifier, Opaque, Semver};

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let parsed = match (context.name, arguments) {
        ("semver" | "isSemver", [Value::String(text)] | [Value::String(text), Value::Bool(false)]) => parse(text),
        ("semver" | "isSemver", [Value::String(text), Value::Bool(true)]) => {
            normalized(text).and_then(|text| parse(&text))
        }
        (name, [version]) => {
            let Some(Opaque::Semver(version)) = version.opaque() else { return Err(no_overload()) };
            let mut numbers = ["major", "minor", "patch"].into_iter().zip(version.numbers);
            return numbers
                .find(|(part, _)| *part == name)
                .map(|(_, it)| Value::Int(it as i64))
                .ok_or_else(no_overload);
        }
        _ => return Err(no_overload()),
    };
    if context.name == "isSemver" {
        return parses(parsed);
    }
    let version = parsed?;
    context.budget.items(version.prerelease.len())?;
    Ok(Opaque::Semver(version).into())
}

/// A version without its `v` and leading zeros, and with all three numbers.
fn normalized(text: &str) -> Result<String> {
    let trim = |part: &str| match part.trim_start_matches('0') {
        rest if part.len() <= 1 || rest.starts_with(|c: char| c.is_ascii_digit()) => {
            if part.len() <= 1 { part } else { rest }.into()
        }
        rest => format!("0{rest}"),
    };
    let mut parts: Vec<String> = text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(trim).collect();
    if parts.len() < 3 && parts.last().is_some_and(|last| last.contains(['+', '-'])) {
        return Err(failed("short version cannot contain PreRelease/Build meta data"));
    }
    parts.resize(3, "0".into());
    Ok(parts.join("."))
}

pub(crate) fn parse(text: &str) -> Result<Semver> {
    if text.is_empty() {
        return Err(failed("Version string empty"));
    }
    let parts = text.split_once('.').and_then(|(major, rest)| Some((major, rest.split_once('.')?)));
    let (major, (minor, rest)) = parts.ok_or_else(|| failed("No Major.Minor.Patch elements found"))?;
    let (rest, build) = rest.split_once('+').map_or((rest, None), |(rest, build)| (rest, Some(build)));
    let (patch, prerelease) = rest.split_once('-').map_or((rest, None), |(patch, rest)| (patch, Some(rest)));
    let numbers =
        [number(major, "major", "Major")?, number(minor, "minor", "Minor")?, number(patch, "patch", "Patch")?];
    let prerelease =
        prerelease.into_iter().flat_map(|parts| parts.split('.')).map(identifier).collect::<Result<_>>()?;
    for part in build.into_iter().flat_map(|parts| parts.split('.')) {
        if part.is_empty() {
            return Err(failed("Build meta data is empty"));
        }
        word(part, "build meta data")?;
    }
    Ok(Semver { numbers, prerelease, size: text.len() })
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn number(text: &str, name: &str, capitalized: &str) -> Result<u64> {
    if !is_number(text) {
        return Err(failed(format!("Invalid character(s) found in {name} number {}", quoted(text))));
    }
    digits(text, &format!("{capitalized} number"))
}

fn digits(text: &str, name: &str) -> Result<u64> {
    if text.len() > 1 && text.starts_with('0') {
        return Err(failed(format!("{name} must not contain leading zeroes {}", quoted(text))));
    }
    let why = if text.is_empty() { "invalid syntax" } else { "value out of range" };
    text.parse().map_err(|_| failed(format!("strconv.ParseUint: parsing {}: {why}", quoted(text))))
}

fn word<'t>(text: &'t str, name: &str) -> Result<&'t str> {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
        return Ok(text);
    }
    Err(failed(format!("Invalid character(s) found in {name} {}", quoted(text))))
}

fn identifier(text: &str) -> Result<Identifier> {
    match text {
        "" => Err(failed("Prerelease is empty")),
        _ if is_number(text) => digits(text, "Numeric PreRelease version").map(Identifier::Number),
        _ => Ok(Identifier::Word(word(text, "prerelease")?.into())),
    }
}
