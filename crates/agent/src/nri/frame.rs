//! NRI's two framings, without I/O: a socket carries two channels, and each channel is a stream of ttrpc messages.

use bytes::{Buf, BufMut, Bytes, BytesMut};

pub const REQUEST: u8 = 1;
pub const RESPONSE: u8 = 2;

const FRAME_HEADER: usize = 8;
const MESSAGE_HEADER: usize = 10;
const MAX_BODY: usize = 4 << 20;
const MAX_FRAME: usize = MESSAGE_HEADER + MAX_BODY;
/// The runtime reads a whole frame into a buffer of this size.
const MAX_SENT_FRAME: usize = 4096;

/// Named after the side that answers on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Plugin = 1,
    Runtime = 2,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub channel: Channel,
    pub stream: u32,
    pub kind: u8,
    pub body: Bytes,
}

/// After one of these, no later message boundary can be trusted.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FrameError {
    #[error("a frame names the unknown channel {0}")]
    UnknownChannel(u32),
    #[error("a frame of {0} bytes is over the limit of 4 MiB")]
    FrameTooLong(usize),
    #[error("a message of {0} bytes is over the limit of 4 MiB")]
    MessageTooLong(usize),
}

#[derive(Default)]
pub struct Decoder {
    socket: BytesMut,
    plugin: BytesMut,
    runtime: BytesMut,
}

impl Decoder {
    pub fn push(&mut self, bytes: &[u8]) {
        self.socket.extend_from_slice(bytes);
    }

    /// `None` until more bytes are pushed.
    pub fn next_message(&mut self) -> Result<Option<Message>, FrameError> {
        loop {
            for (channel, buffer) in [(Channel::Plugin, &mut self.plugin), (Channel::Runtime, &mut self.runtime)] {
                if let Some(message) = take_message(channel, buffer)? {
                    return Ok(Some(message));
                }
            }
            let Some(mut header) = self.socket.get(..FRAME_HEADER) else { return Ok(None) };
            let buffer = match header.get_u32() {
                1 => &mut self.plugin,
                2 => &mut self.runtime,
                other => return Err(FrameError::UnknownChannel(other)),
            };
            let length = header.get_u32() as usize;
            if length > MAX_FRAME {
                return Err(FrameError::FrameTooLong(length));
            }
            let Some(content) = self.socket.get(FRAME_HEADER..FRAME_HEADER + length) else { return Ok(None) };
            buffer.extend_from_slice(content);
            self.socket.advance(FRAME_HEADER + length);
            release_if_empty(&mut self.socket);
        }
    }
}

fn take_message(channel: Channel, buffer: &mut BytesMut) -> Result<Option<Message>, FrameError> {
    let Some(mut header) = buffer.get(..MESSAGE_HEADER) else { return Ok(None) };
    let (length, stream, kind) = (header.get_u32() as usize, header.get_u32(), header.get_u8());
    if length > MAX_BODY {
        return Err(FrameError::MessageTooLong(length));
    }
    if buffer.len() < MESSAGE_HEADER + length {
        return Ok(None);
    }
    buffer.advance(MESSAGE_HEADER);
    let body = buffer.split_to(length).freeze();
    release_if_empty(buffer);
    Ok(Some(Message { channel, stream, kind, body }))
}

/// The first list of pods may take megabytes, which should not stay allocated.
fn release_if_empty(buffer: &mut BytesMut) {
    if buffer.is_empty() {
        *buffer = BytesMut::new();
    }
}

impl Message {
    pub fn encode(&self) -> Vec<u8> {
        let mut message = Vec::with_capacity(MESSAGE_HEADER + self.body.len());
        message.put_u32(self.body.len() as u32);
        message.put_u32(self.stream);
        message.put_slice(&[self.kind, 0]);
        message.put_slice(&self.body);
        let mut frames = Vec::with_capacity(FRAME_HEADER + message.len());
        for content in message.chunks(MAX_SENT_FRAME) {
            frames.put_u32(self.channel as u32);
            frames.put_u32(content.len() as u32);
            frames.put_slice(content);
        }
        frames
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8], read_size: usize) -> Result<Vec<Message>, FrameError> {
        let mut decoder = Decoder::default();
        let mut messages = Vec::new();
        for read in bytes.chunks(read_size) {
            decoder.push(read);
            while let Some(message) = decoder.next_message()? {
                messages.push(message);
            }
        }
        Ok(messages)
    }

    fn frame(channel: u32, content: &[u8]) -> Vec<u8> {
        [&channel.to_be_bytes(), &(content.len() as u32).to_be_bytes(), content].concat()
    }

    fn message(channel: Channel, stream: u32, body: &[u8]) -> Message {
        Message { channel, stream, kind: REQUEST, body: Bytes::copy_from_slice(body) }
    }

    #[test]
    fn headers_are_big_endian() {
        let expected = [0, 0, 0, 2, 0, 0, 0, 12, 0, 0, 0, 2, 0, 0, 0, 3, 1, 0, b'h', b'i'];
        assert_eq!(message(Channel::Runtime, 3, b"hi").encode(), expected);
    }

    #[test]
    fn reads_of_any_size_give_the_same_messages() {
        let sent = [message(Channel::Plugin, 1, &[7; 9000]), message(Channel::Runtime, 3, b"")];
        let bytes = [sent[0].encode(), sent[1].encode()].concat();
        for read_size in [1, 7, 4096, bytes.len()] {
            assert_eq!(decode(&bytes, read_size).unwrap(), sent, "{read_size} bytes at a time");
        }
    }

    #[test]
    fn frames_need_not_match_messages() {
        let [a, b, c] =
            [message(Channel::Plugin, 1, b"a"), message(Channel::Plugin, 3, b"b"), message(Channel::Runtime, 1, b"c")];
        let both = [&a.encode()[FRAME_HEADER..], &b.encode()[FRAME_HEADER..]].concat();
        let bytes = [frame(1, &both[..4]), c.encode(), frame(1, b""), frame(1, &both[4..])].concat();
        assert_eq!(decode(&bytes, bytes.len()).unwrap(), [c, a, b]);
    }

    #[test]
    fn the_longest_message_passes_and_a_longer_one_is_refused_at_its_header() {
        let longest = message(Channel::Plugin, 1, &vec![0; MAX_BODY]);
        assert!(decode(&longest.encode(), 65536).unwrap() == [longest]);
        let header = [&(MAX_BODY as u32 + 1).to_be_bytes()[..], &[0, 0, 0, 1, 1, 0]].concat();
        assert_eq!(decode(&frame(1, &header), 64), Err(FrameError::MessageTooLong(MAX_BODY + 1)));
    }

    #[test]
    fn bad_frame_headers_are_errors() {
        assert_eq!(decode(&frame(9, b"x"), 64), Err(FrameError::UnknownChannel(9)));
        assert_eq!(decode(&[0, 0, 0, 1, 255, 255, 255, 255], 64), Err(FrameError::FrameTooLong(u32::MAX as usize)));
    }
}
