//! What keeps one call of a standard tool from succeeding.

use super::fault::Fault;
use super::words::{Word, file_name, tool_name};
use super::writes;
use crate::base::prelude::*;
use crate::model::capabilities;
use crate::stages::runtime::container::item::{Item, Program};
use crate::stages::runtime::container::process::Process;

const NOT_PERMITTED: &str = "Operation not permitted";

/// One call, with its options apart from its operands.
struct Call<'c, 'a> {
    process: &'c Process<'a>,
    /// The first word, as it was written.
    program: &'c str,
    tool: &'c str,
    options: Vec<&'c str>,
    operands: Vec<&'c str>,
}

pub(super) fn fault(process: &Process, words: &[Word]) -> Option<Fault> {
    // A word that is not known may be any option.
    let words: Vec<&str> = words.iter().map(Word::as_deref).collect::<Option<_>>()?;
    let (program, tool, rest) = match words.as_slice() {
        [program, tool, rest @ ..] if tool_name(program) == Some("busybox") => (*program, *tool, rest),
        [program, rest @ ..] => (*program, tool_name(program)?, rest),
        [] => return None,
    };
    let (options, operands) = rest.iter().partition(|word| word.starts_with('-'));
    Call { process, program, tool, options, operands }.fault()
}

impl Call<'_, '_> {
    fn fault(&self) -> Option<Fault> {
        let Self { process, tool, .. } = *self;
        let write = |path: &&str| writes::refusal(process, tool, path);
        match (tool, self.operands.as_slice()) {
            ("chown" | "chgrp" | "chmod", [value, paths @ ..]) if self.has_only("Rchv") => {
                let is_recursive = self.has('R');
                let below = |path: &&str| writes::refusal_below(process, tool, path).filter(|_| is_recursive);
                let of_owner = |path: &&str| self.change_of_owner(value, path).filter(|_| tool == "chown");
                paths.iter().find_map(|path| write(path).or_else(|| of_owner(path)).or_else(|| below(path)))
            }
            ("touch", paths) if self.has_only("") => paths.iter().find_map(write),
            ("mkdir", paths) if self.has_only("pv") => {
                paths.iter().filter(|path| writes::is_absent(process, path)).find_map(write)
            }
            ("cp", [.., source, target]) if self.has_only("LRafprv") => match process.files.find(target).ok()?.item {
                Item::Absent | Item::File(..) => write(target),
                Item::Directory(_) if !matches!(file_name(source), "" | "." | "..") => {
                    let copy = format!("{target}/{}", file_name(source));
                    write(&copy.as_str()).filter(|_| writes::is_absent(process, &copy))
                }
                _ => None,
            },
            ("sed", [_, paths @ ..]) if self.options == ["-i"] => paths.iter().find_map(write),
            ("sysctl", [_, ..]) if self.has_only("qw") && self.operands.iter().all(|it| it.contains('=')) => {
                self.sysctl()
            }
            ("ip", ["addr" | "address" | "link" | "route" | "rule", "add", _, ..]) if self.has_only("46") => {
                self.lack_of("NET_ADMIN", &format!("… {NOT_PERMITTED}"))
            }
            ("iptables" | "ip6tables", _) if ["-A", "-I", "-N", "-P"].iter().any(|it| self.options.contains(it)) => {
                self.lack_of("NET_ADMIN", "… Permission denied (you must be root)")
            }
            ("mount", [_, _, ..]) if self.has_only("ot") => self.lack_of("SYS_ADMIN", "mount: … permission denied"),
            _ => None,
        }
    }

    fn has(&self, letter: char) -> bool {
        self.options.iter().any(|option| option.contains(letter))
    }

    /// Whether its options are all short ones among `letters`.
    fn has_only(&self, letters: &str) -> bool {
        self.options.iter().all(|option| option.len() > 1 && option.chars().skip(1).all(|it| letters.contains(it)))
    }

    /// Why the tool lacks a capability, if it does. Only root keeps the container's, unless the program's file has it.
    fn why_without(&self, capability: &str) -> Option<(String, &'static str)> {
        let (identity, tool) = (&self.process.identity, self.tool);
        if !identity.has(u8::try_from(capabilities::number(capability)?).ok()?) {
            let fix = "Add the capability and run this container as root, or do without the command.";
            return Some((format!("{tool} needs the capability {capability}, which the container lacks"), fix));
        }
        let uid = identity.uid().filter(|uid| *uid != 0 && !self.may_raise_its_rights())?;
        let fix = "Run this container with runAsUser: 0, or do without the command.";
        Some((format!("{tool} needs the capability {capability}, which user {uid} does not keep"), fix))
    }

    /// Whether the program may be setuid or have file capabilities. Images give those to network tools, not to `chown`.
    fn may_raise_its_rights(&self) -> bool {
        let path = self.process.run(self.program).ok().and_then(|executed| executed.path);
        match path.and_then(|path| self.process.files.find(&path).ok()).map(|place| place.item) {
            Some(Item::File(Some(access), Program::Elf(entry))) => {
                access.mode & 0o4000 != 0 || !entry.capabilities.is_empty()
            }
            Some(_) => true,
            None => self.tool != "chown",
        }
    }

    fn lack_of(&self, capability: &str, message: &str) -> Option<Fault> {
        self.why_without(capability).map(|(cause, fix)| Fault::new(message.into(), cause, fix))
    }

    /// Without the capability, a user can only give its own files to itself.
    fn change_of_owner(&self, owner: &str, path: &str) -> Option<Fault> {
        let process = self.process;
        let user = owner.split(':').next()?;
        let uid = user.parse().ok().or_else(|| process.identity.uid_of(user))?;
        let is_anothers = process.identity.uid().is_some_and(|own| own != uid);
        let is_refused = is_anothers || (uid != 0 && writes::is_new_empty_dir(process, path));
        let fault = self.lack_of("CHOWN", &format!("chown: … {NOT_PERMITTED}"));
        fault.filter(|_| is_refused && writes::is_on_the_node(process, path))
    }

    /// busybox's `sysctl` fails on a read-only /proc/sys. Some releases of procps' only complain.
    fn sysctl(&self) -> Option<Fault> {
        let fault = writes::refusal(self.process, self.tool, "/proc/sys/kernel")?;
        let is_busybox = self.process.program_name(self.program).is_some_and(|name| name == "busybox");
        let image = file_name(self.process.context.container.image.text()).split([':', '@']).next();
        Some(Fault { is_fatal: is_busybox || matches!(image, Some("alpine" | "busybox")), ..fault })
    }
}
