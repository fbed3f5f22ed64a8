//! The rules behind the WIT interface. This crate converts types and decides nothing.
//!
//! It is empty on any target but WebAssembly.
#![cfg(target_family = "wasm")]
#![no_std]

extern crate alloc;

mod allocator;
mod convert;
mod runtime;
mod wapc;

use alloc::string::String;
use alloc::vec::Vec;
use convert::all;
use exports::podfate::policy::types::{Decision, InputError};
use exports::podfate::policy::{about, admission, calls, fleets, sandbox, status};
use podfate_rules::Fleet;

wit_bindgen::generate!({ path: "../../wit", world: "policy" });

struct Policy;

export!(Policy);

impl about::Guest for Policy {
    fn describe() -> about::Description {
        podfate_rules::describe().into()
    }
}

impl admission::Guest for Policy {
    fn admit(pod: String, cluster: Vec<String>, options: String) -> Result<Decision, InputError> {
        Ok(Fleet::load(&cluster, &[], &options)?.admit(&pod)?.into())
    }
}

impl sandbox::Guest for Policy {
    fn build(pod: String, cluster: Vec<String>, options: String) -> Result<sandbox::Requests, InputError> {
        Ok(Fleet::load(&cluster, &[], &options)?.requests(&pod)?.into())
    }
}

impl status::Guest for Policy {
    fn settle(
        pod: String,
        runtime: String,
        cluster: Vec<String>,
        options: String,
    ) -> Result<status::StatusReport, InputError> {
        Ok(Fleet::load(&cluster, &[], &options)?.settle(&pod, &runtime)?.into())
    }

    fn preserve(old_status: String, new_status: String) -> Result<status::StatusReport, InputError> {
        Ok(podfate_rules::preserve(&old_status, &new_status)?.into())
    }
}

impl fleets::Guest for Policy {
    type Fleet = Fleet;
}

impl fleets::GuestFleet for Fleet {
    fn load(cluster: Vec<String>, manifests: Vec<String>, options: String) -> Result<fleets::Fleet, InputError> {
        Ok(fleets::Fleet::new(Fleet::load(&cluster, &manifests, &options)?))
    }

    fn pools(&self) -> Vec<fleets::Pool> {
        all(Fleet::pools(self))
    }

    fn check(&self, object: String) -> Result<Option<fleets::Workload>, InputError> {
        Ok(Fleet::check(self, &object)?.map(Into::into))
    }

    fn call(&self, operation: String, request: String) -> Result<String, InputError> {
        Ok(Fleet::call(self, &operation, &request)?)
    }
}

impl calls::Guest for Policy {
    fn call(operation: String, request: String) -> String {
        podfate_rules::call(&operation, &request)
    }
}
