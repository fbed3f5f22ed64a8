//! Runs a command on paper: runc finds the file, and the kernel follows it to its interpreter and loader.

use super::files::{Blocked, Place};
use super::item::{Access, Item, Program, clean};
use super::process::Process;
use crate::base::prelude::*;
use crate::cluster::objects::images::Entry;

/// The most interpreters that the kernel follows which are scripts themselves.
const MAX_INTERPRETERS: u32 = 4;

/// Why a file cannot be run.
pub(super) enum Obstacle {
    /// The path that it resolves to.
    Absent(String),
    NotOnPath,
    /// Go refuses a file that it finds through a relative entry of `PATH`.
    OnRelativePath,
    Directory,
    Forbidden(String, Access),
    Blocked(Blocked),
}

pub(super) enum Failure {
    /// runc's own search fails.
    Lookup(Obstacle),
    /// The file at this path is found, and then does not run.
    Kernel(String, Cause),
}

pub(super) enum Cause {
    NoFormat,
    ForeignMachine(&'static str),
    Interpreter(String, Obstacle),
    Loader(String, Obstacle),
    Capability(u8),
    /// The interpreter starts, and may not read the script.
    Unreadable(String),
    /// The program that `#!/usr/bin/env` does not find.
    NotFoundByEnv(String),
    /// A shell is given an option that ends in a carriage return.
    BrokenOption(String),
}

/// A command against which nothing is known.
#[derive(Default)]
pub(super) struct Executed {
    /// The program's path as the kernel is given it, if runc is known to find it.
    pub path: Option<String>,
    /// Whether it is known not to depend on the CPU that the image is labelled with.
    pub suits_cpu: bool,
}

/// The architectures, their ELF machines, and the 32-bit machine that each also runs.
const MACHINES: &[(&str, u16, u16)] = &[
    ("amd64", 62, 3),
    ("arm64", 183, 40),
    ("386", 3, 62),
    ("arm", 40, 183),
    ("ppc64le", 21, 21),
    ("s390x", 22, 22),
    ("riscv64", 243, 243),
];

impl<'a> Process<'a> {
    pub fn run(&self, name: &str) -> Result<Executed, Failure> {
        let Some((path, place)) = self.look_up(name).map_err(Failure::Lookup)? else { return Ok(Executed::default()) };
        match self.load(&place, 0) {
            Ok(is_native) => {
                let is_known = matches!(place.item, Item::File(..));
                Ok(Executed {
                    suits_cpu: is_native || (!is_known && self.files.mount_of(&place.path).is_some()),
                    path: is_known.then_some(path),
                })
            }
            Err(cause) => Err(Failure::Kernel(path, cause)),
        }
    }

    /// Looks a command up as runc does. `None` if it is not known which file would be found.
    fn look_up(&self, name: &str) -> Result<Option<(String, Place<'a>)>, Obstacle> {
        if name.contains('/') {
            return Ok(self.executable(name)?.map(|place| (name.into(), place)));
        }
        let Some(folders) = self.search_path() else { return Ok(None) };
        let mut is_sure = true;
        for folder in folders.split(':') {
            let is_relative = !folder.starts_with('/');
            let path = if is_relative { format!("./{folder}/{name}") } else { clean(&format!("{folder}/{name}")) };
            match self.executable(&path) {
                Ok(Some(Place { item: Item::File(..), .. })) if !is_sure => break,
                Ok(Some(Place { item: Item::File(..), .. })) if is_relative && self.context.profile.has_containerd => {
                    return Err(Obstacle::OnRelativePath);
                }
                Ok(Some(place @ Place { item: Item::File(..), .. })) => return Ok(Some((path, place))),
                Ok(_) => is_sure = false,
                Err(_) => {}
            }
        }
        if is_sure { Err(Obstacle::NotOnPath) } else { Ok(None) }
    }

