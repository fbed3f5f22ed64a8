//! The formats of Kubernetes' names. Each returns what is wrong with a value, if anything.

/// Whether `text` starts and ends with an `edge` character and has only those and `inner` ones.
pub(crate) fn is_word(text: &str, edge: impl Fn(&u8) -> bool + Copy, inner: &[u8]) -> bool {
    let bytes = text.as_bytes();
    bytes.first().is_some_and(edge)
        && bytes.last().is_some_and(edge)
        && bytes.iter().all(|byte| edge(byte) || inner.contains(byte))
}

pub(crate) fn is_lower_alphanumeric(byte: &u8) -> bool {
    byte.is_ascii_lowercase() || byte.is_ascii_digit()
}

const NOT_A_LABEL: &str = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and \
    must start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?')";
const NOT_A_SUBDOMAIN: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' \
    or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is \
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const NOT_A_NAME_PART: &str = "name part must consist of alphanumeric characters, '-', '_' or '.', and must start and \
    end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is \
    '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')";
const NOT_A_VALUE: &str = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or \
    '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex \
    used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')";

pub(crate) fn dns_label(text: &str) -> Option<&'static str> {
    if text.len() > 63 {
        Some("must be no more than 63 characters")
    } else if is_word(text, is_lower_alphanumeric, b"-") {
        None
    } else if dns_subdomain(text).is_none() {
        Some("must not contain dots")
    } else {
        Some(NOT_A_LABEL)
    }
}

pub(crate) fn dns_subdomain(text: &str) -> Option<&'static str> {
    if text.len() > 253 {
        return Some("must be no more than 253 characters");
    }
    (!text.split('.').all(|label| is_word(label, is_lower_alphanumeric, b"-"))).then_some(NOT_A_SUBDOMAIN)
}

/// The start of a subdomain, which may end with a hyphen. The server puts one letter in place of its last two bytes.
pub(crate) fn subdomain_prefix(text: &str) -> Option<&'static str> {
    match text.get(..text.len().saturating_sub(2)) {
        Some(kept) if text.len() > 1 && text.ends_with('-') => dns_subdomain(&alloc::format!("{kept}a")),
        _ => dns_subdomain(text),
    }
}

pub(crate) fn qualified_name(text: &str) -> Option<&'static str> {
    let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
    if prefix == Some("") {
        Some("prefix part must be non-empty")
    } else if prefix.and_then(dns_subdomain).is_some() {
        Some("prefix part must be a lowercase RFC 1123 subdomain")
    } else if name.is_empty() {
        Some("name part must be non-empty")
    } else if name.len() > 63 {
        Some("name part must be no more than 63 characters")
    } else {
        (!is_word(name, u8::is_ascii_alphanumeric, b"-_.")).then_some(NOT_A_NAME_PART)
    }
}

pub(crate) fn annotation_key(text: &str) -> Option<&'static str> {
    qualified_name(&text.to_ascii_lowercase())
}

pub(crate) fn label_value(text: &str) -> Option<&'static str> {
    if text.len() > 63 {
        return Some("must be no more than 63 characters");
    }
    (!text.is_empty() && !is_word(text, u8::is_ascii_alphanumeric, b"-_.")).then_some(NOT_A_VALUE)
}
