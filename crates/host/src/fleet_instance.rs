use crate::instance::{Answer, Instance};
use crate::program::FLEETS;
use crate::{Error, Policy, text};
use podfate_api::{Changes, Json, Operation};
use serde::Serialize;
use std::fmt;
use wasmtime::component::ResourceAny;

/// How much of a cluster's text an instance holds at once. Its memory never shrinks.
const PAGE_BYTES: usize = 1 << 20;

/// One copy of a cluster, for one caller at a time. Unlike a [`Fleet`](crate::Fleet), it takes changes.
pub struct FleetInstance {
    policy: Policy,
    instance: Instance,
    handle: ResourceAny,
    lags: bool,
}

impl Policy {
    /// Reads a cluster into one instance. The arguments are those of [`load_fleet`](Self::load_fleet).
    pub fn load_instance(
        &self,
        cluster: &[Json],
        manifests: &[Json],
        options: &impl Serialize,
    ) -> Result<FleetInstance, Error> {
        FleetInstance::load(self, cluster, manifests, &text::write("options", options)?)
    }
}

impl FleetInstance {
    pub(crate) fn load(policy: &Policy, cluster: &[Json], manifests: &[Json], options: &str) -> Result<Self, Error> {
        let (mut instance, time) = (policy.instance()?, policy.limits().load_time);
        let (mut page, mut bytes) = (Vec::new(), 0);
        for object in cluster.iter().map(Json::as_str) {
            if bytes > PAGE_BYTES {
                let stage = instance.export::<(&[&str],), Answer<()>>(FLEETS, "[static]fleet.stage")?;
                instance.call(time, stage, (&page,))??;
                (page, bytes) = (Vec::new(), 0);
            }
            page.push(object);
            bytes += object.len();
        }
        let manifests = Vec::from_iter(manifests.iter().map(Json::as_str));
        let handle = instance.call(time, instance.exports.load, (&page, &manifests, options))??;
        instance.rest();
        Ok(Self { policy: policy.clone(), instance, handle, lags: false })
    }

    /// Whether it may be asked again. If not, load a new one.
    ///
    /// A call that traps, passes a limit or takes much memory spends it, and so does a change that it cannot take.
    pub fn is_usable(&self) -> bool {
        !self.lags && self.instance.is_worth_keeping()
    }

    /// Applies changes to the cluster. Afterwards it either has them all, or [is not usable](Self::is_usable).
    pub fn update(&mut self, changes: &Changes) -> Result<(), Error> {
        self.lags = true;
        let changes = text::write("changes", changes)?;
        let update = self.instance.export::<(ResourceAny, &str), Answer<bool>>(FLEETS, "[method]fleet.update")?;
        self.lags = !self.instance.call(self.policy.limits().load_time, update, (self.handle, &changes))??;
        self.instance.rest();
        Ok(())
    }

    /// Runs a JSON operation.
    pub fn ask<R: Operation>(&mut self, request: &R) -> Result<R::Answer, Error> {
        text::read(&self.call_text(R::NAME, &text::write("request", request)?)?)
    }

    pub(crate) fn call_text(&mut self, operation: &str, request: &str) -> Result<String, Error> {
        let Self { policy, instance, handle, .. } = self;
        Ok(instance.call(policy.limits().time, instance.exports.fleet_call, (*handle, operation, request))??)
    }
}

impl fmt::Debug for FleetInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FleetInstance").field("policy", &self.policy).finish_non_exhaustive()
    }
}
