//! The library as an embedder sees it.

mod guest;
mod limits;
mod loading;
mod released;
