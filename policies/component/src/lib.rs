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
use core::cell::RefCell;
use podfate_rules::Fleet;
use podfate_rules::typed::{self, Staged};

struct Policy;

bindings::export!(Policy with_types_in bindings);

/// What `fleet.stage` has read ahead for the next `fleet.load`.
static STAGED: OfOneThread<RefCell<Option<Staged>>> = OfOneThread(RefCell::new(None));

struct OfOneThread<T>(T);

// SAFETY: a component has one thread.
unsafe impl<T> Sync for OfOneThread<T> {}

/// Adds to what is `staged`.
fn stage(mut staged: Staged, cluster: Vec<String>) -> Result<Staged, InputError> {
    text::check("cluster", &cluster)?;
    staged.add(cluster);
    Ok(staged)
}

fn load(cluster: Staged, manifests: &[String], options: &String) -> Result<Fleet, InputError> {
    text::check("manifests", manifests)?;
    text::check("options", [options])?;
    Ok(typed::load(cluster, manifests, options)?)
}

fn load_alone(cluster: Vec<String>, options: &String) -> Result<Fleet, InputError> {
    load(stage(Staged::default(), cluster)?, &[], options)
}

impl about::Guest for Policy {
    fn describe() -> about::Description {
        podfate_rules::describe().into()
    }
}

impl admission::Guest for Policy {
    fn admit(pod: String, cluster: Vec<String>, options: String) -> Result<Decision, InputError> {
        text::check("object", [&pod])?;
        Ok(typed::admit(&load_alone(cluster, &options)?, &pod)?.into())
    }
}

impl sandbox::Guest for Policy {
    fn build(pod: String, cluster: Vec<String>, options: String) -> Result<sandbox::Requests, InputError> {
        text::check("object", [&pod])?;
        Ok(typed::build(&load_alone(cluster, &options)?, &pod)?.into())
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
        Ok(typed::settle(&load_alone(cluster, &options)?, &pod, &runtime)?.into())
    }

    fn preserve(old_status: String, new_status: String) -> Result<status::StatusReport, InputError> {
        text::check("oldStatus", [&old_status])?;
        text::check("newStatus", [&new_status])?;
        Ok(typed::preserve(&old_status, &new_status)?.into())
    }
}

impl fleets::Guest for Policy {
    type Fleet = RefCell<Fleet>;
}

impl fleets::GuestFleet for RefCell<Fleet> {
    fn stage(cluster: Vec<String>) -> Result<(), InputError> {
        STAGED.0.replace(Some(stage(STAGED.0.take().unwrap_or_default(), cluster)?));
        Ok(())
    }

    fn load(cluster: Vec<String>, manifests: Vec<String>, options: String) -> Result<fleets::Fleet, InputError> {
        let cluster = stage(STAGED.0.take().unwrap_or_default(), cluster)?;
        Ok(fleets::Fleet::new(Self::new(load(cluster, &manifests, &options)?)))
    }

    fn update(&self, changes: String) -> Result<bool, InputError> {
        text::check("changes", [&changes])?;
        Ok(typed::update(&mut self.borrow_mut(), &changes)?)
    }

    fn pools(&self) -> Vec<fleets::Pool> {
        all(typed::pools(&self.borrow()))
    }

    fn check(&self, object: String) -> Result<Option<fleets::Workload>, InputError> {
        text::check("object", [&object])?;
        Ok(typed::check(&self.borrow(), &object)?.map(Into::into))
    }

    fn call(&self, operation: String, request: String) -> Result<String, InputError> {
        text::check("request", [&operation, &request])?;
        Ok(self.borrow().call(&operation, &request)?)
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
