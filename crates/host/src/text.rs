//! Requests and answers to and from the JSON text in which they cross.

use crate::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub(crate) fn write(input: &str, value: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(value).map_err(|error| Error::not_json(input, None, &error))
}

pub(crate) fn read<T: DeserializeOwned>(answer: &str) -> Result<T, Error> {
    serde_json::from_str(answer).map_err(Error::BadAnswer)
}

pub(crate) fn read_object(answer: &str) -> Result<Value, Error> {
    read::<Map<String, Value>>(answer).map(Value::Object)
}
