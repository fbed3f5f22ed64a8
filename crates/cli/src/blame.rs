//! Points the policy's errors at the flag or the line that caused them.

use anyhow::anyhow;
use podfate_host::{Error, InputError};
use podfate_manifests::Object;

use crate::config::Config;
use crate::input::problem_with;

/// The flag behind each option of the policy, to name in an error.
const FLAGS: [(&str, &str); 9] = [
    ("kubeletVersion", "--kubelet-version"),
    ("namespace", "--namespace"),
    ("node", "--node"),
    ("now", "--now"),
    ("whatIf.controlPlaneVersion", "--control-plane-version"),
    ("whatIf.podSecurity", "--pod-security"),
    ("whatIf.pools", "--pool"),
    ("whatIf.featureGates", "--feature-gate"),
    ("whatIf.kubeletVersion", "--kubelet-version"),
];

/// Words a failed call's error for the flag that caused it, or else for a line of `object`.
pub fn blame(object: Option<&Object>, error: Error) -> anyhow::Error {
    if let Error::Input(InputError { input, field, message, .. }) = &error
        && input == "options"
    {
        let is_within =
            |option: &str| field.strip_prefix(option).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
        return match FLAGS.iter().find(|(option, _)| is_within(option)) {
            Some((_, flag)) => anyhow!("{flag}: {message}"),
            None => error.into(),
        };
    }
    match object {
        Some(object) => problem_with(object, error).into(),
        None => error.into(),
    }
}

/// Words the error of a fleet that could not be loaded from the `cluster` objects.
pub fn blame_loading<'a>(
    mut cluster: impl Iterator<Item = &'a Object>,
    config: &Config,
    error: Error,
) -> anyhow::Error {
    let at_fault = match &error {
        Error::Input(InputError { input, index: Some(index), .. }) if input == "cluster" => {
            cluster.nth(*index as usize)
        }
        _ => None,
    };
    config.blame(blame(at_fault, error))
}
