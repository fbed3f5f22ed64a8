//! A container's effective security settings: its own, or else the pod's.

use super::{ContainerRef, Pod};
use crate::base::prelude::*;

pub(crate) const APPARMOR_ANNOTATION: &str = "container.apparmor.security.beta.kubernetes.io/";
pub(crate) const SECCOMP_POD_ANNOTATION: &str = "seccomp.security.alpha.kubernetes.io/pod";
pub(crate) const SECCOMP_CONTAINER_ANNOTATION: &str = "container.seccomp.security.alpha.kubernetes.io/";

/// Where a setting was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Container,
    Pod,
    Annotation,
}

impl Origin {
    /// Where the container's `setting`, a path below `securityContext`, was written.
    pub fn path(self, container: ContainerRef, setting: FieldPath) -> FieldPath {
        match self {
            Self::Container => path!(container.path(), securityContext).join(setting),
            Self::Pod => path!(spec.securityContext).join(setting),
            Self::Annotation => path!(metadata.annotations[&format!("{APPARMOR_ANNOTATION}{}", container.name)]),
        }
    }
}

/// Gives a container's setting and its [`Origin`], if it or its pod has one: `effective!(pod, container, field)`.
macro_rules! effective {
    ($pod:expr, $container:expr, $first:ident $(. $rest:ident)*) => {{
        use $crate::model::pod::security::Origin;
        let own = $container.spec.security_context.as_ref().and_then(|context| context.$first.as_ref()$(?.$rest.as_ref())*);
        let shared = $pod.spec.security_context.as_ref().and_then(|context| context.$first.as_ref()$(?.$rest.as_ref())*);
        own.map(|value| (value, Origin::Container)).or(shared.map(|value| (value, Origin::Pod)))
    }};
}
pub(crate) use effective;

impl Pod {
    pub fn sysctls(&self) -> &[v1::Sysctl] {
        self.spec.security_context.as_ref().map_or(&[], |context| context.sysctls.items())
    }

    pub fn groups_policy(&self) -> Option<&str> {
        self.spec.security_context.as_ref()?.supplemental_groups_policy.as_deref()
    }

    pub fn windows_options(&self) -> Option<&v1::WindowsSecurityContextOptions> {
        self.spec.security_context.as_ref()?.windows_options.as_ref()
    }

    /// Every container's own security context, ephemeral containers included.
    pub fn container_contexts(&self) -> impl Iterator<Item = Option<&v1::SecurityContext>> {
        let ephemeral = self.spec.ephemeral_containers.items().iter().map(|container| &container.security_context);
        self.containers().map(|container| &container.spec.security_context).chain(ephemeral).map(Option::as_ref)
    }

    /// Whether each container is a HostProcess container.
    pub fn host_process_flags(&self) -> impl Iterator<Item = bool> {
        let shared = self.windows_options().and_then(|options| options.host_process);
        let own = |context: Option<&v1::SecurityContext>| context?.windows_options.as_ref()?.host_process;
        self.container_contexts().map(move |context| own(context).or(shared).on())
    }

    /// Where HostProcess is first asked for, if it is.
    pub fn host_process_field(&self) -> Option<FieldPath> {
        for container in self.containers() {
            if let Some((true, origin)) = effective!(self, container, windows_options.host_process) {
                return Some(origin.path(container, path!(windowsOptions.hostProcess)));
            }
        }
        None
    }

    /// The paths of the settings that only Linux has, whatever their values.
    pub fn linux_only_fields(&self) -> Vec<FieldPath> {
        let mut fields = linux_only_in_spec(&self.spec).below(|| path!(spec));
        if let Some(context) = &self.spec.security_context {
            fields.extend(linux_only_in_pod_context(context).below(|| path!(spec.securityContext)));
        }
        for container in self.containers() {
            if let Some(context) = &container.security_context {
                fields.extend(
                    linux_only_in_container_context(context).below(|| path!(container.path(), securityContext)),
                );
            }
        }
        fields
    }

