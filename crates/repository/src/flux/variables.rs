//! Substitutes a Kustomization's variables in what kustomize built.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use podfate_manifests::{Input, Object, Origin, Step, Written};

use super::envsubst::{self, Lookup};
use crate::json::Lenient;
use crate::kustomize::Built;
use crate::unjudged::{Cause, Result};

const OPT_OUT: &str = "kustomize.toolkit.fluxcd.io/substitute";

#[derive(Clone, Default)]
pub struct Variables {
    pub(super) known: Arc<BTreeMap<String, Variable>>,
    /// How many of the ConfigMaps and Secrets that it names were not given. Any variable may stand in those.
    pub missing: usize,
}

impl Variables {
    /// Each name with its value.
    pub fn spelt(&self) -> impl Iterator<Item = String> {
        self.known.iter().map(|(name, variable)| format!("{name}={:?}", variable.value))
    }
}

pub(super) struct Variable {
    /// Its value, or `None` if only its name is known.
    pub value: Option<String>,
    pub written: Option<Written>,
}

impl Variables {
    /// Substitutes the variables in each built document. `placeholders` gains the texts that stand for variables that
    /// are not known.
    pub fn substitute(&self, built: &Built, placeholders: &mut BTreeSet<String>) -> Result<Input> {
        let lookup = |name: &str| match self.known.get(name) {
            Some(Variable { value: Some(value), .. }) => Lookup::Is(value.replace('\n', "")),
            None if self.missing == 0 => Lookup::Is(String::new()),
            _ => Lookup::Unknown,
        };
        let mut all = Input::default();
        for (text, input) in built.documents() {
            let opts_out = |it: &&Object| {
                text.contains(OPT_OUT)
                    && ["labels", "annotations"].iter().any(|map| it.value()["metadata"][map][OPT_OUT] == "disabled")
            };
            let Some(before) = input.objects.first().filter(|it| text.contains('$') && !opts_out(it)) else {
                all.append(input);
                continue;
            };
            let failed = |fault: &str| {
                Cause::Broken.because(format_args!(
                    "{}:{}: variable substitution failed: {fault}",
                    before.file(),
                    before.line()
                ))
            };
            let text = envsubst::substitute(text, &lookup, placeholders).map_err(failed)?;
            let mut after = podfate_manifests::read_bytes(before.file(), text);
            if !after.problems.is_empty() {
                return Err(failed("the result is not YAML"));
            }
            let origin = Arc::new(Substituted { before: before.clone(), variables: self.clone() });
            after
                .objects
                .iter_mut()
                .for_each(|it| it.set_origin(before.rendered_from().unwrap_or_default(), origin.clone()));
            all.append(after);
        }
        Ok(all)
    }
}

struct Substituted {
    before: Object,
    variables: Variables,
}

impl Origin for Substituted {
    /// Traces a value that is one variable and nothing else to where the variable is set.
    fn trace(&self, _: &Object, field: &[Step]) -> Written {
        let before = self.before.value();
        let variable = before
            .at(field)
            .and_then(|it| it.as_str()?.strip_prefix("${")?.strip_suffix('}'))
            .filter(|it| !it.contains('}'));
        let name = variable.and_then(|it| it.split([':', '=']).next());
        let set = name
            .and_then(|name| self.variables.known.get(name))
            .filter(|it| it.value.as_ref().is_some_and(|it| !it.is_empty()));
        set.and_then(|it| it.written.clone()).unwrap_or_else(|| Written::At(self.before.clone(), field.to_vec()))
    }
}
