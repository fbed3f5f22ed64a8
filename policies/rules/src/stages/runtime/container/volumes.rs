//! What a volume holds when a container starts, as far as the manifests tell.

use super::context::ContainerContext;
use super::item::{Access, Item, Program, below, clean};
use crate::base::guarded::Guarded;
use crate::base::prelude::*;
use crate::cluster::{ContextKind, Data, Presence};
use crate::model::pod::volumes::{is_from_api, projections};
use crate::model::pod::{ContainerRef, TOKEN_VOLUME_PREFIX};

const DEFAULT_MODE: i32 = 0o644;
/// Messages and image facts name a script's interpreter, so in a Secret only these are followed.
const COMMON_INTERPRETERS: [&str; 10] =
    ["ash", "bash", "dash", "env", "node", "perl", "python", "python3", "ruby", "sh"];

pub(super) struct Contents<'a> {
    /// The volume itself.
    root: Item<'a>,
    /// The files, by their paths in the volume. The folders above them are implied.
    items: BTreeMap<String, Item<'a>>,
    /// What lies at any other path.
    others: Item<'a>,
    sub_path: String,
    /// Whether a running container can add to it.
    pub may_be_written: bool,
}

impl<'a> Contents<'a> {
    pub fn unknown(root: Item<'a>) -> Self {
        Self { root, items: BTreeMap::new(), others: Item::Unknown, sub_path: String::new(), may_be_written: true }
    }

    fn empty() -> Self {
        Self { others: Item::Absent, ..Self::unknown(Item::DIRECTORY) }
    }

    /// Whether nothing but what the kubelet puts there can be in it when the container starts.
    pub fn is_all_known(&self) -> bool {
        matches!(self.others, Item::Absent)
    }

    /// What is at `path`, which is below the mount point.
    pub fn get(&self, path: &str) -> Item<'a> {
        if self.sub_path.is_empty() {
            self.in_volume(path)
        } else {
            self.in_volume(&format!("{}{path}", self.sub_path))
        }
    }

    fn in_volume(&self, path: &str) -> Item<'a> {
        match self.items.get(path) {
            _ if path.is_empty() => self.root,
            Some(item) => *item,
            // The kubelet keeps the real files in `..data`.
            None if path.starts_with("/..") => Item::Unknown,
            None if self.has_items_in(path) => Item::DIRECTORY,
            None if matches!(self.others, Item::Possible(_)) && path.rfind('/') != Some(0) => Item::Unknown,
            None => self.others,
        }
    }

    fn has_items_in(&self, folder: &str) -> bool {
        let start = format!("{folder}/");
        self.items.range(start.clone()..).next().is_some_and(|(path, _)| path.starts_with(&start))
    }

    /// What a mounted volume holds.
    ///
    /// `untouched` remembers for each emptyDir whether it is still empty, since one may be mounted many times.
    pub fn of(
        context: ContainerContext<'a>,
        volume: &'a v1::Volume,
        mount: &v1::VolumeMount,
        untouched: &mut BTreeMap<&'a str, bool>,
    ) -> Self {
        let mut is_empty = || *untouched.entry(&volume.name).or_insert_with(|| is_untouched(context, &volume.name));
        let mut contents = match volume {
            _ if mount.sub_path_expr.given().is_some() => return Self::unknown(Item::Unknown),
            v1::Volume { host_path: Some(host), .. } => of_host(context, host),
            v1::Volume { empty_dir: Some(_), .. } if is_empty() => Self::empty(),
            v1::Volume { persistent_volume_claim: Some(claim), .. } if may_be_a_file(context, claim) => {
                Self::unknown(Item::Unknown)
            }
            _ if is_from_api(volume) => Writer::new(context, volume).write(volume),
            _ => Self::unknown(Item::DIRECTORY),
        };
        contents.sub_path = clean(mount.sub_path.text());
        if matches!(contents.others, Item::Absent) {
            contents.add_sub_paths(context, &volume.name);
        }
        contents
    }

    /// Adds the folder that the kubelet makes of each subPath that is not there.
    fn add_sub_paths(&mut self, context: ContainerContext, volume: &str) {
        for mount in context.pod.containers().flat_map(|container| mounts_of(container, volume)) {
            if mount.sub_path_expr.given().is_some() {
                self.others = Item::Unknown;
            }
            let Some(path) = mount.sub_path.given().map(clean) else { continue };
            if matches!(self.in_volume(&path), Item::Absent) {
                self.items.insert(path, Item::DIRECTORY);
            }
        }
    }
}

