//! The macros: calls whose arguments are not simply evaluated. Each is parsed from after its opening bracket.

use super::parser::{Parsed, Parser};
use super::{Access, Expr, Fold, Key, Loop};
use crate::CompileError;
use crate::prelude::*;

/// What the loop of this name makes, if there is one.
pub(super) fn fold(name: &str) -> Option<Fold> {
    Some(match name {
        "all" => Fold::All,
        "exists" => Fold::Exists,
        "exists_one" | "existsOne" => Fold::ExistsOne,
        "map" | "filter" | "transformList" => Fold::List,
        "transformMap" => Fold::Map,
        "transformMapEntry" => Fold::MapEntries,
        "sortBy" => Fold::SortBy,
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn has(&mut self) -> Parsed {
        let argument = self.expression()?;
        self.expect(")")?;
        match argument {
            Expr::Path(start, path)
                if matches!(path.last(), Some(Access { key: Key::Field(_), is_optional: false })) =>
            {
                Ok(Expr::Has(start, path))
            }
            _ => Err(CompileError::Syntax("invalid argument to has() macro".into())),
        }
    }

    /// Reads a variable's name and the comma after it, and puts the variable in force.
    fn declare(&mut self) -> Parsed<()> {
        let name = self.word()?;
        self.locals.push(name);
        self.expect(",")
    }

    /// Reads the last argument, after which the variables from `outer` on are no longer in force.
    fn body(&mut self, outer: usize) -> Parsed {
        let body = self.expression()?;
        self.locals.truncate(outer);
        self.expect(")")?;
        Ok(body)
    }

    pub(super) fn bind(&mut self) -> Parsed {
        let (outer, name) = (self.locals.len(), self.word()?);
        self.expect(",")?;
        let value = self.expression()?;
        self.expect(",")?;
        self.locals.push(name);
        Ok(Expr::Bind(Box::new([value, self.body(outer)?])))
    }

    pub(super) fn map_optional(&mut self, target: Expr, wraps: bool) -> Parsed {
        let outer = self.locals.len();
        self.declare()?;
        Ok(Expr::MapOptional { wraps, operands: Box::new([target, self.body(outer)?]) })
    }

    pub(super) fn loop_over(&mut self, range: Expr, name: &str, fold: Fold) -> Parsed {
        let outer = self.locals.len();
        self.declare()?;
        let is_test = matches!(fold, Fold::All | Fold::Exists | Fold::ExistsOne);
        let is_transform = name.starts_with("transform");
        let has_two_variables = is_transform || (is_test && self.word_at(0).is_some() && self.is_symbol(1, ","));
        if has_two_variables {
            self.declare()?;
        }
        let first = self.expression()?;
        let (filter, body) = if (is_transform || name == "map") && self.take(",") {
            (Some(first), self.body(outer)?)
        } else {
            self.locals.truncate(outer);
            self.expect(")")?;
            if name == "filter" { (Some(first), Expr::Local(outer)) } else { (None, first) }
        };
        Ok(Expr::Loop(Box::new(Loop { fold, range, has_two_variables, filter, body })))
    }
}
