//! The operations on one pod on one node, predicted and observed.

use podfate_api::{
    DiagnoseAnswer, DiagnoseRequest, ExplainRequest, Explanation, TriageAnswer, TriageRequest, VerifyAnswer,
    VerifyRequest,
};

use super::request::{Answerable, Context, items, optional, required};
use crate::base::InputError;
use crate::base::guarded::Secrets;
use crate::base::prelude::*;
use crate::engine::diagnosis::{Report, Request};

impl Answerable for ExplainRequest {
    fn answer(self, context: &Context) -> Result<Explanation, InputError> {
        let secrets = if self.show_secrets { Secrets::Shown } else { Secrets::Hidden };
        Ok(context.fleet()?.explanation_with(&required(&self.object, "object")?, secrets)?.into())
    }
}

impl Answerable for DiagnoseRequest {
    fn answer(self, context: &Context) -> Result<DiagnoseAnswer, InputError> {
        let events = optional(self.events.as_ref(), "events")?;
        let Report { predicted, observed, diagnosis } = context.fleet()?.diagnose(&Request {
            object: &required(&self.object, "object")?,
            events: events.as_array().map_or(&[], Vec::as_slice),
            node: &optional(self.node.as_ref(), "node")?,
        })?;
        let predicted = Explanation::from(predicted);
        let predicted = Explanation { fails_the_run: predicted.fails_the_run || diagnosis.stuck, ..predicted };
        Ok(DiagnoseAnswer { predicted, observed, diagnosis })
    }
}

impl Answerable for VerifyRequest {
    fn answer(self, context: &Context) -> Result<VerifyAnswer, InputError> {
        let verification = context.fleet()?.verify(&Request {
            object: &required(&self.object, "object")?,
            events: &items(&self.events, "events")?,
            node: &optional(self.node.as_ref(), "node")?,
        })?;
        Ok(VerifyAnswer { verification })
    }
}

impl Answerable for TriageRequest {
    fn answer(self, context: &Context) -> Result<TriageAnswer, InputError> {
        let (objects, events) = (items(&self.objects, "objects")?, items(&self.events, "events")?);
        Ok(TriageAnswer { groups: context.fleet()?.triage(&objects, &events, self.target.as_ref())? })
    }
}
