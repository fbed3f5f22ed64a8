//! Keeps the user's text from acting as markup or as a terminal command, in each output format.

use std::borrow::Cow;
use std::fmt::Write;

/// Characters that move the cursor, break a line or reorder text, and those that XML cannot hold.
fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}'
        )
}

/// One line that a terminal only displays: active characters are spelled out, as in `\n` and `\u{1b}`.
pub fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_active) {
        return Cow::Borrowed(text);
    }
    let mut spelled = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if is_active(character) { spelled.extend(character.escape_default()) } else { spelled.push(character) }
    }
    Cow::Owned(spelled)
}

/// A piece of serialised JSON, with the active characters that JSON allows as they are escaped too.
pub(crate) fn json(serialised: &str) -> String {
    let mut escaped = String::with_capacity(serialised.len());
    for character in serialised.chars() {
        if character >= '\u{7f}' && is_active(character) {
            let _ = write!(escaped, "\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// A Markdown code span. Unlike backslashes, a span also stops GitHub's links, mentions and emoji.
pub(crate) fn markdown_code(text: &str) -> String {
    let text = visible(text);
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 || text.is_empty() { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// A code span for a table cell. Renderers disagree on a backslash before an escaped bar, so a bar is spelled out.
pub(crate) fn markdown_cell(text: &str) -> String {
    markdown_code(&text.replace('|', "\\u{7c}"))
}

/// One line of a GitHub workflow command's message.
pub(crate) fn github_message(text: &str) -> String {
    visible(text).replace('%', "%25")
}

/// The value of a GitHub workflow command's property.
pub(crate) fn github_property(text: &str) -> String {
    github_message(text).replace(':', "%3A").replace(',', "%2C")
}

/// SARIF's plain text, in which brackets make links and braces placeholders.
pub(crate) fn sarif_message(text: &str) -> String {
    visible(text).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")
}

/// A path with forward slashes as the path of a URI.
pub(crate) fn uri_path(path: &str) -> String {
    let mut encoded = String::with_capacity(path.len());
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            encoded.push(char::from(byte));
        } else {
            let _ = write!(encoded, "%{byte:02X}");
        }
    }
    encoded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn active_characters_are_spelled_out_and_letters_are_kept() {
        assert_eq!(visible("a\n\r\t\u{1b}[2J\u{9b}\u{202e}é日"), r"a\n\r\t\u{1b}[2J\u{9b}\u{202e}é日");
    }

    #[test]
    fn a_code_span_outlasts_the_backticks_in_it() {
        assert_eq!(markdown_code("web"), "`web`");
        assert_eq!(markdown_code("`a``b"), "``` `a``b ```");
        assert_eq!(markdown_code(""), "`  `");
        assert_eq!(markdown_cell("a|b"), r"`a\u{7c}b`");
    }

    #[test]
    fn each_format_loses_its_own_syntax() {
        assert_eq!(github_property("a,b::%0A"), "a%2Cb%3A%3A%250A");
        assert_eq!(sarif_message(r"\[a](1) {0}"), r"\\\[a\](1) {{0}}");
        assert_eq!(uri_path("a b/c#é:.yaml"), "a%20b/c%23%C3%A9%3A.yaml");
    }
}
