//! The node's files, which in a pod are mounted below some folder.

use std::io;
use std::path::{Component, Path, PathBuf};

const MAX_LINKS: usize = 40;

#[derive(Clone)]
pub struct HostFiles {
    root: PathBuf,
}

impl HostFiles {
    pub fn new(root: &Path) -> anyhow::Result<Self> {
        anyhow::ensure!(root.is_dir(), "--host-root {} is not a folder", root.display());
        Ok(Self { root: root.to_owned() })
    }

    /// The text of the node's file at `path`. An error names the path.
    pub fn read(&self, path: &str) -> io::Result<String> {
        match self.resolve(path).and_then(std::fs::read) {
            Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
            Err(error) => Err(io::Error::new(error.kind(), format!("{path}: {error}"))),
        }
    }

    pub fn exists(&self, path: &str) -> bool {
        self.resolve(path).is_ok_and(|path| path.exists())
    }

    /// The names in the node's folder at `path`, sorted.
    pub fn list(&self, path: &str) -> io::Result<Vec<String>> {
        let entries = self.resolve(path).and_then(std::fs::read_dir);
        let entries = entries.map_err(|error| io::Error::new(error.kind(), format!("{path}: {error}")))?;
        let mut names: Vec<_> = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
        names.sort();
        Ok(names)
    }

    /// Follows links as the node would. Left to the kernel, an absolute link such as
    /// /etc/resolv.conf would lead to a file of the agent's own container.
    fn resolve(&self, path: &str) -> io::Result<PathBuf> {
        let mut resolved = PathBuf::new();
        let mut rest = PathBuf::from(path);
        let mut links = 0;
        loop {
            let mut components = rest.components();
            let Some(component) = components.next() else { return Ok(self.root.join(resolved)) };
            let mut after = components.as_path().to_owned();
            match component {
                Component::RootDir => resolved.clear(),
                Component::ParentDir => drop(resolved.pop()),
                Component::Normal(name) => match std::fs::read_link(self.root.join(&resolved).join(name)) {
                    Ok(_) if links == MAX_LINKS => return Err(io::Error::other("too many links")),
                    Ok(target) => (links, after) = (links + 1, target.join(after)),
                    Err(_) => resolved.push(name),
                },
                Component::CurDir | Component::Prefix(_) => {}
            }
            rest = after;
        }
    }
}

/// A node that has only `files`.
#[cfg(test)]
pub fn staged(files: &[(&str, &str)]) -> (tempfile::TempDir, HostFiles) {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let host = HostFiles::new(root.path()).unwrap();
    (root, host)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_followed_inside_the_root() {
        let (root, host) = staged(&[("run/stub.conf", "the node's"), ("etc/hosts", "")]);
        for (link, target) in [("absolute", "/run/stub.conf"), ("relative", "../../../run/stub.conf"), ("loop", "loop")]
        {
            std::os::unix::fs::symlink(target, root.path().join("etc").join(link)).unwrap();
        }
        assert_eq!(host.read("/etc/absolute").unwrap(), "the node's");
        assert_eq!(host.read("/etc/relative").unwrap(), "the node's");
        assert_eq!(host.read("/etc/loop").unwrap_err().to_string(), "/etc/loop: too many links");
    }
}
