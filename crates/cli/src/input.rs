//! Reads the files that a command names, and points into them when the policy cannot read an object.

use std::fmt;
use std::path::Path;

use anyhow::bail;
use podfate_host::Error;
use podfate_manifests::{Input, Object, Problem};

/// Input without which a command cannot go on. It is shown with its source lines.
#[derive(Debug)]
pub struct Unreadable(pub Vec<Problem>);

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("; "))
    }
}

impl std::error::Error for Unreadable {}

/// The objects, if everything could be read.
pub fn whole(input: Input) -> Result<Vec<Object>, Unreadable> {
    if input.problems.is_empty() { Ok(input.objects) } else { Err(Unreadable(input.problems)) }
}

/// The one document of a file, which need not have a kind.
pub fn one_document(path: &Path) -> anyhow::Result<Object> {
    let mut objects = whole(podfate_manifests::read_paths([path]))?.into_iter();
    match (objects.next(), objects.next()) {
        (Some(object), None) => Ok(object),
        (_, Some(second)) => Err(second.problem("", "a second document, where only one is expected").into()),
        (None, _) => bail!("{} holds no document", path.display()),
    }
}

/// A failed call about `object`, as a problem at the field that is at fault.
pub fn problem_with(object: &Object, error: Error) -> Problem {
    match error {
        Error::Input(error) if error.field.is_empty() => object.problem("", error.message),
        Error::Input(error) => object.problem(&error.field, format!("{}: {}", error.field, error.message)),
        error => object.problem("", format!("cannot judge this object: {error}")),
    }
}
