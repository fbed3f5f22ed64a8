//! What is kept of one file of an image.

use serde::{Deserialize, Serialize};

use super::header::Header;

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    #[default]
    Absent,
    Directory,
    File,
    Link,
    /// A device, socket or pipe.
    Other,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Entry {
    pub(super) r#type: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mode: Option<Mode>,
    #[serde(skip_serializing_if = "is_root")]
    pub(super) uid: u32,
    #[serde(skip_serializing_if = "is_root")]
    pub(super) gid: u32,
    #[serde(flatten)]
    pub(super) header: Option<Box<Header>>,
    /// Which layer wrote it. A whiteout removes only what lies below its own.
    #[serde(skip)]
    pub(super) layer: u16,
}

fn is_root(id: &u32) -> bool {
    *id == 0
}

/// A file's permission bits. They are written as text such as `0755`, which no YAML reader takes for another number.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Mode(pub u16);

impl From<Mode> for String {
    fn from(mode: Mode) -> Self {
        format!("{:04o}", mode.0)
    }
}

impl TryFrom<String> for Mode {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u16::from_str_radix(&text, 8).map(Self)
    }
}

impl Entry {
    pub(super) fn link_target(&self) -> Option<&str> {
        self.header.as_ref()?.target.as_deref()
    }
}
