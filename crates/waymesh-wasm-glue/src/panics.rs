//! Makes a panic trap at once. In bare WebAssembly it ends in a trap anyway, and its message is shown to nobody.
//!
//! Every check stays. What goes, once `wasm-opt` has run, is the code that makes the messages.

use walrus::{FunctionKind, Module};

/// How the names of the standard library's functions begin that only ever panic or abort.
const PANICKING: [&str; 12] = [
    "alloc::alloc::handle_alloc_error",
    "alloc::raw_vec::capacity_overflow",
    "alloc::raw_vec::handle_error",
    "core::cell::panic_already_",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::panicking::",
    "core::result::unwrap_failed",
    "core::slice::copy_from_slice_impl::len_mismatch_fail",
    "core::slice::index::slice_index_fail",
    "core::str::slice_error_fail",
    "std::thread::local::panic_access_error",
];

pub(crate) fn trap_at_once(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        if let (Some(name), FunctionKind::Local(local)) = (&function.name, &mut function.kind)
            && only_panics(name)
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// A crate's name may be followed by a hash in brackets, as in `core[1f2e]::panicking::panic`.
fn only_panics(name: &str) -> bool {
    let Some((root, rest)) = name.split_once("::") else { return false };
    let path = format!("{}::{rest}", root.split_once('[').map_or(root, |(root, _)| root));
    PANICKING.iter().any(|start| path.starts_with(start))
}
