//! Just enough protobuf to play a runtime. It shares no declaration with the agent, so a wrong tag there shows.

#[derive(Clone, Default)]
pub struct Proto(pub Vec<u8>);

impl AsRef<[u8]> for Proto {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Proto {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn number(self, tag: u64, value: u64) -> Self {
        self.varint(tag << 3).varint(value)
    }

    /// A string or a message.
    pub fn with(self, tag: u64, value: impl AsRef<[u8]>) -> Self {
        let mut message = self.varint(tag << 3 | 2).varint(value.as_ref().len() as u64);
        message.0.extend(value.as_ref());
        message
    }

    fn varint(mut self, mut value: u64) -> Self {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }

    /// The number, or else the content, of the field `tag`. Zero and empty if it is absent.
    pub fn get(&self, tag: u64) -> (u64, Self) {
        let mut rest = &self.0[..];
        while !rest.is_empty() {
            let (key, number) = (take_varint(&mut rest), take_varint(&mut rest));
            let content = rest.split_off(..if key & 7 == 2 { number as usize } else { 0 }).unwrap();
            if key >> 3 == tag {
                return (number, Self(content.to_vec()));
            }
        }
        Default::default()
    }

    pub fn text(&self, tag: u64) -> String {
        String::from_utf8(self.get(tag).1.0).unwrap()
    }
}

fn take_varint(bytes: &mut &[u8]) -> u64 {
    let byte = u64::from(*bytes.split_off_first().unwrap());
    if byte < 0x80 { byte } else { byte & 0x7f | take_varint(bytes) << 7 }
}
