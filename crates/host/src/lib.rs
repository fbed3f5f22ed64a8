//! The podfate host library.