    /// Finds the executable at a path. `None` for a path from a working folder that is not known.
    fn executable(&self, path: &str) -> Result<Option<Place<'a>>, Obstacle> {
        let found = match self.working_dir {
            _ if path.starts_with('/') => self.files.resolve(path, &|access| self.identity.may_enter(access)),
            // The folders above the working one are not entered again.
            Some(folder) => match self.files.find(folder) {
                Ok(Place { path, item: Item::Directory(Some(access)) }) if !self.identity.may_enter(access) => {
                    Err(Blocked::Closed(path))
                }
                _ => self.files.find(&format!("{folder}/{path}")),
            },
            None => return Ok(None),
        };
        let place = found.map_err(Obstacle::Blocked)?;
        match place.item {
            Item::Absent => Err(Obstacle::Absent(place.path)),
            Item::Directory(_) => Err(Obstacle::Directory),
            Item::File(Some(access), _) | Item::Possible(access) if !self.identity.may_execute(access) => {
                Err(Obstacle::Forbidden(place.path, access))
            }
            _ => Ok(Some(place)),
        }
    }

    /// Whether it is known to end in a program for this CPU.
    fn load(&self, place: &Place, depth: u32) -> Result<bool, Cause> {
        match place.item {
            Item::File(_, Program::Data) => Err(Cause::NoFormat),
            Item::File(_, Program::Elf(entry)) => self.load_elf(entry),
            Item::File(access, Program::Script(line)) if depth <= MAX_INTERPRETERS => {
                self.load_script(line, access, depth)
            }
            _ => Ok(false),
        }
    }

    fn load_elf(&self, entry: &Entry) -> Result<bool, Cause> {
        let of_image = || self.context.image.map(|image| image.architecture.as_str());
        let node = self.context.profile.target.architecture.or_else(of_image);
        let runs = MACHINES.iter().find(|(name, ..)| Some(*name) == node);
        if let (Some((_, own, also)), Some(machine)) = (runs, entry.machine)
            && ![own, also].contains(&&machine)
        {
            let built_for = MACHINES.iter().find(|(_, known, _)| *known == machine);
            return Err(Cause::ForeignMachine(built_for.map_or("another CPU", |(name, ..)| name)));
        }
        if let Some(loader) = &entry.interpreter {
            self.executable(loader).map_err(|obstacle| Cause::Loader(loader.clone(), obstacle))?;
        }
        match entry.capabilities.iter().find(|capability| !self.identity.has(**capability)) {
            Some(lacking) => Err(Cause::Capability(*lacking)),
            None => Ok(runs.is_some() && entry.machine.is_some()),
        }
    }

    fn is_lost_to_env(&self, argument: &str) -> bool {
        let is_name = !argument.is_empty() && !argument.starts_with('-') && !argument.contains('=');
        is_name && (argument.ends_with('\r') || matches!(self.look_up(argument), Err(Obstacle::NotOnPath)))
    }

    fn load_script(&self, line: &str, access: Option<Access>, depth: u32) -> Result<bool, Cause> {
        let line = line.trim_matches([' ', '\t']);
        let (interpreter, argument) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let argument = argument.trim_start_matches([' ', '\t']);
        let found = match interpreter {
            "" => return Err(Cause::NoFormat),
            _ if interpreter.ends_with('\r') => Err(Obstacle::Absent(interpreter.into())),
            _ => self.executable(interpreter),
        };
        let found = found.map_err(|obstacle| Cause::Interpreter(interpreter.into(), obstacle))?;
        let is_native = found.map_or(Ok(false), |place| self.load(&place, depth + 1))?;
        match interpreter.rsplit('/').next() {
            Some("env") if self.is_lost_to_env(argument) => return Err(Cause::NotFoundByEnv(argument.into())),
            Some("sh" | "ash" | "bash" | "dash") if argument.ends_with('\r') => {
                return Err(Cause::BrokenOption(interpreter.into()));
            }
            _ => {}
        }
        match access {
            Some(access) if !self.identity.may_read(access) => Err(Cause::Unreadable(interpreter.into())),
            _ => Ok(is_native),
        }
    }
}
