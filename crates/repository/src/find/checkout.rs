//! One repository: its root, what a walk found in it, and which sources mean it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use podfate_manifests::Object;
use rayon::prelude::*;

use super::git::{self, Root};
use super::scope::{Excluded, Scope};
use super::walk::{Found, Walk};
use crate::file::Hasher;
use crate::json::{Lenient, group_of};
use crate::tree::{CHART, Location, tidy};
use crate::{Settings, helmfile};

pub struct Checkout {
    pub root: Location,
    pub scope: Scope,
    pub excluded: Excluded,
    pub found: Found,
    /// Charts that are named themselves, and so are rendered with the command's own values.
    pub named_charts: Vec<Location>,
    remotes: Vec<String>,
    written: OnceLock<Vec<Object>>,
    is_named_by_a_source: OnceLock<bool>,
    custom_apis: OnceLock<Vec<String>>,
    helmfile_variables: OnceLock<BTreeSet<String>>,
    stamp: OnceLock<String>,
}

impl Checkout {
    /// Walks the repository for the named paths. `paths` are pairs of what the user wrote and where that lies.
    pub fn open(Root { folder, is_of_git }: Root, paths: &[(PathBuf, PathBuf)], settings: &Settings) -> Self {
        let root = Location::own(folder.clone(), names(&folder, paths));
        let mut found = Found::default();
        let excluded = Excluded::new(settings, &mut found.problems);
        let (mut scope, mut named_charts) = (Scope::default(), Vec::new());
        for location in paths.iter().map(|(_, real)| root.found(real.strip_prefix(&folder).unwrap_or(real).into())) {
            let marker = location.kustomization().filter(|_| !settings.no_render);
            match marker.filter(|it| it.file().is_ok_and(|it| it.value()["kind"] == "Component")) {
                // A component means nothing by itself.
                Some(component) => drop(scope.files.insert(component.real())),
                None if !location.is_folder() => drop(scope.files.insert(location.real())),
                None if !settings.no_render && location.child(CHART).is_some() && location.real() != folder => {
                    named_charts.push(location)
                }
                None => scope.folders.push(location.real()),
            }
        }
        scope.is_whole = scope.folders.contains(&folder);

        let mut walk = Walk {
            root: &root,
            is_of_git,
            renders: !settings.no_render,
            excluded: &excluded,
            seen: Default::default(),
            found,
        };
        // What deploys a path may lie anywhere in its repository.
        let is_part = !scope.files.is_empty() || (is_of_git && !scope.folders.is_empty());
        for start in scope.folders.clone().iter().chain(Some(&folder).filter(|_| is_part && !settings.no_render)) {
            walk.add(start, &mut scope);
        }
        let (found, remotes) = (walk.found, git::remotes(&folder));
        let (written, is_named_by_a_source, custom_apis, helmfile_variables, stamp) = Default::default();
        Self {
            root,
            scope,
            excluded,
            found,
            named_charts,
            remotes,
            written,
            is_named_by_a_source,
            custom_apis,
            helmfile_variables,
            stamp,
        }
    }

    /// The location of a path on disk that has no links.
    pub fn at(&self, real: &Path) -> Option<Location> {
        self.root.join(real).ok()
    }

    /// The objects of Flux and Argo CD as they stand in the files, before anything is rendered.
    pub fn all_written(&self) -> &[Object] {
        self.written.get_or_init(|| {
            let files = self.found.files.iter().filter_map(|(_, it)| it.file().ok());
            let mentioning = files.filter(|it| {
                ["fluxcd.io/", "argoproj.io/"].iter().any(|group| it.text().contains(group))
                    && !is_of_definitions(&it.text())
            });
            mentioning.flat_map(|file| file.objects().to_vec()).collect()
        })
    }

