//! ImageFacts: what `podfate images` read of an image. Users store these, so a field is never renamed or removed.

use serde::Deserialize;
use serde_json::Value;

use crate::base::prelude::*;
use crate::base::{InputError, image_reference, json};
use crate::cluster::nodes::kinds::{Image, Os};
use crate::model::versions::leading_numbers;

pub(in crate::cluster) const KIND: &str = "ImageFacts";
/// The build of Windows Server 2022. A later host also runs the images of earlier builds, back to this one.
const FIRST_STABLE_BUILD: u32 = 20348;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ImageFacts {
    /// Whether the registry says that it has no such tag or digest.
    pub missing: bool,
    /// The image's digest. No rule reads it: it shows a reader that a tag has moved.
    digest: String,
    indexed: bool,
    pub platforms: Vec<Platform>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Platform {
    pub os: String,
    pub architecture: String,
    pub variant: String,
    pub os_version: String,
    /// Whether only the index's entry is known.
    pub unread: bool,
    user: String,
    pub entrypoint: Vec<String>,
    pub cmd: Vec<String>,
    pub path: Option<String>,
    pub working_dir: String,
    pub volumes: Vec<String>,
    /// The image's files, by paths without links in them. A path that is not here is not known.
    pub files: BTreeMap<String, Entry>,
    /// The image's user, as a runtime tells it to the kubelet: without the group.
    #[serde(skip)]
    pub listed: Image,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub r#type: EntryType,
    pub mode: Option<Mode>,
    #[serde(default)]
    pub uid: u32,
    #[serde(default)]
    pub gid: u32,
    pub target: Option<String>,
    pub format: Option<Format>,
    pub machine: Option<u16>,
    pub interpreter: Option<String>,
    #[serde(default)]
    pub capabilities: Vec<u8>,
    pub accounts: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EntryType {
    Absent,
    Directory,
    File,
    Link,
    Other,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    Elf,
    Script,
    Data,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Mode(pub u32);

impl TryFrom<String> for Mode {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u32::from_str_radix(&text, 8).map(Self).map_err(|_| "expected an octal mode such as \"0755\"")
    }
}

/// What a node asks a registry for. What nobody gave matches anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target<'a> {
    pub os: Os,
    pub architecture: Option<&'a str>,
    pub windows_build: Option<u32>,
}

impl Target<'_> {
    /// The target, and if it names no CPU also one on Arm. Facts that are read without nodes should serve the usual ones.
    pub fn usual(self) -> Vec<Self> {
        let on_arm = self.architecture.is_none().then_some(Self { architecture: Some("arm64"), ..self });
        [self].into_iter().chain(on_arm).collect()
    }
}

/// The third number of a Windows version such as 10.0.20348.2700.
pub(in crate::cluster) fn windows_build(version: &str) -> Option<u32> {
    leading_numbers(version).get(2).copied()
}

impl Platform {
    /// Writes the system and the CPU by the names that a runtime compares.
    fn normalize(&mut self) {
        self.os.make_ascii_lowercase();
        self.architecture = match self.architecture.to_ascii_lowercase().as_str() {
            "x86_64" | "x86-64" => "amd64",
            "i386" => "386",
            "aarch64" => "arm64",
            "armhf" | "armel" => "arm",
            other => other,
        }
        .into();
    }

    /// Whether it asks for a later level of amd64. A runtime states none for its node, and so never picks it.
    fn is_above_baseline(&self) -> bool {
        self.architecture == "amd64" && !matches!(self.variant.as_str(), "" | "v1")
    }

    pub fn is_for_system(&self, target: Target) -> bool {
        self.os.is_empty() || self.os == target.os.name()
    }

    /// 64-bit nodes also take their family's 32-bit images.
    pub fn is_for_cpu(&self, target: Target) -> bool {
        let own = self.architecture.as_str();
        let takes = |node| node == own || matches!((node, own), (_, "") | ("amd64", "386") | ("arm64", "arm"));
        target.architecture.is_none_or(takes)
    }

    pub fn is_for_build(&self, target: Target) -> bool {
        let (Some(host), Some(own)) = (target.windows_build, windows_build(&self.os_version)) else { return true };
        host == own || (FIRST_STABLE_BUILD..host).contains(&own)
    }
}

impl ImageFacts {
    /// The facts, and the image's canonical name.
    pub(in crate::cluster) fn read(object: &Value) -> Result<(String, Self), InputError> {
        let name = image_reference::parse(json::text_at(object, "metadata.name"));
        let name =
            name.map_err(|cause| InputError::new(path!(metadata.name), format!("not an image's name: {cause}")))?;
        let mut facts: Self = json::read_strictly(&object["spec"], path!(spec))?;
        if facts.platforms.is_empty() && !facts.missing && !facts.indexed {
            return Err(InputError::new(path!(spec), "expected `platforms`, or `missing: true`"));
        }
        for platform in &mut facts.platforms {
            platform.normalize();
            let user = platform.user.split(':').next().unwrap_or_default();
            platform.listed.uid = user.parse().ok();
            platform.listed.username = if platform.listed.uid.is_some() { String::new() } else { user.into() };
        }
        Ok((name.canonical(), facts))
    }

    /// Whether a runtime picks from the platforms. It takes a lone image without looking.
    pub fn is_index(&self) -> bool {
        self.indexed || self.platforms.len() > 1
    }

    /// The platform that such a node pulls, with its index.
    pub fn pulled_by(&self, target: Target) -> Option<(usize, &Platform)> {
        let fits = |platform: &Platform| {
            let is_for_cpu = platform.is_for_cpu(target) && !platform.is_above_baseline();
            platform.is_for_system(target) && is_for_cpu && platform.is_for_build(target)
        };
        let preferred = target.architecture.unwrap_or("amd64");
        let candidates = self.platforms.iter().enumerate().filter(|(_, platform)| !self.is_index() || fits(platform));
        candidates.min_by_key(|(_, platform)| platform.architecture != preferred)
    }

    /// The same, unless only its entry in the index is known.
    pub fn read_for(&self, target: Target) -> Option<(usize, &Platform)> {
        self.pulled_by(target).filter(|(_, platform)| !platform.unread)
    }
}
