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

pub(crate) fn dns_label(text: &str) -> Option<&'static str> {
    if text.len() > 63 {
        Some("must be no more than 63 characters")
    } else if is_word(text, is_lower_alphanumeric, b"-") {
        None
    } else if dns_subdomain(text).is_none() {
        Some("must not contain dots")
    } else {
        Some(
            "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must start and end with an alphanumeric character",
        )
    }
}

pub(crate) fn dns_subdomain(text: &str) -> Option<&'static str> {
    if text.len() > 253 {
        return Some("must be no more than 253 characters");
    }
    (!text.split('.').all(|label| is_word(label, is_lower_alphanumeric, b"-"))).then_some(
        "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character",
    )
}

pub(crate) fn qualified_name(text: &str) -> Option<&'static str> {
    let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
    if prefix.and_then(dns_subdomain).is_some() {
        Some("prefix part must be a lowercase RFC 1123 subdomain")
    } else if name.len() > 63 {
        Some("name part must be no more than 63 characters")
    } else {
        (!is_word(name, u8::is_ascii_alphanumeric, b"-_.")).then_some(
            "name part must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character",
        )
    }
}

pub(crate) fn annotation_key(text: &str) -> Option<&'static str> {
    qualified_name(&text.to_ascii_lowercase())
}

pub(crate) fn label_value(text: &str) -> Option<&'static str> {
    if text.len() > 63 {
        return Some("must be no more than 63 characters");
    }
    (!text.is_empty() && !is_word(text, u8::is_ascii_alphanumeric, b"-_.")).then_some(
        "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character",
    )
}
