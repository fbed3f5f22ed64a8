//! Whether the devices that drivers publish could meet a pod's resource claims, were all of them free.
//!
//! This finds shortages that are certain. It does not search for an allocation, as the scheduler does.

use super::Request;
use super::unschedulable::unschedulable;
use crate::base::prelude::*;
use crate::base::words::counted;
use crate::cluster::objects::devices::{Device, DeviceClaim, DeviceRequest, Selector, Slice};
use crate::cluster::{Cluster, Growth};
use crate::model::Finding;
use crate::model::controller::Controller;

/// One of a pod's resource claims.
pub(super) struct UsedClaim<'a> {
    /// Its place in the pod's `resourceClaims`.
    pub index: usize,
    pub claim: &'a DeviceClaim,
    /// Whether each replica gets a claim of its own.
    pub is_template: bool,
}

/// One way to meet a request, with the devices that suit it.
struct Way<'a> {
    request: &'a DeviceRequest,
    /// The devices, each with its place among all that are published.
    devices: BTreeMap<usize, (&'a Slice, &'a Device)>,
    /// The attributes in which its devices must agree.
    alike: Vec<&'a str>,
    /// The first error of a selector.
    error: Option<String>,
}

/// One request of the pod.
struct Need<'a> {
    used: &'a UsedClaim<'a>,
    name: &'a str,
    ways: Vec<Way<'a>>,
}

pub(super) fn check(request: Request, claims: &[UsedClaim]) -> Option<Finding> {
    let cluster = request.cluster;
    // A node that is yet to be made has published nothing.
    let may_bring_others = || cluster.pools.iter().any(|pool| pool.count == 0 || pool.growth == Growth::OnDemand);
    if cluster.objects.device_slices.is_empty() || may_bring_others() {
        return None;
    }
    let open = claims.iter().filter(|used| !used.claim.is_allocated);
    let needs: Vec<Need> =
        open.flat_map(|used| used.claim.requests.iter().filter_map(move |it| Need::of(used, it, cluster))).collect();
    let nodes: BTreeSet<&str> = cluster.objects.device_slices.values().map(|slice| slice.node_name.as_str()).collect();

    if let Some(need) = needs.iter().find(|need| !nodes.iter().any(|node| need.is_met_on(node))) {
        return Some(need.finding(need.shortage(&nodes)).fix("Ask for devices that a node has, or add such a node."));
    }
    if !nodes.iter().any(|node| needs.iter().all(|need| need.is_met_on(node)) && suffice_together(&needs, node)) {
        let finding = needs.last()?.finding("no node has the devices for it and the pod's other requests".into());
        return Some(finding.fix("Ask for fewer devices, or add a node that has them all."));
    }
    check_replicas(request, &needs)
}

/// Whether a node has devices enough for each group of requests that compete for the same ones.
fn suffice_together(needs: &[Need], node: &str) -> bool {
    let demands: Vec<(usize, BTreeSet<usize>)> = needs
        .iter()
        .filter_map(Need::exclusive_way)
        .map(|way| (way.request.fewest(), way.on(node).map(|(place, _)| place).collect()))
        .collect();
    let all: BTreeSet<usize> = demands.iter().flat_map(|(_, devices)| devices).copied().collect();
    demands.iter().map(|(_, devices)| devices).chain([&all]).all(|group| {
        let within = demands.iter().filter(|(_, devices)| devices.is_subset(group));
        within.map(|(count, _)| *count).fold(0, usize::saturating_add) <= group.len()
    })
}

/// Finds a request for which the whole cluster has too few devices to serve every replica.
fn check_replicas(Request { workload, pod, cluster }: Request, needs: &[Need]) -> Option<Finding> {
    let keeps_devices = pod.spec.restart_policy.text() == "Always" && workload.controller() != Controller::DaemonSet;
    if !keeps_devices || !cluster.assumptions.complete {
        return None;
    }
    let replicas = u64::from(workload.replicas());
    needs.iter().filter(|need| need.used.is_template).find_map(|need| {
        let way = need.exclusive_way()?;
        let room = (way.devices.len() / way.request.fewest()) as u64;
        let cause = || format!("there are devices for {room} of {}", counted(replicas, "replica"));
        let finding = (room < replicas).then(|| need.finding(cause()).sparing_first_pod(true))?;
        Some(finding.consequence("The other replicas stay Pending.").fix("Run fewer replicas, or add devices."))
    })
}

