//! The rule for a value that was not given, and the facts that it asks for.

use crate::model::{Denial, Example, Fact, Rule, Source, Warning};

pub(in crate::engine) static NOT_GIVEN: Rule = Rule {
    id: "value-not-given",
    source: Source::Podfate,
    summary: "The workload depends on a variable or on Helm values that lie in the cluster and were not given.",
    help: "
        Flux can fill in variables and Helm values from ConfigMaps and Secrets that the repository does not hold.
        podfate then judges what does not depend on them, and calls the rest unknown. A variable in a place that cannot
        stop a pod, such as an argument or the value of an environment variable, is not reported. Missing Helm values
        may change any field that the release does not set itself.
    ",
    example: Example::pod(
        "
        containers:
          - {name: app, image: '${REGISTRY}/app:1'}  # wrong
          - {name: app, image: 'registry.example/app:1'}  # right
        ",
    )
    .asking("check", "release: {unresolved: {texts: ['${REGISTRY}']}}"),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) const VARIABLES: Fact = Fact {
    id: "release-variables",
    how_to_supply: "Set it under environments.NAME.variables in the configuration file, or give the ConfigMap or \
                    Secret that holds it with --cluster.",
};

pub(super) const VALUES: Fact =
    Fact { id: "release-values", how_to_supply: "Give the ConfigMap or Secret that holds them with --cluster." };
