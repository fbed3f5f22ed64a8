//! Marks on the parts of a JSON document that are not known.

use crate::prelude::*;

const EVERY: &str = "*";

/// The parts of a JSON document that are not known. A path's step is a key, a list's index in digits, or `*` for all.
#[derive(Clone, Debug, Default)]
pub struct Unknowns {
    /// What the value here hangs on, if it is unknown.
    pub(crate) why: Option<String>,
    /// Whether it is also unknown if the field is there.
    pub(crate) may_be_absent: bool,
    /// The texts that stand for random ones, here and below.
    pub(crate) placeholders: Vec<String>,
    /// Each child has the marks of `*` and the placeholders too, so that reading takes one look-up a step.
    children: Vec<(String, Unknowns)>,
    /// The marks of a child that `children` does not name. If there are none, it has just the placeholders.
    others: Option<Box<Unknowns>>,
}

impl Unknowns {
    /// Marks a value as unknown. The JSON still tells whether the field is there.
    pub fn value(&mut self, path: &[&str], why: &str) {
        self.mark(path, &|node| node.why = Some(why.into()));
    }

    /// Marks a field as unknown, and also whether it is there.
    pub fn field(&mut self, path: &[&str], why: &str) {
        self.mark(path, &|node| (node.why, node.may_be_absent) = (Some(why.into()), true));
    }

    /// Marks `placeholder` as random letters and digits, as many as it has, in every string at or below `path`.
    ///
    /// `kube-api-access-xxxxx` then still differs from `data`, starts with `kube-` and equals itself.
    pub fn random(&mut self, path: &[&str], placeholder: &str) {
        if !placeholder.is_empty() {
            self.mark(path, &|node| node.add_placeholder(placeholder));
        }
    }

    fn add_placeholder(&mut self, placeholder: &str) {
        self.placeholders.push(placeholder.into());
        self.below().for_each(|child| child.add_placeholder(placeholder));
    }

    fn below(&mut self) -> impl Iterator<Item = &mut Self> {
        self.children.iter_mut().map(|(_, child)| child).chain(self.others.as_deref_mut())
    }

    fn mark(&mut self, path: &[&str], change: &dyn Fn(&mut Self)) {
        let Some((&step, rest)) = path.split_first() else { return change(self) };
        let placeholders = &self.placeholders;
        let others =
            self.others.get_or_insert_with(|| Box::new(Self { placeholders: placeholders.clone(), ..Self::default() }));
        if step == EVERY {
            return self.below().for_each(|child| child.mark(rest, change));
        }
        if !self.children.iter().any(|(name, _)| name == step) {
            self.children.push((step.into(), (**others).clone()));
        }
        self.children.iter_mut().filter(|(name, _)| name == step).for_each(|(_, child)| child.mark(rest, change));
    }

    /// The marks at and below a key, if there are any.
    pub(crate) fn at_key(&self, key: &str) -> Option<&Self> {
        self.child(|name| name == key)
    }

    pub(crate) fn at_index(&self, index: usize) -> Option<&Self> {
        self.child(|name| name.parse() == Ok(index))
    }

    fn child(&self, is_named: impl Fn(&str) -> bool) -> Option<&Self> {
        let named = self.children.iter().find(|(name, _)| is_named(name)).map(|(_, child)| child);
        let child = named.or(self.others.as_deref()).unwrap_or(self);
        (child.why.is_some() || child.others.is_some() || !child.placeholders.is_empty()).then_some(child)
    }

    /// Why the keys of the map here are not known, if one may or may not be there.
    pub(crate) fn doubt_about_keys(&self) -> Option<&str> {
        let mut below = self.children.iter().map(|(_, child)| child).chain(self.others.as_deref());
        below.find(|child| child.may_be_absent)?.why.as_deref()
    }
}
