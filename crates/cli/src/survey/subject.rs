//! One object of one release, as the policy is asked about it.

use std::collections::HashMap;

use podfate_host::{Error, Fleet};
use podfate_manifests::Object;
use podfate_repository::{Applied, Delivery, Release};

use crate::baseline::{self, Place};
use crate::input::ask_with;
use crate::releases::{self, Rendering};

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub release: &'a Release,
    pub applied: &'a Applied,
    /// Its release's index, and its own there.
    pub place: (usize, usize),
    /// The name of the cluster that it is judged on, if the run has several.
    pub cluster: Option<&'a str>,
    /// What the release makes in its place before a change, which may be nothing.
    before: Option<&'a Object>,
}

/// The policy's `release` argument.
#[derive(serde::Serialize)]
struct Argument<'a> {
    #[serde(flatten)]
    delivery: &'a Delivery,
    place: Place,
}

type Key<'a> = (releases::Key<'a>, [Option<&'a str>; 3]);

/// Finds what each object was before a change.
pub struct Earlier<'a> {
    rendering: &'a Rendering,
    cluster: Option<&'a str>,
    objects: Option<HashMap<Key<'a>, &'a Object>>,
}

fn key<'a>(release: &'a Release, object: &'a Object) -> Key<'a> {
    (releases::key(release), [object.kind(), object.namespace(), object.name()])
}

impl<'a> Earlier<'a> {
    pub fn new(rendering: &'a Rendering, cluster: Option<&'a str>) -> Self {
        let of_release =
            |release: &'a Release| release.objects.iter().map(move |it| (key(release, &it.object), &it.object));
        Self {
            rendering,
            cluster,
            objects: rendering.before.as_ref().map(|it| it.releases.iter().flat_map(of_release).collect()),
        }
    }

    pub fn subject(&self, place: (usize, usize)) -> Subject<'a> {
        let release = &self.rendering.deployed.releases[place.0];
        let applied = &release.objects[place.1];
        let before = match &self.objects {
            Some(objects) if applied.object.rendered_from().is_some() => {
                objects.get(&key(release, &applied.object)).copied()
            }
            _ => Some(&applied.object),
        };
        Subject { release, applied, place, cluster: self.cluster, before }
    }
}

impl<'a> Subject<'a> {
    pub fn key(&self) -> Key<'a> {
        key(self.release, &self.applied.object)
    }

    pub fn ask<T: serde::de::DeserializeOwned>(&self, fleet: &Fleet, operation: &str) -> Result<T, Error> {
        let after = Some(self.applied.object.json()).filter(|after| self.before.is_none_or(|it| it.json() != *after));
        let (Release { environment, name, .. }, object) = (self.release, &self.applied.object);
        let folder = baseline::folder_of(
            object.rendered_from(),
            if object.rendered_from().is_some() { "" } else { object.file() },
        );
        let place = Place::new(self.cluster, Some(environment), Some(name), folder);
        let release =
            serde_json::to_string(&Argument { delivery: &self.applied.delivery, place }).map_err(Error::BadAnswer)?;
        ask_with(
            fleet,
            operation,
            &[("object", self.before.map(Object::json)), ("after", after), ("release", Some(&release))],
        )
    }
}
