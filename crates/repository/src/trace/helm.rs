//! Finds a rendered field among the values of its install, or else in its template.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use podfate_manifests::{Object, Origin, Step, Template, Written};
use serde_json::Value;

use super::template::InTemplate;
use super::{is_within, present};
use crate::helm::values::overrides;
use crate::helm::{Chart, Install, Set, Values};
use crate::json::Lenient;

/// The shortest text that is traced by its value. A shorter text equals too many others by chance.
const DISTINCTIVE: usize = 4;

/// One install, as far as its objects' fields lead back to it.
pub struct Installed {
    chart: Arc<Chart>,
    values: Vec<Values>,
    open_values: usize,
    set: Vec<Set>,
    definition: Option<Written>,
    documents: OnceLock<Vec<Value>>,
}

/// The origin of one template's objects.
pub struct FromChart {
    installed: Arc<Installed>,
    path: String,
    template: OnceLock<Option<InTemplate>>,
    /// The `values.yaml` of the subchart that holds the template, if one does, and then the chart's.
    defaults: OnceLock<Vec<(Values, Value)>>,
}

/// A value of the install that may have become the field.
struct Candidate {
    path: Vec<Step>,
    place: Option<Written>,
    /// How many of the last keys of its path are the field's.
    same_keys: usize,
    /// How many of its other keys are words of the object's or the container's name.
    same_names: usize,
}

impl Installed {
    pub fn new(install: &Install, chart: Arc<Chart>) -> Self {
        let Install { values, open_values, set, definition, .. } = install.clone();
        Self { chart, values, open_values, set, definition, documents: OnceLock::new() }
    }

    fn documents(&self) -> &[Value] {
        self.documents.get_or_init(|| self.values.iter().map(|values| values.file.value()).collect())
    }

    /// The fields that have their values from above the last document that was not given.
    pub fn fixed(&self, object: &Object) -> Vec<Vec<Step>> {
        let object = if object.json().contains("\"containers\"") { object.value() } else { return Vec::new() };
        let settled: Vec<_> = self.documents()[self.open_values..].iter().flat_map(Lenient::nodes).collect();
        let is_fixed = |(field, value): &(Vec<Step>, &Value)| {
            value.scalar().is_some()
                && settled.iter().any(|(path, it)| same_keys(path, field) > 0 && is_within(it, value))
        };
        object.nodes().into_iter().filter(is_fixed).map(|(field, _)| field).collect()
    }
}

impl FromChart {
    pub fn new(installed: &Arc<Installed>, path: Option<&str>) -> Self {
        let path = path.unwrap_or(crate::tree::CHART).into();
        Self { installed: installed.clone(), path, template: OnceLock::new(), defaults: OnceLock::new() }
    }

    fn template(&self) -> Option<&InTemplate> {
        self.template.get_or_init(|| Some(InTemplate::new(&*self.installed.chart.own_file(&self.path)?, ""))).as_ref()
    }

    fn defaults(&self) -> &[(Values, Value)] {
        self.defaults.get_or_init(|| {
            let of_subchart = self.path.rfind("/templates/").map(|end| format!("{}/values.yaml", &self.path[..end]));
            let files = of_subchart
                .into_iter()
                .chain(["values.yaml".into()])
                .filter_map(|it| self.installed.chart.own_file(&it));
            files.map(|file| (Values::of_file(file.clone()), file.value())).collect()
        })
    }

