//! Prints the header that the source of `waymesh-c` gives, or with the argument `csharp` the same declarations in C#.

mod csharp;

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let binding = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("waymesh-c");
    let mut config = cbindgen::Config::from_file(binding.join("cbindgen.toml"))?;
    let generate =
        |config| cbindgen::Builder::new().with_config(config).with_src(binding.join("src/lib.rs")).generate();
    match std::env::args().nth(1).as_deref() {
        None => generate(config)?.write(std::io::stdout()),
        Some("csharp") => {
            config.enumeration = cbindgen::EnumConfig::default();
            print!("{}", csharp::source(&generate(config)?));
        }
        Some(_) => return Err("usage: waymesh-c-header [csharp]".into()),
    }
    Ok(())
}
