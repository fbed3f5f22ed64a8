//! Runs a kubeconfig's exec plugin. kube would run it three times for one client, and each may ask the user to log in.

use std::io::IsTerminal;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use kube::config::{AuthInfo, ExecConfig, ExecInteractiveMode};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct ExecCredential {
    status: Status,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Status {
    token: Option<String>,
    client_certificate_data: Option<String>,
    client_key_data: Option<String>,
}

/// Replaces the user's plugin, if there is one, with the credentials that it gives.
pub(crate) fn resolve(user: &mut AuthInfo) -> anyhow::Result<()> {
    let Some(plugin) = user.exec.take() else { return Ok(()) };
    let program = plugin.command.as_deref().unwrap_or_default();
    let status = run(program, &plugin).with_context(|| format!("cannot get credentials from {program}"))?;
    user.token = status.token.map(Into::into).or(user.token.take());
    if let (Some(certificate), Some(key)) = (status.client_certificate_data, status.client_key_data) {
        user.client_certificate_data = Some(STANDARD.encode(certificate));
        user.client_key_data = Some(STANDARD.encode(key).into());
    }
    Ok(())
}

fn run(program: &str, plugin: &ExecConfig) -> anyhow::Result<Status> {
    let is_interactive = plugin.interactive_mode != Some(ExecInteractiveMode::Never) && std::io::stdin().is_terminal();
    let mut spec = json!({"interactive": is_interactive});
    if plugin.provide_cluster_info {
        spec["cluster"] = json!(plugin.cluster);
    }
    let variables = plugin.env.iter().flatten().filter_map(|it| Some((it.get("name")?, it.get("value")?)));
    let output = Command::new(program)
        .args(plugin.args.iter().flatten())
        .envs(variables)
        .env(
            "KUBERNETES_EXEC_INFO",
            json!({"apiVersion": plugin.api_version, "kind": "ExecCredential", "spec": spec}).to_string(),
        )
        .stdin(if is_interactive { Stdio::inherit() } else { Stdio::null() })
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "it ended with {}", output.status);
    // serde's error would quote a token that stands in the wrong place.
    let answer = serde_json::from_slice::<ExecCredential>(&output.stdout).ok();
    Ok(answer.context("its answer is no ExecCredential")?.status)
}
