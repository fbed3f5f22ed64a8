//! Scores podfate against recordings of real kubelets.
//!
//! A [`Case`] is one recording. [`score`] puts each to a [`Subject`], which is podfate behind its
//! command line or behind the component's `call`, and compares the answer with what the kubelet did.

mod case;
pub mod compare;
mod known;
mod normalize;
mod parts;
mod rerun;
mod score;
mod subject;

pub use case::{Case, load};
pub use parts::Part;
pub use rerun::diff_recordings;
pub use score::{Score, score};
pub use subject::{Answer, Binary, Calls, Question, Subject};
