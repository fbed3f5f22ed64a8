//! Reads a repository's manifests, and renders its charts and kustomizations on the way.

mod helm;
mod kustomize;
mod tool;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::ValueHint;
use podfate_manifests::{Input, KUSTOMIZATIONS};
use walkdir::WalkDir;

use self::kustomize::Kustomization;

#[derive(clap::Args)]
#[command(next_help_heading = "Charts and kustomizations")]
pub struct RenderArgs {
    /// A values file for every chart; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    values: Vec<PathBuf>,

    /// A value for every chart, as Helm takes it; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// The name of every chart's release [default: that of the chart's folder]
    #[arg(long, value_name = "NAME")]
    release: Option<String>,

    /// Read charts and kustomizations as the files that they are
    #[arg(long, conflicts_with_all = ["values", "set", "release"])]
    no_render: bool,
}

impl RenderArgs {
    /// `others` are files that the command reads for another purpose, and that may lie among the manifests.
    pub fn read(&self, paths: &[PathBuf], namespace: Option<&str>, others: &[PathBuf]) -> anyhow::Result<Input> {
        let paths: Vec<&Path> = paths.iter().map(|path| if self.no_render { path } else { folder_of(path) }).collect();
        let (mut charts, mut kustomizations) = (Vec::new(), Vec::new());
        for path in paths.iter().filter(|path| path.is_dir() && !self.no_render) {
            find(path, &mut charts, &mut kustomizations);
        }
        let is_for_charts = !self.values.is_empty() || !self.set.is_empty() || self.release.is_some();
        ensure!(
            !is_for_charts || !charts.is_empty(),
            "--values, --set and --release are for charts, and the input has none"
        );

        // What a kustomization uses is judged as it renders, and not once more by itself.
        let used: HashSet<PathBuf> =
            kustomizations.iter().flat_map(|it| &it.uses).filter_map(|path| real(path)).collect();
        let own = charts.iter().chain(kustomizations.iter().map(|it| &it.file)).chain(&self.values).chain(others);
        let left_out: HashSet<PathBuf> =
            own.filter_map(|path| real(path)).chain(used.iter().filter(|path| path.is_file()).cloned()).collect();
        let is_left_out = |path: &Path| !left_out.is_empty() && real(path).is_some_and(|path| left_out.contains(&path));
        let mut input = podfate_manifests::read_paths_except(&paths, &is_left_out);

        for chart in &charts {
            input.append(helm::render(chart, self, namespace)?);
        }
        let is_top = |it: &&Kustomization| {
            paths.contains(&it.folder.as_path())
                || (!it.is_component && real(&it.folder).is_none_or(|folder| !used.contains(&folder)))
        };
        for kustomization in kustomizations.iter().filter(is_top) {
            input.append(kustomization.render()?);
        }
        Ok(input.require_kinds())
    }
}

fn real(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// The file that marks a chart or a kustomization stands for its folder.
fn folder_of(path: &Path) -> &Path {
    let is_marker = path.is_file() && KUSTOMIZATIONS.iter().chain(&[helm::MARKER]).any(|name| path.ends_with(name));
    match path.parent().filter(|_| is_marker) {
        Some(folder) if folder.as_os_str().is_empty() => Path::new("."),
        Some(folder) => folder,
        None => path,
    }
}

/// Reading the same folders reports any that cannot be listed.
fn find(root: &Path, charts: &mut Vec<PathBuf>, kustomizations: &mut Vec<Kustomization>) {
    let mut folders = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
        entry.file_type().is_dir() && (entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
    });
    while let Some(entry) = folders.next() {
        let Ok(entry) = entry else { continue };
        if entry.path().join(helm::MARKER).is_file() {
            charts.push(entry.into_path());
            folders.skip_current_dir();
        } else {
            kustomizations.extend(Kustomization::read(entry.path()));
        }
    }
}
