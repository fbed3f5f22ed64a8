//! From tokens to a tree, by recursive descent.

use super::lexer::{self, Token};
use super::{Access, Call, Entry, Expr, Key, Operator};
use crate::prelude::*;
use crate::{CompileError, library};

/// The server reads 100,000 code points.
const LONGEST: usize = 400_000;

/// How deep brackets, arguments and branches may nest. Parsing them recurses.
const DEEPEST: usize = 64;

/// How high the tree may grow, also by chains such as `a + b + c`. Evaluating and dropping it recurses.
const HIGHEST: usize = 200;

const RESERVED: [&str; 17] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "for",
    "function",
    "if",
    "import",
    "let",
    "loop",
    "package",
    "namespace",
    "return",
    "var",
    "void",
    "while",
];

const TYPES: [&str; 15] = [
    "bool",
    "bytes",
    "double",
    "int",
    "list",
    "map",
    "null_type",
    "optional_type",
    "string",
    "type",
    "uint",
    "google.protobuf.Duration",
    "google.protobuf.Timestamp",
    "net.CIDR",
    "net.IP",
];

/// Each operator with its precedence.
const OPERATORS: [(&str, Operator, u8); 12] = [
    ("==", Operator::Equal, 1),
    ("!=", Operator::NotEqual, 1),
    ("<", Operator::Less, 1),
    ("<=", Operator::LessOrEqual, 1),
    (">", Operator::Greater, 1),
    (">=", Operator::GreaterOrEqual, 1),
    ("in", Operator::In, 1),
    ("+", Operator::Add, 2),
    ("-", Operator::Subtract, 2),
    ("*", Operator::Multiply, 3),
    ("/", Operator::Divide, 3),
    ("%", Operator::Remainder, 3),
];

/// The most words that the name of a function or of a built-in type has.
const MOST_WORDS: usize = 3;

pub(super) type Parsed<T = Expr> = Result<T, CompileError>;

pub(super) struct Parser<'s> {
    source: &'s str,
    tokens: Vec<(Token<'s>, usize)>,
    next: usize,
    /// The variables of the macros around the next token.
    pub(super) locals: Vec<&'s str>,
    /// The names of the scope that have been met.
    names: Vec<Box<str>>,
    depth: usize,
    /// At least the height of every tree that was parsed since the current operand began.
    height: usize,
}

/// The tree of an expression, and the names of the scope that it mentions.
pub(crate) fn parse(source: &str) -> Parsed<(Expr, Vec<Box<str>>)> {
    if source.len() > LONGEST {
        return Err(CompileError::TooLarge);
    }
    let tokens = lexer::tokens(source)?;
    let mut parser = Parser { source, tokens, next: 0, locals: Vec::new(), names: Vec::new(), depth: 0, height: 0 };
    let root = parser.expression()?;
    if parser.peek(0).is_some() {
        return Err(parser.unexpected());
    }
    parser.names.sort_unstable();
    parser.names.dedup();
    Ok((root, parser.names))
}

