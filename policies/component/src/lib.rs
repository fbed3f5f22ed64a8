//! The rules behind the WIT interface. This crate converts types and decides nothing.
//!
//! It is empty on any target but WebAssembly.
#![cfg(target_family = "wasm")]
#![no_std]

extern crate alloc;

mod allocator;
mod convert;
mod runtime;
mod text;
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

fn load(cluster: &[String], manifests: &[String], options: &String) -> Result<Fleet, InputError> {
    text::check("cluster", cluster)?;
    text::check("manifests", manifests)?;
    text::check("options", [options])?;
    Ok(Fleet::load(cluster, manifests, options)?)
}

impl about::Guest for Policy {
    fn describe() -> about::Description {
        podfate_rules::describe().into()
    }
}

impl admission::Guest for Policy {
    fn admit(pod: String, cluster: Vec<String>, options: String) -> Result<Decision, InputError> {
        text::check("object", [&pod])?;
        Ok(load(&cluster, &[], &options)?.admit(&pod)?.into())
    }
}

impl sandbox::Guest for Policy {
    fn build(pod: String, cluster: Vec<String>, options: String) -> Result<sandbox::Requests, InputError> {
        text::check("object", [&pod])?;
        Ok(load(&cluster, &[], &options)?.requests(&pod)?.into())
    }
}

impl status::Guest for Policy {
    fn settle(
        pod: String,
        runtime: String,
        cluster: Vec<String>,
        options: String,
    ) -> Result<status::StatusReport, InputError> {
        text::check("object", [&pod])?;
        text::check("runtime", [&runtime])?;
        Ok(load(&cluster, &[], &options)?.settle(&pod, &runtime)?.into())
    }

    fn preserve(old_status: String, new_status: String) -> Result<status::StatusReport, InputError> {
        text::check("oldStatus", [&old_status])?;
        text::check("newStatus", [&new_status])?;
        Ok(podfate_rules::preserve(&old_status, &new_status)?.into())
    }
}

impl fleets::Guest for Policy {
    type Fleet = Fleet;
}

impl fleets::GuestFleet for Fleet {
    fn load(cluster: Vec<String>, manifests: Vec<String>, options: String) -> Result<fleets::Fleet, InputError> {
        Ok(fleets::Fleet::new(load(&cluster, &manifests, &options)?))
    }

    fn pools(&self) -> Vec<fleets::Pool> {
        all(Fleet::pools(self))
    }

    fn check(&self, object: String) -> Result<Option<fleets::Workload>, InputError> {
        text::check("object", [&object])?;
        Ok(Fleet::check(self, &object)?.map(Into::into))
    }

    fn call(&self, operation: String, request: String) -> Result<String, InputError> {
        text::check("request", [&operation, &request])?;
        Ok(Fleet::call(self, &operation, &request)?)
    }
}

impl calls::Guest for Policy {
    fn call(operation: String, request: String) -> String {
        match text::check("request", [&operation, &request]) {
            Ok(()) => podfate_rules::call(&operation, &request),
            Err(_) => text::REFUSAL.into(),
        }
    }
}
