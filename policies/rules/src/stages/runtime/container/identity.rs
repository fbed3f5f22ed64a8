//! Who a container's process is: its user, groups and capabilities.

use super::context::ContainerContext;
use super::files::Filesystem;
use super::item::{Access, Item};
use crate::base::prelude::*;
use crate::model::capabilities::{self, is_all};
use crate::model::pod::security::effective;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::runtime::wording::CREATE_ERROR;

pub(crate) static NO_SUCH_USER: Rule = Rule {
    id: "image-user-missing",
    source: Source::Runtime,
    summary: "The image names a user that its /etc/passwd does not have.",
    help: "
        When an image's USER is a name, containerd looks it up in the image's own `/etc/passwd`, before any volume is
        mounted. This often fails after a move to `scratch` or another base image. The container waits with
        CreateContainerError. Set `runAsUser`, or give the image's USER as a number.
    ",
    example: Example::pod(
        "
        securityContext: {runAsUser: 1000}  # right
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: podfate.dev/v1alpha1
        kind: ImageFacts
        metadata: {name: app}
        spec:
          platforms: [{os: linux, architecture: amd64, user: web, cmd: [/app], files: {/etc: {type: absent}}}]
        "),
    upstream: Some("containerd/pkg/oci/spec_opts.go: WithUsername"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

/// containerd's defaults. Other runtimes have no more.
const DEFAULT_CAPABILITIES: u64 = 0xa804_25fb;
const DAC_OVERRIDE: u8 = 1;
const DAC_READ_SEARCH: u8 = 2;
const READ: u32 = 4;
const EXECUTE: u32 = 1;

pub(super) struct Identity<'a> {
    context: ContainerContext<'a>,
    /// The bounding set. runc holds it until it runs the command, whoever the user is.
    capabilities: u64,
}

/// A line of passwd or group: the name, the ID, and a user's group or a group's members.
type Account<'a> = (&'a str, Option<i64>, &'a str);

impl<'a> Identity<'a> {
    pub fn of(context: ContainerContext<'a>) -> Self {
        let security = context.container.security_context.as_ref();
        let asked = security.and_then(|context| context.capabilities.as_ref());
        let (add, drop) = asked.map(|asked| (asked.add.items(), asked.drop.items())).unwrap_or_default();
        let bit = |name: &String| {
            let name = if context.profile.has_containerd { name } else { name.trim_start_matches("CAP_") };
            capabilities::number(name).map_or(0, |number| 1 << number)
        };
        let bits = |names: &[String]| names.iter().map(bit).fold(0, |all: u64, one| all | one);
        let base = match [add, drop].map(|names| names.iter().any(|name| is_all(name))) {
            [_, true] => 0,
            [true, _] => u64::MAX,
            _ => DEFAULT_CAPABILITIES,
        };
        let is_privileged = security.is_some_and(|context| context.privileged.on());
        Self { context, capabilities: if is_privileged { u64::MAX } else { (base | bits(add)) & !bits(drop) } }
    }

    pub fn has(&self, capability: u8) -> bool {
        self.capabilities.checked_shr(capability.into()).is_some_and(|bits| bits & 1 == 1)
    }

    pub fn may_execute(&self, access: Access) -> bool {
        access.mode & 0o111 != 0 && (self.has(DAC_OVERRIDE) || self.may(EXECUTE, access))
    }

    pub fn may_enter(&self, access: Access) -> bool {
        self.overrides_reading() || self.may(EXECUTE, access)
    }

    /// Whether the command may read a file. Once the command runs, only root still has its capabilities.
    pub fn may_read(&self, access: Access) -> bool {
        self.may(READ, access) || (self.overrides_reading() && self.uid() == Some(0))
    }

    fn overrides_reading(&self) -> bool {
        self.has(DAC_OVERRIDE) || self.has(DAC_READ_SEARCH)
    }

    /// True unless the facts rule it out.
    fn may(&self, bit: u32, Access { mode, uid, gid }: Access) -> bool {
        let [owner, group, others] = [6, 3, 0].map(|shift| mode >> shift & bit != 0);
        if owner && group && others {
            return true;
        }
        match self.uid() {
            None => true,
            Some(own) if own == i64::from(uid) => owner,
            Some(_) if group == others => others,
            Some(own) => self.is_in_group(own, gid.into()).is_none_or(|is_in| if is_in { group } else { others }),
        }
    }

    pub fn uid(&self) -> Option<i64> {
        let ContainerContext { pod, container, image, .. } = self.context;
        if let Some((uid, _)) = effective!(pod, container, run_as_user) {
            return Some(*uid);
        }
        match &image?.listed {
            user if user.username.is_empty() => Some(user.uid.unwrap_or_default()),
            user => self.uid_of(&user.username),
        }
    }

    /// The ID that the image gives to a user's name.
    pub fn uid_of(&self, user: &str) -> Option<i64> {
        self.accounts("/etc/passwd")?.into_iter().find(|(name, ..)| *name == user)?.1
    }

    fn is_in_group(&self, uid: i64, gid: i64) -> Option<bool> {
        let ContainerContext { pod, container, profile, .. } = self.context;
        let context = pod.spec.security_context.as_ref();
        let is_granted =
            context.is_some_and(|it| it.fs_group == Some(gid) || it.supplemental_groups.items().contains(&gid));
        let asked = effective!(pod, container, run_as_group).map(|(group, _)| *group);
        if is_granted || asked == Some(gid) {
            return Some(true);
        }
        let users = self.accounts("/etc/passwd").filter(|_| profile.has_containerd)?;
        let user = users.into_iter().find(|(_, id, _)| *id == Some(uid));
        if asked.is_none() && user.map_or(Some(0), |(.., group)| group.parse().ok())? == gid {
            return Some(true);
        }
        let Some((user, ..)) = user.filter(|_| pod.groups_policy() != Some("Strict")) else { return Some(false) };
        let lists_user =
            |(_, id, members): &Account| *id == Some(gid) && members.split(',').any(|member| member == user);
        Some(self.accounts("/etc/group")?.iter().any(lists_user))
    }

    /// Reads a file of users or groups. The runtime takes it from the image, whatever is mounted over it.
    fn accounts(&self, path: &str) -> Option<Vec<Account<'a>>> {
        let place = Filesystem::of_image(self.context).find(path).ok()?;
        if matches!(place.item, Item::Absent) {
            return Some(Vec::new());
        }
        let account = |line: &'a String| {
            let mut fields = line.splitn(3, ':');
            Some((fields.next()?, fields.next()?.parse().ok(), fields.next().unwrap_or_default()))
        };
        Some(self.context.image?.files.get(&place.path)?.accounts.as_ref()?.iter().filter_map(account).collect())
    }

    pub fn check_name(&self) -> Option<Finding> {
        let ContainerContext { pod, container, image, profile, .. } = self.context;
        let wanted = &image?.listed.username;
        if wanted.is_empty() || effective!(pod, container, run_as_user).is_some() || !profile.has_containerd {
            return None;
        }
        let message = match self.accounts("/etc/passwd")? {
            users if users.iter().any(|(name, ..)| name == wanted) => return None,
            users if users.is_empty() => "/etc/passwd: no such file or directory",
            _ => "no users found",
        };
        let error = NO_SUCH_USER.error(path!(container.path(), image), format!("mount callback failed on … {message}"));
        let effect = format!("The image's user {wanted} is not in its /etc/passwd, so the container is never created.");
        Some(error.reason(CREATE_ERROR).consequence(effect).fix("Set runAsUser, or give the image's USER as a number."))
    }
}
