//! Dynamic resource allocation: what claims ask for, and the devices that drivers publish. Any version of the API.

use podfate_cel::{Error, Program, Scope, Value as Cel};
use serde::Deserialize;
use serde_json::Value;

use crate::base::prelude::*;
use crate::base::quantity::Quantity;
use crate::base::{InputError, json};

/// A CEL expression that a device must satisfy.
#[derive(Debug, Deserialize)]
#[serde(from = "WrittenSelector")]
pub(crate) struct Selector(Option<Program>);

#[derive(Default, Deserialize)]
#[serde(default)]
struct WrittenSelector {
    cel: Labels,
}

impl From<WrittenSelector> for Selector {
    fn from(written: WrittenSelector) -> Self {
        Self(written.cel.get("expression").and_then(|source| Program::compile(source).ok()))
    }
}

impl Selector {
    /// Whether it may select the device, or else the error of evaluating it. What is not known may.
    pub fn may_select(&self, driver: &str, device: &Device) -> Result<bool, String> {
        let Some(program) = &self.0 else { return Ok(true) };
        let mut scope = Scope::default();
        scope.bind("device", device.as_cel(driver));
        match program.test(&scope) {
            Ok(is_selected) => Ok(is_selected),
            Err(Error::Unknown(_)) => Ok(true),
            Err(Error::Failed(text)) => Err(text),
        }
    }
}

/// The devices that a ResourceClaim or its template asks for.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct DeviceClaim {
    pub requests: Vec<DeviceRequest>,
    pub constraints: Vec<Constraint>,
    /// Whether it has its devices already.
    #[serde(skip)]
    pub is_allocated: bool,
}

impl DeviceClaim {
    /// Reads the claim whose spec is at `spec`.
    pub(in crate::cluster) fn read(object: &Value, spec: FieldPath) -> Result<Self, InputError> {
        let is_allocated = !json::at(object, "status.allocation").is_null();
        Ok(Self { is_allocated, ..json::read_field(object, path!(spec, devices))? })
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Constraint {
    /// The names of the requests that it holds for. None means all.
    pub requests: Vec<String>,
    pub match_attribute: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct DeviceRequest {
    pub name: String,
    pub device_class_name: String,
    pub selectors: Vec<Selector>,
    pub admin_access: bool,
    count: Option<i64>,
    exactly: Option<Box<Self>>,
    first_available: Vec<Self>,
}

impl DeviceRequest {
    /// The ways in which it can be met, of which one is enough.
    pub fn ways(&self) -> impl Iterator<Item = &Self> {
        let ways = [self].into_iter().chain(self.exactly.as_deref()).chain(&self.first_available);
        ways.filter(|way| !way.device_class_name.is_empty())
    }

    /// The fewest devices that one way takes. A request for all has no count, and needs one.
    pub fn fewest(&self) -> usize {
        self.count.and_then(|count| usize::try_from(count).ok()).unwrap_or(1).max(1)
    }
}

/// The spec of a ResourceSlice.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Slice {
    pub driver: String,
    /// The one node that can use its devices. Empty if several may.
    pub node_name: String,
    pub devices: Vec<Device>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Device {
    /// Each has one entry, whose key is its type.
    attributes: BTreeMap<String, BTreeMap<String, Value>>,
    capacity: BTreeMap<String, Capacity>,
    allow_multiple_allocations: bool,
    /// Where `v1beta1` has the other fields.
    basic: Option<Box<Self>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Capacity {
    value: Quantity,
}

impl Device {
    fn fields(&self) -> &Self {
        self.basic.as_deref().unwrap_or(self)
    }

    /// Whether several requests can have it at once.
    pub fn is_shareable(&self) -> bool {
        self.fields().allow_multiple_allocations
    }

    /// An attribute's type and value, by its name with the domain.
    pub fn attribute(&self, driver: &str, name: &str) -> Option<(&String, &Value)> {
        let attributes = &self.fields().attributes;
        attributes
            .get(name)
            .or_else(|| attributes.get(name.strip_prefix(driver)?.strip_prefix('/')?))?
            .first_key_value()
    }

    /// The device as a selector sees it.
    fn as_cel<'a>(&'a self, driver: &'a str) -> Cel<'a> {
        const UNREADABLE: Cel = Cel::Unknown("a value of the device");
        let attributes = self.fields().attributes.iter().map(|(name, typed)| {
            let value = match typed.first_key_value().map(|(kind, value)| (kind.as_str(), value)) {
                Some(("bool" | "int" | "string", value)) => Cel::json(value),
                Some(("version", Value::String(text))) => Cel::semver(text).unwrap_or(UNREADABLE),
                _ => UNREADABLE,
            };
            (name, value)
        });
        let capacity = self.fields().capacity.iter();
        let capacity = capacity.map(|(name, size)| (name, Cel::quantity(&size.value.0).unwrap_or(UNREADABLE)));
        Cel::map([
            ("driver", driver.into()),
            ("attributes", by_domain(attributes, driver)),
            ("capacity", by_domain(capacity, driver)),
            ("allowMultipleAllocations", self.is_shareable().into()),
        ])
    }
}

/// Groups values by the domain of their names, which is the driver's unless they have one. Any other domain is empty.
fn by_domain<'a>(values: impl Iterator<Item = (&'a String, Cel<'a>)>, driver: &'a str) -> Cel<'a> {
    let mut domains = BTreeMap::<_, Vec<_>>::new();
    for (name, value) in values {
        let (domain, name) = name.split_once('/').unwrap_or((driver, name));
        domains.entry(domain).or_default().push((name, value));
    }
    Cel::map_with_default(domains.into_iter().map(|(domain, values)| (domain, Cel::map(values))), Cel::map([]))
}
