//! What is wrong with a cluster's description, and does not stop podfate from using the rest.

use crate::base::InputError;
use crate::base::prelude::*;
use crate::base::words::some_of;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static SET_ASIDE: Rule = Rule {
    id: "node-set-aside",
    source: Source::Podfate,
    summary: "A Node or NodeFacts cannot be understood, so workloads are judged without it.",
    help: "
        Simulated nodes, such as those of KWOK, report versions that no kubelet has. podfate leaves such an object out
        and uses the others. Nothing is predicted for that node. If no node is left, the fault is an error.
    ",
    example: Example::nodes().on("
        {apiVersion: v1, kind: Node, metadata: {name: n1}}
        ---
        apiVersion: v1
        kind: Node
        metadata: {name: n2}
        status:
          nodeInfo: {kubeletVersion: fake}  # wrong
          nodeInfo: {kubeletVersion: v1.34.3}  # right
        "),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) static POOL_REPLACED: Rule = Rule {
    id: "pool-replaced",
    source: Source::Podfate,
    summary: "Two different NodePools have one name, and only the later is used.",
    help: "
        All `--cluster` files describe one cluster, and a later object replaces an earlier one of its name. Snapshots of
        two clusters often name their pools alike, so the first cluster would go unjudged. Give each with `--clusters`.
    ",
    example: Example::nodes().on("
        {apiVersion: podfate.dev/v1alpha1, kind: NodePool, metadata: {name: workers}, spec: {count: 3}}
        ---
        apiVersion: podfate.dev/v1alpha1
        kind: NodePool
        metadata: {name: workers}  # wrong
        metadata: {name: batch}  # right
        "),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

#[derive(Default)]
pub(super) struct Remarks {
    /// Names, by kind and fault.
    set_aside: BTreeMap<(String, String), Vec<String>>,
    replaced_pools: BTreeSet<String>,
}

impl Remarks {
    pub fn set_aside(&mut self, kind: &str, name: String, fault: &InputError) {
        let cause = format!("{}: {}", fault.field, fault.message);
        self.set_aside.entry((kind.into(), cause)).or_default().push(name);
    }

    pub fn replace_pool(&mut self, name: &str) {
        self.replaced_pools.insert(name.into());
    }

    pub fn findings(self) -> Vec<Finding> {
        let set_aside = self.set_aside.into_iter().map(|((kind, cause), names)| {
            let finding = SET_ASIDE.warning(FieldPath::ROOT, format!("set aside {kind} {}: {cause}", some_of(&names)));
            finding.consequence("Workloads are judged without it.").fix("Correct it, or leave it out.")
        });
        let replaced = (!self.replaced_pools.is_empty()).then(|| {
            let message =
                format!("a later NodePool replaces an earlier one: {}", some_of(&Vec::from_iter(self.replaced_pools)));
            let finding = POOL_REPLACED.warning(FieldPath::ROOT, message).consequence("The earlier one is not judged.");
            finding.fix("If the files describe different clusters, give each with --clusters.")
        });
        set_aside.chain(replaced).collect()
    }
}
