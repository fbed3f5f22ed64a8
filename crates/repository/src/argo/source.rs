//! One source of an Application: a chart, a kustomization or a folder, with its options.

use std::sync::Arc;

use podfate_manifests::{Object, Step, Written};
use serde_json::{Value, json};

use crate::file::File;
use crate::find::files::holds_objects;
use crate::glob::{fixed_part, glob};
use crate::helm::{Chart, ChartSource, Install, Set, Values};
use crate::json::{Lenient, steps};
use crate::jsonnet::Evaluation;
use crate::kustomize::{Build, Edits};
use crate::plan::{Plan, Recipe};
use crate::remote::RemoteChart;
use crate::store::StoreView;
use crate::tree::{CHART, Location};
use crate::unjudged::{Cause, Result};

/// The stand-in for the commit, which is not known before it is made.
const REVISION: &str = "0000000000000000000000000000000000000000";

pub struct Source<'a> {
    pub view: StoreView<'a>,
    /// The Application, its spec, and the field of this source.
    pub object: &'a Object,
    pub spec: &'a Value,
    pub field: Vec<Step>,
    pub value: Value,
}

impl Source<'_> {
    pub fn recipes(mut self, plan: &mut Plan) -> Result<Vec<Recipe>> {
        let (url, revision) =
            (self.value["repoURL"].text().to_owned(), self.value["targetRevision"].scalar().unwrap_or_default());
        if self.value["chart"].given().is_some() || url.starts_with("oci://") {
            // An OCI registry is written without its scheme.
            let url = if url.contains("://") { url } else { format!("oci://{url}") };
            let address = self.value["chart"]
                .given()
                .map_or(url.clone(), |chart| format!("{}/{chart}", url.trim_end_matches('/')));
            return self.helm(ChartSource::Remote(RemoteChart::at(&address, &revision)), None, plan);
        }
        let Some(path) = self.value["path"].as_str().filter(|it| !it.is_empty() || self.value["ref"].is_null()) else {
            return Ok(Vec::new());
        };
        let root = super::root(self.view.context, &url, &revision, path, self.object)?;
        let folder = root.below(path)?;
        if folder.is_own() && self.object.rendered_from().is_some() {
            plan.excluded_by = folder.shown();
        }
        for name in [".argocd-source.yaml".into(), format!(".argocd-source-{}.yaml", plan.name)] {
            if let Some(file) = folder.child(&name).map(|it| it.file()).transpose()? {
                self.value.merge(&Some(file.value()).filter(Value::is_object).unwrap_or(json!({})));
                plan.refers_to.push(file.name.clone());
            }
        }
        let is = |tool: &str| self.value[tool].is_object();
        match (folder.child(CHART), folder.kustomization()) {
            _ if is("plugin") => Err(Cause::NeedsProgram
                .because(format!("the Argo CD plugin {}", self.value["plugin"]["name"].text()).trim_end())),
            (chart, _) if is("helm") || (chart.is_some() && !is("kustomize") && !is("directory")) => {
                self.helm(ChartSource::At(folder.clone()), Some((&root, &folder)), plan)
            }
            (_, Some(_)) if !is("directory") => {
                Ok(vec![Recipe::Kustomize(Build { edits: Some(self.edits(&folder)), ..Build::of(folder) }.into())])
            }
            _ => self.directory(&root, &folder),
        }
    }

    /// Fills in the variables of Argo CD's build environment. Any other is empty.
    fn expand(&self, text: &str) -> String {
        static VARIABLE: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(r"\$(?:(\$|\w+)|\{(\w+)\})").expect("it is valid"));
        let value = |found: &regex::Captures| match found.get(1).or(found.get(2)).map_or("", |name| name.as_str()) {
            "$" => "$",
            "ARGOCD_APP_NAME" => self.object.name().unwrap_or_default(),
            "ARGOCD_APP_NAMESPACE" => self.spec["destination"]["namespace"].text(),
            "ARGOCD_APP_PROJECT_NAME" => self.spec["project"].text(),
            "ARGOCD_APP_REVISION" => REVISION,
            "ARGOCD_APP_REVISION_SHORT" => &REVISION[..7],
            "ARGOCD_APP_REVISION_SHORT_8" => &REVISION[..8],
            "ARGOCD_APP_SOURCE_PATH" => self.value["path"].text(),
            "ARGOCD_APP_SOURCE_REPO_URL" => self.value["repoURL"].text(),
            "ARGOCD_APP_SOURCE_TARGET_REVISION" => self.value["targetRevision"].text(),
            _ => "",
        };
        VARIABLE.replace_all(text, value).into()
    }

    /// Builds the install of a chart. `place` is the root of the chart's repository and its folder, unless it is
    /// packaged.
    fn helm(&self, chart: ChartSource, place: Option<(&Location, &Location)>, plan: &mut Plan) -> Result<Vec<Recipe>> {
        let (helm, field) = (&self.value["helm"], steps![self.field, "helm"]);
        let namespace = helm["namespace"].given().or(plan.namespace.as_deref()).unwrap_or("default");
        let mut install = Install::new(chart, helm["releaseName"].given().unwrap_or(&plan.name), namespace);
        for path in helm["valueFiles"].texts() {
            match self.files(path, &install.chart, place) {
                Err(error) if error.cause == Cause::Broken && helm["ignoreMissingValueFiles"] == true => {}
                files => install.values.extend(files?.into_iter().map(Values::of_file)),
            }
        }
        let key = if helm["valuesObject"].is_object() { "valuesObject" } else { "values" };
        install.values.extend(Values::inline(self.object, steps![field, key], &helm[key]));
        for (index, parameter) in helm["parameters"].items().iter().enumerate() {
            let flag = if parameter["forceString"] == true { "--set-string" } else { "--set" };
            let value = self.expand(&parameter["value"].scalar().unwrap_or_default());
            let written = Written::At(self.object.clone(), steps![field, "parameters", index, "value"]);
            install.set.push(Set::new(flag, parameter["name"].text(), &value, Some(written)));
        }
        for parameter in helm["fileParameters"].items() {
            let files = self.files(parameter["path"].text(), &install.chart, place)?;
            install.set.extend(files.into_iter().map(|file| Set::of_file(parameter["name"].text(), file)));
        }
        install.capabilities.version = helm["kubeVersion"].scalar().unwrap_or_default();
        install.capabilities.api_versions = helm["apiVersions"].texts().map(String::from).collect();
        install.skips_schema = helm["skipSchemaValidation"] == true;
        install.definition = Some(Written::At(self.object.clone(), Vec::new()));
        Ok(vec![Recipe::Helm(install.into())])
    }

    /// The values files that a path or a pattern names: in the chart, from its repository's root, or in another source.
    fn files(
        &self,
        written: &str,
        chart: &ChartSource,
        place: Option<(&Location, &Location)>,
    ) -> Result<Vec<Arc<File>>> {
        let context = self.view.context;
        let referred = written.strip_prefix('$').and_then(|it| it.split_once('/')).and_then(|(name, path)| {
            Some((self.spec["sources"].items().iter().find(|source| source["ref"] == name)?, path))
        });
        let path = self.expand(referred.map_or(written, |(_, path)| path));
        // helm-secrets decrypts such a file. Its keys are readable as they are.
        let path = path
            .split_once("://")
            .filter(|(scheme, _)| scheme.starts_with("secrets"))
            .map_or(&*path, |(_, it)| it.rsplit('?').next().unwrap_or(it));
        let start = match (referred, place) {
            (Some((source, _)), _) => {
                let (url, revision) = (source["repoURL"].text(), source["targetRevision"].scalar().unwrap_or_default());
                // The file may be one of those that need not exist.
                let top = path.trim_start_matches(['.', '/']).split('/').next().unwrap_or_default();
                super::root(context, url, &revision, fixed_part(top), self.object)?
            }
            _ if path.contains("://") => return Ok(vec![context.remote_file(path)?]),
            (None, Some((root, folder))) => if path.starts_with('/') { root } else { folder }.clone(),
            (None, None) => return Ok(vec![Chart::load(context, chart)?.file(path)?]),
        };
        let found = start.below(fixed_part(path))?;
        if fixed_part(path) == path {
            return Ok(vec![found.file()?]);
        }
        let pattern = glob(path[fixed_part(path).len()..].trim_start_matches('/'), false)?;
        found.files().iter().filter(|(path, _)| pattern.is_match(path)).map(|(_, it)| it.file()).collect()
    }

    /// What Argo CD does with `kustomize edit`.
    fn edits(&self, folder: &Location) -> Edits {
        let options = &self.value["kustomize"];
        let keys = ["commonAnnotations", "components", "namePrefix", "nameSuffix", "namespace", "patches"];
        let mut edits = Edits::new(self.object, steps![self.field, "kustomize"], options, &keys);
        if options["ignoreMissingComponents"] == true {
            edits.value["components"] =
                options["components"].texts().filter(|path| folder.join(path).is_ok()).collect();
        }
        edits.set("images", Value::from_iter(options["images"].texts().map(|it| image(&self.expand(it)))));
        let count = |it: &Value| json!({"name": it["name"], "count": it["count"].scalar().and_then(|it| it.parse::<i64>().ok())});
        edits.set("replicas", Value::from_iter(options["replicas"].items().iter().map(count)));
        if options["commonLabels"].is_object() {
            let pairs: Value =
                options["commonLabels"].entries().map(|(key, it)| (key.clone(), self.expand(it.text()))).collect();
            let (selectors, templates) =
                (options["labelWithoutSelector"] != true, options["labelIncludeTemplates"] == true);
            edits
                .set("labels", json!([{"pairs": pairs, "includeSelectors": selectors, "includeTemplates": templates}]));
        }
        edits
    }

    fn directory(&self, root: &Location, folder: &Location) -> Result<Vec<Recipe>> {
        let options = &self.value["directory"];
        let pattern = |key: &str| options[key].given().map(|it| glob(it, true)).transpose();
        let (include, exclude) = (pattern("include")?, pattern("exclude")?);
        let (mut files, mut recipes) = (Vec::new(), Vec::new());
        for (path, entry) in folder.descendants(&|_, _| options["recurse"] == true) {
            let is_wanted = include.as_ref().is_none_or(|it| it.is_match(&path))
                && exclude.as_ref().is_none_or(|it| !it.is_match(&path));
            match path.rsplit_once('.').map(|(_, extension)| extension).filter(|_| is_wanted) {
                Some("jsonnet") => {
                    let evaluation = Evaluation::new(root, entry?, &options["jsonnet"], &|text| self.expand(text));
                    recipes.push(Recipe::Jsonnet(evaluation?));
                }
                Some("yaml" | "yml" | "json") => {
                    let entry = entry?;
                    let is_manifest =
                        |it: Arc<File>| holds_objects(&it) && !it.text().contains("+argocd:skip-file-rendering");
                    files.extend(entry.file().is_ok_and(is_manifest).then_some(entry));
                }
                _ => {}
            }
        }
        recipes.push(Recipe::Files(files));
        Ok(recipes)
    }
}

/// An entry of a kustomization's `images`, from `old=new:tag` or a shorter form.
fn image(text: &str) -> Value {
    let (old, new) = text.split_once('=').map_or((None, text), |(old, new)| (Some(old), new));
    let (new, digest) = new.split_once('@').map_or((new, None), |(rest, digest)| (rest, Some(digest)));
    let (new, tag) =
        new.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).map_or((new, None), |(name, tag)| (name, Some(tag)));
    let parts = [("name", old.or(Some(new))), ("newName", old.map(|_| new)), ("newTag", tag), ("digest", digest)];
    parts.into_iter().filter_map(|(key, part)| Some((key, part.filter(|it| *it != "*")?))).collect()
}
