//! From a checkout to releases: finds what Flux, Argo CD, helmfile, kustomize and Helm would apply, renders it as they
//! would, and remembers where each value was written.
//!
//! A repository is data. Nothing in it is executed or changed, nothing outside it is read for it, and no connection is
//! opened unless [`Settings::fetch`] asks.
//!
//! This crate is a part of the `podfate` program. Its Rust interface may change in any release.

mod argo;
mod file;
mod find;
mod flux;
mod follow;
mod glob;
mod helm;
mod helmfile;
mod json;
mod jsonnet;
mod kustomize;
mod memo;
mod order;
mod plan;
mod release;
mod remote;
mod rounds;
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
use std::sync::atomic::{AtomicBool, Ordering};

use podfate_manifests::Problem;

use crate::find::{Checkout, Named};
pub use crate::release::{Applied, Applier, Delivery, Kind, Release};
pub use crate::rounds::{Round, rounds};
pub use crate::secrets::Secrets;
pub use crate::settings::{Capabilities, Layout, Listed, Settings, is_same_environment};
pub use crate::unjudged::{Cause, Unjudged};

/// The paths that a command names, and what has been read for them so far.
pub struct Repository {
    settings: Settings,
    named: Named,
    tools: tools::Tools,
    remote: remote::Remote,
    charts: helm::Charts,
}

/// What the paths deploy on one control plane.
#[derive(Default)]
pub struct Deployed {
    /// Named files first, and then by environment.
    pub releases: Vec<Release>,
    /// The files that could not be read.
    pub problems: Vec<Problem>,
    /// What looks deployable and is in no release.
    pub remarks: Vec<Remark>,
    /// Whether another control plane may get other objects.
    pub depends_on_capabilities: bool,
}

/// Files or folders that no release judges by themselves, for one reason.
#[derive(Clone, PartialEq)]
pub struct Remark {
    /// Stays the same across releases.
    pub id: &'static str,
    /// What they are.
    pub subject: &'static str,
    /// As the user would name them.
    pub paths: Vec<String>,
    /// What to do if they are deployed.
    pub advice: &'static str,
}

/// Gives what Helm would learn of an environment's cluster. It is asked only if a chart is rendered.
pub type CapabilitiesOf<'a> = &'a (dyn Fn(&str) -> Capabilities + Sync);

/// What rendering one release may use.
struct Context<'a> {
    settings: &'a Settings,
    tools: &'a tools::Tools,
    remote: &'a remote::Remote,
    charts: &'a helm::Charts,
    checkout: &'a Checkout,
    capabilities_of: CapabilitiesOf<'a>,
    has_asked: &'a AtomicBool,
}

impl Context<'_> {
    fn capabilities(&self, environment: &str) -> Capabilities {
        self.has_asked.store(true, Ordering::Relaxed);
        let mut capabilities = (self.capabilities_of)(environment);
        capabilities.api_versions.extend(self.settings.api_versions.iter().cloned());
        capabilities
    }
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