    pub fn apparmor_annotation(&self, container: &str) -> Option<&str> {
        let mut annotations = self.metadata.annotations.entries();
        let (_, value) = annotations.find(|(key, _)| key.strip_prefix(APPARMOR_ANNOTATION) == Some(container))?;
        Some(value)
    }

    /// The container's field, or else its legacy annotation, or else the pod's field.
    pub fn apparmor_profile(&self, container: ContainerRef) -> Option<(v1::AppArmorProfile, Origin)> {
        if let Some(own) = container.security_context.as_ref().and_then(|context| context.app_armor_profile.as_ref()) {
            return Some((own.clone(), Origin::Container));
        }
        if let Some(annotated) = self.apparmor_annotation(&container.name).and_then(annotated_apparmor_profile) {
            return Some((annotated, Origin::Annotation));
        }
        Some((self.shared_apparmor_profile()?.clone(), Origin::Pod))
    }

    /// The profile of every container that names none.
    pub fn shared_apparmor_profile(&self) -> Option<&v1::AppArmorProfile> {
        self.spec.security_context.as_ref()?.app_armor_profile.as_ref()
    }
}

pub(crate) fn annotated_apparmor_profile(annotation: &str) -> Option<v1::AppArmorProfile> {
    let (kind, name) = match annotation {
        "runtime/default" => ("RuntimeDefault", None),
        "unconfined" => ("Unconfined", None),
        other => ("Localhost", Some(other.strip_prefix("localhost/")?.into())),
    };
    Some(v1::AppArmorProfile { type_: kind.into(), localhost_profile: name })
}

/// The keys that are set in one block of a pod.
#[derive(Default)]
struct SetKeys(Vec<&'static str>);

impl SetKeys {
    fn with(mut self, key: &'static str, is_set: bool) -> Self {
        if is_set {
            self.0.push(key);
        }
        self
    }

    fn below(self, block: impl Fn() -> FieldPath) -> Vec<FieldPath> {
        self.0.into_iter().map(|key| block().key(key)).collect()
    }
}

fn linux_only_in_spec(spec: &v1::PodSpec) -> SetKeys {
    SetKeys::default()
        .with("hostUsers", spec.host_users.is_some())
        .with("hostPID", spec.host_pid.on())
        .with("hostIPC", spec.host_ipc.on())
        .with("shareProcessNamespace", spec.share_process_namespace.is_some())
}

fn linux_only_in_pod_context(context: &v1::PodSecurityContext) -> SetKeys {
    SetKeys::default()
        .with("appArmorProfile", context.app_armor_profile.is_some())
        .with("seLinuxOptions", context.se_linux_options.is_some())
        .with("seccompProfile", context.seccomp_profile.is_some())
        .with("fsGroup", context.fs_group.is_some())
        .with("fsGroupChangePolicy", context.fs_group_change_policy.is_some())
        .with("sysctls", !context.sysctls.items().is_empty())
        .with("runAsUser", context.run_as_user.is_some())
        .with("runAsGroup", context.run_as_group.is_some())
        .with("supplementalGroups", context.supplemental_groups.is_some())
        .with("supplementalGroupsPolicy", context.supplemental_groups_policy.is_some())
        .with("seLinuxChangePolicy", context.se_linux_change_policy.is_some())
}

fn linux_only_in_container_context(context: &v1::SecurityContext) -> SetKeys {
    SetKeys::default()
        .with("appArmorProfile", context.app_armor_profile.is_some())
        .with("seLinuxOptions", context.se_linux_options.is_some())
        .with("seccompProfile", context.seccomp_profile.is_some())
        .with("capabilities", context.capabilities.is_some())
        .with("readOnlyRootFilesystem", context.read_only_root_filesystem.is_some())
        .with("privileged", context.privileged.is_some())
        .with("allowPrivilegeEscalation", context.allow_privilege_escalation.is_some())
        .with("procMount", context.proc_mount.is_some())
        .with("runAsUser", context.run_as_user.is_some())
        .with("runAsGroup", context.run_as_group.is_some())
}
