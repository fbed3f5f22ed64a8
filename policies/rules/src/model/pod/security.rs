//! A container's effective security settings: its own, or else the pod's.

use super::{Pod, Slot};
use crate::base::json;
use crate::base::prelude::*;

pub(crate) const APPARMOR_ANNOTATION: &str = "container.apparmor.security.beta.kubernetes.io/";

/// Where a setting was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Container,
    Pod,
    Annotation,
}

impl Origin {
    /// The path of the `securityContext` field `name`, as this container sees it.
    pub fn field(self, slot: Slot, name: &str) -> String {
        match self {
            Self::Container => slot.field(format_args!("securityContext.{name}")),
            Self::Pod => format!("spec.securityContext.{name}"),
            Self::Annotation => json::child("metadata.annotations", &format!("{APPARMOR_ANNOTATION}{}", slot.name)),
        }
    }
}

/// `effective!(pod, slot, field)`: the setting and its [`Origin`], if either level has it.
macro_rules! effective {
    ($pod:expr, $slot:expr, $first:ident $(. $rest:ident)*) => {{
        use $crate::model::pod::security::Origin;
        let own = $slot.container.security_context.as_ref().and_then(|context| context.$first.as_ref()$(?.$rest.as_ref())*);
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
        self.containers().map(|slot| &slot.container.security_context).chain(ephemeral).map(Option::as_ref)
    }

    /// For every container, whether it is a HostProcess container.
    pub fn host_process_flags(&self) -> impl Iterator<Item = bool> {
        let shared = self.windows_options().and_then(|options| options.host_process);
        let own = |context: Option<&v1::SecurityContext>| context?.windows_options.as_ref()?.host_process;
        self.container_contexts().map(move |context| own(context).or(shared).on())
    }

    /// Where HostProcess is first asked for, if it is.
    pub fn host_process_field(&self) -> Option<String> {
        self.containers().find_map(|slot| {
            let (_, origin) = effective!(self, slot, windows_options.host_process).filter(|(on, _)| **on)?;
            Some(origin.field(slot, "windowsOptions.hostProcess"))
        })
    }

    /// The paths of the settings that only Linux has, whatever their values.
    pub fn linux_only_fields(&self) -> Vec<String> {
        fn set<const N: usize>(flags: [(bool, &'static str); N]) -> impl Iterator<Item = &'static str> {
            flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, name)| name)
        }
        let spec = &self.spec;
        let namespaces = set([
            (spec.host_users.is_some(), "hostUsers"),
            (spec.host_pid.on(), "hostPID"),
            (spec.host_ipc.on(), "hostIPC"),
            (spec.share_process_namespace.is_some(), "shareProcessNamespace"),
        ]);
        let mut fields: Vec<String> = namespaces.map(|name| format!("spec.{name}")).collect();
        if let Some(context) = &spec.security_context {
            let names = set([
                (context.app_armor_profile.is_some(), "appArmorProfile"),
                (context.se_linux_options.is_some(), "seLinuxOptions"),
                (context.seccomp_profile.is_some(), "seccompProfile"),
                (context.fs_group.is_some(), "fsGroup"),
                (context.fs_group_change_policy.is_some(), "fsGroupChangePolicy"),
                (!context.sysctls.items().is_empty(), "sysctls"),
                (context.run_as_user.is_some(), "runAsUser"),
                (context.run_as_group.is_some(), "runAsGroup"),
                (context.supplemental_groups.is_some(), "supplementalGroups"),
                (context.supplemental_groups_policy.is_some(), "supplementalGroupsPolicy"),
                (context.se_linux_change_policy.is_some(), "seLinuxChangePolicy"),
            ]);
            fields.extend(names.map(|name| format!("spec.securityContext.{name}")));
        }
        for slot in self.containers() {
            let Some(context) = &slot.security_context else { continue };
            let names = set([
                (context.app_armor_profile.is_some(), "appArmorProfile"),
                (context.se_linux_options.is_some(), "seLinuxOptions"),
                (context.seccomp_profile.is_some(), "seccompProfile"),
                (context.capabilities.is_some(), "capabilities"),
                (context.read_only_root_filesystem.is_some(), "readOnlyRootFilesystem"),
                (context.privileged.is_some(), "privileged"),
                (context.allow_privilege_escalation.is_some(), "allowPrivilegeEscalation"),
                (context.proc_mount.is_some(), "procMount"),
                (context.run_as_user.is_some(), "runAsUser"),
                (context.run_as_group.is_some(), "runAsGroup"),
            ]);
            fields.extend(names.map(|name| Origin::Container.field(slot, name)));
        }
        fields
    }

    pub fn apparmor_annotation(&self, container: &str) -> Option<&str> {
        let mut annotations = self.metadata.annotations.entries();
        let (_, value) = annotations.find(|(key, _)| key.strip_prefix(APPARMOR_ANNOTATION) == Some(container))?;
        Some(value)
    }

    /// The container's field, or else its legacy annotation, or else the pod's field.
    pub fn apparmor_profile(&self, slot: Slot) -> Option<(v1::AppArmorProfile, Origin)> {
        let field = effective!(self, slot, app_armor_profile).map(|(profile, origin)| (profile.clone(), origin));
        if matches!(field, Some((_, Origin::Container))) {
            return field;
        }
        let annotated = self.apparmor_annotation(&slot.name).and_then(annotated_apparmor_profile);
        annotated.map(|profile| (profile, Origin::Annotation)).or(field)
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
