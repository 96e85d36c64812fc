//! Prints the header that the source of `waymesh-c` gives.

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let binding = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("waymesh-c");
    let config = cbindgen::Config::from_file(binding.join("cbindgen.toml"))?;
    let source = cbindgen::Builder::new().with_config(config).with_src(binding.join("src/lib.rs"));
    source.generate()?.write(std::io::stdout());
    Ok(())
}
