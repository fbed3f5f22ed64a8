//! The Common Expression Language as the Kubernetes API server has it, over borrowed JSON.
//!
//! ```
//! use podfate_cel::{Error, Program, Scope, Unknowns, Value};
//!
//! let object = serde_json::json!({"metadata": {"name": "web-xxxxx", "uid": "1"}, "spec": {"replicas": 7}});
//! let mut unknowns = Unknowns::default();
//! unknowns.value(&["metadata", "uid"], "the object's uid");
//! unknowns.random(&["metadata", "name"], "xxxxx");
//!
//! let few = Program::compile("object.metadata.name.startsWith('web-') && object.spec.replicas <= 5")?;
//! let uid = Program::compile("object.metadata.uid == '1'")?;
//! let mut scope = Scope::default();
//! scope.bind("object", Value::partly_known(&object, &unknowns));
//!
//! assert_eq!(few.test(&scope), Ok(false));
//! assert_eq!(few.deciding_fields(&scope, &object)[0].len(), 2); // spec, replicas
//! assert_eq!(uid.test(&scope), Err(Error::Unknown("the object's uid".into())));
//! # Ok::<(), podfate_cel::CompileError>(())
//! ```

#![cfg_attr(not(test), no_std)]
#![allow(unused_variables, missing_docs)]

extern crate alloc;

use alloc::{string::String, vec::Vec};
use core::{cell::Cell, fmt, marker::PhantomData};
use serde_json::Value as Json;

/// Why an expression has no value. `Display` gives the text alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The server's evaluation fails too, with this text, such as `no such key: limits`.
    Failed(String),
    /// The result hangs on this, a noun phrase: the `why` of an unknown value, "the function `image`", or a bound.
    Unknown(String),
}

/// Why a source text is no program. `Display` gives the text alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CompileError {
    /// It is not CEL, so the server refuses it too.
    Syntax(String),
    /// It is longer or more deeply nested than this crate reads. The server may take it.
    TooLarge,
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Failed(text) | Self::Unknown(text)) = self;
        out.write_str(text)
    }
}
impl fmt::Display for CompileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{self:?}")
    }
}

/// A parsed expression. It is `Debug`, but neither `Clone` nor `Sync`.
#[derive(Debug)]
pub struct Program(PhantomData<Cell<()>>);

impl Program {
    /// Parses an expression. Types are not checked: a name or function that is not there is unknown when it is reached.
    pub fn compile(source: &str) -> Result<Self, CompileError> {
        Err(CompileError::TooLarge)
    }
    /// The text that was compiled.
    pub fn source(&self) -> &str {
        ""
    }
    /// Whether the expression mentions a name of the scope, such as `request`. Variables are not followed.
    pub fn mentions(&self, name: &str) -> bool {
        true
    }
    /// The expression's value.
    pub fn evaluate<'a>(&'a self, scope: &Scope<'a>) -> Result<Value<'a>, Error> {
        Err(Error::Unknown(String::new()))
    }
    /// The value of a condition. Any other type than `bool` is `Error::Failed`.
    pub fn test<'a>(&'a self, scope: &Scope<'a>) -> Result<bool, Error> {
        Err(Error::Unknown(String::new()))
    }
    /// The fields of `root` that decided the result, in the order in which they were read, through variables too.
    ///
    /// `root` is the very JSON that was bound. A path's last field may be absent. This evaluates again, more slowly.
    pub fn deciding_fields<'a>(&'a self, scope: &Scope<'a>, root: &Json) -> Vec<Vec<Step>> {
        Vec::new()
    }
}

/// One step of a path into JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// The names that expressions can use. Make one for each policy, param and request: it keeps the variables' values.
#[derive(Default)]
pub struct Scope<'a>(PhantomData<Cell<&'a ()>>);

impl<'a> Scope<'a> {
    /// Gives a name a value, in place of any that it had, and forgets the variables' values.
    pub fn bind(&mut self, name: &'a str, value: Value<'a>) {}
    /// Sets what `variables.NAME` means. Each is evaluated when it is first used, and sees those before it.
    pub fn variables(&mut self, variables: &'a [(String, Program)]) {}
}

/// The parts of a JSON document that are not known. A path's step is a key, a list's index in digits, or `*` for all.
#[derive(Clone, Debug, Default)]
pub struct Unknowns(());

impl Unknowns {
    /// Marks a value as unknown. The JSON still tells whether the field is there.
    pub fn value(&mut self, path: &[&str], why: &str) {}
    /// Marks a field as unknown, and also whether it is there.
    pub fn field(&mut self, path: &[&str], why: &str) {}
    /// Marks `placeholder` as random letters and digits, as many as it has, in every string at or below `path`.
    ///
    /// `kube-api-access-xxxxx` then still differs from `data`, starts with `kube-` and equals itself.
    pub fn random(&mut self, path: &[&str], placeholder: &str) {}
}

/// A value. It borrows from the JSON and the program, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Value<'a>(PhantomData<&'a ()>);

impl<'a> Value<'a> {
    pub fn null() -> Self {
        Self(PhantomData)
    }
    /// JSON as a value, without a copy. There is also `From` for `bool`, `i64`, `&str` and `String`.
    pub fn json(json: &'a Json) -> Self {
        Self(PhantomData)
    }
    /// JSON of which some parts are not known.
    pub fn partly_known(json: &'a Json, unknowns: &'a Unknowns) -> Self {
        Self(PhantomData)
    }
    /// A value that is not known, such as `authorizer`. Whatever hangs on it is `Error::Unknown(why)`.
    pub fn unknown(why: &'a str) -> Self {
        Self(PhantomData)
    }
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self(PhantomData)
    }
    pub fn map(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self(PhantomData)
    }

    pub fn as_bool(&self) -> Option<bool> {
        None
    }
    pub fn is_null(&self) -> bool {
        false
    }
    /// The text of a string, with its placeholders if it has random parts.
    pub fn as_str(&self) -> Option<&str> {
        None
    }
    /// The type that a literal such as `Object.spec{...}` or `JSONPatch{...}` names. A plain map has none.
    pub fn object_type(&self) -> Option<&str> {
        None
    }
    /// The items of a list.
    pub fn items(&self) -> Option<Vec<Self>> {
        None
    }
    /// The entries of an object, or of a map whose keys are strings.
    pub fn entries(&self) -> Option<Vec<(String, Self)>> {
        None
    }
    /// The value as JSON, objects as maps. Random parts keep their placeholders, and an unknown part is an error.
    pub fn to_json(&self) -> Result<Json, Error> {
        Ok(Json::Null)
    }
}
impl From<bool> for Value<'_> {
    fn from(_: bool) -> Self {
        Self(PhantomData)
    }
}
impl From<i64> for Value<'_> {
    fn from(_: i64) -> Self {
        Self(PhantomData)
    }
}
impl From<String> for Value<'_> {
    fn from(_: String) -> Self {
        Self(PhantomData)
    }
}
impl<'a> From<&'a str> for Value<'a> {
    fn from(_: &'a str) -> Self {
        Self(PhantomData)
    }
}
