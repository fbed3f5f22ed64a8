//! Bytes to text: UTF-8, or UTF-16 with a byte order mark.

/// As in kubectl, bytes that are not valid in the encoding become U+FFFD.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, &'static str> {
    match bytes.as_slice() {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Err("the file is UTF-32; save it as UTF-8"),
        [0xFF, 0xFE, rest @ ..] => return Ok(utf16(rest, u16::from_le_bytes)),
        [0xFE, 0xFF, rest @ ..] => return Ok(utf16(rest, u16::from_be_bytes)),
        [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
            return Err("the file looks like UTF-16 without a byte order mark; save it as UTF-8");
        }
        [0x1F, 0x8B, ..] | [b'P', b'K', 3, 4, ..] => {
            return Err("the file is compressed; unpack it, or render a chart with `helm template`");
        }
        head if head.iter().take(1024).any(|&byte| byte == 0) => return Err("the file is binary, not YAML or JSON"),
        [0xEF, 0xBB, 0xBF, ..] => drop(bytes.drain(..3)),
        _ => {}
    }
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let units = pairs.iter().copied().map(unit).chain(odd.first().map(|_| 0xFFFD));
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}
