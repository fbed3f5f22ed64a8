//! The rules behind the WIT interface. This crate converts types and decides nothing.
//!
//! It is empty on any target but WebAssembly.
#![cfg(target_family = "wasm")]
#![no_std]

extern crate alloc;

mod allocator;
mod bindings;
mod convert;
mod runtime;
mod text;
mod wapc;

use alloc::string::String;
use alloc::vec::Vec;
use bindings::exports::podfate::policy::types::{Decision, InputError};
use bindings::exports::podfate::policy::{about, admission, calls, fleets, sandbox, status};
use convert::all;
use podfate_rules::{Fleet, typed};

struct Policy;

bindings::export!(Policy with_types_in bindings);

fn load(cluster: &[String], manifests: &[String], options: &String) -> Result<Fleet, InputError> {
    text::check("cluster", cluster)?;
    text::check("manifests", manifests)?;
    text::check("options", [options])?;
    Ok(typed::load(cluster, manifests, options)?)
}

impl about::Guest for Policy {
    fn describe() -> about::Description {
        podfate_rules::describe().into()
    }
}

impl admission::Guest for Policy {
    fn admit(pod: String, cluster: Vec<String>, options: String) -> Result<Decision, InputError> {
        text::check("object", [&pod])?;
        Ok(typed::admit(&load(&cluster, &[], &options)?, &pod)?.into())
    }
}

impl sandbox::Guest for Policy {
    fn build(pod: String, cluster: Vec<String>, options: String) -> Result<sandbox::Requests, InputError> {
        text::check("object", [&pod])?;
        Ok(typed::build(&load(&cluster, &[], &options)?, &pod)?.into())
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
        Ok(typed::settle(&load(&cluster, &[], &options)?, &pod, &runtime)?.into())
    }

    fn preserve(old_status: String, new_status: String) -> Result<status::StatusReport, InputError> {
        text::check("oldStatus", [&old_status])?;
        text::check("newStatus", [&new_status])?;
        Ok(typed::preserve(&old_status, &new_status)?.into())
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
        all(typed::pools(self))
    }

    fn check(&self, object: String) -> Result<Option<fleets::Workload>, InputError> {
        text::check("object", [&object])?;
        Ok(typed::check(self, &object)?.map(Into::into))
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
