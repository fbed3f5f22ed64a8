//! Whether a shell script is certain to end with an error, because one of its commands is.

use super::fault::Fault;
use super::script::{self, Command, Joint, List};
use super::words::{Word, tool_name};
use super::{tools, writes};
use crate::base::prelude::*;
use crate::stages::runtime::container::command_errors::NOT_FOUND;
use crate::stages::runtime::container::process::Process;

/// The most commands that are judged in one script.
const MOST_COMMANDS: usize = 200;

/// The reserved words, and the built-in commands that can end a script or change what its later commands mean.
const STEERING: &str = "! . [[ alias break builtin case command continue coproc declare do done elif else enable esac \
    eval exec exit fi for function hash if kill let local logout read readonly return select set shopt source then \
    time trap typeset unalias unset until while";

/// Built-in commands that change no file.
const BUILT_IN: &str = ": [ cd echo export false getopts printf pwd shift test times true type ulimit umask wait";

/// Tools that bring no new program.
const HARMLESS: &str = "cat chmod chown date hostname id ls mkdir sleep touch";

/// Tools that no busybox has. Its shell may run its own tools without looking at PATH.
const NEVER_IN_BUSYBOX: &str = "apk apt apt-get aws curl dig dnf envsubst gcloud git helm java jq kubectl mongosh \
    mysql mysqladmin node npm openssl pg_isready pip psql python python3 redis-cli rsync ssh sudo yq yum";

fn is_among(name: &str, names: &str) -> bool {
    names.split_whitespace().any(|other| other == name)
}

/// A shell with a script in its arguments.
pub(super) struct Shell<'s, 'a> {
    process: &'s Process<'a>,
    program: &'s str,
    script: &'s str,
    /// The script's place among the container's words.
    pub script_at: usize,
    /// Whether it was started with `-e`.
    exits_on_error: bool,
}

impl<'s, 'a> Shell<'s, 'a> {
    pub fn of(process: &'s Process<'a>, words: &'s [Word]) -> Option<Self> {
        let program =
            words.first()?.as_deref().filter(|it| matches!(tool_name(it), Some("sh" | "ash" | "bash" | "dash")))?;
        let (options, count) = options(words.get(1..)?)?;
        // bash first runs the file that this names.
        let is_plain = options.contains('c') && process.environment.guess("BASH_ENV").is_none();
        let script = words.get(count + 1)?.as_deref().filter(|_| is_plain)?;
        Some(Self { process, program, script, script_at: count + 1, exits_on_error: options.contains('e') })
    }

    /// The failure that the script is certain to end with, unless an earlier one ends it.
    pub fn fault(&self) -> Option<Fault> {
        let script = script::read(self.script);
        if script.lists.iter().map(Vec::len).sum::<usize>() > MOST_COMMANDS {
            return None;
        }
        let container = self.process.context.container;
        let must_end = container.is_init && !container.is_sidecar();
        let (mut exits_on_error, mut is_pristine) = (self.exits_on_error, true);
        for (index, list) in script.lists.iter().enumerate() {
            if let Some(set) = set_options(list) {
                exits_on_error |= set.contains('e');
                continue;
            }
            let (chain, then_exits) = match list.split_last() {
                Some(((Joint::Or, last), chain)) if is_exit_with_error(last) => (chain, true),
                _ => (list.as_slice(), false),
            };
            // `-e` passes over a failure before `&&`.
            let is_one_pipeline = chain.iter().all(|(joint, _)| matches!(joint, Joint::First | Joint::Pipe));
            let is_last = script.is_whole && index + 1 == script.lists.len();
            let decides = (then_exits || is_last || (exits_on_error && is_one_pipeline))
                && chain.iter().all(|(joint, _)| *joint != Joint::Or);
            for (at, (_, command)) in chain.iter().enumerate() {
                let (words, is_exec) = match command.words.split_first() {
                    Some((Some(first), rest)) if first == "exec" => (rest, true),
                    _ => (command.words.as_slice(), false),
                };
                let name = words.first().map_or(Some(":"), Word::as_deref).filter(|name| !steers(name, words))?;
                let feeds_another = matches!(chain.get(at + 1), Some((Joint::Pipe, _)));
                if (decides || (is_exec && chain.len() == 1)) && !feeds_another {
                    let fault = self.fault_of(words, &command.outputs, is_pristine);
                    if fault.is_some() {
                        return fault;
                    }
                }
                let is_harmless = is_among(name, BUILT_IN) || is_among(name, HARMLESS) || is_assignment(name);
                // A command that never ends holds an init container's pod back too, but may be another container's job.
                if is_exec || (!must_end && (!is_harmless || is_among(name, "cat sleep wait"))) {
                    return None;
                }
                is_pristine &= is_harmless && command.outputs.is_empty() && !(name == "chmod" || name == "cd");
            }
        }
        None
    }

