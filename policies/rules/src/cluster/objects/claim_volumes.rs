//! The class and the volumes that a given claim is likely to get.

use super::storage::class_of;
use super::store::Objects;
use crate::base::prelude::*;

impl Objects {
    /// The class that a claim gets if it names none. Of several defaults the newest counts, which is not known.
    pub fn default_class(&self) -> Option<&str> {
        let mut defaults = self.storage_classes.iter().filter(|(_, class)| class.is_default());
        defaults.next().filter(|_| defaults.next().is_none()).map(|(name, _)| name.as_str())
    }

    fn class_of_claim(&self, namespace: &str, name: &str) -> Option<&str> {
        let claim = self.claims.get(namespace, name)?;
        class_of(&claim.metadata, &claim.spec.storage_class_name).or_else(|| self.default_class())
    }

    /// The provisioner of a given claim's class, unless the claim names its volume.
    pub fn provisioner_of_claim(&self, namespace: &str, name: &str) -> Option<&str> {
        let class = self.storage_classes.get(self.class_of_claim(namespace, name)?)?;
        self.claims.get(namespace, name)?.spec.volume_name.given().is_none().then_some(&class.provisioner)
    }

    /// The given volumes that a given claim may get: its own, or else one of each lot that is free in its class.
    pub fn likely_volumes(&self, namespace: &str, name: &str) -> Vec<&v1::PersistentVolumeSpec> {
        if let Some(own) = self.volume_of_claim(namespace, name) {
            return own.spec.iter().collect();
        }
        let is_open = self.claims.get(namespace, name).is_some_and(|claim| claim.spec.volume_name.given().is_none());
        let class = self.class_of_claim(namespace, name).filter(|_| is_open);
        let lots = class.into_iter().flat_map(|class| self.free_volumes().lots(class, None));
        lots.filter_map(|lot| lot.first()?.spec.as_ref()).collect()
    }
}
