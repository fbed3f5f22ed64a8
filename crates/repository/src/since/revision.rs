//! A copy of a repository at an earlier revision. The working tree and the index are only read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use tempfile::TempDir;

use crate::Settings;
use crate::find::git::{root_of, working_folder};
use crate::tools::error_line;

/// Folders that tools fill, that git is told to ignore, and that a release cannot be rendered without.
const VENDORED: [&str; 2] = ["charts", "vendor"];

/// What a repository held at one revision.
pub struct Revision {
    /// The root of the user's repository.
    root: PathBuf,
    /// The root of the copy.
    copy: PathBuf,
    /// The files that differ in the working tree, from the root.
    pub(crate) changed: HashSet<PathBuf>,
    _scratch: TempDir,
}

/// Runs git in a repository, on an index of its own.
struct Git<'a> {
    root: &'a Path,
    index: PathBuf,
    may_fetch: bool,
}

impl Git<'_> {
    fn run(&self, arguments: &[&str]) -> io::Result<String> {
        let mut git = Command::new("git");
        git.current_dir(self.root).env("GIT_INDEX_FILE", &self.index).env("GIT_LFS_SKIP_SMUDGE", "1");
        // A partial clone would ask its server for what it lacks.
        git.envs((!self.may_fetch).then_some(("GIT_NO_LAZY_FETCH", "1")));
        let settings =
            ["core.fsmonitor=false", "core.hooksPath=/dev/null", "core.sparseCheckout=false", "core.splitIndex=false"];
        let output = git.args(settings.iter().flat_map(|it| ["-c", it])).args(arguments).output();
        let output = output.map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
        if !output.status.success() {
            return Err(io::Error::other(format!("git: {}", error_line(&String::from_utf8_lossy(&output.stderr)))));
        }
        Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches(['\n', '\0']).into())
    }

    /// The entries of a command that ends each with a zero byte.
    fn list(&self, arguments: &[&str]) -> io::Result<Vec<String>> {
        Ok(self.run(arguments)?.split('\0').filter(|it| !it.is_empty()).map(String::from).collect())
    }

    fn commit(&self, revision: &str) -> io::Result<String> {
        let is_shallow = self.run(&["rev-parse", "--is-shallow-repository"])? == "true";
        self.run(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")]).map_err(
            |_| {
                io::Error::other(if is_shallow {
                    format!(
                        "this clone is shallow, and lacks the revision {revision}. Fetch it, or the whole history with \
                     `git fetch --unshallow`; in GitHub Actions, check out with `fetch-depth: 0`"
                    )
                } else {
                    format!("the repository has no revision {revision}")
                })
            },
        )
    }
}

impl Revision {
    /// Copies the repository that holds the `paths`, as it was at `revision`.
    pub fn check_out(revision: &str, paths: &[PathBuf], may_fetch: bool) -> io::Result<Self> {
        let root = common_root(paths)?;
        let scratch = tempfile::Builder::new().prefix("podfate-since").tempdir()?;
        // A chart at the root has its folder's name.
        let copy = scratch.path().canonicalize()?.join("tree").join(root.file_name().unwrap_or_default());
        let git = Git { root: &root, index: scratch.path().join("index"), may_fetch };
        let (commit, git_folder) = (git.commit(revision)?, git.run(&["rev-parse", "--absolute-git-dir"])?);

        // `git diff` refreshes the index that it is given. Without any, every file is new.
        _ = fs::copy(Path::new(&git_folder).join("index"), &git.index);
        let mut changed =
            git.list(&["diff", "--name-only", "--no-renames", "--no-ext-diff", "--no-relative", "-z", &commit, "--"])?;
        changed.extend(git.list(&["ls-files", "-z", "--others", "--exclude-standard"])?);
        let ignored = git.list(&["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"])?;
        let staged = git.list(&["ls-files", "-z", "--stage"])?;

        _ = fs::remove_file(&git.index);
        fs::create_dir_all(&copy)?;
        git.run(&["read-tree", &commit])?;
        git.run(&["checkout-index", "--all", &format!("--prefix={}/", copy.display())])?;
        // Sources are recognised by the repository's remotes.
        fs::write(copy.join(".git"), format!("gitdir: {git_folder}\n"))?;
        let submodules =
            staged.iter().filter(|it| it.starts_with("160000 ")).filter_map(|it| Some(it.split_once('\t')?.1));
        let vendored =
            ignored.iter().map(String::as_str).filter(|path| path.split('/').any(|it| VENDORED.contains(&it)));
        submodules.chain(vendored).try_for_each(|path| copy_over(&root.join(path), &copy.join(path), &copy))?;
        Ok(Self { root, copy, changed: changed.into_iter().map(PathBuf::from).collect(), _scratch: scratch })
    }

    /// Whether either revision has a file, given from the root.
    pub(crate) fn has(&self, path: &Path) -> bool {
        self.root.join(path).exists() || self.copy.join(path).exists()
    }

    /// Where the copy has a path of the working tree. One outside the repository stays as it is.
    pub(crate) fn in_copy(&self, path: &Path) -> PathBuf {
        let real = Path::new(".").join(path).canonicalize().unwrap_or_default();
        real.strip_prefix(&self.root).map_or_else(|_| path.into(), |rest| self.copy.join(rest).components().collect())
    }

    /// The same settings for the copy.
    pub(crate) fn settings(&self, settings: &Settings) -> Settings {
        let all = |paths: &[PathBuf]| {
            paths.iter().map(|path| Some(self.in_copy(path)).filter(|it| it.exists()).unwrap_or(path.clone())).collect()
        };
        Settings {
            layout_folder: self.in_copy(&settings.layout_folder),
            working_folder: self.in_copy(&settings.working_folder),
            others: all(&settings.others),
            values: all(&settings.values),
            ..settings.clone()
        }
    }
}

/// The root of the one git repository that all paths lie in.
fn common_root(paths: &[PathBuf]) -> io::Result<PathBuf> {
    let root = |path: &PathBuf| {
        let root = path
            .canonicalize()
            .ok()
            .filter(|_| path != Path::new("-"))
            .map(|real| root_of(&real))
            .filter(|it| it.is_of_git);
        root.map(|it| it.folder).ok_or_else(|| io::Error::other(format!("{} is in no git repository", path.display())))
    };
    let mut roots = paths.iter().map(root).collect::<io::Result<HashSet<_>>>()?.into_iter();
    match (roots.next(), roots.next()) {
        (root, None) => Ok(root.unwrap_or_else(working_folder)),
        _ => Err(io::Error::other("the paths lie in more than one git repository")),
    }
}

/// Adds the files at or below `from` that the copy lacks. A link of the earlier revision leads no write out of it.
fn copy_over(from: &Path, to: &Path, copy: &Path) -> io::Result<()> {
    let mut walk = ignore::WalkBuilder::new(from);
    walk.standard_filters(false).filter_entry(|entry| entry.file_name() != ".git");
    for file in walk.build().flatten().filter(|entry| entry.file_type().is_some_and(|it| it.is_file())) {
        let target: PathBuf = to.join(file.path().strip_prefix(from).unwrap_or(file.path())).components().collect();
        if !target.exists() && !target.ancestors().take_while(|it| *it != copy).any(Path::is_symlink) {
            fs::create_dir_all(target.parent().unwrap_or(to))?;
            fs::copy(file.path(), target)?;
        }
    }
    Ok(())
}
