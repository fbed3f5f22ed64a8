use crate::instance::Idle;
use crate::{Error, FleetInstance, Policy, text};
use podfate_api::{CheckRequest, Json, Operation, Pool, PoolsRequest, Workload};
use serde::Serialize;
use serde_json::Value;
use std::fmt;
use std::sync::Arc;

/// A cluster that the policy has read, from [`Policy::load_fleet`].
///
/// Each concurrent caller gets an instance of its own, which stays warm for the next. The fleet keeps the objects
/// that it was loaded from, to load them into a further instance or into one that replaces a crashed one.
#[derive(Clone)]
pub struct Fleet(Arc<Shared>);

struct Shared {
    policy: Policy,
    cluster: Vec<Json>,
    manifests: Vec<Json>,
    options: String,
    idle: Idle<FleetInstance>,
}

impl Policy {
    /// Reads a cluster once, to be asked about many objects. Each string is one Kubernetes object as JSON.
    ///
    /// Without nodes in `cluster`, a stock node is assumed. `manifests` are about to be applied and so count as
    /// present. `options` are [`Options`](podfate_api::Options), or the same as a JSON tree.
    pub fn load_fleet(
        &self,
        cluster: Vec<String>,
        manifests: Vec<String>,
        options: &impl Serialize,
    ) -> Result<Fleet, Error> {
        let read = |(index, text)| Json::new(text).map_err(|error| Error::not_json("cluster", Some(index), &error));
        let cluster = (0..).zip(cluster).map(read).collect::<Result<_, _>>()?;
        // An unreadable manifest is reported when it is checked.
        let manifests = manifests.into_iter().map(|text| Json::new(text).unwrap_or_default()).collect();
        self.load_fleet_from_json(cluster, manifests, options)
    }

    /// As [`load_fleet`](Self::load_fleet), without a copy of any object.
    pub fn load_fleet_from_json(
        &self,
        cluster: Vec<Json>,
        manifests: Vec<Json>,
        options: &impl Serialize,
    ) -> Result<Fleet, Error> {
        let options = text::write("options", options)?;
        let fleet = Fleet(Arc::new(Shared { policy: self.clone(), cluster, manifests, options, idle: Idle::new() }));
        fleet.warm(1)?;
        Ok(fleet)
    }
}

impl Fleet {
    /// The policy that answers.
    pub fn policy(&self) -> &Policy {
        &self.0.policy
    }

    /// Loads instances until this many are idle, so that as many callers at once need not wait for one.
    pub fn warm(&self, instances: usize) -> Result<(), Error> {
        for _ in self.0.idle.len()..instances {
            self.0.idle.put(self.load_instance()?);
        }
        Ok(())
    }

    /// The groups of like nodes.
    pub fn pools(&self) -> Result<Vec<Pool>, Error> {
        Ok(self.ask(&PoolsRequest {})?.pools)
    }

    /// Judges the pod that an object, given as JSON, makes. `None` if it makes no pod.
    pub fn check(&self, object: &str) -> Result<Option<Workload>, Error> {
        let object = Json::new(object).map_err(|error| Error::not_json("object", None, &error))?;
        Ok(self.ask(&CheckRequest { object, ..CheckRequest::default() })?.workload)
    }

    /// Runs a JSON operation on this fleet.
    pub fn ask<R: Operation>(&self, request: &R) -> Result<R::Answer, Error> {
        text::read(&self.call_text(R::NAME, &text::write("request", request)?)?)
    }

    /// Runs a JSON operation by its name, with this fleet in place of the request's `cluster`, `manifests` and
    /// `options`.
    pub fn call(&self, operation: &str, request: &Value) -> Result<Value, Error> {
        text::read_object(&self.call_text(operation, &request.to_string())?)
    }

    /// Runs a JSON operation whose request is JSON text already.
    pub fn call_text(&self, operation: &str, request: &str) -> Result<String, Error> {
        let mut instance = self.0.idle.take().map_or_else(|| self.load_instance(), Ok)?;
        let answer = instance.call_text(operation, request);
        if instance.is_usable() {
            self.0.idle.put(instance);
        }
        answer
    }

    fn load_instance(&self) -> Result<FleetInstance, Error> {
        let Shared { policy, cluster, manifests, options, .. } = &*self.0;
        FleetInstance::load(policy, cluster, manifests, options)
    }
}

impl fmt::Debug for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fleet").field("policy", self.policy()).finish_non_exhaustive()
    }
}
