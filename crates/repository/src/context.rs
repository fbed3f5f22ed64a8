//! What every renderer is given: the settings, the programs, the caches and the checkout.

use std::sync::atomic::{AtomicBool, Ordering};

use podfate_api::Capabilities;

use crate::Settings;
use crate::find::Checkout;
use crate::helm::Charts;
use crate::remote::Remote;
use crate::since::Focus;
use crate::tools::Tools;

/// Gives what Helm would learn of an environment's cluster. It is asked only if a chart is rendered.
pub type CapabilitiesOf<'a> = &'a (dyn Fn(&str) -> Capabilities + Sync);

/// What rendering one release may use.
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub tools: &'a Tools,
    pub remote: &'a Remote,
    pub charts: &'a Charts,
    pub checkout: &'a Checkout,
    pub capabilities_of: CapabilitiesOf<'a>,
    /// For a change: which releases to render.
    pub focus: Option<&'a Focus>,
    pub has_asked: &'a AtomicBool,
}

impl Context<'_> {
    /// What Helm learns of an environment's cluster, with the API versions of the flags.
    pub fn capabilities(&self, environment: &str) -> Capabilities {
        self.has_asked.store(true, Ordering::Relaxed);
        let mut capabilities = (self.capabilities_of)(environment);
        capabilities.api_versions.extend(self.settings.api_versions.iter().cloned());
        capabilities
    }
}
