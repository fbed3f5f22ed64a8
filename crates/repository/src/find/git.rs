//! Where a repository begins, and by which URLs it is known. git itself is not run for this.

use std::fs;
use std::path::{Path, PathBuf};

use podfate_manifests::KUSTOMIZATIONS;

use crate::json::Lenient;

/// The folder that no path may leave.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Root {
    pub folder: PathBuf,
    pub is_of_git: bool,
}

/// Finds the root of a path's repository. Without git it is the working folder or else the path's own, or as far above
/// as a kustomization's bases lie.
pub fn root_of(real: &Path) -> Root {
    if let Some(folder) = real.ancestors().find(|folder| folder.join(".git").exists()) {
        return Root { folder: folder.into(), is_of_git: true };
    }
    let own = if real.is_dir() { real } else { real.parent().unwrap_or(real) };
    let working = working_folder();
    let mut folder = if own.starts_with(&working) && working.parent().is_some() { working } else { own.into() };
    let (mut bases, mut next) = (vec![own.to_owned()], 0);
    while let Some(base) = bases.get(next).cloned() {
        folder = folder.ancestors().find(|above| base.starts_with(above)).unwrap_or(&folder).into();
        let named: Vec<_> = bases_of(&base).into_iter().filter(|it| !bases.contains(it)).collect();
        bases.extend(named);
        next += 1;
    }
    Root { folder, is_of_git: false }
}

pub fn working_folder() -> PathBuf {
    Path::new(".").canonicalize().unwrap_or_default()
}

/// The other kustomizations that a folder's own names, as kustomize allows anywhere.
fn bases_of(folder: &Path) -> Vec<PathBuf> {
    let marker = |folder: &Path| KUSTOMIZATIONS.iter().map(|name| folder.join(name)).find(|file| file.is_file());
    let document = marker(folder).and_then(|file| podfate_manifests::read_paths([file]).objects.pop());
    let value = document.map(|it| it.value()).unwrap_or_default();
    let named = ["resources", "bases", "components"].iter().flat_map(|key| value[key].texts());
    named.filter_map(|path| folder.join(path).canonicalize().ok()).filter(|base| marker(base).is_some()).collect()
}

/// The addresses of the repository's remotes, each as [`address`] gives it.
pub fn remotes(root: &Path) -> Vec<String> {
    let read = |path: &Path| fs::read_to_string(path).unwrap_or_default();
    // In a linked work tree `.git` is a file that names a folder, and that names the one with the configuration.
    let own = read(&root.join(".git")).trim().strip_prefix("gitdir: ").map_or(root.join(".git"), |it| root.join(it));
    let configuration = read(&own.join(read(&own.join("commondir")).trim()).join("config"));
    let mut is_of_remote = false;
    let urls = configuration.lines().map(str::trim).filter_map(|line| {
        if line.starts_with('[') {
            is_of_remote = line.starts_with("[remote ");
        }
        line.split_once('=').filter(|(key, _)| is_of_remote && key.trim() == "url").map(|(_, url)| address(url.trim()))
    });
    urls.collect()
}

/// The host and path of a git URL, which are the same over HTTPS and SSH.
pub fn address(url: &str) -> String {
    let (has_scheme, rest) = url.split_once("://").map_or((false, url), |(_, rest)| (true, rest));
    let (host, path) =
        rest.split_once(if has_scheme { '/' } else { ':' }).or(rest.split_once('/')).unwrap_or((rest, ""));
    let host = host.rsplit('@').next().unwrap_or(host).split(':').next().unwrap_or(host);
    format!("{host}/{}", path.trim_matches('/').trim_end_matches(".git")).to_lowercase()
}

#[test]
fn one_repository_has_one_address() {
    for url in
        ["https://me:token@Git.example/shop/web.git", "git@git.example:shop/web", "ssh://git@git.example:22/shop/web/"]
    {
        assert_eq!(address(url), "git.example/shop/web");
    }
    assert_ne!(address("https://git.example/shop/web-ui"), "git.example/shop/web");
}
