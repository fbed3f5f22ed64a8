//! `audit`: whether the `sandbox` that the runtime built is what the Pod in `object` asked for.

use super::Arguments;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::engine::Fleet;
use crate::engine::audit::{self, Audit, Request};

pub(super) fn call(_: &Fleet, arguments: &Arguments) -> Result<Audit, InputError> {
    let pod = arguments.object()?;
    let spec = json::at(pod, "spec");
    if !spec.is_object() {
        return Err(InputError::new(path!(spec), "expected a Pod with a spec"));
    }
    let asked = json::read(spec, path!(spec))?;
    arguments.required("sandbox")?;
    Ok(audit::of_sandbox(&Request {
        pod,
        asked,
        sandbox: arguments.read("sandbox")?,
        mode: arguments.read("mode")?,
        exempt_namespaces: arguments.read("exemptNamespaces")?,
    }))
}