impl<'a> Need<'a> {
    /// `None` if the devices of one of its classes were not given.
    fn of(used: &'a UsedClaim<'a>, request: &'a DeviceRequest, cluster: &'a Cluster) -> Option<Self> {
        let constraints = used.claim.constraints.iter().filter(|it| !it.match_attribute.is_empty());
        let own = constraints.filter(|it| it.requests.is_empty() || it.requests.contains(&request.name));
        let alike: Vec<&str> = own.map(|it| it.match_attribute.as_str()).collect();
        let ways: Vec<Way> = request.ways().map(|way| Way::of(way, &alike, cluster)).collect::<Option<_>>()?;
        (!ways.is_empty()).then_some(Self { used, name: &request.name, ways })
    }

    fn is_met_on(&self, node: &str) -> bool {
        self.ways.iter().any(|way| way.most_on(node) >= way.request.fewest())
    }

    /// Its only way, if that keeps its devices from every other request.
    fn exclusive_way(&self) -> Option<&Way<'a>> {
        let [way] = self.ways.as_slice() else { return None };
        (!way.request.admin_access && !way.devices.values().any(|(_, device)| device.is_shareable())).then_some(way)
    }

    /// Why no node meets it, told of its last way.
    fn shortage(&self, nodes: &BTreeSet<&str>) -> String {
        let Some(way) = self.ways.last() else { return String::new() };
        let (class, wanted) = (&way.request.device_class_name, counted(way.request.fewest() as u64, "device"));
        match (nodes.iter().map(|node| way.most_on(node)).max().unwrap_or(0), &way.error) {
            (_, Some(error)) => format!("its selector fails for a device of class {class}: {error}"),
            _ if way.devices.is_empty() => format!("no device of class {class} matches its selectors"),
            (most, _) => format!("it needs {wanted} of class {class}, and no node has more than {most} that suit"),
        }
    }

    fn finding(&self, cause: String) -> Finding {
        let message = format!("cannot allocate all claims: request {}: {cause}", self.name);
        unschedulable(path!(spec.resourceClaims[self.used.index]), message)
    }
}

impl<'a> Way<'a> {
    /// `None` unless some given device is of its class: the driver may yet be installed, or its slices were left out.
    fn of(request: &'a DeviceRequest, alike: &[&'a str], cluster: &'a Cluster) -> Option<Self> {
        let class = cluster.objects.device_classes.get(&request.device_class_name).filter(|it| !it.is_empty())?;
        let slices = cluster.objects.device_slices.values();
        let all = slices.flat_map(|slice| slice.devices.iter().map(move |device| (slice, device))).enumerate();
        let mut devices: BTreeMap<_, _> = all.filter(|(_, it)| selects(class, *it).unwrap_or(false)).collect();
        if devices.is_empty() {
            return None;
        }
        let mut error = None;
        devices.retain(|_, it| {
            selects(&request.selectors, *it).map_err(|text| error.get_or_insert(text)).unwrap_or(false)
        });
        Some(Self { request, devices, alike: alike.into(), error })
    }

    /// The devices that a node may be able to use.
    fn on(&self, node: &str) -> impl Iterator<Item = (usize, (&'a Slice, &'a Device))> {
        let all = self.devices.iter().map(|(place, it)| (*place, *it));
        all.filter(move |(_, (slice, _))| slice.node_name.is_empty() || slice.node_name == node)
    }

    /// The most devices that a node could give it.
    fn most_on(&self, node: &str) -> usize {
        let mut groups = BTreeMap::<Vec<String>, usize>::new();
        for (_, (slice, device)) in self.on(node) {
            let value = |name: &&str| match device.attribute(&slice.driver, name)? {
                // Versions and lists agree in more ways than by their text.
                (kind, value) if ["bool", "int", "string"].contains(&kind.as_str()) => Some(value.to_string()),
                _ => Some(String::new()),
            };
            let Some(values) = self.alike.iter().map(value).collect() else { continue };
            let count = groups.entry(values).or_default();
            *count = if device.is_shareable() { usize::MAX } else { count.saturating_add(1) };
        }
        groups.into_values().max().unwrap_or(0)
    }
}

fn selects(selectors: &[Selector], (slice, device): (&Slice, &Device)) -> Result<bool, String> {
    selectors.iter().try_fold(true, |so_far, selector| Ok(so_far && selector.may_select(&slice.driver, device)?))
}
