//! How much input is read before it is refused.

/// The size of one file or of standard input, in bytes. 50,000 pods as indented JSON take about half.
pub const FILE_BYTES: u64 = 2 << 30;

/// How many levels of mappings and lists may lie inside each other.
pub const NESTING: usize = 100;

/// How many bytes YAML aliases may add to one file, beyond doubling it.
pub const ALIAS_BYTES: usize = 64 << 20;
