//! The values of the libraries' types. The libraries parse them and work with them.

use core::cmp::Ordering;
use core::net::IpAddr;

use jiff::civil::DateTime;

use crate::prelude::*;

/// A value of one of the libraries' types.
#[derive(Debug, PartialEq)]
pub enum Opaque {
    Timestamp(Timestamp),
    Quantity(Quantity),
    Semver(Semver),
    Ip(IpAddr),
    Cidr(Cidr),
    Url(Url),
    /// A format that strings can be held to, by its name.
    Format(&'static str),
}

impl Opaque {
    pub(crate) fn type_name(&self) -> &'static str {
        match self {
            Self::Timestamp(_) => "google.protobuf.Timestamp",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Semver(_) => "kubernetes.Semver",
            Self::Ip(_) => "net.IP",
            Self::Cidr(_) => "net.CIDR",
            Self::Url(_) => "kubernetes.URL",
            Self::Format(_) => "kubernetes.NamedFormat",
        }
    }

    /// About how many bytes it takes to read the value.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Semver(version) => version.size,
            Self::Url(url) => url.scheme.len() + url.host.len() + url.path.len() + url.query.len() + url.rest.len(),
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Timestamp {
    pub(crate) utc: DateTime,
    /// The seconds east of Greenwich that it was written with, and is written back with.
    pub(crate) offset: i64,
}

impl PartialEq for Timestamp {
    fn eq(&self, other: &Self) -> bool {
        self.utc == other.utc
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    pub(crate) billionths: i128,
    /// The power of ten, if the server holds the amount as a 64-bit number times one. Only those can be integers.
    pub(crate) scale: Option<i32>,
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.billionths == other.billionths
    }
}

#[derive(Debug)]
pub struct Semver {
    pub(crate) numbers: [u64; 3],
    pub(crate) prerelease: Vec<Identifier>,
    /// The length of its text.
    pub(crate) size: usize,
}

/// A part of a prerelease. Numbers come before words.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Identifier {
    Number(u64),
    Word(String),
}

impl Semver {
    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        let rank = |version: &Self| (version.numbers, version.prerelease.is_empty());
        rank(self).cmp(&rank(other)).then_with(|| self.prerelease.cmp(&other.prerelease))
    }
}

impl PartialEq for Semver {
    fn eq(&self, other: &Self) -> bool {
        self.compare(other).is_eq()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cidr {
    pub(crate) address: IpAddr,
    pub(crate) length: u32,
}

#[derive(Debug, Default, PartialEq)]
pub struct Url {
    pub(crate) scheme: String,
    /// With the port.
    pub(crate) host: String,
    /// Escaped.
    pub(crate) path: String,
    pub(crate) query: String,
    /// The user, the fragment and whatever else only counts for equality.
    pub(crate) rest: String,
}
