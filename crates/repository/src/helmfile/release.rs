//! One release of a helmfile, as an install.

use std::sync::Arc;

use podfate_manifests::Object;
use serde_json::{Value, json};

use super::program::{Helmfile, State};
use crate::helm::{ChartSource, Install, Set, Values};
use crate::json::Lenient;
use crate::kustomize::{Build, Edits};
use crate::plan::{Plan, Recipe};
use crate::remote::{RemoteChart, Revision};
use crate::trace::template::InTemplate;
use crate::tree::{CHART, Location};
use crate::unjudged::{Cause, Result};

/// Plans the releases of one state. `whole` stands for the helmfile in this environment.
pub fn plans(helmfile: &Helmfile, state: &State, whole: &Plan) -> Vec<Plan> {
    let is_enabled = |release: &&Value| {
        let condition = release["condition"]
            .given()
            .map(|path| path.split('.').fold(&state.value["renderedvalues"], |it, key| &it[key]));
        release["installed"] != false && condition.is_none_or(|it| *it == true)
    };
    let releases: Vec<&Value> = state.value["releases"].items().iter().filter(is_enabled).collect();
    let folder = state.file.parent();
    let templates = |release: &Value| {
        let paths = release["values"].texts().filter(|path| path.ends_with(".gotmpl"));
        paths.filter_map(|path| Some(folder.join(path).ok()?.real())).collect::<Vec<_>>()
    };
    let templated: Vec<_> =
        releases.iter().map(|it| (*it, templates(it))).filter(|(_, files)| !files.is_empty()).collect();
    let together = if templated.is_empty() { Ok(Vec::new()) } else { helmfile.render_values(state, &templated) };

    let of_environment = &state.value["environments"][helmfile.environment];
    let of_environment =
        ["values", "secrets"].iter().flat_map(|key| of_environment[key].texts()).chain(state.value["values"].texts());
    let refers_to: Vec<String> = of_environment.filter_map(|path| Some(folder.join(path).ok()?.shown())).collect();

    let plan = |release: &Value| {
        let mut plan = Plan {
            name: release["name"].text().into(),
            file: state.file.shown(),
            excluded_by: state.file.shown(),
            refers_to: refers_to.clone(),
            ..whole.clone()
        };
        // One release's faulty template must not cost the others theirs.
        let rendered = match templates(release) {
            files if files.is_empty() => Ok(Vec::new()),
            files => together.clone().or_else(|_| helmfile.render_values(state, &[(release, files)])),
        };
        let own = rendered
            .map(|all| all.into_iter().find(|it| ["name", "namespace"].iter().all(|key| it[key] == release[key])));
        let reader = own.map(|own| Reader {
            helmfile,
            state,
            release,
            folder: &folder,
            rendered: own.unwrap_or_default()["values"].take(),
        });
        if let Err(error) = reader.and_then(|reader| reader.fill(&mut plan)) {
            plan.recipes = Err(error);
        }
        plan
    };
    releases.into_iter().map(plan).collect()
}

struct Reader<'a> {
    helmfile: &'a Helmfile<'a>,
    state: &'a State,
    release: &'a Value,
    folder: &'a Location,
    /// Its values files that are templates, rendered.
    rendered: Value,
}

