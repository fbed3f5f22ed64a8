//! From source text to tokens.

use crate::CompileError;
use crate::prelude::*;

/// Longer symbols come before those that they start with.
const SYMBOLS: [&str; 24] = [
    "==", "!=", "<=", ">=", "&&", "||", "(", ")", "[", "]", "{", "}", ".", ",", "?", ":", "+", "-", "*", "/", "%", "!",
    "<", ">",
];

#[derive(Clone, Debug)]
pub(super) enum Token<'s> {
    Word(&'s str),
    Symbol(&'static str),
    /// An `int` without its sign, which decides whether it is in range.
    Digits(u64),
    Literal(Value<'static>),
}

/// The tokens, each with the offset where it starts.
pub(super) fn tokens(source: &str) -> Result<Vec<(Token<'_>, usize)>, CompileError> {
    let (mut tokens, mut rest) = (Vec::new(), source);
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n', '\r', '\x0c']);
        if rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, after)| after);
        } else if rest.is_empty() {
            return Ok(tokens);
        } else {
            let offset = source.len() - rest.len();
            tokens.push((token(&mut rest).ok_or_else(|| syntax_error(source, offset))?, offset));
        }
    }
}

pub(super) fn syntax_error(source: &str, offset: usize) -> CompileError {
    let (before, after) = source.split_at_checked(offset).unwrap_or((source, ""));
    let (line, column) = (before.split('\n').count(), before.chars().rev().take_while(|&c| c != '\n').count() + 1);
    let found: String = after.chars().take_while(|c| !c.is_whitespace()).take(20).collect();
    let found = if found.is_empty() { "end".into() } else { format!("'{found}'") };
    CompileError::Syntax(format!("{line}:{column}: Syntax error: unexpected {found}"))
}

fn take_while<'s>(rest: &mut &'s str, belongs: impl Fn(char) -> bool) -> &'s str {
    let (taken, after) = rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

fn take(rest: &mut &str, start: &str) -> bool {
    rest.strip_prefix(start).map(|after| *rest = after).is_some()
}

fn take_char(rest: &mut &str) -> Option<char> {
    let mut chars = rest.chars();
    let first = chars.next();
    *rest = chars.as_str();
    first
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn token<'s>(rest: &mut &'s str) -> Option<Token<'s>> {
    if starts_with_digit(rest.strip_prefix('.').unwrap_or(rest)) {
        return number(rest);
    }
    let word = take_while(rest, |c| c.is_ascii_alphanumeric() || c == '_');
    if rest.starts_with(['"', '\'']) {
        match word.to_ascii_lowercase().as_str() {
            prefix @ ("" | "r") => return Some(Token::Literal(String::from_utf8(quoted(rest, prefix)?).ok()?.into())),
            prefix @ ("b" | "br") => return Some(Token::Literal(Value::Bytes(quoted(rest, prefix)?.into()))),
            _ => {}
        }
    }
    Some(match word {
        "" => Token::Symbol(SYMBOLS.into_iter().find(|symbol| take(rest, symbol))?),
        "in" => Token::Symbol("in"),
        "true" | "false" => Token::Literal(Value::Bool(word == "true")),
        "null" => Token::Literal(Value::Null),
        _ => Token::Word(word),
    })
}

fn number<'s>(rest: &mut &'s str) -> Option<Token<'s>> {
    let start = *rest;
    let radix = if take(rest, "0x") { 16 } else { 10 };
    let digits = take_while(rest, |c| c.is_digit(radix));
    let after_digits = rest.len();
    for marks in [&["."][..], &["e+", "e-", "e", "E+", "E-", "E"]] {
        let after = marks.iter().find_map(|mark| rest.strip_prefix(mark));
        if let Some(after) = after.filter(|after| radix == 10 && starts_with_digit(after)) {
            *rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        }
    }
    if rest.len() < after_digits {
        let number: f64 = start.get(..start.len() - rest.len())?.parse().ok()?;
        return number.is_finite().then_some(Token::Literal(Value::Double(number)));
    }
    let number = u64::from_str_radix(digits, radix).ok()?;
    Some(if take(rest, "u") || take(rest, "U") { Token::Literal(Value::Uint(number)) } else { Token::Digits(number) })
}

/// The content of a string or bytes literal. `prefix` has `r` if it is raw, and `b` for bytes.
fn quoted(rest: &mut &str, prefix: &str) -> Option<Vec<u8>> {
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| take(rest, quote))?;
    let mut content = Vec::new();
    while !take(rest, quote) {
        let c = match take_char(rest)? {
            '\n' | '\r' if quote.len() == 1 => return None,
            '\r' => {
                take(rest, "\n");
                '\n'
            }
            '\\' if !prefix.contains('r') => match escape(rest)? {
                (code, true) if prefix.contains('b') => {
                    content.push(u8::try_from(code).ok()?);
                    continue;
                }
                (0x80.., false) if prefix.contains('b') => return None,
                (code, _) => char::from_u32(code)?,
            },
            c => c,
        };
        content.extend(c.encode_utf8(&mut [0; 4]).bytes());
    }
    Some(content)
}

/// The code that follows a backslash, and whether it is written as a byte.
fn escape(rest: &mut &str) -> Option<(u32, bool)> {
    let digits = |rest: &mut &str, count, radix| {
        (0..count).try_fold(0_u32, |code, _| Some(code * radix + take_char(rest)?.to_digit(radix)?))
    };
    if rest.starts_with(['0', '1', '2', '3']) {
        return Some((digits(rest, 3, 8)?, true));
    }
    let code = match take_char(rest)? {
        'x' | 'X' => return Some((digits(rest, 2, 16)?, true)),
        'u' => digits(rest, 4, 16)?,
        'U' => digits(rest, 8, 16)?,
        'a' => 7,
        'b' => 8,
        't' => 9,
        'n' => 10,
        'v' => 11,
        'f' => 12,
        'r' => 13,
        c @ ('\\' | '\'' | '"' | '`' | '?') => c.into(),
        _ => return None,
    };
    Some((code, false))
}
