//! Runs podfate on input at a limit or just over it, within caps on time and memory.

use std::fs::File;

use anyhow::{Result, ensure};

use crate::common::Folder;
use crate::table::{Target, state};
use crate::usage::measure;

const SECONDS: f64 = 30.0;
pub const MEBIBYTES: f64 = 1024.0;

pub struct Trials {
    pub folder: Folder,
    failures: Vec<String>,
}

impl Trials {
    pub fn in_folder(folder: Folder) -> Self {
        Self { folder, failures: Vec::new() }
    }

    /// The input must be refused with the complaint if there is one, and else be judged. Stdin is the file `input`.
    pub fn attempt(&mut self, name: &str, args: &[&str], complaint: Option<&str>, mebibytes: f64) -> Result<()> {
        let command = self.folder.command(args);
        let usage = measure(&self.folder, &command, Some(File::open(self.folder.path().join("input"))?))?;
        let said = self.folder.read("stderr") + &self.folder.read("stdout");
        let (side, is_right) = match complaint {
            None => ("at the limit", matches!(usage.code, Some(0 | 1))),
            Some(complaint) => ("just over", usage.code == Some(2) && said.contains(complaint)),
        };
        let work = format!("{name}, {side}");
        state(&work, "CPU, s", usage.seconds, Target::AtMost(SECONDS));
        state(&work, "peak memory, MiB", usage.mebibytes, Target::AtMost(mebibytes));
        if !is_right {
            self.failures.push(format!("{work}: exit code {:?}: {said:.300}", usage.code));
        } else if usage.seconds > SECONDS || usage.mebibytes > mebibytes {
            self.failures.push(format!("{work}: over a cap"));
        }
        Ok(())
    }

    pub fn conclude(self) -> Result<()> {
        ensure!(self.failures.is_empty(), "{}", self.failures.join("\n"));
        Ok(())
    }
}
