//! The values of an install, each with the place where it was written.

use std::sync::Arc;

use podfate_manifests::{Object, Origin, Step, Written};
use serde_json::Value;

use crate::file::File;
use crate::json::Lenient;

/// One document of values.
#[derive(Clone)]
pub struct Values {
    /// What Helm gets.
    pub file: Arc<File>,
    /// The object that holds them, and their field in it, unless that is the file itself.
    within: Option<(Object, Vec<Step>)>,
}

/// A value that Helm gets as an option.
#[derive(Clone)]
pub struct Set {
    /// The option, such as `--set=image.tag=2`. With a `file` it ends after the key.
    pub option: String,
    pub file: Option<Arc<File>>,
    pub written: Option<Written>,
}

impl Values {
    pub fn of_file(file: Arc<File>) -> Self {
        Self { file, within: None }
    }

    /// Values that have no place to point at, as those of a Secret must not.
    pub fn unplaced(value: &Value) -> Self {
        Self::of_file(File::made(value.to_string()))
    }

    /// Values that all stem from one place.
    pub fn at_one_place(value: &Value, place: Written) -> Self {
        Self::traced(value, Arc::new(place))
    }

    /// Values that were rendered themselves.
    pub fn traced(value: &Value, origin: Arc<dyn Origin>) -> Self {
        let mut document = podfate_manifests::read_bytes("", value.to_string()).objects.into_iter().next();
        document.iter_mut().for_each(|document| document.set_origin("", origin.clone()));
        Self { within: document.map(|it| (it, Vec::new())), ..Self::unplaced(value) }
    }

    /// The values in `value`, which is the `field` of `object`: a mapping, or YAML as text. `None` if it is neither.
    pub fn inline(object: &Object, field: Vec<Step>, value: &Value) -> Option<Self> {
        Some(match value {
            Value::Object(_) => Self { within: Some((object.clone(), field)), ..Self::unplaced(value) },
            Value::String(text) => {
                let document = object.embedded(&field, text).into_iter().next();
                Self { file: File::made(text.as_str()), within: document.map(|it| (it, Vec::new())) }
            }
            _ => return None,
        })
    }

    /// Where the value at a path is written.
    pub fn place(&self, path: &[Step]) -> Option<Written> {
        match &self.within {
            Some((object, field)) => Some(Written::At(object.clone(), [field, path].concat())),
            None => Some(Written::At(self.file.objects().first().filter(|_| self.file.is_own)?.clone(), path.to_vec())),
        }
    }
}

impl Set {
    /// Builds the option that sets `key`. `flag` is `--set` or `--set-string`. A comma in the value is no separator,
    /// unless braces make it a list.
    pub fn new(flag: &str, key: &str, value: &str, written: Option<Written>) -> Self {
        let is_list = value.starts_with('{') && value.ends_with('}');
        let value = if is_list { value.into() } else { value.replace("\\,", ",").replace(',', "\\,") };
        Self { option: format!("{flag}={key}={value}"), file: None, written }
    }

    pub fn of_file(key: &str, file: Arc<File>) -> Self {
        Self { option: format!("--set-file={key}"), file: Some(file), written: None }
    }

    /// The path that it sets, and the value.
    pub fn pair(&self) -> Option<(Vec<Step>, String)> {
        let (key, value) = self.option.split_once('=')?.1.split_once('=')?;
        Some((path_of(key), value.into()))
    }
}

/// The steps of a key as `--set` takes it, where `\.` is a dot within a name.
pub fn path_of(key: &str) -> Vec<Step> {
    let restore = |step| match step {
        Step::Key(key) => Step::Key(key.replace('\0', ".")),
        index => index,
    };
    Step::parse(&key.replace("\\.", "\0")).into_iter().map(restore).collect()
}

/// A document with one value, which is typed as `--set` types it.
pub fn nested(key: &str, text: &str) -> Value {
    let unquoted = ['"', '\''].iter().find_map(|quote| text.strip_prefix(*quote)?.strip_suffix(*quote));
    let typed = serde_json::from_str(text).ok().filter(|it: &Value| it.is_boolean() || it.is_i64() || it.is_null());
    let leaf = typed.unwrap_or_else(|| unquoted.unwrap_or(text).into());
    path_of(key).into_iter().rev().fold(leaf, |inner, step| match step {
        Step::Key(key) => Value::from_iter([(key, inner)]),
        Step::Index(index) => Value::from_iter(std::iter::repeat_n(Value::Null, index.min(1000)).chain([inner])),
    })
}

/// Whether a later document replaces what an earlier one has at this path.
pub fn overrides(later: &Value, path: &[Step]) -> bool {
    let in_maps = path.iter().take_while(|step| step.key().is_some()).count();
    later.at(&path[..in_maps]).is_some_and(|value| !value.is_object())
}
