//! Wraps the generated function in a module, with its imports, memory and constants.

use super::cursor::INTEGER_LOCALS;
use super::elementary::IMPORTS;
use super::emitter::Emitter;
use super::memory::CONSTANTS_ADDRESS;
use super::recipe::Recipe;
use super::runs::write_runs;
use wasm_encoder::ValType::{F64, I32, V128};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, EntityType, ExportKind, ExportSection, Function,
    FunctionSection, ImportSection, MemorySection, MemoryType, Module, TypeSection,
};

const PAGE_BYTES: u64 = 1 << 16;

impl Recipe {
    /// A module that imports functions of `Math`, and exports `memory` and `run`.
    /// [`TileInput`](super::TileInput) says how to use them.
    pub fn compile(&self) -> Vec<u8> {
        let mut body = Vec::new();
        let emitter = Emitter::new(&mut body, self.width, INTEGER_LOCALS);
        write_runs(&emitter, self);
        let (constants, locals) = (emitter.constants.take(), emitter.local_count.get());
        let mut run = Function::new([(INTEGER_LOCALS, I32), (locals - INTEGER_LOCALS, V128)]);
        run.raw(body);

        // A function's type has the index of its number of arguments.
        let mut types = TypeSection::new();
        for arguments in 0..=2 {
            types.ty().function(vec![F64; arguments], vec![F64; arguments.min(1)]);
        }
        let mut imports = ImportSection::new();
        for (op, name) in IMPORTS {
            imports.import("Math", name, EntityType::Function(1 + u32::from(op.is_binary())));
        }
        let mut vectors = Vec::new();
        for constant in constants {
            vectors.extend_from_slice([constant.to_le_bytes(); 2].as_flattened());
        }
        let memory = MemoryType {
            minimum: (u64::from(CONSTANTS_ADDRESS) + vectors.len() as u64).div_ceil(PAGE_BYTES),
            maximum: None,
            memory64: false,
            shared: false,
            page_size_log2: None,
        };
        let mut exports = ExportSection::new();
        exports.export("memory", ExportKind::Memory, 0);
        exports.export("run", ExportKind::Func, IMPORTS.len() as u32);
        let address = ConstExpr::i32_const(CONSTANTS_ADDRESS as i32);

        let mut module = Module::new();
        module
            .section(&types)
            .section(&imports)
            .section(FunctionSection::new().function(0))
            .section(MemorySection::new().memory(memory))
            .section(&exports)
            .section(CodeSection::new().function(&run))
            .section(DataSection::new().active(0, &address, vectors));
        module.finish()
    }
}
