//! A projected volume's `podCertificate`.

use crate::base::names;
use crate::base::prelude::*;
use crate::stages::apiserver::validation::errors::Errors;

const KEY_TYPES: &[&str] = &["RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519"];
const HOUR: i32 = 3600;
const DAY: i32 = 24 * HOUR;

/// The files that the projection writes, each with its key.
pub(super) fn files(source: &v1::PodCertificateProjection) -> impl Iterator<Item = (&'static str, &String)> {
    let all = [
        ("credentialBundlePath", &source.credential_bundle_path),
        ("keyPath", &source.key_path),
        ("certificateChainPath", &source.certificate_chain_path),
    ];
    all.into_iter().filter_map(|(key, path)| Some((key, path.as_ref().filter(|path| !path.is_empty())?)))
}

pub(super) fn check(source: &v1::PodCertificateProjection, field: LazyPath, errors: &mut Errors) {
    errors.require_format(&source.signer_name, signer_name, || path!(field(), signerName));
    errors.one_of(Some(&source.key_type), KEY_TYPES, || path!(field(), keyType));
    let domain = source.signer_name.split('/').next().unwrap_or_default();
    let longest = if domain == "kubernetes.io" || domain.ends_with(".kubernetes.io") { DAY } else { 91 * DAY };
    if let Some(seconds) = source.max_expiration_seconds.filter(|seconds| !(HOUR..=longest).contains(seconds)) {
        let bound = if seconds < HOUR { format!(">= {HOUR}") } else { format!("<= {longest}") };
        let detail = format!("if provided, maxExpirationSeconds must be {bound}");
        errors.invalid_value(path!(field(), maxExpirationSeconds), &seconds, &detail);
    }
    if files(source).next().is_none() {
        errors.required(field(), "specify at least one of credentialBundlePath, keyPath, and certificateChainPath");
    }
}

/// Says what is wrong with a signer's name.
fn signer_name(name: &str) -> Option<&'static str> {
    let Some((domain, path)) = name.split_once('/').filter(|(_, path)| !path.contains('/')) else {
        return Some("must be a fully qualified domain and path of the form 'example.com/signer-name'");
    };
    let too_short = !domain.contains('.');
    (domain.split('.').find_map(names::dns_label))
        .or(too_short.then_some("should be a domain with at least two segments separated by dots"))
        .or_else(|| path.split('.').find_map(names::dns_subdomain))
}
