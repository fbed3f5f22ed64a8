//! A compiled expression.

use crate::budget::{EXPRESSION_STEPS, SCOPE_STEPS};
use crate::eval::{Evaluator, Step, Trace};
use crate::library::Patterns;
use crate::prelude::*;
use crate::syntax::{self, Expr};
use crate::{CompileError, Scope};

/// A parsed expression. It keeps the regular expressions that it has used, so it is neither `Clone` nor `Sync`.
#[derive(Debug)]
pub struct Program {
    source: Box<str>,
    names: Vec<Box<str>>,
    pub(crate) root: Expr,
    pub(crate) patterns: Patterns,
}

impl Program {
    /// Parses an expression. Types are not checked: a name or function that is not there is unknown when it is reached.
    pub fn compile(source: &str) -> Result<Self, CompileError> {
        let (root, names) = syntax::parse(source)?;
        Ok(Self { source: source.into(), names, root, patterns: Patterns::default() })
    }

    /// The text that was compiled.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Whether the expression mentions a name of the scope, such as `request`. Variables are not followed.
    pub fn mentions(&self, name: &str) -> bool {
        self.names.iter().any(|mentioned| **mentioned == *name)
    }

    /// The expression's value.
    pub fn evaluate<'a>(&'a self, scope: &Scope<'a>) -> Result<Value<'a>> {
        let steps = SCOPE_STEPS.saturating_sub(scope.spent.get()).min(EXPRESSION_STEPS);
        let mut evaluator = Evaluator::new(self, scope, steps, None);
        let result = evaluator.eval(&self.root);
        scope.spent.set(scope.spent.get() + (steps - evaluator.budget.left()));
        result
    }

    /// The value of a condition. Any other type than `bool` is `Error::Failed`.
    pub fn test<'a>(&'a self, scope: &Scope<'a>) -> Result<bool> {
        let value = self.evaluate(scope)?;
        value.as_bool().ok_or_else(|| failed(format!("must evaluate to bool but got {}", value.type_name())))
    }

    /// The fields of `root` that decided the result, in the order in which they were read, through variables too.
    ///
    /// `root` is the very JSON that was bound. A path's last field may be absent. This evaluates again, more slowly.
    pub fn deciding_fields<'a>(&'a self, scope: &Scope<'a>, root: &Json) -> Vec<Vec<Step>> {
        let mut evaluator = Evaluator::new(self, scope, EXPRESSION_STEPS, Some(Trace::within(root)));
        // The fields behind an error are as useful as those behind a value.
        let _ = evaluator.eval(&self.root);
        evaluator.trace.map(Trace::into_fields).unwrap_or_default()
    }
}