    /// The likeliest among the values in effect that equal the field's. Of equally likely ones, the one that Helm ranks highest.
    fn best_value(&self, object: &Value, field: &[Step], value: &Value) -> Option<Candidate> {
        let installed = &self.installed;
        let names = (0..field.len()).filter_map(|depth| object.at(&field[..depth])?["name"].given());
        let names = names.chain(object["metadata"]["name"].given());
        let words: HashSet<String> =
            names.flat_map(|name| name.split('-').chain([name])).map(str::to_lowercase).collect();
        let candidate = |path: Vec<Step>, place| {
            let same_names =
                path.iter().filter_map(Step::key).filter(|key| words.contains(&key.to_lowercase())).count();
            Candidate { same_keys: same_keys(&path, field), same_names, path, place }
        };
        let is_image = field.last().and_then(Step::key) == Some("image");
        let fits = |path: &[Step], written: &Value| match written.scalar() {
            // A chart puts an image together from parts.
            Some(text)
                if is_image && path.iter().filter_map(Step::key).any(|key| key.to_lowercase().contains("image")) =>
            {
                !text.is_empty() && value.text().contains(&text)
            }
            Some(text) => !text.is_empty() && is_within(written, value),
            None => same_keys(path, field) > 0 && written.nodes().len() > 1 && is_within(written, value),
        };

        let of_defaults = self.defaults().iter().map(|(values, document)| (values, document));
        let layers: Vec<(&Values, &Value)> =
            of_defaults.chain(installed.values.iter().zip(installed.documents())).collect();
        let sets: Vec<_> = installed.set.iter().filter_map(|set| Some((set.pair()?, set.written.clone()))).collect();
        let mut candidates = Vec::new();
        for (rank, (values, document)) in layers.iter().enumerate() {
            for (path, _) in document.nodes().into_iter().filter(|(path, written)| fits(path, written)) {
                let is_overridden = layers[rank + 1..].iter().any(|(_, later)| overrides(later, &path))
                    || sets.iter().any(|((set, _), _)| *set == path);
                if !is_overridden {
                    candidates.push((rank, candidate(path.clone(), values.place(&path))));
                }
            }
        }
        let of_sets = sets.into_iter().filter(|((path, text), _)| fits(path, &text.as_str().into()));
        candidates.extend(of_sets.map(|((path, _), place)| (layers.len(), candidate(path, place))));
        // Of an image's parts, the one that was set last is the one that somebody changed.
        let likelihood =
            |(rank, it): &(usize, Candidate)| (if is_image { 0 } else { it.same_keys }, it.same_names, *rank);
        candidates.into_iter().rev().max_by_key(likelihood).map(|(_, candidate)| candidate)
    }

    /// Where to point if the value is nowhere to be found.
    fn otherwise(&self, object: &Value, field: &[Step]) -> Written {
        match (self.template(), &self.installed.definition) {
            (Some(template), _) => template.nearest(object, field),
            (None, Some(definition)) => definition.clone().roughly(),
            (None, None) => {
                let marker = self.installed.chart.own_file(crate::tree::CHART);
                let name = marker.as_ref().map_or(&self.installed.chart.title, |file| &file.name);
                Template::new(name, String::new()).at((0, "")).roughly()
            }
        }
    }
}

impl Origin for FromChart {
    fn trace(&self, rendered: &Object, field: &[Step]) -> Written {
        if field.is_empty() {
            return self.otherwise(&serde_json::json!({"kind": rendered.kind()}), field);
        }
        let object = rendered.value();
        let (there, value) = present(&object, field);
        let best = self.best_value(&object, there, value);
        let is_named = |best: &Candidate| {
            let keys: Vec<&str> = best.path.iter().filter_map(Step::key).collect();
            (0..keys.len()).any(|skipped| {
                self.template().is_some_and(|it| it.mentions(&format!(".Values.{}", keys[skipped..].join("."))))
            })
        };
        let is_plausible =
            |best: &Candidate| best.same_keys > 0 || value.as_str().is_some_and(|it| it.len() >= DISTINCTIVE);
        let in_helpers = || {
            let helpers = self.installed.chart.own_helpers();
            let mut found = helpers.iter().filter_map(|file| InTemplate::new(file, "").literal(&object, there));
            found.next().filter(|_| found.next().is_none()).map(|(written, _)| written)
        };
        let in_values = |best: Candidate| best.place.unwrap_or_else(|| self.otherwise(&object, field).roughly());
        match (self.template().and_then(|template| template.literal(&object, there)), best) {
            (Some((written, true)), _) => written,
            (_, Some(best)) if best.same_keys > 1 || is_named(&best) => in_values(best),
            (Some((written, _)), _) => written,
            (None, Some(best)) if is_plausible(&best) => in_values(best),
            (None, _) => in_helpers().unwrap_or_else(|| self.otherwise(&object, field)),
        }
    }
}

/// How many of their last keys two paths share.
fn same_keys(a: &[Step], b: &[Step]) -> usize {
    let keys = |path| <[Step]>::iter(path).rev().filter_map(Step::key);
    keys(a).zip(keys(b)).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}
