//! What each module of a crate defines, imports and mentions, and the file that a path leads to.
//!
//! It reads tokens and knows no types, so a method counts as part of its type. Test code is left out.

use std::collections::BTreeMap;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::tokens::{is, separator};

type Path = Vec<String>;

/// A module, or with a name an item in it.
type Target = (Path, Option<String>);

/// The keywords that a new item's name follows.
const DEFINING: [&str; 8] = ["const", "enum", "fn", "static", "struct", "trait", "type", "union"];

/// How many imports to follow in a row. Globs may lead back to where they began.
const MAX_IMPORTS: usize = 8;

#[derive(Default)]
struct Module {
    file: String,
    items: Vec<String>,
    /// The path behind each name that a `use` brings in.
    imports: Vec<(String, Path)>,
    globs: Vec<Path>,
    /// The paths in its code and its private imports. A re-export is not among them.
    mentions: Vec<Path>,
}

/// Every module of one crate, by its path from the root.
#[derive(Default)]
pub struct Crate(BTreeMap<Path, Module>);

/// One file's use of an item that another file defines.
pub struct Use {
    pub from: String,
    pub to: String,
    pub item: String,
}

impl Crate {
    /// Reads the crate that starts at the file `root`. `read` gives a file by its path under `src`.
    pub fn read(root: &str, read: &dyn Fn(&str) -> Option<String>) -> Self {
        let mut modules = Self::default();
        if let Some(source) = read(root) {
            modules.add(&[], root, source.parse().unwrap(), read);
        }
        modules
    }

    pub fn uses(&self) -> Vec<Use> {
        let mut uses = Vec::new();
        for (path, module) in &self.0 {
            for mention in &module.mentions {
                let Some((target, Some(item))) = self.resolve(path, mention, MAX_IMPORTS) else { continue };
                let to = &self.0[&target].file;
                if *to != module.file {
                    uses.push(Use { from: module.file.clone(), to: to.clone(), item });
                }
            }
        }
        uses
    }

    fn add(&mut self, path: &[String], file: &str, stream: TokenStream, read: &dyn Fn(&str) -> Option<String>) {
        let mut module = Module { file: file.into(), ..Module::default() };
        for (name, body) in module.scan(stream, true) {
            let child = [path, &[name]].concat();
            if let Some(body) = body {
                self.add(&child, file, body, read);
                continue;
            }
            for file in [format!("{}.rs", child.join("/")), format!("{}/mod.rs", child.join("/"))] {
                if let Some(source) = read(&file) {
                    self.add(&child, &file, source.parse().unwrap(), read);
                }
            }
        }
        self.0.insert(path.to_vec(), module);
    }

    /// The module or item that `path` names inside the module `from`. `None` for a local name or another crate's.
    fn resolve(&self, from: &[String], path: &[String], imports_left: usize) -> Option<Target> {
        let (mut module, mut item) = (from.to_vec(), None);
        for (index, step) in path.iter().enumerate() {
            match step.as_str() {
                // What follows an item is a variant or a method.
                _ if item.is_some() => break,
                "crate" => module.clear(),
                "super" => module.truncate(module.len().checked_sub(1)?),
                "self" => {}
                name => (module, item) = self.look_up(&module, name, index + 1 == path.len(), imports_left)?,
            }
        }
        Some((module, item))
    }

    /// Where a name of the module `at` is defined. A function may share its name with a module: `is_last` picks it.
    fn look_up(&self, at: &[String], name: &str, is_last: bool, imports_left: usize) -> Option<Target> {
        let module = self.0.get(at)?;
        let child = [at, &[name.into()]].concat();
        let is_module = self.0.contains_key(&child);
        if is_module && !is_last {
            return Some((child, None));
        }
        if module.items.iter().any(|item| item == name) {
            return Some((at.to_vec(), Some(name.into())));
        }
        let left = imports_left.checked_sub(1)?;
        let through_glob = |glob: &Path| self.look_up(&self.resolve(at, glob, left)?.0, name, is_last, left);
        match module.imports.iter().find(|(imported, _)| imported == name) {
            Some((_, path)) if path.len() > 1 => self.resolve(at, path, left),
            _ if is_module => Some((child, None)),
            _ => module.globs.iter().find_map(through_glob),
        }
    }
}

