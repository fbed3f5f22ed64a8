//! The names that expressions can use.

use core::cell::{Cell, OnceCell};

use crate::Program;
use crate::prelude::*;

/// The names that expressions can use. Make one for each policy, param and request: it keeps the variables' values.
#[derive(Default)]
pub struct Scope<'a> {
    names: Vec<(&'a str, Value<'a>)>,
    pub(crate) variables: &'a [(String, Program)],
    /// The result of each variable that has been used.
    pub(crate) results: Vec<OnceCell<Result<Value<'a>>>>,
    /// The steps taken since the scope last changed.
    pub(crate) spent: Cell<usize>,
}

impl<'a> Scope<'a> {
    /// Gives a name a value, in place of any that it had, and forgets the variables' values.
    pub fn bind(&mut self, name: &'a str, value: Value<'a>) {
        match self.names.iter_mut().find(|(bound, _)| *bound == name) {
            Some((_, old)) => *old = value,
            None => self.names.push((name, value)),
        }
        self.variables(self.variables);
    }

    /// Sets what `variables.NAME` means. Each is evaluated when it is first used, and sees those before it.
    pub fn variables(&mut self, variables: &'a [(String, Program)]) {
        self.variables = variables;
        self.results.clear();
        self.results.resize_with(variables.len(), OnceCell::new);
        self.spent.set(0);
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value<'a>> {
        self.names.iter().find(|(bound, _)| *bound == name).map(|(_, value)| value)
    }
}
