//! The charts of `--charts`, by name and version.

use std::path::{Path, PathBuf};

use super::{archive, metadata, versions};
use crate::file::File;
use crate::json::Lenient;
use crate::tree::{CHART, Location};

pub struct LocalCharts(Vec<LocalChart>);

struct LocalChart {
    name: String,
    version: String,
    location: Location,
}

impl LocalCharts {
    /// Finds the charts. Each of `paths` is a chart, an archive or a folder that holds such at any depth.
    pub fn read(paths: &[PathBuf]) -> Self {
        Self(paths.iter().filter_map(|path| open(path)).flat_map(|top| charts_under(&top)).collect())
    }

    /// Finds the highest version of a chart in `range`. The error has the versions that there are instead.
    pub fn find(&self, name: &str, range: &str) -> Result<Location, Option<String>> {
        let named = || self.0.iter().filter(|chart| chart.name == name);
        // A digest says nothing of the version.
        let range = if range.starts_with("sha256:") { "" } else { range };
        let found = versions::highest(range, named().map(|chart| (chart.version.as_str(), chart)));
        let others = || named().map(|chart| chart.version.clone()).reduce(|all, next| format!("{all}, {next}"));
        found.map(|chart| chart.location.clone()).ok_or_else(others)
    }
}

/// Opens a path of `--charts`. The user chose these files, so their `file://` dependencies may lie anywhere.
fn open(path: &Path) -> Option<Location> {
    let real = path.canonicalize().ok()?;
    let root = real.ancestors().last()?;
    Location::foreign(root, &root.to_string_lossy()).ok()?.join(real.strip_prefix(root).ok()?).ok()
}

fn charts_under(top: &Location) -> Vec<LocalChart> {
    let is_chart = |folder: &Location| folder.child(CHART).is_some();
    let mut locations = vec![top.clone()];
    if top.is_folder() && !is_chart(top) {
        let below = top.descendants(&|_, folder| !is_chart(folder) && !folder.name().starts_with('.'));
        locations.extend(below.into_iter().filter_map(|(_, entry)| entry.ok()));
    }
    let chart = |location: Location| {
        let about = match location.name() {
            _ if location.is_folder() => metadata::about(&location),
            name if name.ends_with(".tgz") => {
                let packed = File::read(&location.real(), name, false).ok()?;
                archive::unpack(&packed).ok()?.0.get(CHART)?.value()
            }
            _ => return None,
        };
        Some(LocalChart { name: about["name"].given()?.into(), version: about["version"].scalar()?, location })
    };
    locations.into_iter().filter_map(chart).collect()
}
