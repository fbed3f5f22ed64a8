//! Which path does what, and the life of one review.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http::header::{ALLOW, CONTENT_TYPE};
use http::{HeaderValue, Method, Request, Response, StatusCode};
use http_body_util::Full;
use hyper::body::Incoming;
use podfate_host::Verdict;
use podfate_service::{Monitor, text_response};
use tokio::time::Instant;

use crate::args::Mode;
use crate::body::Bodies;
use crate::failure::Failure;
use crate::metrics::Metrics;
use crate::reviewer::{Job, Reviewer};
use crate::wire::{self, Answer};

pub struct Routes {
    pub mode: Mode,
    pub preserve_status: bool,
    pub timeout: Duration,
    pub bodies: Bodies,
    pub reviewer: Reviewer,
    pub monitor: Monitor,
    pub metrics: Arc<Metrics>,
}

impl Routes {
    pub async fn respond(&self, request: Request<Incoming>) -> Response<Full<Bytes>> {
        let job = match request.uri().path() {
            "/validate" => Job::Validate(self.mode),
            "/validate/warn" => Job::Validate(Mode::Warn),
            "/validate/deny" => Job::Validate(Mode::Deny),
            "/mutate" => Job::Mutate { preserve_status: self.preserve_status },
            path => return self.monitor.respond(path),
        };
        if request.method() != Method::POST {
            let mut response = text_response(StatusCode::METHOD_NOT_ALLOWED, "POST an AdmissionReview");
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("POST"));
            return response;
        }
        self.review(job, request.into_body()).await
    }

    async fn review(&self, job: Job, body: Incoming) -> Response<Full<Bytes>> {
        let started = Instant::now();
        let deadline = started + self.timeout;
        let body = self.bodies.read(body, deadline).await;
        let uid = wire::uid(&body.bytes);
        let result = async {
            body.failure.map_or(Ok(()), Err)?;
            uid.as_ref().ok_or(Failure::Malformed)?;
            self.reviewer.review(job, wire::request(&body.bytes)?, deadline).await
        };
        let result = result.await;
        let status = if uid.is_some() { StatusCode::OK } else { StatusCode::BAD_REQUEST };
        let uid = uid.unwrap_or_default();
        let answer = self.record(&uid, result, started.elapsed());

        let mut response = Response::new(Full::from(wire::response(&uid, &answer)));
        *response.status_mut() = status;
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        response
    }

    /// Logs names and rule ids, never a message: a message may quote the pod's environment.
    fn record(&self, uid: &str, result: Result<Answer, Failure>, took: Duration) -> Answer {
        let error = match &result {
            Ok(answer) => answer.unreadable.then_some("unreadable"),
            Err(failure) => Some(failure.cause()),
        };
        let answer = result.unwrap_or_else(Answer::from);
        let decision = match &answer {
            _ if error.is_some() => "unchecked",
            Answer { allowed: false, .. } => "denied",
            Answer { patch: Some(_), .. } => "patched",
            Answer { warnings, .. } if !warnings.is_empty() => "warned",
            _ => "allowed",
        };
        self.metrics.review(decision, &answer, took);
        let subject = answer.subject.as_deref();
        // `runs` is also the verdict of a pod whose error is waived, and that pod does not start.
        let verdict = answer.verdict.as_deref().filter(|verdict| *verdict != Verdict::Runs.as_str());
        if let Some(cause) = error {
            self.metrics.error(cause);
            tracing::warn!(uid, subject, decision, cause, "allowed a request unchecked");
        } else if decision == "allowed" {
            tracing::debug!(uid, subject, decision, verdict, "reviewed");
        } else {
            tracing::info!(uid, subject, decision, verdict, rules = answer.rules.join(","), "reviewed");
        }
        answer
    }
}
