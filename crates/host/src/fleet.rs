use crate::instance::{Instance, Shelf};
use crate::policy::parse_answer;
use crate::{Error, Policy, Pool, Workload};
use serde_json::Value;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;
use wasmtime::component::ResourceAny;

/// A cluster that the policy has read, from [`Policy::load_fleet`].
///
/// Each concurrent caller gets an instance of its own, which stays warm for the next. The fleet keeps the objects
/// that it was loaded from, to load them into a further instance or into one that replaces a crashed one.
#[derive(Clone)]
pub struct Fleet(Arc<Shared>);

struct Shared {
    policy: Policy,
    cluster: Vec<String>,
    manifests: Vec<String>,
    options: String,
    idle: Shelf<ResourceAny>,
}

impl Fleet {
    pub(crate) fn load(
        policy: Policy,
        cluster: Vec<String>,
        manifests: Vec<String>,
        options: String,
    ) -> Result<Self, Error> {
        let fleet = Self(Arc::new(Shared { policy, cluster, manifests, options, idle: Shelf::new() }));
        fleet.warm(1)?;
        Ok(fleet)
    }

    /// The policy that answers.
    pub fn policy(&self) -> &Policy {
        &self.0.policy
    }

    /// Loads instances until this many are idle, so that as many callers at once need not wait for one.
    pub fn warm(&self, instances: usize) -> Result<(), Error> {
        for _ in self.0.idle.len()..instances {
            let (instance, handle) = self.load_instance()?;
            self.0.idle.put(instance, handle);
        }
        Ok(())
    }

    /// The groups of like nodes.
    pub fn pools(&self) -> Result<Vec<Pool>, Error> {
        self.ask(|instance, fleet, time| instance.call(time, instance.exports.pools, (fleet,)))
    }

    /// Judges the pod that an object, given as JSON, makes. `None` if it makes no pod.
    pub fn check(&self, object: &str) -> Result<Option<Workload>, Error> {
        Ok(self.ask(|instance, fleet, time| instance.call(time, instance.exports.check, (fleet, object)))??)
    }

    /// Runs a JSON operation, with this fleet in place of the request's `cluster`, `manifests` and `options`.
    pub fn call(&self, operation: &str, request: &Value) -> Result<Value, Error> {
        parse_answer(&self.call_text(operation, &request.to_string())?)
    }

    /// As [`call`](Self::call), for a request that is JSON text already.
    pub fn call_text(&self, operation: &str, request: &str) -> Result<String, Error> {
        Ok(self.ask(|instance, fleet, time| {
            instance.call(time, instance.exports.fleet_call, (fleet, operation, request))
        })??)
    }

    fn load_instance(&self) -> Result<(Instance, ResourceAny), Error> {
        let Shared { policy, cluster, manifests, options, .. } = &*self.0;
        let mut instance = policy.instance()?;
        let arguments = (cluster.as_slice(), manifests.as_slice(), options.as_str());
        let handle = instance.call(policy.limits().load_time, instance.exports.load, arguments)??;
        instance.rest();
        Ok((instance, handle))
    }

    fn ask<T>(&self, ask: impl FnOnce(&mut Instance, ResourceAny, Duration) -> Result<T, Error>) -> Result<T, Error> {
        let (mut instance, handle) = self.0.idle.take().map_or_else(|| self.load_instance(), Ok)?;
        let answer = ask(&mut instance, handle, self.0.policy.limits().time);
        self.0.idle.put(instance, handle);
        answer
    }
}

impl fmt::Debug for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fleet").field("policy", self.policy()).finish_non_exhaustive()
    }
}
