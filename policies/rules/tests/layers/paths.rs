//! The paths in a source file that start from `crate`, `super` or `self`, each as it reads from the crate's root.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::tokens::{is, separator};

/// Where a piece of code stands.
#[derive(Clone)]
pub struct Place {
    pub module: Vec<String>,
    pub is_test: bool,
}

pub struct Reference {
    pub from: Place,
    pub target: Vec<String>,
    pub line: usize,
}

#[derive(Default)]
pub struct Found {
    pub references: Vec<Reference>,
    /// The modules that it declares, inline or not.
    pub modules: Vec<Place>,
}

pub fn find(source: &str, place: &Place) -> Found {
    let mut found = Found::default();
    found.scan(source.parse().unwrap(), place);
    found
}

impl Found {
    fn scan(&mut self, stream: TokenStream, outer: &Place) {
        let tokens = Vec::from_iter(stream);
        let mut rest = tokens.as_slice();
        let mut place = outer.clone();
        while let [token, after @ ..] = rest {
            let here = rest;
            rest = after;
            match (token, after) {
                (TokenTree::Punct(_), [TokenTree::Group(attribute), after @ ..]) if is(token, "#") => {
                    place.is_test |=
                        ["[cfg(test)]", "[test]"].contains(&attribute.to_string().replace(' ', "").as_str());
                    self.scan(attribute.stream(), &place);
                    rest = after;
                }
                // `pub(crate)` imports nothing.
                (_, [TokenTree::Group(_), after @ ..]) if is(token, "pub") => rest = after,
                (_, [_, name, after @ ..]) if is(token, "extern") && is(&here[1], "crate") => {
                    if is(name, "self") {
                        self.add(token, Vec::new(), &place);
                    }
                    rest = after;
                }
                (_, [TokenTree::Ident(name), body, after @ ..]) if is(token, "mod") => {
                    place.module.push(name.to_string());
                    if let TokenTree::Group(body) = body {
                        self.scan(body.stream(), &place);
                    }
                    self.modules.push(std::mem::replace(&mut place, outer.clone()));
                    rest = after;
                }
                _ if is(token, "crate") || is(token, "super") || (is(token, "self") && separator(after).is_some()) => {
                    rest = self.follow(here, place.module.clone(), &place);
                }
                (TokenTree::Group(group), _) => {
                    self.scan(group.stream(), &place);
                    // An attribute holds until its item ends.
                    if group.delimiter() == Delimiter::Brace {
                        place = outer.clone();
                    }
                }
                _ if is(token, ";") || is(token, ",") => place = outer.clone(),
                _ => {}
            }
        }
    }

    /// Reads one path, or a tree of them, that goes on from `target`. Returns what follows it.
    fn follow<'a>(&mut self, tokens: &'a [TokenTree], mut target: Vec<String>, place: &Place) -> &'a [TokenTree] {
        let [step, rest @ ..] = tokens else { return tokens };
        match step {
            TokenTree::Group(branches) => {
                for branch in Vec::from_iter(branches.stream()).split(|token| is(token, ",")) {
                    self.follow(branch, target.clone(), place);
                }
                return rest;
            }
            _ if is(step, "crate") => target.clear(),
            _ if is(step, "super") => _ = target.pop(),
            _ if is(step, "self") => {}
            _ => target.push(step.to_string()),
        }
        if let Some(rest) = separator(rest) {
            return self.follow(rest, target, place);
        }
        self.add(step, target, place);
        rest
    }

    fn add(&mut self, token: &TokenTree, target: Vec<String>, place: &Place) {
        self.references.push(Reference { from: place.clone(), target, line: token.span().start().line });
    }
}
