//! The reader, through its public interface.

mod awkward;
mod files;
mod kubectl;
mod limits;
mod positions;
mod writing;

use podfate_manifests::Input;
use serde_json::Value;

fn values(input: &Input) -> Vec<Value> {
    input.objects.iter().map(|object| serde_json::from_str(object.json()).unwrap()).collect()
}

fn problems(input: &Input) -> Vec<String> {
    input.problems.iter().map(ToString::to_string).collect()
}
