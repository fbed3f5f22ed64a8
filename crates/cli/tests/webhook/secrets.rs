//! No answer, log line or metric has a value of a Secret or of a volume's options.

use crate::marked::{self, assert_unmarked, seeds};
use crate::objects::{create, facts, node};
use crate::server::{Webhook, envelope};

#[test]
fn nothing_that_the_webhook_writes_has_the_mark() {
    for (seed, mut rng) in seeds(4) {
        let cluster = [node("a", "linux"), facts("a"), marked::secret(&mut rng), marked::volume(&mut rng)];
        let webhook = Webhook::with_cluster(&cluster, &["--mode", "deny", "--log-level", "debug"]).when_ready();
        for round in 0..60 {
            let mut object = if round % 4 == 0 { marked::secret(&mut rng) } else { marked::pod(&mut rng, "app") };
            if round % 3 == 1 {
                marked::mistype(&mut rng, &mut object);
            }
            let mut body = String::from_utf8(envelope(&create(object))).unwrap();
            if round % 3 == 2 {
                marked::damage(&mut rng, &mut body);
            }
            let path = if rng.bool() { "/validate" } else { "/mutate" };
            assert_unmarked(&webhook.connect().request("POST", path, body.as_bytes()).body, &body);
        }
        assert!(webhook.errors("unreadable") > 0.0 && webhook.errors("malformed") > 0.0);
        assert_unmarked(&(webhook.log() + &webhook.get("/metrics").body), format_args!("seed {seed}"));
    }
}
