//! Writes the JavaScript that loads a module: `waymesh-wasm-glue MODULE.wasm FOLDER NAME`.

mod panics;

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: waymesh-wasm-glue MODULE.wasm FOLDER NAME".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.remove_producers_section(true).generate_output()?;
    panics::trap_at_once(output.wasm_mut());
    Ok(output.emit(folder)?)
}
