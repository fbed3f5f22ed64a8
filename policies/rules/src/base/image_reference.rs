//! Image references, read as the kubelet reads them.

use crate::base::prelude::*;

const BAD_FORMAT: &str = "invalid reference format";

pub(crate) struct Reference<'a> {
    domain: &'a str,
    path: &'a str,
    tag: Option<&'a str>,
    digest: Option<&'a str>,
}

impl Reference<'_> {
    pub fn is_latest(&self) -> bool {
        self.tag.map_or(self.digest.is_none(), |tag| tag == "latest")
    }

    fn library(&self) -> &'static str {
        if self.domain == "docker.io" && !self.path.contains('/') { "library/" } else { "" }
    }

    /// The name under which a runtime lists the image.
    pub fn canonical(&self) -> String {
        let (separator, version) = self.digest.map_or((':', self.tag.unwrap_or("latest")), |digest| ('@', digest));
        format!("{}/{}{}{separator}{version}", self.domain, self.library(), self.path)
    }
}

/// Parses an image's name. The error is the text that ends the kubelet's message.
pub(crate) fn parse(text: &str) -> Result<Reference<'_>, String> {
    if text.len() == 64 && is_lower_hex(text) {
        return Err(format!("invalid repository name ({text}), cannot specify 64-byte hexadecimal strings"));
    }
    let is_domain = |first: &str| first == "localhost" || first.contains(['.', ':']) || has_upper_case(first);
    let (domain, rest) = match text.split_once('/').filter(|(first, _)| is_domain(first)) {
        Some(("index.docker.io", rest)) => ("docker.io", rest),
        Some(split) => split,
        None => ("docker.io", text),
    };
    let (named, digest) = rest.split_once('@').map_or((rest, None), |(named, digest)| (named, Some(digest)));
    let (path, tag) = named.split_once(':').map_or((named, None), |(path, tag)| (path, Some(tag)));
    let reference = Reference { domain, path, tag, digest };

    let repository = rest.split(':').next().unwrap_or_default();
    if has_upper_case(repository) {
        return Err(format!("{BAD_FORMAT}: repository name ({}{repository}) must be lowercase", reference.library()));
    }
    if !(is_host(domain) || is_path_part(domain)) || !path.split('/').all(is_path_part) || !tag.is_none_or(is_tag) {
        return Err(BAD_FORMAT.into());
    }
    if reference.library().len() + path.len() > 255 {
        return Err("repository name must not be more than 255 characters".into());
    }
    digest.map_or(Ok(()), check_digest)?;
    Ok(reference)
}

fn has_upper_case(text: &str) -> bool {
    text.chars().any(char::is_uppercase)
}

fn is_lower_hex(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

fn is_host(domain: &str) -> bool {
    let is_port = |port: &str| !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    let host = domain.rsplit_once(':').filter(|(_, port)| is_port(port)).map_or(domain, |(host, _)| host);
    let is_label = |label: &str| {
        let is_bounded = !label.is_empty() && !label.starts_with('-') && !label.ends_with('-');
        is_bounded && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(v6) => !v6.is_empty() && v6.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b':'),
        None => host.split('.').all(is_label),
    }
}

fn is_path_part(part: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let is_separator = |between: &str| matches!(between, "." | "_" | "__") || between.bytes().all(|byte| byte == b'-');
    part.starts_with(is_plain) && part.ends_with(is_plain) && part.split(is_plain).all(is_separator)
}

fn is_tag(tag: &str) -> bool {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    tag.len() <= 128 && tag.starts_with(is_word) && tag.chars().all(|c| is_word(c) || c == '.' || c == '-')
}

fn check_digest(digest: &str) -> Result<(), &'static str> {
    let is_hex = |hex: &str| hex.len() >= 32 && hex.bytes().all(|byte| byte.is_ascii_hexdigit());
    let (algorithm, hex) = digest.split_once(':').filter(|(_, hex)| is_hex(hex)).ok_or(BAD_FORMAT)?;
    match (algorithm, hex.len()) {
        ("sha256", 64) | ("sha384", 96) | ("sha512", 128) if is_lower_hex(hex) => Ok(()),
        ("sha256", 64) | ("sha384", 96) | ("sha512", 128) => Err("invalid checksum digest format"),
        ("sha256" | "sha384" | "sha512", _) => Err("invalid checksum digest length"),
        _ => Err("unsupported digest algorithm"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_get_their_runtime_names() {
        let digest = format!("sha256:{}", "a".repeat(64));
        for (text, canonical) in [
            ("nginx", "docker.io/library/nginx:latest".into()),
            ("a/b__c:1.2", "docker.io/a/b__c:1.2".into()),
            ("localhost:5000/app:v1", "localhost:5000/app:v1".into()),
            (&format!("example.com/app:1@{digest}"), format!("example.com/app@{digest}")),
        ] {
            assert_eq!(parse(text).unwrap().canonical(), canonical);
        }
    }

    #[test]
    fn bad_references_get_the_kubelets_words() {
        for (text, error) in [
            ("App:1", "invalid reference format: repository name (library/App) must be lowercase"),
            ("app:", BAD_FORMAT),
            ("app:{{tag}}", BAD_FORMAT),
            ("https://example.com/app", BAD_FORMAT),
            (&format!("app@sha256:{}", "a".repeat(40)), "invalid checksum digest length"),
        ] {
            assert_eq!(parse(text).err().as_deref(), Some(error), "{text}");
        }
    }
}