impl<'s> Parser<'s> {
    fn peek(&self, ahead: usize) -> Option<&Token<'s>> {
        self.tokens.get(self.next + ahead).map(|(token, _)| token)
    }

    pub(super) fn is_symbol(&self, ahead: usize, symbol: &str) -> bool {
        matches!(self.peek(ahead), Some(Token::Symbol(found)) if *found == symbol)
    }

    pub(super) fn word_at(&self, ahead: usize) -> Option<&'s str> {
        if let Some(Token::Word(word)) = self.peek(ahead) { Some(word) } else { None }
    }

    pub(super) fn unexpected(&self) -> CompileError {
        lexer::syntax_error(self.source, self.tokens.get(self.next).map_or(self.source.len(), |(_, offset)| *offset))
    }

    pub(super) fn take(&mut self, symbol: &str) -> bool {
        let is_there = self.is_symbol(0, symbol);
        self.next += usize::from(is_there);
        is_there
    }

    pub(super) fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.take(symbol) { Ok(()) } else { Err(self.unexpected()) }
    }

    pub(super) fn word(&mut self) -> Parsed<&'s str> {
        let word = self.word_at(0).ok_or_else(|| self.unexpected())?;
        self.next += 1;
        Ok(word)
    }

    /// Counts a node above all that the current operand has so far.
    fn grow(&mut self) -> Parsed<()> {
        self.height += 1;
        if self.height > HIGHEST { Err(CompileError::TooLarge) } else { Ok(()) }
    }

    /// Parses a tree that stands beside the earlier ones, so that their heights do not add up.
    fn beside(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        let earlier = core::mem::take(&mut self.height);
        let tree = parse(self)?;
        self.height = self.height.max(earlier);
        Ok(tree)
    }

    pub(super) fn expression(&mut self) -> Parsed {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(CompileError::TooLarge);
        }
        let tree = self.beside(Self::choice)?;
        self.depth -= 1;
        Ok(tree)
    }

    fn choice(&mut self) -> Parsed {
        let condition = self.logic(true)?;
        if !self.take("?") {
            return Ok(condition);
        }
        let chosen = self.beside(|parser| parser.logic(true))?;
        self.expect(":")?;
        let otherwise = self.expression()?;
        self.grow()?;
        Ok(Expr::Choice(Box::new([condition, chosen, otherwise])))
    }

    fn logic(&mut self, decisive: bool) -> Parsed {
        let operand = |parser: &mut Self| if decisive { parser.logic(false) } else { parser.binary(1) };
        let symbol = if decisive { "||" } else { "&&" };
        let first = operand(self)?;
        if !self.is_symbol(0, symbol) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.take(symbol) {
            operands.push(self.beside(operand)?);
        }
        self.grow()?;
        Ok(Expr::Logic { decisive, operands })
    }

    fn binary(&mut self, loosest: u8) -> Parsed {
        let mut left = self.unary()?;
        while let Some(&(_, operator, precedence)) =
            OPERATORS.iter().find(|(symbol, _, precedence)| *precedence >= loosest && self.is_symbol(0, symbol))
        {
            self.next += 1;
            let right = self.beside(|parser| parser.binary(precedence + 1))?;
            self.grow()?;
            left = Expr::Binary(operator, Box::new([left, right]));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed {
        let symbol = if self.is_symbol(0, "!") { "!" } else { "-" };
        let mut is_odd = false;
        while !self.is_at_negative_number() && self.take(symbol) {
            is_odd = !is_odd;
        }
        let operand = self.member()?;
        if !is_odd {
            return Ok(operand);
        }
        self.grow()?;
        Ok(if symbol == "!" { Expr::Not(Box::new(operand)) } else { call("-_", false, vec![operand]) })
    }

    fn is_at_negative_number(&self) -> bool {
        self.is_symbol(0, "-") && matches!(self.peek(1), Some(Token::Digits(_) | Token::Literal(Value::Double(_))))
    }

    /// A primary expression with the fields, indexes and methods after it.
    fn member(&mut self) -> Parsed {
        let mut tree = self.primary()?;
        self.grow()?;
        loop {
            let is_index = self.take("[");
            if !is_index && !self.take(".") {
                return Ok(tree);
            }
            let is_optional = self.take("?");
            tree = if is_index {
                let index = self.expression()?;
                self.expect("]")?;
                accessed(tree, Access { key: Key::Index(index), is_optional })
            } else {
                let name = self.word()?;
                if !is_optional && self.take("(") {
                    self.method(tree, name)?
                } else {
                    accessed(tree, Access { key: Key::Field(name.into()), is_optional })
                }
            };
            self.grow()?;
        }
    }

    fn method(&mut self, target: Expr, name: &str) -> Parsed {
        if let Some(fold) = super::macros::fold(name) {
            return self.loop_over(target, name, fold);
        }
        match name {
            "optMap" | "optFlatMap" => self.map_optional(target, name == "optMap"),
            "or" | "orValue" => {
                let operands = Box::new([target, self.expression()?]);
                self.expect(")")?;
                Ok(Expr::OrElse { unwraps: name == "orValue", operands })
            }
            _ => Ok(call(name, true, self.arguments(vec![target])?)),
        }
    }

    fn arguments(&mut self, mut arguments: Vec<Expr>) -> Parsed<Vec<Expr>> {
        if !self.take(")") {
            arguments.push(self.expression()?);
            while self.take(",") {
                arguments.push(self.expression()?);
            }
            self.expect(")")?;
        }
        Ok(arguments)
    }

    fn primary(&mut self) -> Parsed {
        if self.take("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            Ok(inner)
        } else if self.take("[") {
            self.list()
        } else if self.take("{") {
            Ok(Expr::Map(None, self.entries(Self::expression)?))
        } else if self.is_symbol(0, ".") || self.word_at(0).is_some() {
            self.named()
        } else {
            self.literal()
        }
    }

    fn literal(&mut self) -> Parsed {
        let is_negative = self.is_at_negative_number() && self.take("-");
        let value = match self.peek(0) {
            Some(Token::Digits(digits)) if is_negative => 0_i64.checked_sub_unsigned(*digits).map(Value::Int),
            Some(Token::Digits(digits)) => i64::try_from(*digits).ok().map(Value::Int),
            Some(Token::Literal(Value::Double(number))) if is_negative => Some(Value::Double(-number)),
            Some(Token::Literal(value)) => Some(value.clone()),
            _ => None,
        };
        let value = value.ok_or_else(|| self.unexpected())?;
        self.next += 1;
        Ok(Expr::Literal(value))
    }

    /// What `item` parses, with commas between and perhaps after, up to `end`.
    fn separated<T>(&mut self, end: &str, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(end) {
            items.push(item(self)?);
            if !self.take(",") {
                self.expect(end)?;
                break;
            }
        }
        Ok(items)
    }

    fn list(&mut self) -> Parsed {
        let items = self.separated("]", |parser| {
            let is_optional = parser.take("?");
            Ok((parser.expression()?, is_optional))
        })?;
        // A list of constants is built once.
        let constant =
            |item: &(Expr, bool)| if let (Expr::Literal(value), false) = item { Some(value.clone()) } else { None };
        Ok(match items.iter().map(constant).collect::<Option<Vec<_>>>() {
            Some(values) => Expr::Literal(Value::list(values)),
            None => Expr::List(items),
        })
    }

    fn entries(&mut self, key: fn(&mut Self) -> Parsed) -> Parsed<Vec<Entry>> {
        self.separated("}", |parser| {
            let is_optional = parser.take("?");
            let key = key(parser)?;
            parser.expect(":")?;
            Ok(Entry { key, value: parser.expression()?, is_optional })
        })
    }

    /// What starts with a word: an object, a call, a type or a name.
    fn named(&mut self) -> Parsed {
        let is_global = self.take(".");
        let first = self.word_at(0).filter(|word| !RESERVED.contains(word)).ok_or_else(|| self.unexpected())?;
        let mut words = vec![first];
        while let Some(word) = self.word_at(2 * words.len()).filter(|_| self.is_symbol(2 * words.len() - 1, ".")) {
            words.push(word);
        }
        let after = 2 * words.len() - 1;
        if self.is_symbol(after, "{") {
            self.next += after + 1;
            let field = |parser: &mut Self| Ok(Expr::Literal(String::from(parser.word()?).into()));
            return Ok(Expr::Map(Some(words.join(".").into()), self.entries(field)?));
        }
        let whole = if words.len() <= MOST_WORDS { words.join(".") } else { String::new() };
        if self.is_symbol(after, "(")
            && (words.len() == 1 || whole == "cel.bind" || library::function(&whole).is_some())
        {
            self.next += after + 1;
            return match whole.as_str() {
                "has" => self.has(),
                "cel.bind" => self.bind(),
                _ => Ok(call(&whole, false, self.arguments(Vec::new())?)),
            };
        }
        if let Some(place) = self.locals.iter().rposition(|local| *local == first).filter(|_| !is_global) {
            self.next += 1;
            return Ok(Expr::Local(place));
        }
        if let Some(name) = TYPES.into_iter().find(|name| *name == whole) {
            self.next += after;
            return Ok(Expr::Literal(Value::Type(name)));
        }
        self.next += 1;
        self.names.push(first.into());
        Ok(Expr::Name(first.into()))
    }
}

fn accessed(tree: Expr, access: Access) -> Expr {
    match tree {
        Expr::Path(start, mut path) => {
            path.push(access);
            Expr::Path(start, path)
        }
        start => Expr::Path(Box::new(start), vec![access]),
    }
}

fn call(name: &str, is_method: bool, arguments: Vec<Expr>) -> Expr {
    match if is_method { library::method(name) } else { library::function(name) } {
        Some(function) => Expr::Call(Call { name: name.into(), function, arguments }),
        None => Expr::Missing(name.into(), arguments.into_iter().next().filter(|_| is_method).map(Box::new)),
    }
}
