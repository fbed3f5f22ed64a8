//! Reads the documents that stand as text in a field of another.

use std::sync::Arc;

use crate::{Object, Step, Written, read_bytes};

impl Object {
    /// The documents in `text`, which is the value of `field`, such as an inline patch.
    ///
    /// Where the text is a block scalar, their fields have their own lines in its file. Otherwise they stand at `field`.
    pub fn embedded(&self, field: &[Step], text: &str) -> Vec<Object> {
        let mut objects = read_bytes(self.file(), text).objects;
        let written = self.written(field);
        if let Written::At(outer, field) = &written {
            if field.is_empty() {
                // A generator made the text of this very file.
                return vec![outer.clone()];
            }
            let key = outer.span(field);
            let indentation = |line: &str| line.len() - line.trim_start().len();
            let below = outer.source.text.lines().skip(key.line);
            let least = below.clone().find(|line| !line.trim().is_empty()).map_or(0, indentation);
            let block = below.take_while(|line| line.trim().is_empty() || indentation(line) >= least);
            // Empty lines in place of all else keep every position as it is.
            let block = block.map(|line| if line.trim_end().get(least..) == Some("---") { "---" } else { line });
            let in_place = "\n".repeat(key.line) + &block.collect::<Vec<_>>().join("\n") + "\n";
            let in_place = read_bytes(&key.file, in_place).objects;
            if key.text.contains('|') && in_place.len() == objects.len() {
                return in_place;
            }
        }
        let origin = Arc::new(if text.trim().contains('\n') { written.roughly() } else { written });
        objects
            .iter_mut()
            .for_each(|object| object.set_origin(self.rendered_from().unwrap_or_default(), origin.clone()));
        objects
    }
}
