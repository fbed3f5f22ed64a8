//! Reads a shell script as far as it is made of simple commands, pipelines and `&&` and `||` lists.

use core::iter::Peekable;
use core::str::Chars;

use super::words::Word;
use crate::base::prelude::*;

#[derive(Default)]
pub(super) struct Command {
    pub words: Vec<Word>,
    /// The files that its output is sent to.
    pub outputs: Vec<Word>,
}

/// How a command follows the one before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joint {
    First,
    And,
    Or,
    Pipe,
}

/// The commands up to a `;` or a line's end.
pub(super) type List = Vec<(Joint, Command)>;

pub(super) struct Script {
    /// The lists before the first thing that is not understood.
    pub lists: Vec<List>,
    /// Whether they are the whole script.
    pub is_whole: bool,
}

pub(super) fn read(text: &str) -> Script {
    let (mut reader, mut lists) = (Reader(text.chars().peekable()), Vec::new());
    loop {
        reader.skip_blanks(true);
        if reader.0.peek().is_none() {
            return Script { lists, is_whole: true };
        }
        match reader.list() {
            Some(list) => lists.push(list),
            None => return Script { lists, is_whole: false },
        }
    }
}

/// Each method gives `None` for what is not understood.
struct Reader<'t>(Peekable<Chars<'t>>);

impl Reader<'_> {
    fn take(&mut self, wanted: char) -> bool {
        self.0.next_if_eq(&wanted).is_some()
    }

    /// Passes over spaces, comments and escaped line ends, and over plain line ends too if `across_lines`.
    fn skip_blanks(&mut self, across_lines: bool) {
        loop {
            if self.take('#') {
                while self.0.next_if(|c| *c != '\n').is_some() {}
            } else if self.0.clone().take(2).eq(['\\', '\n']) {
                self.0.nth(1);
            } else if !(self.take(' ') || self.take('\t') || (across_lines && self.take('\n'))) {
                return;
            }
        }
    }

    fn list(&mut self) -> Option<List> {
        let (mut list, mut joint) = (List::new(), Joint::First);
        loop {
            list.push((joint, self.command()?));
            joint = match self.0.next() {
                None | Some(';' | '\n') => return Some(list),
                Some('&') if self.take('&') => Joint::And,
                Some('|') if self.take('|') => Joint::Or,
                Some('|') => Joint::Pipe,
                _ => return None,
            };
            self.skip_blanks(true);
        }
    }

    fn command(&mut self) -> Option<Command> {
        let mut command = Command::default();
        loop {
            self.skip_blanks(false);
            if self.0.clone().take(2).eq(['1', '>']) || self.0.clone().take(2).eq(['2', '>']) {
                self.0.next();
            }
            if self.take('>') {
                let is_descriptor = self.take('&');
                self.take('>');
                self.skip_blanks(false);
                command.outputs.extend(Some(self.word()?).filter(|_| !is_descriptor));
            } else if self.0.peek().is_none_or(|c| ";\n&|".contains(*c)) {
                return (!command.words.is_empty() || !command.outputs.is_empty()).then_some(command);
            } else {
                command.words.push(self.word()?);
            }
        }
    }

    fn word(&mut self) -> Option<Word> {
        let (mut text, mut is_literal, mut is_quoted, mut is_empty) = (String::new(), true, false, true);
        while let Some(c) = self.0.next_if(|c| is_quoted || !" \t\n;&|>".contains(*c)) {
            is_empty = false;
            match c {
                '"' => is_quoted = !is_quoted,
                '`' => return None,
                '$' => {
                    self.variable()?;
                    is_literal = false;
                }
                '\\' => match self.0.next()? {
                    '\n' => {}
                    other if is_quoted && !"$`\"\\".contains(other) => text.extend(['\\', other]),
                    other => text.push(other),
                },
                _ if is_quoted => text.push(c),
                '\'' => {
                    text.extend(core::iter::from_fn(|| self.0.next_if(|c| *c != '\'')));
                    self.0.next()?;
                }
                '(' | ')' | '<' => return None,
                '*' | '?' | '~' | '{' | '}' => is_literal = false,
                // A lone bracket is the command `test`.
                '[' if self.0.peek() != Some(&' ') => is_literal = false,
                _ => text.push(c),
            }
        }
        (!is_quoted && !is_empty).then(|| is_literal.then_some(text))
    }

    /// Passes over a plain variable after its `$`.
    fn variable(&mut self) -> Option<()> {
        let is_braced = self.take('{');
        let length = core::iter::from_fn(|| self.0.next_if(|c| c.is_ascii_alphanumeric() || *c == '_')).count();
        (length > 0 && (!is_braced || self.take('}'))).then_some(())
    }
}
