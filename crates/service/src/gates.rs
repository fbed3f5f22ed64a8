//! Feature gates as Kubernetes components report them.

/// The gate and its state, if this line of a component's `/metrics` tells one.
///
/// ```
/// let line = r#"kubernetes_feature_enabled{name="UserNamespacesSupport",stage="BETA"} 0"#;
/// assert_eq!(podfate_service::feature_gate(line), Some(("UserNamespacesSupport", false)));
/// assert_eq!(podfate_service::feature_gate("# TYPE kubernetes_feature_enabled gauge"), None);
/// ```
pub fn feature_gate(line: &str) -> Option<(&str, bool)> {
    let (labels, value) = line.strip_prefix("kubernetes_feature_enabled{")?.split_once('}')?;
    let name = labels.split(',').find_map(|label| label.strip_prefix("name=\"")?.strip_suffix('"'))?;
    Some((name, value.trim().parse::<f64>().ok()? != 0.0))
}
