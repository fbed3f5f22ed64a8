//! Evaluates a tree.

mod loops;
mod operators;
mod paths;
mod trace;

pub use trace::Step;
pub(crate) use trace::Trace;

use crate::library::{self, Context};
use crate::prelude::*;
use crate::syntax::{Call, Entry, Expr};
use crate::value::Map;
use crate::{Program, Scope};

/// How deep evaluation may recurse, through variables too.
const DEEPEST: usize = 250;

// What the server counts for making a list and a map.
const LIST_STEPS: usize = 10;
const MAP_STEPS: usize = 40;

/// The state of one evaluation.
pub(crate) struct Evaluator<'s, 'a> {
    /// The expression that is being evaluated, which may be a variable's.
    program: &'a Program,
    scope: &'s Scope<'a>,
    /// How many of the scope's variables that expression sees.
    visible: usize,
    /// The values of the macros' variables.
    locals: Vec<Value<'a>>,
    depth: usize,
    pub(crate) budget: Budget,
    pub(crate) trace: Option<Trace>,
}

impl<'s, 'a> Evaluator<'s, 'a> {
    pub(crate) fn new(program: &'a Program, scope: &'s Scope<'a>, steps: usize, trace: Option<Trace>) -> Self {
        let visible = scope.variables.len();
        Self { program, scope, visible, locals: Vec::new(), depth: 0, budget: Budget::new(steps), trace }
    }

    /// The value of a tree, which is never `Value::Unknown`.
    pub(crate) fn eval(&mut self, tree: &'a Expr) -> Result<Value<'a>> {
        self.budget.spend(1)?;
        if self.depth == DEEPEST {
            return Err(unknown("an expression that is nested too deeply"));
        }
        self.depth += 1;
        let result = match tree {
            Expr::Literal(value) => Ok(value.clone()),
            Expr::Name(name) => self.name(name),
            Expr::Local(place) => self.locals.get(*place).cloned().ok_or_else(no_overload).and_then(Value::known),
            Expr::Path(start, path) => self.path(start, path),
            Expr::Has(start, path) => self.has(start, path).map(Value::Bool),
            Expr::Not(operand) => self.test(operand).map(|value| Value::Bool(!value)),
            Expr::Logic { decisive, operands } => self.logic(*decisive, operands).map(Value::Bool),
            Expr::Choice(operands) => self.choice(operands),
            Expr::Binary(operator, operands) => self.binary(*operator, operands),
            Expr::Call(call) => self.call(call),
            Expr::Missing(name, target) => Err(self.missing(name, target.as_deref())),
            Expr::List(items) => self.list(items),
            Expr::Map(object_type, entries) => self.map(object_type.as_deref(), entries),
            Expr::Loop(each) => self.run_loop(each),
            Expr::Bind(operands) => self.bind(operands),
            Expr::MapOptional { wraps, operands } => self.map_optional(*wraps, operands),
            Expr::OrElse { unwraps, operands } => self.or_else(*unwraps, operands),
        };
        self.depth -= 1;
        result
    }

    fn test(&mut self, tree: &'a Expr) -> Result<bool> {
        self.eval(tree)?.as_bool().ok_or_else(no_overload)
    }

    fn name(&self, name: &str) -> Result<Value<'a>> {
        self.scope.get(name).ok_or_else(|| unknown(format!("`{name}`")))?.clone().known()
    }

    fn logic(&mut self, decisive: bool, operands: &'a [Expr]) -> Result<bool> {
        let (start, mut error) = (self.reads(), None);
        for operand in operands {
            let own = self.reads();
            match self.test(operand) {
                Ok(value) if value == decisive => {
                    self.forget(start..own);
                    return Ok(decisive);
                }
                Ok(_) => {}
                Err(other) => other.keep_in(&mut error),
            }
        }
        error.map_or(Ok(!decisive), Err)
    }

