//! Where each field of one object stands in its file.

use std::ops::Range;

use crate::Step;

#[derive(Default)]
pub(crate) struct Outline {
    /// The field's name and where it is written. `None` for a list's item and for the object itself.
    pub key: Option<(Box<str>, Range<usize>)>,
    pub value: Range<usize>,
    pub children: Vec<Outline>,
}

impl Outline {
    /// Moves an outline that was made from a copy of the text, in which `from` stands for the file's `to`.
    pub fn shift(&mut self, from: usize, to: usize) {
        for range in self.key.iter_mut().map(|(_, range)| range).chain([&mut self.value]) {
            *range = (range.start + to).saturating_sub(from)..(range.end + to).saturating_sub(from);
        }
        self.children.iter_mut().for_each(|child| child.shift(from, to));
    }

    /// What to underline for the field at `path`, or for its nearest present ancestor below the object itself.
    pub fn find(&self, path: &[Step], text: &str) -> Option<Range<usize>> {
        let mut found = None;
        for step in path {
            let Some(child) = found.unwrap_or(self).child(step) else { break };
            found = Some(child);
        }
        let Outline { key, value, .. } = found?;
        Some(match key {
            None => value.clone(),
            Some((_, key)) => match text.get(key.start..value.end) {
                Some(entry) if !value.is_empty() && !entry.contains(['\n', '\r']) => key.start..value.end,
                _ => key.clone(),
            },
        })
    }

    fn child(&self, step: &Step) -> Option<&Outline> {
        match step {
            Step::Index(index) => self.children.get(*index).filter(|child| child.key.is_none()),
            Step::Key(name) => {
                self.children.iter().find(|child| child.key.as_ref().is_some_and(|(key, _)| **key == **name))
            }
        }
    }
}
