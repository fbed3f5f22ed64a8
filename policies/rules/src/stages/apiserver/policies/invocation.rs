//! One evaluation of a policy, for one binding and one param, up to the point where its conditions have been asked.

use podfate_cel::{self as cel, Error, Program, Scope};

use super::attributes::Attributes;
use super::matching::{self, Matched};
use super::params::{self, Found};
use crate::base::go::aggregate;
use crate::base::prelude::*;
use crate::cluster::policies::policy::{Binding, Body, Engine, Policy};

pub(super) struct Invocation<'a> {
    pub policy: &'a Policy,
    pub binding: &'a Binding,
    params: Found<'a>,
    /// Whether the selectors match. Never `No`.
    matched: Matched,
}

/// What comes of an invocation that is not skipped.
pub(super) enum Start<'s> {
    Run(&'s Body, Scope<'s>),
    /// A condition fails with this error.
    Failed(String),
    Misconfigured(&'s str),
    /// The policy cannot be evaluated, for want of this.
    Unknown(&'s str),
}

impl<'a> Invocation<'a> {
    /// Each evaluation of `policy` that the request's resource and labels call for.
    pub fn all(policy: &'a Policy, request: &Attributes<'a>) -> Vec<Self> {
        let is_reached = || policy.reach.iter().map(|it| matching::selects(it, request)).max().unwrap_or(Matched::Yes);
        let of_policy = matching::selects(&policy.constraints, request).and(is_reached);
        let mut all = Vec::new();
        for binding in &policy.bindings {
            let matched = of_policy.clone().and(|| matching::selects(&binding.resources, request));
            if matched != Matched::No {
                let found = params::find(policy, binding, &request.namespace, request.cluster).into_iter();
                all.extend(found.map(|params| Self { policy, binding, params, matched: matched.clone() }));
            }
        }
        all
    }

    /// Asks the exceptions and conditions. `None` if they skip the policy, and else also what leaves that in doubt.
    pub fn start<'s>(&'s self, request: &'s Attributes) -> Option<(Start<'s>, Option<String>)> {
        let mut matched = self.matched.clone();
        let start = self.ask(request, &mut matched);
        match matched {
            Matched::No => None,
            Matched::Maybe(doubt) => Some((start, Some(doubt))),
            Matched::Yes => Some((start, None)),
        }
    }

    fn ask<'s>(&'s self, request: &'s Attributes, matched: &mut Matched) -> Start<'s> {
        match &self.params {
            Found::Misconfigured(why) => return Start::Misconfigured(why),
            Found::Unseen { what, may_be_skipped: true } => narrow(matched, Matched::Maybe(what.clone())),
            _ => {}
        }
        let body = match &self.policy.body {
            Ok(body) => body,
            Err(why) => return Start::Unknown(why),
        };
        let mut errors = Vec::new();
        let mut scope = self.scope(body, request, matched, &mut errors);
        narrow(matched, self.all_hold(&body.conditions, &scope, &mut errors));
        if !errors.is_empty() {
            return Start::Failed(aggregate(&Vec::from_iter(errors.iter().map(String::as_str))));
        }
        request.bind_namespace(&mut scope);
        Start::Run(body, scope)
    }

    /// The scope of an invocation that has started, on an object that may have changed since.
    pub fn resume<'s>(&'s self, body: &'s Body, request: &'s Attributes) -> Scope<'s> {
        let mut scope = self.scope(body, request, &mut Matched::Yes, &mut Vec::new());
        request.bind_namespace(&mut scope);
        scope
    }

    /// The scope of the conditions. Only Kyverno's see the namespace.
    fn scope<'s>(
        &'s self,
        body: &'s Body,
        request: &'s Attributes,
        matched: &mut Matched,
        errors: &mut Vec<String>,
    ) -> Scope<'s> {
        let params = match &self.params {
            Found::Given(param) => param.value(),
            Found::Null => cel::Value::null(),
            Found::Unseen { what, .. } | Found::Misconfigured(what) => cel::Value::unknown(what),
        };
        let mut scope = request.scope();
        scope.bind("params", params);
        scope.variables(&body.variables);
        if self.policy.engine == Engine::Kyverno {
            request.bind_namespace(&mut scope);
            narrow(matched, self.apply_exceptions(body, &mut scope, errors));
        }
        scope
    }

    /// One condition that is false decides, whatever the others come to.
    fn all_hold<'s>(&self, conditions: &'s [Program], scope: &Scope<'s>, errors: &mut Vec<String>) -> Matched {
        let (mut matched, mut own_errors) = (Matched::Yes, Vec::new());
        for condition in conditions {
            match condition.test(scope) {
                Ok(true) => {}
                Ok(false) => return Matched::No,
                Err(Error::Unknown(why)) => narrow(&mut matched, Matched::Maybe(why)),
                Err(Error::Failed(error)) => own_errors.push(self.failure(condition, &error)),
            }
        }
        errors.append(&mut own_errors);
        matched
    }

    /// Tells whether no exception skips the policy, and binds what the others allow.
    fn apply_exceptions<'s>(&self, body: &'s Body, scope: &mut Scope<'s>, errors: &mut Vec<String>) -> Matched {
        let (mut matched, mut images, mut values) = (Matched::Yes, Vec::new(), Vec::new());
        for exception in &body.exceptions {
            let known_errors = errors.len();
            match self.all_hold(&exception.conditions, scope, errors) {
                Matched::Maybe(why) => narrow(&mut matched, Matched::Maybe(why)),
                Matched::No => {}
                Matched::Yes if errors.len() > known_errors => {}
                Matched::Yes if exception.images.is_empty() && exception.values.is_empty() => return Matched::No,
                Matched::Yes => {
                    images.extend(exception.images.iter().map(|image| cel::Value::from(image.as_str())));
                    values.extend(exception.values.iter().map(|value| cel::Value::from(value.as_str())));
                }
            }
        }
        let allowed = [("allowedImages", cel::Value::list(images)), ("allowedValues", cel::Value::list(values))];
        scope.bind("exceptions", cel::Value::map(allowed));
        matched
    }

    /// Words an expression's error as the policy's engine does.
    pub fn failure(&self, program: &Program, error: &str) -> String {
        match self.policy.engine {
            Engine::Kyverno => error.into(),
            _ => format!("expression '{}' resulted in error: {error}", program.source()),
        }
    }
}

fn narrow(matched: &mut Matched, by: Matched) {
    if by < *matched {
        *matched = by;
    }
}