    fn choice(&mut self, [condition, chosen, otherwise]: &'a [Expr; 3]) -> Result<Value<'a>> {
        let start = self.reads();
        let branch = if self.test(condition)? { chosen } else { otherwise };
        let own = self.reads();
        let result = self.eval(branch);
        self.prefer_later(start..own);
        result
    }

    fn call(&mut self, call: &'a Call) -> Result<Value<'a>> {
        match call.arguments.as_slice() {
            [only] => self.eval(only).and_then(|only| self.apply(call, &[only])),
            [first, second] => {
                let arguments = [self.eval(first)?, self.eval(second)?];
                self.apply(call, &arguments)
            }
            others => {
                let arguments = others.iter().map(|argument| self.eval(argument)).collect::<Result<Vec<_>>>()?;
                self.apply(call, &arguments)
            }
        }
    }

    fn apply(&self, call: &Call, arguments: &[Value<'a>]) -> Result<Value<'a>> {
        let context = Context { name: &call.name, budget: &self.budget, patterns: &self.program.patterns };
        library::apply(call.function, &context, arguments)
    }

    /// The error for a function that is not there. For `authorizer.group('')` it is the target that is not known.
    fn missing(&mut self, name: &str, target: Option<&'a Expr>) -> Error {
        match target.map(|target| self.eval(target)) {
            Some(Err(error @ Error::Unknown(_))) => error,
            _ => unknown(format!("the function `{name}`")),
        }
    }

    /// An item's or entry's value, or nothing if it is written with `?` and has none.
    fn element(&mut self, tree: &'a Expr, is_optional: bool) -> Result<Option<Value<'a>>> {
        self.budget.items(1)?;
        match self.eval(tree)? {
            value if !is_optional => Ok(Some(value)),
            Value::Optional(value) => Ok(value.as_deref().cloned()),
            _ => Err(no_overload()),
        }
    }

    fn list(&mut self, items: &'a [(Expr, bool)]) -> Result<Value<'a>> {
        self.budget.spend(LIST_STEPS)?;
        let mut values = Vec::new();
        for (item, is_optional) in items {
            values.extend(self.element(item, *is_optional)?);
        }
        Value::list(values).bounded()
    }

    fn map(&mut self, object_type: Option<&'a str>, entries: &'a [Entry]) -> Result<Value<'a>> {
        self.budget.spend(MAP_STEPS)?;
        let mut built = Vec::new();
        for entry in entries {
            let key = self.eval(&entry.key)?;
            let value = self.element(&entry.value, entry.is_optional)?;
            // The server lets a later entry replace an earlier one.
            if let Some(earlier) = Map::position(&built, &key, &self.budget)? {
                built.remove(earlier);
            }
            built.extend(value.map(|value| (key, value)));
        }
        Value::Map(Map::new(built, object_type, None)).bounded()
    }

    fn with_local(&mut self, value: Value<'a>, body: &'a Expr) -> Result<Value<'a>> {
        self.locals.push(value);
        let result = self.eval(body);
        self.locals.pop();
        result
    }

    fn bind(&mut self, [value, body]: &'a [Expr; 2]) -> Result<Value<'a>> {
        match self.eval(value) {
            Ok(value) => self.with_local(value, body),
            // The server evaluates the value only when it is used, so an error counts only if the body hangs on it.
            Err(error) => {
                const STAND_IN: &str = "a value of `cel.bind`";
                match self.with_local(Value::Unknown(STAND_IN), body) {
                    Err(Error::Unknown(why)) if why == STAND_IN => Err(error),
                    result => result,
                }
            }
        }
    }

    fn map_optional(&mut self, wraps: bool, [target, body]: &'a [Expr; 2]) -> Result<Value<'a>> {
        match self.eval(target)? {
            Value::Optional(Some(value)) => {
                let result = self.with_local((*value).clone(), body)?;
                if wraps { Value::optional(Some(result)).bounded() } else { Ok(result) }
            }
            none @ Value::Optional(None) => Ok(none),
            other => Err(failed(format!("no such overload: hasValue({})", other.type_name()))),
        }
    }

    fn or_else(&mut self, unwraps: bool, [first, second]: &'a [Expr; 2]) -> Result<Value<'a>> {
        match self.eval(first)? {
            Value::Optional(None) => self.eval(second),
            Value::Optional(Some(value)) if unwraps => Rc::unwrap_or_clone(value).known(),
            // The server also passes on a value that is not optional, and public policies rely on it.
            other => Ok(other),
        }
    }
}
