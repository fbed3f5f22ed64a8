//! Which path does what, and the life of one review.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http::header::{ALLOW, CONTENT_TYPE};
use http::{HeaderValue, Method, Request, Response, StatusCode};
use http_body_util::Full;
use hyper::body::Incoming;
use podfate_api::{Mode, Phase, Review, ReviewRequest, State};
use podfate_service::{Monitor, text_response};
use tokio::time::Instant;

use crate::body::Bodies;
use crate::failure::Failure;
use crate::metrics::Metrics;
use crate::reviewer::Reviewer;
use crate::wire;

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
        let plain = ReviewRequest::default();
        let settings = match request.uri().path() {
            "/validate" => ReviewRequest { mode: self.mode, ..plain },
            "/validate/warn" => ReviewRequest { mode: Mode::Warn, ..plain },
            "/validate/deny" => ReviewRequest { mode: Mode::Deny, ..plain },
            "/mutate" => ReviewRequest { phase: Phase::Mutating, preserve_status: self.preserve_status, ..plain },
            path => return self.monitor.respond(path),
        };
        if request.method() != Method::POST {
            let mut response = text_response(StatusCode::METHOD_NOT_ALLOWED, "POST an AdmissionReview");
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("POST"));
            return response;
        }
        self.review(settings, request.into_body()).await
    }

    async fn review(&self, settings: ReviewRequest, body: Incoming) -> Response<Full<Bytes>> {
        let started = Instant::now();
        let deadline = started + self.timeout;
        let body = self.bodies.read(body, deadline).await;
        let uid = wire::uid(&body.bytes);
        let result = async {
            body.failure.map_or(Ok(()), Err)?;
            uid.as_ref().ok_or(Failure::Malformed)?;
            self.reviewer
                .review(ReviewRequest { request: Some(wire::request(&body.bytes)?), ..settings }, deadline)
                .await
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
    fn record(&self, uid: &str, result: Result<Review, Failure>, took: Duration) -> Review {
        let error = match &result {
            Ok(answer) => answer.unreadable.then_some("unreadable"),
            Err(failure) => Some(failure.cause()),
        };
        let answer = result.unwrap_or_else(Review::from);
        let decision = match &answer {
            _ if error.is_some() => "unchecked",
            Review { allowed: false, .. } => "denied",
            Review { patch, .. } if !patch.is_empty() => "patched",
            Review { warnings, .. } if !warnings.is_empty() => "warned",
            _ => "allowed",
        };
        self.metrics.review(decision, &answer, took);
        let subject = answer.subject.as_deref();
        let verdict = answer.state.map(State::as_str);
        if let Some(cause) = error {
            self.metrics.error(cause);
            tracing::warn!(uid, subject, decision, cause, "allowed a request unchecked");
        } else if decision == "allowed" {
            tracing::debug!(uid, subject, decision, verdict, "reviewed");
        } else {
            tracing::info!(
                uid,
                subject,
                decision,
                verdict,
                rules = Vec::from_iter(answer.rules.iter().map(String::as_str)).join(","),
                "reviewed"
            );
        }
        answer
    }
}
