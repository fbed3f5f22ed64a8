//! Has the kernel confine a program whose templates can run commands, read any file and call any host.

use std::error::Error;
use std::path::{Path, PathBuf};

/// Confines this thread: it, and whatever it starts, can run only `programs`, read only `readable` and the system's
/// libraries, write only `scratch`, and make no socket.
#[cfg(target_os = "linux")]
pub fn this_thread(programs: &[&Path], readable: &[PathBuf], scratch: &Path) -> Result<(), Box<dyn Error>> {
    use landlock::{
        ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, path_beneath_rules,
    };
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    const LIBRARIES: [&str; 5] = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"];
    const DEVICES: [&str; 2] = ["/dev/null", "/dev/urandom"];

    let (all, read) = (AccessFs::from_all(ABI::V3), AccessFs::ReadFile | AccessFs::ReadDir);
    let in_libraries = LIBRARIES.iter().filter_map(|folder| std::fs::read_dir(folder).ok()).flatten().flatten();
    let loaders = in_libraries.filter(|it| it.file_name().as_encoded_bytes().starts_with(b"ld-")).map(|it| it.path());
    let status = Ruleset::default()
        .handle_access(all)?
        .create()?
        .add_rules(path_beneath_rules(programs.iter().map(PathBuf::from).chain(loaders), read | AccessFs::Execute))?
        .add_rules(path_beneath_rules(LIBRARIES.iter().map(PathBuf::from).chain(readable.iter().cloned()), read))?
        .add_rules(path_beneath_rules(readable.iter().filter_map(|it| it.parent()).take(1), AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(DEVICES.iter().map(Path::new).chain([scratch]), all & !AccessFs::Execute))?
        .restrict_self()?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("this kernel has none".into());
    }
    let calls = [libc::SYS_socket, libc::SYS_io_uring_setup].map(|call| (call, Vec::new()));
    let refusal = SeccompAction::Errno(libc::EACCES.cast_unsigned());
    let filter = SeccompFilter::new(calls.into(), SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

#[cfg(not(target_os = "linux"))]
pub fn this_thread(_: &[&Path], _: &[PathBuf], _: &Path) -> Result<(), Box<dyn Error>> {
    Err("this is another system".into())
}
