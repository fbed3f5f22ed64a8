//! The library as an embedder sees it.

mod guest;
mod kubelet;
mod limits;
mod loading;
mod released;
