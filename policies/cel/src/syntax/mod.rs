//! From source text to a tree, in which functions and loop variables are already looked up.

mod lexer;
mod macros;
mod parser;
mod tree;

pub(crate) use parser::parse;
pub(crate) use tree::{Access, Call, Entry, Expr, Fold, Key, Loop, Operator};
