//! Paths of a few names, so that they often meet.

use libfuzzer_sys::arbitrary::{self, Arbitrary};

#[derive(Arbitrary, Clone, Copy, Debug, PartialEq)]
pub enum Name {
    A,
    /// Sorts right after the contents of `A`.
    A0,
    B,
    Here,
    Up,
    Empty,
}

impl Name {
    pub fn text(self) -> &'static str {
        ["a", "a0", "b", ".", "..", ""][self as usize]
    }

    pub fn is_plain(self) -> bool {
        matches!(self, Self::A | Self::A0 | Self::B)
    }
}

/// Absolute if its first name is empty.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Path([Option<Name>; 4]);

impl Path {
    pub fn names(self) -> impl Iterator<Item = Name> {
        self.0.into_iter().flatten()
    }

    pub fn text(self) -> String {
        self.names().map(Name::text).collect::<Vec<_>>().join("/")
    }
}
