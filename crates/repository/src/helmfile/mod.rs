//! A helmfile's releases, for each of its environments.
//!
//! `helmfile template` is `helmfile build` and then `helm template` for each release. podfate has helmfile do the first
//! part and does the second itself, so that charts come from the same places, and values keep their lines.

mod program;
mod release;
mod text;

use std::collections::BTreeSet;
use std::path::PathBuf;

use rayon::prelude::*;

use self::program::Helmfile;
use self::text::environments;
pub use self::text::{is_one, parts, required_variables};
use crate::plan::Plan;
use crate::tree::Location;
use crate::unresolved::placeholder;
use crate::{Context, Kind};

const DEFAULT: &str = "default";

/// Plans a helmfile's releases, and lists the files that it includes. If it cannot be read, it is itself a release that
/// is not judged.
pub fn plans(context: &Context, file: &Location, environment: Option<&str>) -> (Vec<Plan>, Vec<PathBuf>) {
    let parts = parts(file);
    let declared = parts.iter().filter_map(|it| it.file().ok()).flat_map(|it| environments(&it.text()));
    // Beside others, a default without values is there to stop somebody who forgot to choose.
    let mut names: BTreeSet<String> =
        declared.filter(|(name, has_values)| name != DEFAULT || *has_values).map(|it| it.0).collect();
    if names.is_empty() {
        names.insert(DEFAULT.into());
    }
    if let Some(only) = environment.filter(|it| names.contains(*it)) {
        names = [only.into()].into();
    }
    let of_environment = |name: &String| {
        // Without a name, each helmfile is taken to be for a cluster of its own.
        let own = if file.name().starts_with("helmfile.") { file.parent().id() } else { file.id() };
        let own = own.trim_end_matches(".gotmpl").trim_end_matches(".yaml").trim_end_matches(".yml");
        let own = own.split_once("helmfile.d/").map_or(own, |(folder, _)| folder.trim_end_matches('/'));
        let shown = environment.unwrap_or(if name != DEFAULT || matches!(own, "." | "") { name } else { own });
        let mut whole = Plan::new(&file.id(), Kind::Helmfile, shown, file.shown());
        let mut variables = context.settings.layout.variables(shown);
        for variable in context.checkout.helmfile_variables() {
            variables.entry(variable.clone()).or_insert_with(|| placeholder(variable));
            whole.lacking.texts.insert(placeholder(variable));
        }
        let helmfile = Helmfile { context, environment: name, variables };
        match helmfile.states(file) {
            Ok(states) => (
                states.iter().flat_map(|it| release::plans(&helmfile, it, &whole)).collect(),
                states.iter().map(|it| it.file.real()).collect(),
            ),
            Err(error) => (vec![Plan { recipes: Err(error), ..whole }], Vec::new()),
        }
    };
    let (plans, included): (Vec<Vec<Plan>>, Vec<Vec<PathBuf>>) = names.par_iter().map(of_environment).unzip();
    let mut plans = plans.concat();
    plans.iter_mut().for_each(|plan| plan.refers_to.extend(parts.iter().map(Location::shown)));
    (plans, included.concat().into_iter().chain(parts.iter().map(Location::real)).collect())
}
