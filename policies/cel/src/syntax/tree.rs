//! The tree of an expression.

use crate::library::Function;
use crate::prelude::*;

#[derive(Debug)]
pub(crate) enum Expr {
    Literal(Value<'static>),
    /// A name of the scope.
    Name(Box<str>),
    /// A variable of a macro, by its place among those that are in force, outermost first.
    Local(usize),
    /// Fields and indexes, one after the other.
    Path(Box<Expr>, Vec<Access>),
    /// `has(...)`, of a path that ends with a field.
    Has(Box<Expr>, Vec<Access>),
    Not(Box<Expr>),
    /// Operands joined by `||` if `decisive` is true, and by `&&` if it is false.
    Logic {
        decisive: bool,
        operands: Vec<Expr>,
    },
    /// A condition and its two branches.
    Choice(Box<[Expr; 3]>),
    Binary(Operator, Box<[Expr; 2]>),
    Call(Call),
    /// A call of a function that is not there, with what it was called on.
    Missing(Box<str>, Option<Box<Expr>>),
    /// Items, each with whether it is written with `?`.
    List(Vec<(Expr, bool)>),
    /// Entries, with the type's name if this is an object.
    Map(Option<Box<str>>, Vec<Entry>),
    Loop(Box<Loop>),
    /// `cel.bind`: a value, and an expression that has it as a variable.
    Bind(Box<[Expr; 2]>),
    /// `optMap`, which `wraps` its result, and `optFlatMap`.
    MapOptional {
        wraps: bool,
        operands: Box<[Expr; 2]>,
    },
    /// `orValue`, which `unwraps` its first operand, and `or`.
    OrElse {
        unwraps: bool,
        operands: Box<[Expr; 2]>,
    },
}

/// One step of a path.
#[derive(Debug)]
pub(crate) struct Access {
    pub(crate) key: Key,
    /// Whether it is written with `?`.
    pub(crate) is_optional: bool,
}

#[derive(Debug)]
pub(crate) enum Key {
    Field(Box<str>),
    Index(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) name: Box<str>,
    pub(crate) function: Function,
    /// What a method is called on comes first.
    pub(crate) arguments: Vec<Expr>,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) key: Expr,
    pub(crate) value: Expr,
    pub(crate) is_optional: bool,
}

/// A macro that goes through a list or a map.
#[derive(Debug)]
pub(crate) struct Loop {
    pub(crate) fold: Fold,
    pub(crate) range: Expr,
    /// Whether it has the index or key and the value, rather than one variable.
    pub(crate) has_two_variables: bool,
    pub(crate) filter: Option<Expr>,
    pub(crate) body: Expr,
}

/// What a loop makes of its body's values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fold {
    All,
    Exists,
    ExistsOne,
    List,
    Map,
    MapEntries,
    SortBy,
}
