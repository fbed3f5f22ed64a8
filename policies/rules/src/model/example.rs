//! A rule's example: input that sets the rule off, and the change that mends it. A test runs both.

use crate::base::prelude::*;

/// Which of an example's two forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Faulty,
    #[cfg(test)]
    Mended,
}

const ONLY_FAULTY: &str = "# wrong";
const ONLY_MENDED: &str = "# right";
const POD_HEADER: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n";
const POOL_HEADER: &str = "apiVersion: podfate.dev/v1alpha1\nkind: NodePool\nmetadata: {name: workers}\nspec:\n";

/// An input that sets a rule off.
///
/// Every part is YAML. A line that ends in `# wrong` is only in the faulty form, and one that ends in `# right` only in
/// the mended one.
#[derive(Debug)]
pub(crate) struct Example {
    manifest: &'static str,
    is_pod_spec: bool,
    cluster: &'static str,
    is_pool_spec: bool,
    options: &'static str,
    pub operation: &'static str,
    request: &'static str,
}

impl Example {
    /// Whole objects. The first is the one that is judged, and the others are applied with it.
    pub const fn manifest(manifest: &'static str) -> Self {
        Self {
            manifest,
            is_pod_spec: false,
            cluster: "",
            is_pool_spec: false,
            options: "",
            operation: "check",
            request: "",
        }
    }

    /// The spec of a Pod.
    pub const fn pod(spec: &'static str) -> Self {
        Self { is_pod_spec: true, ..Self::manifest(spec) }
    }

    /// An example for a rule about nodes, whatever runs on them.
    pub const fn nodes() -> Self {
        Self::manifest("").asking("pools", "")
    }

    /// A cluster file. Without one the example runs on a stock node.
    pub const fn on(self, cluster: &'static str) -> Self {
        Self { cluster, ..self }
    }

    /// The spec of the cluster's one NodePool.
    pub const fn on_pool(self, spec: &'static str) -> Self {
        Self { is_pool_spec: true, ..self.on(spec) }
    }

    pub const fn with_options(self, options: &'static str) -> Self {
        Self { options, ..self }
    }

    /// Another operation than `check`, and its request's keys other than `object`.
    pub const fn asking(self, operation: &'static str, request: &'static str) -> Self {
        Self { operation, request, ..self }
    }

    /// The manifest, the cluster file, the options and the request, with their marks.
    fn marked_parts(&self) -> [String; 4] {
        let manifest = if self.is_pod_spec { below(POD_HEADER, self.manifest) } else { dedent(self.manifest) };
        let cluster = if self.is_pool_spec { below(POOL_HEADER, self.cluster) } else { dedent(self.cluster) };
        [manifest, cluster, dedent(self.options), dedent(self.request)]
    }

    /// The manifest, the cluster file, the options and the request. A part that the example lacks is empty.
    pub fn parts(&self, form: Form) -> [String; 4] {
        let other_form = match form {
            Form::Faulty => ONLY_MENDED,
            #[cfg(test)]
            Form::Mended => ONLY_FAULTY,
        };
        self.marked_parts()
            .map(|part| part.lines().filter(|line| !line.ends_with(other_form)).flat_map(ended).collect())
    }

    pub fn markdown(&self) -> String {
        let [manifest, cluster, options, request] = self.parts(Form::Faulty);
        let mut blocks = Vec::new();
        let request_title = format!("with this in the request of the `{}` operation", self.operation);
        for (title, yaml) in [
            ("this manifest", manifest),
            ("with this cluster file", cluster),
            ("with these options", options),
            (&request_title, request),
        ] {
            if !yaml.is_empty() {
                let lead = if blocks.is_empty() { "For example," } else { "And" };
                blocks.push(format!("{lead} {title}:\n\n```yaml\n{yaml}```"));
            }
        }
        let changes: String = self.marked_parts().iter().flat_map(|part| part.lines()).filter_map(as_change).collect();
        blocks.push(format!("After this change the rule is silent:\n\n```diff\n{changes}```"));
        blocks.join("\n\n")
    }
}

fn below(header: &str, spec: &str) -> String {
    dedent(spec).lines().fold(header.into(), |text: String, line| text + "  " + line + "\n")
}

fn as_change(line: &str) -> Option<String> {
    if let Some(removed) = line.strip_suffix(ONLY_FAULTY) {
        return Some(format!("- {}\n", removed.trim_end()));
    }
    line.strip_suffix(ONLY_MENDED).map(|added| format!("+ {}\n", added.trim_end()))
}

fn ended(line: &str) -> [&str; 2] {
    [line, "\n"]
}

/// A string literal's lines, without the indentation that it has in the source.
pub(super) fn dedent(text: &str) -> String {
    let lines = text.trim_start_matches('\n').trim_end().lines();
    let indentation = |line: &str| line.len() - line.trim_start().len();
    let shared = lines.clone().filter(|line| !line.is_empty()).map(indentation).min().unwrap_or_default();
    lines.map(|line| line.get(shared..).unwrap_or_default()).flat_map(ended).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXAMPLE: Example = Example::pod(
        "
        hostPID: true  # wrong
        hostPID: false  # right
        containers: []
        ",
    )
    .with_options("complete: true");

    #[test]
    fn marks_give_two_forms() {
        let [faulty, mended] = [Form::Faulty, Form::Mended].map(|form| EXAMPLE.parts(form));
        assert_eq!(faulty[0], format!("{POD_HEADER}  hostPID: true  # wrong\n  containers: []\n"));
        assert_eq!(mended[0], format!("{POD_HEADER}  hostPID: false  # right\n  containers: []\n"));
        assert_eq!(faulty[1..], ["", "complete: true\n", ""]);
    }

    #[test]
    fn the_help_shows_the_faulty_form_and_the_change() {
        let markdown = EXAMPLE.markdown();
        assert!(markdown.starts_with("For example, this manifest:\n\n```yaml\napiVersion: v1\n"), "{markdown}");
        assert!(markdown.contains("And with these options:\n\n```yaml\ncomplete: true\n```"), "{markdown}");
        assert!(markdown.ends_with("```diff\n-   hostPID: true\n+   hostPID: false\n```"), "{markdown}");
    }
}
