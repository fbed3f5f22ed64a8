//! The named formats, such as `format.dns1123Label()`, with the server's complaints.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{Context, time, url};
use crate::prelude::*;
use crate::value::Opaque;

const NAMES: [&str; 13] = [
    "byte",
    "date",
    "datetime",
    "dns1035Label",
    "dns1035LabelPrefix",
    "dns1123Label",
    "dns1123LabelPrefix",
    "dns1123Subdomain",
    "dns1123SubdomainPrefix",
    "labelValue",
    "qualifiedName",
    "uri",
    "uuid",
];

const NO_LABEL: &str = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must \
    start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?')";
const NO_1035_LABEL: &str = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an \
    alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for \
    validation is '[a-z]([-a-z0-9]*[a-z0-9])?')";
const NO_SUBDOMAIN: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or \
    '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const NO_NAME: &str = "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an \
    alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is \
    '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')";
const NO_VALUE: &str = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', \
    and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex used for \
    validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')";

pub(super) fn named(name: &str) -> Option<&'static str> {
    NAMES.into_iter().find(|known| *known == name)
}

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let format = |name| named(name).map(|name| Opaque::Format(name).into());
    match (context.name, arguments) {
        ("format.named", [Value::String(name)]) => Ok(Value::optional(format(name))),
        ("validate", [format, Value::String(text)]) => {
            let Some(Opaque::Format(name)) = format.opaque() else { return Err(no_overload()) };
            // The server counts this as matching a pattern.
            context.budget.spend(text.len().saturating_mul(32) + 100)?;
            let complaints = complaints(name, text)?;
            Ok(Value::optional((!complaints.is_empty()).then(|| Value::list(complaints.into_iter().map(Value::from)))))
        }
        (name, []) => name.strip_prefix("format.").and_then(format).ok_or_else(no_overload),
        _ => Err(no_overload()),
    }
}

fn complaints(format: &str, text: &str) -> Result<Vec<String>> {
    if let Some(format) = format.strip_suffix("Prefix") {
        // The server puts one letter in place of a last hyphen and the byte before it.
        return match text.get(..text.len().saturating_sub(2)).filter(|_| text.len() > 1 && text.ends_with('-')) {
            Some(kept) => complaints(format, &format!("{kept}a")),
            None => complaints(format, text),
        };
    }
    let unless = |is_sound: bool, complaint: &str| if is_sound { Vec::new() } else { vec![String::from(complaint)] };
    Ok(match format {
        "dns1123Label" if is_subdomain(text) => name_complaints(text, 63, is_label(text), "must not contain dots"),
        "dns1123Label" => name_complaints(text, 63, false, NO_LABEL),
        "dns1035Label" => {
            name_complaints(text, 63, is_label(text) && !text.starts_with(|c: char| c.is_ascii_digit()), NO_1035_LABEL)
        }
        "dns1123Subdomain" => name_complaints(text, 253, is_subdomain(text), NO_SUBDOMAIN),
        "labelValue" => name_complaints(text, 63, text.is_empty() || is_name(text), NO_VALUE),
        "qualifiedName" => qualified_name_complaints(text),
        "uri" => match url::request_uri(text) {
            Ok(_) => Vec::new(),
            Err(Error::Failed(why)) => vec![why],
            Err(doubt) => return Err(doubt),
        },
        "uuid" => unless(is_uuid(text), "does not match the UUID format"),
        "byte" => unless(!text.is_empty() && BASE64_STANDARD.decode(text).is_ok(), "invalid base64"),
        "date" => unless(time::parse_date(text).is_some(), "invalid date"),
        _ => unless(time::parse_timestamp(&text.to_ascii_uppercase()).is_some(), "invalid datetime"),
    })
}

fn name_complaints(text: &str, longest: usize, is_well_formed: bool, form: &str) -> Vec<String> {
    let length = (text.len() > longest).then(|| format!("must be no more than {longest} characters"));
    length.into_iter().chain((!is_well_formed).then(|| form.into())).collect()
}

fn qualified_name_complaints(text: &str) -> Vec<String> {
    let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
    if name.contains('/') {
        let prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
        return vec![format!("a qualified name {NO_NAME} {prefix}")];
    }
    let of_part = |part: &str, text: &str, mut complaints: Vec<String>| {
        if text.is_empty() {
            complaints.insert(0, "must be non-empty".into());
        }
        complaints.iter().map(|complaint| format!("{part} part {complaint}")).collect::<Vec<_>>()
    };
    let of_prefix = |prefix: &str| {
        of_part("prefix", prefix, name_complaints(prefix, 253, prefix.is_empty() || is_subdomain(prefix), NO_SUBDOMAIN))
    };
    [
        prefix.map(of_prefix).unwrap_or_default(),
        of_part("name", name, name_complaints(name, 63, is_name(name), NO_NAME)),
    ]
    .concat()
}

/// Whether text starts and ends with an `edge` character, and has only those and `inner` ones.
fn is_word(text: &str, edge: fn(char) -> bool, inner: &str) -> bool {
    text.starts_with(edge) && text.ends_with(edge) && text.chars().all(|c| edge(c) || inner.contains(c))
}

fn is_label(text: &str) -> bool {
    is_word(text, |c| c.is_ascii_lowercase() || c.is_ascii_digit(), "-")
}

fn is_subdomain(text: &str) -> bool {
    text.split('.').all(is_label)
}

fn is_name(text: &str) -> bool {
    is_word(text, |c| c.is_ascii_alphanumeric(), "-_.")
}

/// Whether text is five groups of hexadecimal digits, with or without hyphens between them.
fn is_uuid(text: &str) -> bool {
    let after_group = |rest: &'_ str, length| {
        let rest = if length == 8 { rest } else { rest.strip_prefix('-').unwrap_or(rest) };
        let (group, rest) = rest.split_at_checked(length)?;
        group.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some(text.len() - rest.len())
    };
    [8, 4, 4, 4, 12].into_iter().try_fold(0, |at, length| after_group(text.get(at..)?, length)) == Some(text.len())
}
