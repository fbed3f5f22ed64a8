//! The macros that go through a list or a map.

use core::ops::ControlFlow;

use super::Evaluator;
use crate::library::{plain_text, sorted_by};
use crate::prelude::*;
use crate::syntax::{Fold, Loop};
use crate::value::Map;

// At least what the server counts for a turn, and for adding to the result.
const TURN_STEPS: usize = 4;
const RESULT_STEPS: usize = 16;

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn run_loop(&mut self, each: &'a Loop) -> Result<Value<'a>> {
        let start = self.reads();
        let range = self.eval(&each.range)?;
        let own = self.reads();
        let result = match each.fold {
            Fold::All | Fold::Exists => self.search(each, &range).map(Value::Bool),
            _ => self.collect(each, &range).and_then(|results| self.fold(each.fold, results)),
        };
        self.prefer_later(start..own);
        result
    }

    /// Calls `turn` with the loop's variables set, and with how many fields had been read before, until it breaks.
    fn turns(
        &mut self,
        each: &'a Loop,
        range: &Value<'a>,
        turn: &mut dyn FnMut(&mut Self, usize) -> ControlFlow<()>,
    ) -> Result<()> {
        let outer = self.locals.len();
        let mut run = |this: &mut Self, before, first, second: Option<Value<'a>>| {
            this.budget.spend(TURN_STEPS)?;
            this.locals.push(first);
            this.locals.extend(second);
            let flow = turn(this, before);
            this.locals.truncate(outer);
            Ok::<_, Error>(flow.is_break())
        };
        match range {
            Value::List(list) => {
                for (index, item) in list.iter().enumerate() {
                    let before = self.reads();
                    self.read_item(list, index);
                    let (first, second) =
                        if each.has_two_variables { (Value::Int(index as i64), Some(item)) } else { (item, None) };
                    if run(self, before, first, second)? {
                        break;
                    }
                }
            }
            Value::Map(map) => {
                map.len()?;
                for (key, value) in map.iter() {
                    let before = self.reads();
                    key.as_str().into_iter().for_each(|name| self.read_key(map, name));
                    if run(self, before, key, each.has_two_variables.then_some(value))? {
                        break;
                    }
                }
            }
            other => return Err(failed(format!("got '{}', expected iterable type", go_type(other)))),
        }
        Ok(())
    }

    /// `all` and `exists`, where an item that decides outweighs the others' errors.
    fn search(&mut self, each: &'a Loop, range: &Value<'a>) -> Result<bool> {
        let decisive = each.fold == Fold::Exists;
        let (start, mut is_decided, mut error) = (self.reads(), false, None);
        self.turns(each, range, &mut |this, before| {
            match this.test(&each.body) {
                Ok(value) if value == decisive => {
                    this.forget(start..before);
                    is_decided = true;
                    return ControlFlow::Break(());
                }
                Ok(_) => {}
                Err(other) => other.keep_in(&mut error),
            }
            ControlFlow::Continue(())
        })?;
        if is_decided { Ok(decisive) } else { error.map_or(Ok(!decisive), Err) }
    }

    /// The first variable and the body's value, of each turn that passes the filter.
    fn collect(&mut self, each: &'a Loop, range: &Value<'a>) -> Result<Vec<(Value<'a>, Value<'a>)>> {
        let (outer, mut results, mut error) = (self.locals.len(), Vec::new(), None);
        self.turns(each, range, &mut |this, before| {
            match this.filtered(each) {
                Ok(Some(value)) => results.extend(this.locals.get(outer).cloned().map(|first| (first, value))),
                Ok(None) => this.forget(before..this.reads()),
                Err(other) => {
                    error = Some(other);
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        })?;
        error.map_or(Ok(results), Err)
    }

    fn filtered(&mut self, each: &'a Loop) -> Result<Option<Value<'a>>> {
        if let Some(filter) = &each.filter
            && !self.test(filter)?
        {
            return Ok(None);
        }
        self.budget.spend(RESULT_STEPS)?;
        if each.fold == Fold::ExistsOne {
            return Ok(self.test(&each.body)?.then_some(Value::Null));
        }
        self.eval(&each.body).map(Some)
    }

    fn fold(&self, fold: Fold, results: Vec<(Value<'a>, Value<'a>)>) -> Result<Value<'a>> {
        match fold {
            Fold::All | Fold::Exists | Fold::ExistsOne => Ok(Value::Bool(results.len() == 1)),
            Fold::List => Value::list(results.into_iter().map(|(_, value)| value)).bounded(),
            Fold::Map => Value::Map(Map::new(results, None, None)).bounded(),
            Fold::SortBy => sorted_by(results, &self.budget),
            Fold::MapEntries => {
                let mut entries = Vec::new();
                for (_, part) in results {
                    let Value::Map(part) = part else { return Err(no_overload()) };
                    self.budget.items(2 * part.len()?)?;
                    for (key, value) in part.iter() {
                        if Map::position(&entries, &key, &self.budget)?.is_some() {
                            return Err(failed(format!("insert failed: key {} already exists", plain_text(&key))));
                        }
                        entries.push((key, value));
                    }
                }
                Ok(Value::Map(Map::new(entries, None, None)))
            }
        }
    }
}

/// The server's own name for a value's type.
fn go_type<'a>(value: &Value<'a>) -> &'a str {
    match value {
        Value::Null => "types.Null",
        Value::Bool(_) => "types.Bool",
        Value::Int(_) => "types.Int",
        Value::Uint(_) => "types.Uint",
        Value::Double(_) => "types.Double",
        Value::String(_) | Value::Random(_) => "types.String",
        Value::Optional(_) => "*types.Optional",
        other => other.type_name(),
    }
}
