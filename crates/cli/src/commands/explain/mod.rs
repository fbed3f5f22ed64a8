//! `podfate explain`

mod args;
mod file;
mod live;
mod many;

pub use self::args::Args;
use crate::exit::Exit;
use crate::globals::Globals;

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let Some(path) = &args.pod else { return many::run(None, &args, globals) };
    match live::target(path, globals)? {
        Some(target) if target.kind == "Pod" => live::run(&target.name, &args, globals),
        Some(target) => many::run(Some(target), &args, globals),
        None => file::run(path, &args, globals),
    }
}
