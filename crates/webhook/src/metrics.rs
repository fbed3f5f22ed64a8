//! What the webhook counts.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use podfate_api::Review;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric};
use prometheus_client::metrics::MetricType;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};

use crate::view::View;

type Labels<const N: usize, Value = &'static str> = [(&'static str, Value); N];

pub struct Metrics {
    reviews: Family<Labels<1>, Counter>,
    verdicts: Family<Labels<1, String>, Counter>,
    findings: Family<Labels<2, String>, Counter>,
    errors: Family<Labels<1>, Counter>,
    latency: Histogram,
    pub cache_events: Counter,
    pub rebuilds: Counter,
    pub loads: Counter,
}

impl Metrics {
    pub fn register(registry: &mut Registry) -> Arc<Self> {
        let it = Self {
            reviews: Family::default(),
            verdicts: Family::default(),
            findings: Family::default(),
            errors: Family::default(),
            latency: Histogram::new(exponential_buckets(0.000_25, 2.0, 14)),
            cache_events: Counter::default(),
            rebuilds: Counter::default(),
            loads: Counter::default(),
        };
        let ours = registry.sub_registry_with_prefix("webhook");
        ours.register("reviews", "Reviews answered, by decision", it.reviews.clone());
        ours.register("verdicts", "Workloads judged, by verdict", it.verdicts.clone());
        ours.register("findings", "Reviews in which a rule spoke, by rule and decision", it.findings.clone());
        ours.register("errors", "The webhook's own errors, by cause", it.errors.clone());
        ours.register_with_unit("review_duration", "Time to answer", Unit::Seconds, it.latency.clone());
        ours.register("cache_events", "Watch events taken in", it.cache_events.clone());
        ours.register("fleet_rebuilds", "Times that changes reached the workers", it.rebuilds.clone());
        ours.register("fleet_loads", "Times that a worker read the whole cluster", it.loads.clone());
        Arc::new(it)
    }

    pub fn review(&self, decision: &'static str, answer: &Review, took: Duration) {
        self.reviews.get_or_create(&[("decision", decision)]).inc();
        self.latency.observe(took.as_secs_f64());
        if let Some(verdict) = &answer.verdict {
            self.verdicts.get_or_create(&[("verdict", verdict.to_string())]).inc();
        }
        for rule in &answer.rules {
            self.findings.get_or_create(&[("rule", rule.clone()), ("decision", decision.to_owned())]).inc();
        }
    }

    pub fn error(&self, cause: &'static str) {
        self.errors.get_or_create(&[("cause", cause)]).inc();
    }

    pub fn register_cache(registry: &mut Registry, view: Arc<View>) {
        registry.sub_registry_with_prefix("webhook").register_collector(Box::new(CacheGauges(view)));
    }
}

/// Read at each scrape, so that the age grows while nothing happens.
#[derive(Debug)]
struct CacheGauges(Arc<View>);

impl Collector for CacheGauges {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        for (name, help, value) in [
            ("cache_age_seconds", "Time since the quietest watch was last heard.", self.0.age().as_secs_f64()),
            ("cache_stale", "1 while the cache is not trusted for a denial.", u8::from(self.0.is_stale()).into()),
        ] {
            ConstGauge::new(value).encode(encoder.encode_descriptor(name, help, None, MetricType::Gauge)?)?;
        }
        Ok(())
    }
}
