//! `podfate explain`

mod args;
mod file;
mod live;
mod many;

use anyhow::Context;

pub use self::args::Args;
use crate::exit::Exit;
use crate::globals::Globals;

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let Some(path) = &args.pod else { return many::run(None, &args, globals) };
    match live::target(path, globals)? {
        Some(target) if target.kind == "Pod" => live::run(&target.name, &args, globals),
        Some(target) => many::run(Some(target), &args, globals),
        None => match live::bare_name(path).filter(|_| live::refuse_file_flags(&args).is_ok()) {
            Some(name) => {
                live::run(name, &args, globals).with_context(|| format!("{name} is no file, so it was taken for a pod"))
            }
            None => file::run(path, &args, globals),
        },
    }
}
