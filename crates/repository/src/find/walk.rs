//! Walks folders for what may be deployed: each once, without what git ignores and what is excluded.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ignore::WalkBuilder;
use podfate_manifests::{KUSTOMIZATIONS, Problem, is_manifest};

use super::scope::{Excluded, Scope};
use crate::tree::{CHART, Location};

/// Languages that manifests are made from, and that podfate does not read by themselves.
const OTHER_FORMS: [&str; 9] = ["cue", "dhall", "j2", "jsonnet", "k", "pkl", "template", "tf", "tpl"];

#[derive(Default)]
pub struct Found {
    pub charts: Vec<Location>,
    pub kustomizations: Vec<Location>,
    /// YAML and JSON outside charts, each with the folder that it is in. For a link that is the link's.
    pub files: Vec<(Location, Location)>,
    /// Templates of helmfile's.
    pub templates: Vec<Location>,
    pub other_forms: Vec<Location>,
    /// Links to folders outside the repository, as the user would name them.
    pub links_out: Vec<String>,
    pub problems: Vec<Problem>,
}

pub struct Walk<'a> {
    pub root: &'a Location,
    pub is_of_git: bool,
    pub renders: bool,
    pub excluded: &'a Excluded,
    pub seen: Arc<Mutex<HashSet<PathBuf>>>,
    pub found: Found,
}

impl Walk<'_> {
    /// Walks a folder. What the links in a named folder lead to is named too, so it is added to the `scope`.
    pub fn add(&mut self, start: &Path, scope: &mut Scope) {
        let (excluded, seen, renders, top) = (self.excluded.clone(), self.seen.clone(), self.renders, start.to_owned());
        if !seen.lock().unwrap_or_else(PoisonError::into_inner).insert(start.into()) {
            return;
        }
        let mut walk = WalkBuilder::new(start);
        walk.ignore(false)
            .git_global(false)
            .parents(self.is_of_git)
            .require_git(self.is_of_git)
            .sort_by_file_name(Ord::cmp);
        walk.filter_entry(move |entry| {
            let (path, is_folder) = (entry.path(), entry.file_type().is_some_and(|it| it.is_dir()));
            // All of a chart is the chart's, but for a helmfile or an Application beside its `Chart.yaml`.
            let is_in_chart = || {
                renders
                    && is_folder
                    && path != top
                    && path.with_file_name(CHART).is_file()
                    && CHART_FOLDERS.iter().any(|it| path.ends_with(it))
            };
            !excluded.has(path, is_folder)
                && !is_in_chart()
                && (!is_folder || seen.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into()))
        });
        let mut links = Vec::new();
        for entry in walk.build() {
            match entry {
                Ok(entry) if entry.path_is_symlink() => links.push(self.located(entry.path())),
                Ok(entry) if entry.file_type().is_some_and(|it| it.is_file()) => {
                    let file = self.located(entry.path());
                    self.add_file(&entry.file_name().to_string_lossy(), file.parent(), file);
                }
                Err(error) if error.is_io() => {
                    self.found.problems.push(Problem::of_file(&self.located(start).shown(), error))
                }
                _ => {}
            }
        }
        for link in links {
            let is_named = scope.has(&link.real());
            match link.parent().join(link.name()) {
                Ok(target) if target.is_folder() => {
                    // A link back to a parent hides nothing.
                    if !link.real().starts_with(target.real()) {
                        scope.folders.extend(Some(target.real()).filter(|it| is_named && !scope.has(it)));
                        self.add(&target.real(), scope);
                    }
                }
                Ok(target) => self.add_file(&link.name(), link.parent(), target),
                Err(error) if is_named && is_manifest(link.path()) => {
                    let cause =
                        if error.cause == crate::Cause::Outside { "leaves the repository" } else { "leads nowhere" };
                    self.found.problems.push(Problem::of_file(&link.shown(), format_args!("this link {cause}")));
                }
                Err(_) => self.found.links_out.extend((is_named && link.real().is_dir()).then(|| link.shown())),
            }
        }
    }

    fn located(&self, real: &Path) -> Location {
        self.root.found(real.strip_prefix(self.root.real()).unwrap_or(real).into())
    }

    pub fn add_file(&mut self, name: &str, folder: Location, file: Location) {
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match name {
            CHART if self.renders => self.found.charts.push(folder),
            _ if KUSTOMIZATIONS.contains(&name) && self.renders && !is_fluxs_own(&file) => {
                self.found.kustomizations.push(folder)
            }
            _ if is_manifest(Path::new(name)) => self.found.files.push((folder, file)),
            _ if extension == "gotmpl" => self.found.templates.push(file),
            _ if OTHER_FORMS.contains(&extension) => self.found.other_forms.push(file),
            _ => {}
        }
    }
}

/// The folders of a chart that hold nothing but its own parts.
const CHART_FOLDERS: [&str; 9] =
    ["charts", "ci", "crds", "dashboards", "examples", "files", "templates", "tests", "unittests"];

/// Whether the file holds Flux's Kustomization. People give such a file the name of kustomize's own too.
fn is_fluxs_own(file: &Location) -> bool {
    file.file().is_ok_and(|it| it.may_define() && it.objects().first().and_then(crate::wrappers::Wrapper::of).is_some())
}