impl Reader<'_> {
    fn fill(&self, plan: &mut Plan) -> Result<()> {
        let (release, whole) = (self.release, &self.state.value);
        let setting = |key: &str| Some(&release[key]).filter(|it| !it.is_null()).unwrap_or(&whole["helmDefaults"][key]);
        let file = self.state.file.file()?;
        let own_lines = Arc::new(InTemplate::new(&file, &format!("name: {}", plan.name)));
        let mut object = podfate_manifests::read_bytes(&file.name, release.to_string()).objects.remove(0);
        object.set_origin(&file.name, own_lines.clone());
        let definition = object.written(&crate::json::steps!["name"]);
        plan.line = Some(object.locate("name").line);
        if let Some(program) = setting("postRenderer").given() {
            return Err(Cause::NeedsProgram.because(format_args!("the post-renderer {program}")));
        }
        if let Some(key) = ["dependencies", "transformers"].into_iter().find(|key| !release[key].items().is_empty()) {
            return Err(Cause::Unsupported.because(format_args!("a helmfile release's `{key}`")));
        }
        let namespace = whole["namespace"].given().or(release["namespace"].given()).or(self
            .helmfile
            .context
            .settings
            .namespace
            .as_deref());
        let mut install = Install::new(self.chart()?, &plan.name, namespace.unwrap_or("default"));
        let patches = self.patches(&object)?;
        if let ChartSource::At(folder) = &install.chart
            && folder.is_folder()
            && folder.child(CHART).is_none()
        {
            // helmfile makes a chart of a kustomization or of manifests.
            let files = folder
                .files()
                .into_iter()
                .map(|(_, it)| it)
                .filter(|it| it.file().is_ok_and(|it| crate::find::files::holds_objects(&it)));
            let resources = files.filter(|_| folder.kustomization().is_none()).collect();
            let build = Build { folder: folder.clone(), resources, edits: patches };
            plan.installs(Ok(install));
            plan.recipes = Ok(vec![Recipe::Kustomize(build.into())]);
            return Ok(());
        }
        self.add_values(&mut install, own_lines, plan)?;
        for (key, flag) in [("set", "--set"), ("setString", "--set-string")] {
            for (index, set) in release[key].items().iter().enumerate() {
                let list = || {
                    format!(
                        "{{{}}}",
                        Vec::from_iter(set["values"].items().iter().filter_map(Lenient::scalar)).join(",")
                    )
                };
                let written = Some(object.written(&crate::json::steps![key, index, "value"]));
                install.set.push(match set["file"].given() {
                    Some(path) => Set::of_file(set["name"].text(), self.folder.join(path)?.file()?),
                    None if set["values"].is_array() => Set::new(flag, set["name"].text(), &list(), written),
                    None => Set::new(flag, set["name"].text(), &set["value"].scalar().unwrap_or_default(), written),
                });
            }
        }
        // vals would look these up in a vault.
        let documents: Vec<Value> = install.values.iter().map(|it| it.file.value()).chain([release.clone()]).collect();
        let texts = documents.iter().flat_map(Lenient::nodes).filter_map(|(_, it)| it.as_str());
        plan.lacking
            .texts
            .extend(texts.filter(|it| it.starts_with("ref+") || it.starts_with("secretref+")).map(String::from));
        install.capabilities.version =
            [release, whole].iter().find_map(|it| it["kubeVersion"].scalar()).unwrap_or_default();
        install.capabilities.api_versions =
            [release, whole].iter().flat_map(|it| it["apiVersions"].texts()).map(String::from).collect();
        install.skips_schema = *setting("skipSchemaValidation") == true;
        install.post.extend(patches);
        install.definition = Some(definition);
        plan.installs(Ok(install));
        Ok(())
    }

    fn chart(&self) -> Result<ChartSource> {
        let (chart, version) = (self.release["chart"].text(), self.release["version"].scalar().unwrap_or_default());
        if let Some(address) = chart.strip_prefix("git::") {
            let (address, query) = address.split_once('?').unwrap_or((address, ""));
            let (url, path) =
                address.rsplit_once('@').filter(|(url, _)| url.matches('/').count() > 2).unwrap_or((address, ""));
            let revision =
                Revision::Named(query.split('&').find_map(|it| it.strip_prefix("ref=")).unwrap_or_default().into());
            return self.helmfile.context.remote_git(url, &revision)?.below(path).map(ChartSource::At);
        }
        let repository =
            self.state.value["repositories"].items().iter().find(|it| chart.split('/').next() == it["name"].given());
        match (self.folder.join(chart), repository) {
            (Ok(local), _) => Ok(ChartSource::At(local)),
            (Err(error), _) if chart.starts_with(['.', '/']) || !chart.contains('/') => Err(error),
            (_, None) => Ok(ChartSource::Remote(RemoteChart::at(chart, &version))),
            (_, Some(repository)) => {
                let url = repository["url"].text().trim_end_matches('/');
                let url =
                    if repository["oci"] == true && !url.contains("://") { format!("oci://{url}") } else { url.into() };
                let chart = RemoteChart::at(&chart.replacen(repository["name"].text(), &url, 1), &version);
                Ok(ChartSource::Remote(RemoteChart { is_plain_http: repository["plainHttp"] == true, ..chart }))
            }
        }
    }

    fn add_values(&self, install: &mut Install, own_lines: Arc<InTemplate>, plan: &mut Plan) -> Result<()> {
        let handler = [self.release, &self.state.value].iter().find_map(|it| it["missingFileHandler"].given());
        let mut rendered = self.rendered.items().iter();
        for values in self.release["values"].items() {
            let Some(path) = values.as_str() else {
                install.values.push(Values::traced(values, own_lines.clone()));
                continue;
            };
            let file = match self.folder.join(path).and_then(|it| it.file()) {
                Err(error) if error.cause == Cause::Broken && handler.is_some_and(|it| it != "Error") => continue,
                file => file?,
            };
            plan.refers_to.push(file.name.clone());
            install.values.push(match path.ends_with(".gotmpl") {
                true => Values::traced(rendered.next().unwrap_or(&json!({})), Arc::new(InTemplate::new(&file, ""))),
                false => Values::of_file(file),
            });
        }
        // SOPS leaves the keys of a file of secrets readable, so only what is under those is not known.
        for path in self.release["secrets"].texts() {
            let Ok(mut keys) = self.folder.join(path).and_then(|it| it.file()).map(|it| it.value()) else {
                install.open_values = install.values.len();
                plan.lacking.values.push(path.into());
                continue;
            };
            plan.refers_to.extend(self.folder.join(path).map(|it| it.shown()));
            keys.merge(&json!({"sops": null}));
            install.values.push(Values::unplaced(&keys));
            plan.secrets.add_all(&keys, path);
        }
        Ok(())
    }

    fn patches(&self, release: &Object) -> Result<Option<Edits>> {
        let mut patches = Vec::new();
        for key in ["strategicMergePatches", "jsonPatches"] {
            for patch in self.release[key].items() {
                let patch = patch
                    .as_str()
                    .map_or(Ok(patch.clone()), |path| self.folder.join(path)?.file().map(|it| it.value()))?;
                patches.push(match patch.get("target") {
                    Some(target) => json!({"target": target, "patch": patch["patch"].to_string()}),
                    None => json!({"patch": patch.to_string()}),
                });
            }
        }
        Ok((!patches.is_empty())
            .then(|| Edits { value: json!({"patches": patches}), written: (release.clone(), Vec::new()) }))
    }
}
