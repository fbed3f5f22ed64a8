//! The programs that render: finding them, running them safely, and keeping what they printed.

mod cache;
mod confine;
mod process;
mod words;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

pub use self::process::Output;
pub use self::words::error_line;
use crate::Settings;
use crate::file::Hasher;
use crate::memo::Memo;
use crate::unjudged::{Cause, Result};

/// The least size of a program that renders. A smaller file is a script or a version manager's stand-in.
const SMALLEST_PROGRAM: u64 = 1 << 20;

/// A proxy address that cuts a Go program off: Go refuses this port before it makes a socket, and so gives up on any
/// host.
const NO_PROXY_AT_ALL: &str = "http://127.0.0.1:99999";

pub struct Tools {
    timeout: Duration,
    cache: cache::Cache,
    programs: Memo<&'static str, Option<Program>>,
}

#[derive(Clone)]
pub struct Program {
    pub name: &'static str,
    pub path: PathBuf,
    /// A text that changes whenever the program does.
    identity: String,
}

impl Tools {
    pub fn new(settings: &Settings) -> Self {
        let cache = cache::Cache::new(settings.cache.as_ref().map(|folder| folder.join("rendered")));
        Self { timeout: settings.timeout, cache, programs: Memo::default() }
    }

    pub fn find(&self, name: &'static str) -> Result<Program> {
        let find = || {
            let path = which::which_global(name).ok()?;
            let real = path.canonicalize().ok()?;
            let about = real.metadata().ok()?;
            let mut identity = format!("{real:?} {} {:?}", about.len(), about.modified().ok());
            if about.len() < SMALLEST_PROGRAM || real.file_stem() != path.file_stem() {
                let mut command = Command::new(&path);
                command.arg("version").args((name == "kubectl").then_some("--client"));
                identity += &String::from_utf8_lossy(&self.run(&mut command).map(|it| it.stdout).unwrap_or_default());
            }
            Some(Program { name, path, identity })
        };
        self.programs.get(name, find).ok_or_else(|| Cause::MissingTool(name).because(""))
    }

    pub fn run(&self, command: &mut Command) -> Result<Output> {
        process::run(command, self.timeout, || Ok(()))
    }

    /// Runs a program that obeys the repository's templates. It can read only `readable`, write only `scratch`,
    /// start only `programs`, and open no socket.
    pub fn run_confined(
        &self,
        command: &mut Command,
        programs: &[&Program],
        readable: &[PathBuf],
        scratch: &Path,
    ) -> Result<Output> {
        let name = programs.first().map_or("", |program| program.name);
        let paths: Vec<&Path> = programs.iter().map(|program| program.path.as_path()).collect();
        let refuse = |cause| format!("{name} is run only where Linux's Landlock can confine it: {cause}");
        let confine =
            || confine::this_thread(&paths, readable, scratch).map_err(|it| Cause::Unsupported.because(refuse(it)));
        process::run(command, self.timeout, confine)
    }

    /// What `run` gives, or gave before for the same program and `inputs`. `run` gets an empty temporary folder.
    pub fn cached(
        &self,
        program: &Program,
        inputs: Hasher,
        run: impl FnOnce(&Path) -> Result<Output>,
    ) -> Result<Output> {
        let key = inputs.add(&program.identity).add(env!("CARGO_PKG_VERSION")).finish();
        if let Some(output) = self.cache.get(key.as_ref()) {
            return Ok(output);
        }
        let scratch = scratch()?;
        let folder = scratch.path().canonicalize()?;
        let mut output = run(&folder)?;
        output.stderr = output.stderr.replace(&format!("{}/", folder.display()), "");
        // Any other failure may be the machine's.
        if output.succeeded || output.stderr.contains("Error: ") {
            self.cache.put(key.as_ref(), &output);
        }
        Ok(output)
    }

    pub fn tidy(&self) {
        self.cache.tidy();
    }
}

impl Program {
    /// A command that finds no cluster, no plugin, no login and no way to another host.
    pub fn offline(&self, scratch: &Path) -> Command {
        let mut command = Command::new(&self.path);
        let nothing = scratch.join(".nothing");
        for name in ["KUBECONFIG", "HELM_PLUGINS", "HELM_CONFIG_HOME", "HELM_CACHE_HOME", "KUSTOMIZE_PLUGIN_HOME"] {
            command.env(name, &nothing);
        }
        for name in ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"] {
            command.env(name, NO_PROXY_AT_ALL);
        }
        command
            .env_remove("NO_PROXY")
            .env_remove("no_proxy")
            .env_remove("HELM_DEBUG")
            .env("GIT_ALLOW_PROTOCOL", "none");
        command
    }
}

/// A temporary folder that only its owner can read, since values are written into it.
pub fn scratch() -> Result<TempDir> {
    scratch_in(&std::env::temp_dir())
}

pub fn scratch_in(parent: &Path) -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    Ok(builder.prefix("podfate-").tempdir_in(parent)?)
}
