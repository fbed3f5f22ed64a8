//! Bytes to text: UTF-8, or UTF-16 with a byte order mark.

use std::borrow::Cow;

const NOT_TEXT: &str = "the file is not text in UTF-8, or in UTF-16 with a byte order mark";

/// Decodes by the byte order mark, and as UTF-8 without one. As in kubectl, invalid bytes become U+FFFD.
///
/// YAML and JSON never hold a zero, so a result with one is refused.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, &'static str> {
    let text = match encoding_rs::UTF_8.decode(&bytes).0 {
        Cow::Owned(text) => text,
        // A large file is not copied.
        Cow::Borrowed(text) => {
            bytes.drain(..bytes.len() - text.len());
            String::from_utf8(bytes).map_err(|_| NOT_TEXT)?
        }
    };
    if text.contains('\0') { Err(NOT_TEXT) } else { Ok(text) }
}
