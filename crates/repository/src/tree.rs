//! A tree of files that no path can leave: a checkout, a fetched source, or an artifact made of parts of those.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use podfate_manifests::KUSTOMIZATIONS;

use crate::file::File;
use crate::memo::Memo;
use crate::unjudged::{Cause, Result};

pub const CHART: &str = "Chart.yaml";

enum Tree {
    Folder(Folder),
    /// Files of other trees, by their new paths.
    Artifact(BTreeMap<PathBuf, Location>),
}

struct Folder {
    /// The tree's root, without links.
    root: PathBuf,
    /// How the user names some of its folders. The first that holds a path counts.
    names: Vec<(PathBuf, PathBuf)>,
    is_own: bool,
    files: Memo<PathBuf, Result<Arc<File>>>,
}

/// A file or folder that exists.
#[derive(Clone)]
pub struct Location {
    tree: Arc<Tree>,
    /// The path from the tree's root, without links or `..`.
    path: PathBuf,
}

impl Location {
    /// The root of the user's repository. `names` are pairs of a path in it and the user's name for that.
    pub fn own(root: PathBuf, names: Vec<(PathBuf, PathBuf)>) -> Self {
        Self::of(Tree::Folder(Folder { root, names, is_own: true, files: Memo::default() }))
    }

    /// The root of somebody else's files, which reports call `name`.
    pub fn foreign(root: &Path, name: &str) -> Result<Self> {
        let (root, names) = (root.canonicalize()?, vec![(PathBuf::new(), name.into())]);
        Ok(Self::of(Tree::Folder(Folder { root, names, is_own: false, files: Memo::default() })))
    }

    pub fn artifact(files: BTreeMap<PathBuf, Location>) -> Self {
        Self::of(Tree::Artifact(files))
    }

    fn of(tree: Tree) -> Self {
        Self { tree: Arc::new(tree), path: PathBuf::new() }
    }

    /// The location of a path from the root that a walk has found.
    pub fn found(&self, path: PathBuf) -> Self {
        Self { tree: self.tree.clone(), path }
    }

    pub fn root(&self) -> Self {
        self.found(PathBuf::new())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The root is its own parent.
    pub fn parent(&self) -> Self {
        self.found(self.path.parent().unwrap_or(&self.path).into())
    }

    /// This location and the folders above it, up to the root.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> {
        self.path.ancestors().map(|path| self.found(path.into()))
    }

    /// Where it lies on disk. A folder of an artifact lies where its first file does.
    pub fn real(&self) -> PathBuf {
        match &*self.tree {
            Tree::Folder(folder) => folder.root.join(&self.path).components().collect(),
            Tree::Artifact(_) => self.original().map(|original| original.real()).unwrap_or_default(),
        }
    }

    /// What it is a copy of, if it is of an artifact.
    fn original(&self) -> Option<Self> {
        let Tree::Artifact(files) = &*self.tree else { return None };
        let below =
            files.range(self.path.clone()..).map_while(|(path, it)| Some((path.strip_prefix(&self.path).ok()?, it)));
        let (depth, file) =
            below.map(|(rest, file)| (rest.components().count(), file)).min_by_key(|(depth, _)| *depth)?;
        file.ancestors().nth(depth)
    }

    pub fn is_own(&self) -> bool {
        match &*self.tree {
            Tree::Folder(folder) => folder.is_own,
            Tree::Artifact(_) => self.original().is_some_and(|original| original.is_own()),
        }
    }

    /// Its path from the root of the repository, with forward slashes, and so the same wherever podfate runs.
    pub fn id(&self) -> String {
        match self.original() {
            Some(original) => original.id(),
            None if !self.is_own() => self.shown(),
            None if self.path.as_os_str().is_empty() => ".".into(),
            None => slashed(&self.path),
        }
    }

    /// Its path, as the user would name it.
    pub fn shown(&self) -> String {
        let Tree::Folder(folder) = &*self.tree else { return self.original().map(|it| it.shown()).unwrap_or_default() };
        let named = folder.names.iter().find_map(|(path, name)| Some((name, self.path.strip_prefix(path).ok()?)));
        match named {
            Some((name, rest)) if rest.as_os_str().is_empty() && name.as_os_str().is_empty() => ".".into(),
            Some((name, rest)) if rest.as_os_str().is_empty() => name.to_string_lossy().into(),
            Some((name, rest)) => name.join(rest).to_string_lossy().into(),
            None => self.real().to_string_lossy().into(),
        }
    }