fn mounts_of<'a>(container: ContainerRef<'a>, volume: &str) -> impl Iterator<Item = &'a v1::VolumeMount> {
    container.spec.volume_mounts.items().iter().filter(move |mount| mount.name == volume)
}

/// The container's other mount points inside this one, from there.
fn nested_in<'a>(container: ContainerRef<'a>, mount: &v1::VolumeMount) -> impl Iterator<Item = String> + use<'a> {
    let folder = clean(&mount.mount_path);
    let paths = container.spec.volume_mounts.items().iter().map(|other| clean(&other.mount_path));
    paths.filter_map(move |path| below(&path, &folder).filter(|rest| !rest.is_empty()).map(String::from))
}

/// Whether nothing can have written to an emptyDir. A regular container is retried until its neighbours have.
fn is_untouched(context: ContainerContext, volume: &str) -> bool {
    let own = context.container;
    let is_own = |container: &ContainerRef| (container.is_init, container.index) == (own.is_init, own.index);
    let mut others = context
        .pod
        .containers()
        .take_while(|container| !(own.is_init && is_own(container)))
        .filter(|container| !is_own(container));
    let makes_mount_points = |mount: &v1::VolumeMount| !mount.read_only.on() && nested_in(own, mount).next().is_some();
    !others.any(|container| mounts_of(container, volume).any(|mount| !mount.read_only.on()))
        && (mounts_of(own, volume).count() == 1 || !mounts_of(own, volume).any(makes_mount_points))
}

fn of_host<'a>(context: ContainerContext, host: &v1::HostPathVolumeSource) -> Contents<'a> {
    let mut contents = Contents::unknown(match host.type_.text() {
        "" => Item::Unknown,
        "Directory" | "DirectoryOrCreate" => Item::DIRECTORY,
        _ => Item::FILE,
    });
    // Only a pod that mounted it writable can have left one there.
    if host.path.trim_end_matches('/') == "/dev" && !context.cluster.trusts_only_what_lasts {
        contents.items.insert("/termination-log".into(), Item::Absent);
    }
    contents
}

fn may_be_a_file(context: ContainerContext, claim: &v1::PersistentVolumeClaimVolumeSource) -> bool {
    let bound = context.cluster.objects.volume_of_claim(context.pod.namespace(), &claim.claim_name);
    context.cluster.trusts_only_what_lasts
        || bound.and_then(|it| it.spec.as_ref()).is_some_and(|spec| spec.host_path.is_some())
}

/// The object's data, if it was given and will stay as it is.
pub(super) fn given_data<'a>(context: ContainerContext<'a>, kind: ContextKind, name: &str) -> Option<&'a Data> {
    let (cluster, namespace) = (context.cluster, context.pod.namespace());
    let objects = if kind == ContextKind::Secret { &cluster.objects.secrets } else { &cluster.objects.config_maps };
    let data = objects.get(namespace, name).filter(|_| !cluster.trusts_only_what_lasts)?;
    (cluster.presence(kind, namespace, name) == Presence::Given).then_some(data)
}

/// Writes the files of a configMap, secret, downwardAPI or projected volume, as the kubelet does.
struct Writer<'a> {
    context: ContainerContext<'a>,
    default_mode: i32,
    contents: Contents<'a>,
}

impl<'a> Writer<'a> {
    fn new(context: ContainerContext<'a>, volume: &v1::Volume) -> Self {
        let modes = [
            volume.config_map.as_ref().and_then(|it| it.default_mode),
            volume.secret.as_ref().and_then(|it| it.default_mode),
            volume.downward_api.as_ref().and_then(|it| it.default_mode),
            volume.projected.as_ref().and_then(|it| it.default_mode),
        ];
        let default_mode = modes.into_iter().flatten().next().unwrap_or(DEFAULT_MODE);
        Self { context, default_mode, contents: Contents { may_be_written: false, ..Contents::empty() } }
    }

