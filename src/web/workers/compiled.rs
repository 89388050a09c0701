//! Compiled modules, of which the latest few are kept, and their use on this thread.

use analysis::jit::{Recipe, TileInput};
use js_sys::WebAssembly::{Instance, Memory, Module};
use js_sys::{Float64Array, Function, Reflect, Uint8Array};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};

const MOST_KEPT: usize = 8;

thread_local! {
    /// The most recently used is last.
    static KEPT: RefCell<Vec<Rc<Compiled>>> = const { RefCell::new(Vec::new()) };
}

pub struct Compiled {
    pub recipe: Recipe,
    pub module: Module,
    memory: Float64Array,
    run: Function,
}

impl Compiled {
    /// None where the browser refuses the module, as one without SIMD does.
    pub fn of(recipe: Recipe) -> Option<Rc<Self>> {
        KEPT.with_borrow_mut(|kept| {
            let compiled = match kept.iter().position(|compiled| compiled.recipe == recipe) {
                Some(index) => kept.remove(index),
                None => Rc::new(Self::compile(recipe).ok()?),
            };
            if kept.len() == MOST_KEPT {
                kept.remove(0);
            }
            kept.push(compiled.clone());
            Some(compiled)
        })
    }

    fn compile(recipe: Recipe) -> Result<Self, JsValue> {
        let module = Module::new(&Uint8Array::from(&recipe.compile()[..]))?;
        // The global object has the `Math` that the module imports from.
        let exports = Instance::new(&module, &js_sys::global())?.exports();
        let memory: Memory = Reflect::get(&exports, &"memory".into())?.unchecked_into();
        let run = Reflect::get(&exports, &"run".into())?.unchecked_into();
        Ok(Self { recipe, module, memory: Float64Array::new(&memory.buffer()), run })
    }

    pub fn run(&self, batch: &TileInput) -> Option<Vec<f64>> {
        let end = batch.numbers.len() as u32;
        self.memory.subarray(0, end).copy_from(&batch.numbers);
        self.run.call0(&JsValue::UNDEFINED).ok()?;
        Some(self.memory.subarray(end, end + batch.output_length as u32).to_vec())
    }
}
