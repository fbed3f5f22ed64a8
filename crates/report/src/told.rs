//! A key that may be null, and that an older policy does not give at all.

use serde::{Deserialize, Deserializer, Serialize};

/// The value of such a key. A field of this type needs `#[serde(default)]`, or an absent key reads as null.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Told<T>(Option<Option<T>>);

impl<T> Told<T> {
    pub(crate) fn is_untold(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn value(&self) -> Option<&T> {
        self.0.as_ref()?.as_ref()
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Told<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Some(Option::deserialize(deserializer)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn null_stays_null_and_an_absent_key_stays_absent() {
        #[derive(Serialize, Deserialize)]
        struct Answer {
            #[serde(default, skip_serializing_if = "Told::is_untold")]
            starts: Told<bool>,
        }
        for text in ["{}", r#"{"starts":null}"#, r#"{"starts":false}"#] {
            assert_eq!(serde_json::to_string(&serde_json::from_str::<Answer>(text).unwrap()).unwrap(), text);
        }
    }
}
