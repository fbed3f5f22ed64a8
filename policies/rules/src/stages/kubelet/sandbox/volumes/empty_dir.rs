//! An emptyDir's medium. The API server takes any text for it.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::quantity;
use crate::model::pod::Pod;
use crate::model::pod::resources::Side;

pub(super) const FIX: &str =
    "The medium is Memory, or HugePages-SIZE with a request for hugepages-SIZE. Without one it is disk.";

pub(super) fn error(pod: &Pod, medium: &str) -> Option<String> {
    let wanted = match medium {
        "" | "Memory" => return None,
        "HugePages" => None,
        _ => match medium.strip_prefix("HugePages-") {
            Some(size) => Some(quantity::parse(size)),
            None => return Some(format!("unknown storage medium {}", quote(medium))),
        },
    };
    let resources = pod.containers().map(|container| &container.spec.resources).chain([&pod.spec.resources]);
    let names = resources.flat_map(|resources| Side::Requests.of(resources).iter().flat_map(BTreeMap::keys));
    let sizes: BTreeSet<_> = names.filter_map(|name| quantity::parse(name.strip_prefix("hugepages-")?)).collect();
    match wanted {
        None if sizes.len() > 1 => {
            Some(format!("medium: {medium} can't be used if container requests multiple huge page sizes"))
        }
        None if sizes.len() == 1 => None,
        Some(Some(size)) if sizes.contains(&size) => None,
        _ => Some(format!(
            "medium {medium}: hugePages storage requested, but there is no resource request for huge pages"
        )),
    }
}