    pub fn written<'a>(&'a self, kind: &str) -> impl Iterator<Item = &'a Object> + use<'a> {
        let kind = kind.to_owned();
        self.all_written().iter().filter(move |it| it.kind() == Some(&kind))
    }

    /// Reads the files on all cores, before anything asks for them one by one.
    pub fn read_ahead(&self) {
        self.found.files.par_iter().for_each(|(_, it)| drop(it.file().map(|file| file.may_define())));
    }

    pub fn is_at(&self, url: &str) -> bool {
        self.remotes.contains(&git::address(url))
    }

    /// The folder that a source means, if it is this repository: by its URL, or where no source's URL is, by its path.
    ///
    /// Every repository has an empty path. That counts only if `may_be_empty`, and git knows no URL at all.
    pub fn source_root(&self, url: &str, path: &str, user: &Object, may_be_empty: bool) -> Option<Location> {
        if self.is_at(url) {
            return self.root_with(path, user).or(Some(self.root.clone()));
        }
        let names_it = |it: &Object| {
            it.value()
                .nodes()
                .iter()
                .any(|(_, node)| node.as_str().is_some_and(|url| url.contains('/') && self.is_at(url)))
        };
        let is_source = |it: &&Object| it.kind() == Some("GitRepository") || group_of(it) == "argoproj.io";
        let is_named =
            self.is_named_by_a_source.get_or_init(|| self.all_written().iter().filter(is_source).any(names_it));
        let is_empty = tidy(Path::new(path.trim_start_matches('/'))).is_some_and(|it| it.as_os_str().is_empty());
        self.root_with(path, user).filter(|_| !is_named && (!is_empty || (may_be_empty && self.remotes.is_empty())))
    }

    /// The outermost folder above `user` that has the path. A repository may lie within a larger one.
    pub fn root_with(&self, path: &str, user: &Object) -> Option<Location> {
        let has_it = |folder: &Location| folder.below(path).is_ok();
        Some(self.root.clone()).filter(has_it).or_else(|| {
            let file = self.at(&Path::new(user.file()).canonicalize().ok()?)?;
            file.ancestors().skip(1).filter(has_it).last()
        })
    }

    /// The API versions and kinds of the custom objects in its files, which its clusters must serve.
    pub fn custom_apis(&self) -> &[String] {
        self.custom_apis.get_or_init(|| {
            let mut apis = BTreeSet::new();
            for file in self
                .found
                .files
                .iter()
                .filter_map(|(_, it)| it.file().ok())
                .filter(|it| it.text().contains("apiVersion"))
            {
                let is_custom = |it: &&Object| {
                    group_of(it).contains('.')
                        && (!group_of(it).ends_with(".k8s.io") || group_of(it).starts_with("gateway."))
                };
                for (version, kind) in
                    file.objects().iter().filter(is_custom).filter_map(|it| it.api_version().zip(it.kind()))
                {
                    apis.extend([version.to_owned(), format!("{version}/{kind}")]);
                }
            }
            apis.into_iter()
                .filter(|api| api.bytes().all(|it| it.is_ascii_alphanumeric() || b"./-".contains(&it)))
                .collect()
        })
    }

    /// The variables that its templates want from helmfile's process.
    pub fn helmfile_variables(&self) -> &BTreeSet<String> {
        self.helmfile_variables.get_or_init(|| {
            let files = self.found.templates.iter().chain(self.found.files.iter().map(|(_, file)| file));
            files.filter_map(|it| it.file().ok()).flat_map(|file| helmfile::required_variables(&file.text())).collect()
        })
    }

    /// A digest that changes whenever a file does, also one that git ignores.
    pub fn stamp(&self) -> &str {
        self.stamp.get_or_init(|| {
            let mut walk = ignore::WalkBuilder::new(self.root.real());
            walk.standard_filters(false).sort_by_file_name(Ord::cmp).filter_entry(|entry| entry.file_name() != ".git");
            let about = |entry: ignore::DirEntry| {
                let about = entry.metadata().ok().filter(|it| !it.is_dir()).map(|it| (it.len(), it.modified().ok()));
                format!("{:?} {about:?}", entry.path())
            };
            Hasher::new().add_all(walk.build().flatten().map(about)).hex()
        })
    }
}

/// Whether a file only defines kinds. Flux's and Argo CD's own manifests name their groups too, in megabytes of those.
fn is_of_definitions(text: &str) -> bool {
    text.contains("openAPIV3Schema") && !text.contains("\n  sourceRef:") && !text.contains("\nkind: GitRepository")
}

/// The user's name for each named folder, and for the others their path from the working folder.
fn names(root: &Path, paths: &[(PathBuf, PathBuf)]) -> Vec<(PathBuf, PathBuf)> {
    let mut names: Vec<_> =
        paths.iter().filter_map(|(name, real)| Some((real.strip_prefix(root).ok()?.into(), name.clone()))).collect();
    let working = git::working_folder();
    let above = working.ancestors().zip(0..).map_while(|(folder, up)| Some((folder.strip_prefix(root).ok()?, up)));
    names.extend(above.map(|(folder, up)| (folder.into(), std::iter::repeat_n("..", up).collect())));
    names
}
