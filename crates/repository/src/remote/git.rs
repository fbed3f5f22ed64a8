//! One revision of a git repository, without its history.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{Source, without_login};
use crate::Context;
use crate::helm::versions;
use crate::tree::Location;
use crate::unjudged::{Cause, Result};

pub enum Revision {
    /// A branch, a tag, a commit or, if empty, the default branch.
    Named(String),
    /// The highest tag in this range of versions.
    Range(String),
}

impl Context<'_> {
    pub(crate) fn remote_git(&self, url: &str, revision: &Revision) -> Result<Location> {
        let (Revision::Named(wanted) | Revision::Range(wanted)) = revision;
        let is_commit = wanted.len() >= 40 && wanted.bytes().all(|byte| byte.is_ascii_hexdigit());
        let name = [without_login(url), wanted.clone()].join("@").trim_end_matches('@').into();
        self.fetched(&Source { key: &["git", url, wanted], name, is_pinned: is_commit }, |folder| {
            let git = |arguments: &[&str]| self.git(folder, arguments);
            git(&["init", "--quiet", "--template="])?;
            let wanted = match revision {
                Revision::Named(name) if name.is_empty() => "HEAD".to_owned(),
                Revision::Named(name) => name.clone(),
                Revision::Range(range) => {
                    let listed = git(&["ls-remote", "--tags", "--refs", "--", url])?;
                    let tags =
                        listed.lines().filter_map(|line| line.split_once("refs/tags/")).map(|(_, tag)| (tag, tag));
                    let tag = versions::highest(range, tags)
                        .ok_or_else(|| Cause::FetchFailed.because("no tag is in that range"))?;
                    format!("refs/tags/{tag}")
                }
            };
            // A server gives no commit by a shortened name, nor a shallow copy over plain HTTP.
            let commit = match git(&["fetch", "--quiet", "--depth=1", "--", url, &wanted]) {
                Ok(_) => "FETCH_HEAD",
                Err(_) if wanted.len() >= 7 && wanted.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                    git(&["fetch", "--quiet", "--tags", "--", url, "+refs/heads/*:refs/remotes/origin/*"])
                        .map(|_| wanted.as_str())?
                }
                Err(error) if error.detail.contains("shallow") => {
                    git(&["fetch", "--quiet", "--", url, &wanted]).map(|_| "FETCH_HEAD")?
                }
                Err(error) => return Err(error),
            };
            git(&["checkout", "--quiet", "--detach", commit])?;
            Ok(fs::remove_dir_all(folder.join(".git"))?)
        })
    }

    fn git(&self, folder: &Path, arguments: &[&str]) -> Result<String> {
        let mut git = Command::new(self.tools.find("git")?.path);
        // A commit hook's environment names the user's own repository.
        for name in ["GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"] {
            git.env_remove(name);
        }
        git.current_dir(folder).env("GIT_DIR", folder.join(".git")).env("GIT_WORK_TREE", folder);
        // `file` and `ext` would read this machine and run commands.
        git.env("GIT_ALLOW_PROTOCOL", "https:http:ssh:git")
            .env("GIT_TERMINAL_PROMPT", "0")
            .env("GIT_LFS_SKIP_SMUDGE", "1");
        self.fetch_with(git.args(["-c", "core.hooksPath=/dev/null"]).args(arguments))
    }
}