    pub fn name(&self) -> String {
        self.real().file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// What a file of the repository means by a path from this folder.
    pub fn join(&self, relative: impl AsRef<Path>) -> Result<Self> {
        let relative = relative.as_ref();
        let outside = || Cause::Outside.because(format_args!("{} in {}", relative.display(), self.id()));
        let absent = || Cause::Broken.because(format_args!("{} does not exist in {}", relative.display(), self.id()));
        let path = match &*self.tree {
            Tree::Folder(folder) => {
                let joined = self.real().join(relative);
                // What lies outside is not even asked for, so that no answer tells whether it exists.
                tidy(&joined).filter(|path| path.starts_with(&folder.root)).ok_or_else(outside)?;
                let real = joined.canonicalize().map_err(|_| absent())?;
                let path = real.strip_prefix(&folder.root).map_err(|_| outside())?;
                // git keeps its logins there.
                if path.components().any(|part| part.as_os_str() == ".git") {
                    return Err(outside());
                } else {
                    path.into()
                }
            }
            Tree::Artifact(_) => tidy(&self.path.join(relative)).filter(|it| it.is_relative()).ok_or_else(outside)?,
        };
        let location = self.found(path);
        if matches!(*self.tree, Tree::Artifact(_)) && location.original().is_none() {
            Err(absent())
        } else {
            Ok(location)
        }
    }

    /// Joins a path of Flux or Argo CD as [`join`](Self::join) does, but a leading slash means this folder.
    pub fn below(&self, path: &str) -> Result<Self> {
        self.join(path.trim_start_matches('/'))
    }

    pub fn is_folder(&self) -> bool {
        match &*self.tree {
            Tree::Folder(_) => self.real().is_dir(),
            Tree::Artifact(files) => !files.contains_key(&self.path),
        }
    }

    pub fn file(&self) -> Result<Arc<File>> {
        let unreadable = |cause: &dyn std::fmt::Display| Cause::Broken.because(format_args!("{}: {cause}", self.id()));
        match &*self.tree {
            Tree::Folder(folder) => folder.files.get(self.path.clone(), || {
                File::read(&self.real(), self.shown(), folder.is_own).map(Arc::new).map_err(|error| unreadable(&error))
            }),
            Tree::Artifact(files) => files.get(&self.path).ok_or_else(|| unreadable(&"not a file"))?.file(),
        }
    }

    /// The file of this folder that has the name, if there is one.
    pub fn child(&self, name: &str) -> Option<Self> {
        let may_exist = matches!(*self.tree, Tree::Artifact(_)) || self.real().join(name).is_file();
        may_exist.then(|| self.join(name).ok()).flatten().filter(|child| !child.is_folder())
    }

    /// The file that makes this folder a kustomization.
    pub fn kustomization(&self) -> Option<Self> {
        KUSTOMIZATIONS.iter().find_map(|name| self.child(name))
    }

    /// What a folder holds, by name. A link stands for its target, and one that leaves the tree is an error.
    pub fn entries(&self) -> Vec<(String, Result<Self>)> {
        let names: BTreeSet<(String, bool)> = match &*self.tree {
            Tree::Folder(_) => (fs::read_dir(self.real()).into_iter().flatten().flatten())
                .map(|it| (it.file_name().to_string_lossy().into(), it.file_type().is_ok_and(|it| it.is_symlink())))
                .collect(),
            Tree::Artifact(files) => {
                (files.keys().filter_map(|path| path.strip_prefix(&self.path).ok()?.iter().next()))
                    .map(|name| (name.to_string_lossy().into(), false))
                    .collect()
            }
        };
        let entry = |(name, is_link): (String, bool)| {
            let location = if is_link { self.join(&name) } else { Ok(self.found(self.path.join(&name))) };
            (name, location)
        };
        names.into_iter().filter(|(name, _)| name != ".git").map(entry).collect()
    }

    /// What a confined program may read of this folder. git keeps its logins in `.git`, which is no entry.
    pub fn readable(&self) -> Vec<PathBuf> {
        self.entries().into_iter().filter_map(|(_, entry)| Some(entry.ok()?.real())).collect()
    }

    /// Everything below a folder, by its path from there. `enter` decides on each folder, and no link leads in a circle.
    pub fn descendants(&self, enter: &dyn Fn(&str, &Self) -> bool) -> Vec<(String, Result<Self>)> {
        let mut found = Vec::new();
        self.descend("", enter, &mut HashSet::from([self.path.clone()]), &mut found);
        found
    }

    fn descend(
        &self,
        prefix: &str,
        enter: &dyn Fn(&str, &Self) -> bool,
        seen: &mut HashSet<PathBuf>,
        found: &mut Vec<(String, Result<Self>)>,
    ) {
        for (name, entry) in self.entries() {
            let path = format!("{prefix}{name}");
            found.push((path.clone(), entry.clone()));
            if let Some(folder) = entry.ok().filter(|it| it.is_folder() && enter(&path, it))
                && seen.insert(folder.path.clone())
            {
                folder.descend(&format!("{path}/"), enter, seen, found);
            }
        }
    }

    /// Every file below a folder that is in the tree.
    pub fn files(&self) -> Vec<(String, Self)> {
        let readable = self.descendants(&|_, _| true).into_iter().filter_map(|(path, it)| Some((path, it.ok()?)));
        readable.filter(|(_, location)| !location.is_folder()).collect()
    }
}

pub fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Resolves `..`, so that `overlays/prod/../../base` is `base`. `None` if it climbs above its start.
pub fn tidy(path: &Path) -> Option<PathBuf> {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => tidy.pop().then_some(())?,
            _ => tidy.push(component),
        }
    }
    Some(tidy)
}
