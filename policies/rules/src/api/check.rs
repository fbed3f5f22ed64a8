//! The operations on one object or on the pools of a fleet.

use podfate_api::{
    AdmitRequest, CapabilitiesAnswer, CapabilitiesRequest, CheckAnswer, CheckRequest, Decision, Json, PoolsAnswer,
    PoolsRequest, Review, ReviewRequest, SnapshotAnswer, SnapshotRequest, WhatIfAnswer, WhatIfRequest,
};

use super::request::{Answerable, Context, optional, required};
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::snapshot::write::{reduce_for_file, snapshot};

impl Answerable for CheckRequest {
    fn answer(self, context: &Context) -> Result<CheckAnswer, InputError> {
        let workload = context.fleet()?.judge_in(&required(&self.object, "object")?, &self.release.into())?;
        Ok(CheckAnswer { workload: workload.map(Into::into) })
    }
}

impl Answerable for AdmitRequest {
    fn answer(self, context: &Context) -> Result<Decision, InputError> {
        Ok(context.fleet()?.admission(&required(&self.object, "object")?)?.into())
    }
}

impl Answerable for WhatIfRequest {
    fn answer(self, context: &Context) -> Result<WhatIfAnswer, InputError> {
        let (fleet, after) = (context.fleet()?, optional(self.after.as_ref(), "after")?);
        let present = required(&self.object.unwrap_or_default(), "object");
        let (present, after) = match &present {
            Ok(present) if after.is_null() => (Some(present), present),
            Err(absent) if after.is_null() => return Err(absent.clone()),
            _ => (present.as_ref().ok(), &after),
        };
        Ok(WhatIfAnswer { workload: fleet.compare(present, after, &self.release.into())?.map(Into::into) })
    }
}

impl Answerable for ReviewRequest {
    fn answer(self, context: &Context) -> Result<Review, InputError> {
        Ok(context.fleet()?.review(&optional(self.request.as_ref(), "request")?, &self))
    }
}

impl Answerable for PoolsRequest {
    fn answer(self, context: &Context) -> Result<PoolsAnswer, InputError> {
        Ok(context.fleet()?.pools())
    }
}

impl Answerable for CapabilitiesRequest {
    fn answer(self, context: &Context) -> Result<CapabilitiesAnswer, InputError> {
        Ok(context.fleet()?.capabilities())
    }
}

impl Answerable for SnapshotRequest {
    fn answer(self, context: &Context) -> Result<SnapshotAnswer, InputError> {
        let own = snapshot(&context.fleet()?.cluster);
        let parse =
            |(index, object): (usize, &Json)| json::parse(object.as_str()).map_err(|it| it.in_item("objects", index));
        let given = reduce_for_file(&self.objects.iter().enumerate().map(parse).collect::<Result<Vec<_>, _>>()?)?;
        Ok(SnapshotAnswer { objects: own.iter().chain(&given).filter(|it| !it.is_null()).map(Json::from).collect() })
    }
}
