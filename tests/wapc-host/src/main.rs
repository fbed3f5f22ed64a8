//! Calls a waPC module as Kubewarden does: through `wasmtime-provider`, with a fresh instance for each call.
//!
//!     wapc-host MODULE < CALLS
//!
//! Each input line is an operation, a space and a payload. Each output line is the answer, or `error: ` and why.

use std::io::{BufRead, stdin};
use wapc::WapcHost;
use wasmtime::{Config, Engine, Strategy};
use wasmtime_provider::WasmtimeEngineProviderBuilder;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let module = std::fs::read(std::env::args_os().nth(1).ok_or("usage: wapc-host MODULE < CALLS")?)?;
    // Cranelift would need an optimised build of this program, which takes far longer than the test.
    let engine = Engine::new(Config::new().strategy(Strategy::Winch))?;
    let provider = WasmtimeEngineProviderBuilder::new().engine(engine).module_bytes(&module).build_pre()?;
    for line in stdin().lock().split(b'\n') {
        let line = line?;
        let mut parts = line.splitn(2, |&byte| byte == b' ');
        let operation = str::from_utf8(parts.next().unwrap_or_default())?;
        match WapcHost::new(Box::new(provider.rehydrate(None)?), None)?
            .call(operation, parts.next().unwrap_or_default())
        {
            Ok(answer) => println!("{}", String::from_utf8(answer)?),
            Err(error) => println!("error: {error}"),
        }
    }
    Ok(())
}
