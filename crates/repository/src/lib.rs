//! From a checkout to releases: finds what Flux, Argo CD, helmfile, kustomize and Helm would apply, renders it as they
//! would, and remembers where each value was written.
//!
//! A repository is data. Nothing in it is executed or changed, nothing outside it is read for it, and no connection is
//! opened unless [`Settings::fetch`] asks.
//!
//! This crate is a part of the `podfate` program. Its Rust interface may change in any release.

mod argo;
mod context;
mod deployed;
mod file;
mod find;
mod flux;
mod follow;
mod glob;
mod helm;
mod helmfile;
mod inputs;
mod json;
mod jsonnet;
mod k3s;
mod kustomize;
mod memo;
mod order;
mod plan;
mod release;
mod remote;
mod render;
mod secrets;
mod settings;
mod store;
mod tools;
mod trace;
mod tree;
mod unjudged;
mod unresolved;
mod wrappers;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

pub use crate::context::CapabilitiesOf;
use crate::context::Context;
pub use crate::deployed::{Deployed, Remark};
use crate::find::Named;
pub use crate::release::{Applied, Kind, Release};
pub use crate::secrets::Secrets;
pub use crate::settings::{Layout, Listed, Settings};
pub use crate::unjudged::{Cause, Unjudged};

/// The paths that a command names, and what has been read for them so far.
pub struct Repository {
    settings: Settings,
    named: Named,
    tools: tools::Tools,
    remote: remote::Remote,
    charts: helm::Charts,
}

impl Repository {
    /// Reads the named files and walks the named folders. `-` is standard input.
    pub fn open(paths: &[PathBuf], settings: Settings) -> Self {
        Self {
            named: Named::read(paths, &settings),
            tools: tools::Tools::new(&settings),
            remote: remote::Remote::default(),
            charts: helm::Charts::default(),
            settings,
        }
    }

    /// Renders every release that the paths stand for.
    pub fn render(&self, capabilities_of: CapabilitiesOf) -> Deployed {
        let Self { settings, named, tools, remote, charts } = self;
        let has_asked = AtomicBool::new(false);
        let mut deployed =
            Deployed { releases: named.releases.clone(), problems: named.problems.clone(), ..Deployed::default() };
        for checkout in &named.checkouts {
            let context = Context { settings, tools, remote, charts, checkout, capabilities_of, has_asked: &has_asked };
            follow::all(&context, &mut deployed);
        }
        tools.tidy();
        deployed.depends_on_capabilities = has_asked.into_inner();
        deployed
    }
}
