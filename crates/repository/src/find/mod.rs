//! What the paths on the command line stand for, and what the repositories around them hold.

mod checkout;
pub mod files;
pub mod git;
pub mod scope;
mod walk;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use podfate_manifests::{Input, KUSTOMIZATIONS, Problem};

pub use self::checkout::Checkout;
use crate::tree::CHART;
use crate::{Release, Settings};

#[derive(Default)]
pub struct Named {
    /// The files that mean what they say, by folder.
    pub releases: Vec<Release>,
    pub problems: Vec<Problem>,
    /// The repositories of the other paths.
    pub checkouts: Vec<Checkout>,
}

impl Named {
    pub fn read(paths: &[PathBuf], settings: &Settings) -> Self {
        let (mut named, mut by_root) = (Self::default(), BTreeMap::<_, Vec<_>>::new());
        let mut plain: Vec<(&Path, Input)> = Vec::new();
        for path in paths.iter().map(|path| if settings.no_render { path } else { folder_of(path) }) {
            let input = (!path.is_dir()).then(|| podfate_manifests::read_paths([path]));
            // A pipe has no place, and one that has been read cannot be read again.
            let real =
                path.canonicalize().ok().filter(|real| path != Path::new("-") && (real.is_dir() || real.is_file()));
            match (real, input) {
                (Some(real), None) => by_root.entry(git::root_of(&real)).or_default().push((path.to_owned(), real)),
                (Some(real), Some(input)) if !settings.no_render && files::needs_its_releases(&real, &input) => {
                    by_root.entry(git::root_of(&real)).or_default().push((path.to_owned(), real));
                }
                (_, input) => plain.extend(input.map(|input| (path, input))),
            }
        }
        let mut last_folder = None;
        for (path, input) in plain {
            let mut input = input.require_kinds();
            named.problems.append(&mut input.problems);
            let name =
                if path == Path::new("-") { podfate_manifests::STDIN_NAME.into() } else { path.to_string_lossy() };
            let mut release = Release::of_objects(name.trim_start_matches("./"), input.objects);
            // The same name as a walk gives it, so that a baseline of one serves the other.
            let folder = Self::folder_name(path);
            if path != Path::new("-") {
                release.name.clone_from(&folder);
            }
            release.family.clone_from(&release.name);
            match named.releases.last_mut().filter(|_| last_folder.as_ref() == Some(&folder)) {
                Some(last) => last.objects.append(&mut release.objects),
                None => named.releases.push(release),
            }
            last_folder = Some(folder);
        }
        named.checkouts = by_root.into_iter().map(|(root, paths)| Checkout::open(root, &paths, settings)).collect();
        named
    }

    /// The name of the release that a named file belongs to.
    pub fn folder_name(file: &Path) -> String {
        let folder = file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        folder.to_string_lossy().trim_start_matches("./").into()
    }
}

/// The folder of a file that marks a chart or a kustomization, and otherwise the path itself.
fn folder_of(path: &Path) -> &Path {
    let is_marker = path.is_file() && KUSTOMIZATIONS.iter().chain(&[CHART]).any(|name| path.ends_with(name));
    match path.parent().filter(|_| is_marker) {
        Some(folder) if folder.as_os_str().is_empty() => Path::new("."),
        Some(folder) => folder,
        None => path,
    }
}
