//! Turns the component's core module into a waPC module.
//!
//! The compiled functions and data stay as they are. Only the numbers of functions shift, to make room for the imports.

use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use wasm_encoder::reencode::{self, Reencode, utils};
use wasm_encoder::{
    BlockType, CodeSection, EntityType, ExportKind, ExportSection, Function, FunctionSection, ImportSection, MemArg,
    Module, TypeSection, ValType::I32,
};
use wasmparser::{Parser, Payload, TypeRef};

/// Defined in policies/component/src/wapc.rs.
const RESERVE: &str = "podfate_wapc_reserve";
const ANSWER: &str = "podfate_wapc_answer";

const IMPORTS: [&str; 3] = ["__guest_request", "__guest_response", "__guest_error"];
const IMPORT_COUNT: u32 = IMPORTS.len() as u32;

pub fn wrap(component: &[u8]) -> Result<Module> {
    for payload in Parser::new(0).parse_all(component) {
        let Payload::ModuleSection { unchecked_range, .. } = payload? else { continue };
        let bytes = component.get(unchecked_range).context("the component is cut short")?;
        if let Some(mut core) = Core::read(bytes)? {
            let mut module = Module::new();
            core.parse_core_module(&mut module, Parser::new(0), bytes)?;
            return Ok(module);
        }
    }
    bail!("its core module does not export {RESERVE} and {ANSWER}, as a build of podfate's own sources does")
}

struct Core {
    types: u32,
    /// The types of the old imports. These serve the `fleet` resource, which waPC never reaches, so they become traps.
    stubs: Vec<u32>,
    functions: u32,
    memory: u32,
    reserve: u32,
    answer: u32,
}

impl Core {
    /// `None` for one of the small modules that the linker adds.
    fn read(bytes: &[u8]) -> Result<Option<Self>> {
        let (mut types, mut functions, mut imports, mut exports) = (0, 0, Vec::new(), HashMap::new());
        for payload in Parser::new(0).parse_all(bytes) {
            match payload? {
                Payload::TypeSection(section) => types = section.count(),
                Payload::ImportSection(section) => imports = section.into_imports().collect::<Result<_, _>>()?,
                Payload::FunctionSection(section) => functions = section.count(),
                Payload::ExportSection(section) => {
                    exports = section.into_iter().map(|e| e.map(|e| (e.name, e.index))).collect::<Result<_, _>>()?;
                }
                _ => {}
            }
        }
        let [Some(memory), Some(reserve), Some(answer)] = ["memory", RESERVE, ANSWER].map(|e| exports.get(e).copied())
        else {
            return Ok(None);
        };
        ensure!(!imports.is_empty(), "its core module has no fleet resource");
        let stubs = imports.iter().map(|import| match import.ty {
            TypeRef::Func(signature) if import.module.starts_with("[export]") => Ok(signature),
            _ => bail!("it imports {}, which Kubewarden does not offer", import.module),
        });
        Ok(Some(Self { types, stubs: stubs.collect::<Result<_>>()?, functions, memory, reserve, answer }))
    }

    /// The new order is: waPC's imports, the core's functions, the stubs, `__guest_call`.
    fn renumber(&self, function: u32) -> u32 {
        IMPORT_COUNT + function.checked_sub(self.stubs.len() as u32).unwrap_or(self.functions + function)
    }

    fn guest_call(&self) -> Function {
        let [guest_request, guest_response, guest_error] = [0, 1, 2];
        let [operation_length, payload_length, block] = [0, 1, 2];
        let field = |offset| MemArg { offset, align: 2, memory_index: self.memory };
        let [start, length, succeeded] = [0, 4, 8].map(field);

        let mut function = Function::new([(1, I32)]);
        let mut code = function.instructions();
        code.local_get(operation_length).local_get(payload_length).i32_add().call(self.renumber(self.reserve));
        code.local_tee(block).local_get(block).local_get(operation_length).i32_add().call(guest_request);
        code.local_get(operation_length).call(self.renumber(self.answer)).local_tee(block);
        code.i32_load(succeeded).if_(BlockType::Empty);
        code.local_get(block).i32_load(start).local_get(block).i32_load(length).call(guest_response).else_();
        code.local_get(block).i32_load(start).local_get(block).i32_load(length).call(guest_error).end();
        code.local_get(block).i32_load(succeeded).end();
        function
    }
}

type Step<T = ()> = Result<T, reencode::Error>;

impl Reencode for Core {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, function: u32) -> Step<u32> {
        Ok(self.renumber(function))
    }

    fn parse_type_section(&mut self, types: &mut TypeSection, old: wasmparser::TypeSectionReader<'_>) -> Step {
        utils::parse_type_section(self, types, old)?;
        types.ty().function([I32, I32], []);
        types.ty().function([I32, I32], [I32]);
        Ok(())
    }

    fn parse_import_section(&mut self, imports: &mut ImportSection, _: wasmparser::ImportSectionReader<'_>) -> Step {
        for name in IMPORTS {
            imports.import("wapc", name, EntityType::Function(self.types));
        }
        Ok(())
    }

    fn parse_function_section(
        &mut self,
        new: &mut FunctionSection,
        old: wasmparser::FunctionSectionReader<'_>,
    ) -> Step {
        utils::parse_function_section(self, new, old)?;
        for &signature in self.stubs.iter().chain([&(self.types + 1)]) {
            new.function(signature);
        }
        Ok(())
    }

    fn parse_export_section(&mut self, exports: &mut ExportSection, _: wasmparser::ExportSectionReader<'_>) -> Step {
        exports.export("memory", ExportKind::Memory, self.memory);
        exports.export("__guest_call", ExportKind::Func, IMPORT_COUNT + self.functions + self.stubs.len() as u32);
        Ok(())
    }

    fn parse_code_section(&mut self, code: &mut CodeSection, old: wasmparser::CodeSectionReader<'_>) -> Step {
        utils::parse_code_section(self, code, old)?;
        let mut trap = Function::new([]);
        trap.instructions().unreachable().end();
        for _ in &self.stubs {
            code.function(&trap);
        }
        code.function(&self.guest_call());
        Ok(())
    }

    /// Names and debugging data would describe the old numbering.
    fn parse_custom_section(&mut self, _: &mut Module, _: wasmparser::CustomSectionReader<'_>) -> Step {
        Ok(())
    }
}
