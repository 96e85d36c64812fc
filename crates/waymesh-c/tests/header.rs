//! The header is what the source generates. Set `WAYMESH_WRITE_HEADER` to write it again.

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let mut generated = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate().unwrap().write(&mut generated);
    let generated = String::from_utf8(generated).unwrap();
    if std::env::var_os("WAYMESH_WRITE_HEADER").is_some() {
        std::fs::write("include/waymesh.h", &generated).unwrap();
    }
    assert!(std::fs::read_to_string("include/waymesh.h").unwrap().lines().eq(generated.lines()));
}