    fn write(mut self, volume: &'a v1::Volume) -> Contents<'a> {
        let (config_map, secret) = (ContextKind::ConfigMap, ContextKind::Secret);
        volume.config_map.iter().for_each(|it| self.keys(config_map, &it.name, it.items.items(), it.optional));
        volume.secret.iter().for_each(|it| self.keys(secret, it.secret_name.text(), it.items.items(), it.optional));
        volume.downward_api.iter().flat_map(|it| it.items.items()).for_each(|it| self.file(&it.path, it.mode, None));
        for source in projections(volume) {
            source.config_map.iter().for_each(|it| self.keys(config_map, &it.name, it.items.items(), it.optional));
            source.secret.iter().for_each(|it| self.keys(secret, &it.name, it.items.items(), it.optional));
            source
                .downward_api
                .iter()
                .flat_map(|it| it.items.items())
                .for_each(|it| self.file(&it.path, it.mode, None));
            source.service_account_token.iter().for_each(|it| self.file(&it.path, None, None));
            if source.cluster_trust_bundle.is_some() || source.pod_certificate.is_some() {
                self.contents.others = Item::Unknown;
            }
        }
        if volume.name.starts_with(TOKEN_VOLUME_PREFIX) && projections(volume).is_empty() {
            ["token", "ca.crt", "namespace"].into_iter().for_each(|name| self.file(name, None, None));
        }
        // The kubelet makes a folder for each mount inside such a volume, and that takes a key's place.
        for container in self.context.pod.containers() {
            let points = mounts_of(container, &volume.name).flat_map(|mount| nested_in(container, mount));
            self.contents.items.extend(points.map(|path| (path, Item::DIRECTORY)));
        }
        self.contents
    }

    fn keys(&mut self, kind: ContextKind, name: &str, items: &[v1::KeyToPath], optional: Option<bool>) {
        let data = given_data(self.context, kind, name);
        let text = |key: &str| data?.text.get(key);
        for item in items {
            match data {
                None if optional.on() => {
                    _ = self.contents.items.insert(clean(&item.path), Item::Possible(self.access(item.mode)))
                }
                Some(data) if optional.on() && !data.has_file(&item.key) => {}
                _ => self.file(&item.path, item.mode, text(&item.key)),
            }
        }
        match data {
            _ if !items.is_empty() => {}
            Some(data) => {
                data.keys().for_each(|key| self.file(key, None, text(key).filter(|_| !data.binary_keys.contains(key))));
            }
            None if matches!(self.contents.others, Item::Absent) => {
                self.contents.others = Item::Possible(self.access(None))
            }
            None => {}
        }
    }

    fn file(&mut self, path: &str, mode: Option<i32>, text: Option<&'a Guarded>) {
        let program = text.map_or(Program::Unknown, program_of);
        self.contents.items.insert(clean(path), Item::File(Some(self.access(mode)), program));
    }

    fn access(&self, mode: Option<i32>) -> Access {
        let mut mode = mode.unwrap_or(self.default_mode).cast_unsigned();
        if self.context.profile.sets_file_owners {
            mode |= (mode & 0o700) >> 6 | (mode & 0o700) >> 3;
        }
        match self.context.pod.spec.security_context.as_ref().and_then(|context| context.fs_group) {
            Some(group) => Access { mode: mode | 0o440, uid: 0, gid: group.try_into().unwrap_or_default() },
            None => Access { mode, uid: 0, gid: 0 },
        }
    }
}

fn program_of<'a>(file: &'a Guarded) -> Program<'a> {
    let text = file.reveal();
    match text.strip_prefix("#!").and_then(|script| script.split('\n').next()) {
        Some(line) if file.is_secret() && !is_common_line(line) => Program::Unknown,
        Some(line) => Program::Script(line),
        // A lone word is a placeholder for a script, as in a manifest whose values were redacted.
        None if text.trim().contains(char::is_whitespace) && !text.starts_with("\x7fELF") => Program::Data,
        None => Program::Unknown,
    }
}

/// Whether a `#!` line has only common interpreters and then options, which no message quotes.
fn is_common_line(line: &str) -> bool {
    let is_common = |word: &str| {
        let name = ["/bin/", "/usr/bin/", "/usr/local/bin/"].iter().find_map(|folder| word.strip_prefix(folder));
        COMMON_INTERPRETERS.contains(&name.unwrap_or(word))
    };
    let mut words = line.trim_end_matches('\r').split([' ', '\t']).filter(|word| !word.is_empty());
    words.next().is_some_and(is_common)
        && words.next().is_none_or(|word| word.starts_with('-') || (is_common(word) && words.next().is_none()))
}
