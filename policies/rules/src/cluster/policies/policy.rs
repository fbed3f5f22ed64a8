//! A policy of any engine, with its expressions compiled and its bindings beside it.

use podfate_cel::Program;

use super::given::Written;
use super::params::PartlyKnown;
use super::spec::{Expression, Match, ParamKind, ParamRef, Spec};
use crate::base::prelude::*;
use crate::model::kinds::{Kind, group_of};

/// Who evaluates a policy, which decides its words and some of its verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    ApiServer,
    Kyverno,
    Gatekeeper,
}

#[derive(Debug)]
pub(crate) struct Policy {
    pub engine: Engine,
    pub kind: String,
    pub name: String,
    pub mutates: bool,
    pub constraints: Match,
    /// The requests that the engine's webhook is called for: those that match any. Empty for all.
    pub reach: Vec<Match>,
    /// The expressions, or why they cannot be evaluated.
    pub body: Result<Body, String>,
    pub fails_closed: bool,
    pub is_reinvoked: bool,
    /// Whether an apply configuration may replace what is atomic.
    pub replaces_atomics: bool,
    pub param_kind: Option<ParamKind>,
    pub bindings: Vec<Binding>,
}

#[derive(Debug)]
pub(crate) struct Body {
    pub conditions: Vec<Program>,
    pub variables: Vec<(String, Program)>,
    pub validations: Vec<Validation>,
    pub audit_annotations: Vec<Program>,
    pub patches: Vec<Patch>,
    pub exceptions: Vec<Exception>,
    /// Whether some expression reads `request` or `namespaceObject`. Few do, and the two take time to make.
    pub reads_context: bool,
}

#[derive(Debug)]
pub(crate) struct Validation {
    pub condition: Program,
    pub message: String,
    pub message_expression: Option<Program>,
    pub reason: String,
}

#[derive(Debug)]
pub(crate) enum Patch {
    ApplyConfiguration(Program),
    Json(Program),
}

/// A PolicyException of Kyverno's. With images or values it only hands those to the policy, and otherwise it skips it.
#[derive(Debug)]
pub(crate) struct Exception {
    pub conditions: Vec<Program>,
    pub images: Vec<String>,
    pub values: Vec<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Binding {
    pub name: String,
    pub resources: Match,
    pub action: Action,
    pub params: ParamSource,
}

/// The gravest of what a binding does about a violation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Action {
    #[default]
    Deny,
    Warn,
    Audit,
}

#[derive(Debug, Default)]
pub(crate) enum ParamSource {
    #[default]
    None,
    Referenced(ParamRef),
    /// A constraint of Gatekeeper's, which is its own param.
    Own(PartlyKnown),
}

impl Action {
    pub(super) fn gravest_of(actions: &[impl AsRef<str>]) -> Self {
        let has = |wanted| actions.iter().any(|action| action.as_ref().eq_ignore_ascii_case(wanted));
        match () {
            () if actions.is_empty() || has("Deny") => Self::Deny,
            () if has("Warn") => Self::Warn,
            () => Self::Audit,
        }
    }
}

impl Policy {
    /// Compiles a policy that has no binding yet. `spec` is that of `written`, or one that is derived from it.
    pub(super) fn new(engine: Engine, written: &Written, spec: &Spec, exceptions: &[&Spec]) -> Self {
        let body = if written.has_placeholder {
            Err("a variable in the policy, whose value was not given".into())
        } else {
            Body::compile(spec, exceptions)
        };
        Self {
            engine,
            kind: written.kind.clone(),
            name: written.name.clone(),
            mutates: written.kind.contains("Mutating"),
            constraints: spec.match_constraints.clone(),
            reach: Vec::new(),
            body,
            fails_closed: spec.failure_policy != "Ignore",
            is_reinvoked: spec.reinvocation_policy == "IfNeeded",
            replaces_atomics: false,
            param_kind: spec.param_kind.clone(),
            bindings: Vec::new(),
        }
    }

    /// Whether some rule is for this kind, whatever the object.
    pub fn may_match(&self, operation: &str, kind: &Kind) -> bool {
        self.constraints.resource_rules.iter().any(|it| it.covers(operation, group_of(kind.api_version), kind.resource))
    }
}

impl Body {
    fn compile(spec: &Spec, exceptions: &[&Spec]) -> Result<Self, String> {
        let conditions = |list: &[Expression]| each(list, |it| compile(&it.expression));
        let validations = each(&spec.validations, |it| {
            let has_message = !it.message_expression.trim().is_empty();
            Ok(Validation {
                condition: compile(&it.expression)?,
                message: it.message.clone(),
                message_expression: has_message.then(|| compile(&it.message_expression)).transpose()?,
                reason: it.reason.clone(),
            })
        })?;
        let patches = each(&spec.mutations, |it| match (&it.apply_configuration, &it.json_patch) {
            (Some(patch), _) => compile(&patch.expression).map(Patch::ApplyConfiguration),
            (None, patch) => compile(patch.as_ref().map_or("", |it| &it.expression)).map(Patch::Json),
        })?;
        let exceptions = each(exceptions, |it| {
            let (images, values) = (it.images.clone(), it.allowed_values.clone());
            Ok(Exception { conditions: conditions(&it.match_conditions)?, images, values })
        })?;
        let mut body = Self {
            conditions: conditions(&spec.match_conditions)?,
            variables: each(&spec.variables, |it| Ok((it.name.clone(), compile(&it.expression)?)))?,
            validations,
            audit_annotations: each(&spec.audit_annotations, |it| compile(&it.value_expression))?,
            patches,
            exceptions,
            reads_context: false,
        };
        let reads_context = body.programs().any(|it| it.mentions("request") || it.mentions("namespaceObject"));
        body.reads_context = reads_context;
        Ok(body)
    }

    fn programs(&self) -> impl Iterator<Item = &Program> {
        let validations =
            self.validations.iter().flat_map(|it| [&it.condition].into_iter().chain(&it.message_expression));
        self.conditions
            .iter()
            .chain(self.variables.iter().map(|(_, program)| program))
            .chain(validations)
            .chain(&self.audit_annotations)
            .chain(self.patches.iter().map(|(Patch::ApplyConfiguration(program) | Patch::Json(program))| program))
            .chain(self.exceptions.iter().flat_map(|it| &it.conditions))
    }
}

fn each<T, U>(list: &[T], convert: impl FnMut(&T) -> Result<U, String>) -> Result<Vec<U>, String> {
    list.iter().map(convert).collect()
}

fn compile(source: &str) -> Result<Program, String> {
    Program::compile(source).map_err(|error| format!("an expression that podfate cannot read ({error})"))
}
