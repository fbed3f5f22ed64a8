//! A chart of an HTTP or OCI repository, which Helm pulls.

use std::fs;
use std::process::Command;
use std::sync::Arc;

use super::{CONTENT, Source, without_login};
use crate::Context;
use crate::file::File;
use crate::helm::versions;
use crate::json::{self, Lenient};
use crate::unjudged::{Cause, Result};

#[derive(Clone, Debug, Default)]
pub struct RemoteChart {
    /// An `https://` or `oci://` address, or the name of a repository that the user has added to Helm.
    pub repository: String,
    pub name: String,
    /// A version, a range or an OCI digest. Empty for the newest.
    pub version: String,
    pub is_plain_http: bool,
}

impl RemoteChart {
    pub fn new(repository: &str, name: &str, version: &str) -> Self {
        let repository = repository.trim_end_matches('/').into();
        Self { repository, name: name.into(), version: version.into(), is_plain_http: false }
    }

    /// Reads `oci://host/charts/web`, `stable/web` or the URL of an archive.
    pub fn at(address: &str, version: &str) -> Self {
        let (repository, name) = address.trim_end_matches('/').rsplit_once('/').unwrap_or(("", address));
        let (name, tag) = name.split_once(['@', ':']).unwrap_or((name, version));
        Self::new(repository, name, tag)
    }

    pub fn title(&self) -> String {
        format!("{} {}", self.name, self.version).trim_end().into()
    }

    fn is_on_this_machine(&self) -> bool {
        let url = reqwest::Url::parse(&self.repository).ok();
        url.as_ref().and_then(reqwest::Url::host_str).is_some_and(|host| {
            host == "localhost"
                || host.trim_matches(['[', ']']).parse().is_ok_and(|it: std::net::IpAddr| it.is_loopback())
        })
    }
}

impl Context<'_> {
    pub(crate) fn remote_chart(&self, chart: &RemoteChart) -> Result<Arc<File>> {
        let RemoteChart { repository, name, version, .. } = chart;
        let is_digest = version.starts_with("sha256:");
        let is_pinned = is_digest || versions::is_exact(version);
        let source = Source { key: &["chart", repository, name, version], name: chart.title(), is_pinned };
        let pull = |folder: &std::path::Path| {
            let scratch = crate::tools::scratch()?;
            let program = self.tools.find("helm")?;
            let helm = |arguments: &[&str]| {
                let mut helm = Command::new(&program.path);
                // The user's logins count, but neither their plugins nor their copies of indexes.
                helm.env("HELM_PLUGINS", scratch.path().join("none")).env("HELM_REPOSITORY_CACHE", scratch.path());
                self.fetch_with(helm.args(arguments))
            };
            let address = format!("{repository}/{name}");
            let mut pull = vec!["pull".to_owned(), format!("--destination={}", folder.display())];
            pull.extend((!version.is_empty() && !is_digest).then(|| format!("--version={version}")));
            match repository.split_once("://") {
                Some(("oci", _)) => {
                    let address = if is_digest { format!("{address}@{version}") } else { address };
                    let pull = |more: &[&str]| {
                        helm(&[&Vec::from_iter(pull.iter().map(String::as_str)), more, &["--", &address]].concat())
                    };
                    match pull(if chart.is_plain_http { &["--plain-http"] } else { &[] }) {
                        // As Docker does, take a registry on this machine without TLS too.
                        Err(error) if chart.is_on_this_machine() && error.detail.contains("HTTP response") => {
                            pull(&["--plain-http"])
                        }
                        pulled => pulled,
                    }?;
                }
                Some(("http" | "https", _)) | None => {
                    let added = helm(&["repo", "list", "--output=json"])
                        .ok()
                        .and_then(|it| json::parse(&it))
                        .unwrap_or_default();
                    let is_it = |it: &&serde_json::Value| {
                        [it["url"].text().trim_end_matches('/'), it["name"].text()].contains(&repository.as_str())
                    };
                    // Only a repository that is named by the user's own name for it gets their login.
                    match added.items().iter().find(is_it).map(|it| it["name"].text()) {
                        _ if name.ends_with(".tgz") => pull.extend(["--".into(), address]),
                        Some(added) => {
                            helm(&["repo", "update", "--", added])?;
                            pull.extend(["--".into(), format!("{added}/{name}")]);
                        }
                        None if repository.contains("://") => {
                            pull.extend([format!("--repo={repository}"), "--".into(), name.clone()])
                        }
                        None => {
                            return Err(
                                Cause::FetchFailed.because(format_args!("Helm knows no repository {repository:?}"))
                            );
                        }
                    }
                    helm(&Vec::from_iter(pull.iter().map(String::as_str)))?;
                }
                Some(_) => {
                    return Err(
                        Cause::NeedsProgram.because(format_args!("the downloader of {}", without_login(repository)))
                    );
                }
            }
            let archive =
                fs::read_dir(folder)?.next().ok_or_else(|| Cause::FetchFailed.because("Helm wrote no archive"))??;
            Ok(fs::rename(archive.path(), folder.join(CONTENT))?)
        };
        self.fetched(&source, pull)?.join(CONTENT)?.file()
    }
}