impl Module {
    /// Takes in the tokens of the module itself, or of a block in it. Returns its submodules, with any inline body.
    fn scan(&mut self, stream: TokenStream, is_top: bool) -> Vec<(String, Option<TokenStream>)> {
        let tokens = Vec::from_iter(stream);
        let mut rest = tokens.as_slice();
        let mut submodules = Vec::new();
        let mut is_public = false;
        while let [token, after @ ..] = rest {
            let here = std::mem::replace(&mut rest, after);
            let was_public = std::mem::take(&mut is_public);
            match (token, after) {
                (_, [attribute, after @ ..]) if is(token, "#") => {
                    let is_test = ["[cfg(test)]", "[test]"].contains(&attribute.to_string().replace(' ', "").as_str());
                    rest = if is_test { after_item(after) } else { after };
                }
                (_, [TokenTree::Group(_), after @ ..]) if is(token, "pub") => (is_public, rest) = (true, after),
                _ if is(token, "pub") => is_public = true,
                (_, [first, ..]) if is(token, "use") && !is(first, "<") => {
                    let end = after.iter().position(|token| is(token, ";")).unwrap();
                    self.import(&after[..end], Vec::new(), was_public);
                    rest = &after[end..];
                }
                (_, [name, body, after @ ..]) if is(token, "mod") => {
                    let body = if let TokenTree::Group(body) = body { Some(body.stream()) } else { None };
                    submodules.push((name.to_string(), body));
                    rest = after;
                }
                // A range, and then a field, a method or a lifetime.
                (_, [next, after @ ..]) if is(token, ".") && is(next, ".") => rest = after,
                (_, [TokenTree::Ident(_), after @ ..]) if is(token, ".") || is(token, "'") => rest = after,
                _ if let Some([name, after @ ..]) = after_defining_keyword(here) => {
                    self.items.extend(is_top.then(|| name.to_string()));
                    rest = after;
                }
                (TokenTree::Ident(_), _) => rest = self.mention(here),
                (TokenTree::Group(group), _) => submodules.extend(self.scan(group.stream(), false)),
                _ => {}
            }
        }
        submodules
    }

    /// Reads the path that starts `tokens`, and returns what follows it.
    fn mention<'a>(&mut self, tokens: &'a [TokenTree]) -> &'a [TokenTree] {
        let mut path = vec![tokens[0].to_string()];
        let mut rest = &tokens[1..];
        while let Some([TokenTree::Ident(step), after @ ..]) = separator(rest) {
            path.push(step.to_string());
            rest = after;
        }
        // A lone name in lower case is a variable or a field, unless it is called.
        let is_called = rest.first().is_some_and(|next| is_in(next, Delimiter::Parenthesis) || is(next, "!"));
        if path.len() > 1 || is_called || path[0].starts_with(char::is_uppercase) {
            self.mentions.push(path);
        }
        rest
    }

    /// Reads the tree of a `use`, which goes on from `path`.
    fn import(&mut self, tree: &[TokenTree], mut path: Path, is_public: bool) {
        let name = match tree {
            [] => return,
            [TokenTree::Group(branches)] => {
                for branch in Vec::from_iter(branches.stream()).split(|token| is(token, ",")) {
                    self.import(branch, path.clone(), is_public);
                }
                return;
            }
            [star] if is(star, "*") => return self.globs.push(path),
            [own] if is(own, "self") => path.last().unwrap().clone(),
            [step, rest @ ..] => {
                path.push(step.to_string());
                match separator(rest) {
                    Some(rest) => return self.import(rest, path, is_public),
                    None => rest.last().unwrap_or(step).to_string(),
                }
            }
        };
        self.mentions.extend((!is_public).then(|| path.clone()));
        self.imports.push((name, path));
    }
}

/// The tokens from an item's name on, if `tokens` start its definition.
fn after_defining_keyword(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [keyword, _, rest @ ..] if is(keyword, "macro_rules") => Some(rest),
        [keyword, TokenTree::Ident(name), ..] if name != "fn" && DEFINING.iter().any(|word| is(keyword, word)) => {
            Some(&tokens[1..])
        }
        _ => None,
    }
}

/// What follows the item that starts `tokens`.
fn after_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let end = tokens.iter().position(|token| is(token, ";") || is_in(token, Delimiter::Brace));
    end.map_or(&[], |end| &tokens[end + 1..])
}

fn is_in(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}
