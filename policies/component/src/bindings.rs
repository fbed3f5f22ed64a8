//! The WIT's types, and the traits of its exports.

wit_bindgen::generate!({ path: "../../wit", world: "policy" });