    /// Why one command fails. The container `is_pristine` if no earlier command can have brought a program.
    fn fault_of(&self, words: &[Word], outputs: &[Word], is_pristine: bool) -> Option<Fault> {
        let mut outputs = outputs.iter().flatten();
        outputs
            .find_map(|path| writes::refusal(self.process, "", path))
            .or_else(|| self.absence(words.first()?.as_deref().filter(|_| is_pristine)?))
            .or_else(|| tools::fault(self.process, words))
    }

    fn absence(&self, name: &str) -> Option<Fault> {
        let is_looked_up = || {
            let is_plain_shell = || self.process.program_name(self.program).is_some_and(|it| it == "dash");
            name.starts_with('/') || is_among(name, NEVER_IN_BUSYBOX) || (!name.contains('/') && is_plain_shell())
        };
        if is_among(name, BUILT_IN) || is_among(name, "bg chdir fg jobs") || is_assignment(name) || !is_looked_up() {
            return None;
        }
        let error = self.process.judge(name).err().filter(|error| *error.rule == NOT_FOUND)?;
        let message = format!("{name}: … not found");
        Some(Fault::new(message, error.cause, "Use an image that has the tool, or correct its name."))
    }
}

/// The letters of the options at the start of `words`, and how many words they take. `None` for an unusual one.
fn options(words: &[Word]) -> Option<(String, usize)> {
    let (mut letters, mut count) = (String::new(), 0);
    while let Some(more) = words.get(count).and_then(|word| word.as_deref()?.strip_prefix('-')) {
        if more.is_empty() || !more.chars().all(|letter| "ceuvxo".contains(letter)) {
            return None;
        }
        letters += more;
        count += 1;
        if more.contains('o') {
            letters += match words.get(count)?.as_deref()? {
                "errexit" => "e",
                "nounset" | "pipefail" | "xtrace" => "",
                _ => return None,
            };
            count += 1;
        }
    }
    Some((letters, count))
}

/// The letters of the options, if the list is just a `set` that turns usual ones on.
fn set_options(list: &List) -> Option<String> {
    let [(_, Command { words, .. })] = list.as_slice() else { return None };
    let (_, rest) = words.split_first().filter(|(first, _)| first.as_deref() == Some("set"))?;
    options(rest).filter(|(_, count)| *count == rest.len()).map(|(letters, _)| letters)
}

fn is_exit_with_error(command: &Command) -> bool {
    matches!(command.words.as_slice(), [Some(name), Some(code)] if name == "exit" && code.parse().is_ok_and(|it: u8| it > 0))
}

fn is_assignment(word: &str) -> bool {
    word.contains('=')
}

/// Whether a command may end the script, or change how later commands are found.
fn steers(name: &str, words: &[Word]) -> bool {
    let may_set_path = || words.iter().any(|word| word.as_deref().is_none_or(|word| word.starts_with("PATH")));
    is_among(name, STEERING)
        || (name == "export" && may_set_path())
        || (is_assignment(name) && (words.len() > 1 || may_set_path()))
}
