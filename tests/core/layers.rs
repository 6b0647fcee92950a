//! The architecture's rules, checked against the source.

use std::path::Path;

fn source_of(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

#[test]
fn a_module_imports_only_from_those_above_it_and_the_core_is_portable() {
    let declared =
        include_str!("../../src/lib.rs").lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
    let modules: Vec<&str> = declared.collect();
    assert!(modules.len() > 15);
    for (at, module) in modules.iter().enumerate() {
        let source = source_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
        let below = modules[at + 1..].iter().map(|lower| format!("crate::{lower}"));
        let outside = [
            "std::fs",
            "std::time",
            "std::thread",
            "rayon",
            "clap",
            "wasm_bindgen",
            ".exp()",
            ".ln()",
            ".powf(",
            "mul_add",
        ];
        for banned in below.chain(outside.map(str::to_owned).into_iter().filter(|_| !["web", "cli"].contains(module))) {
            assert!(!source.is_empty() && !source.contains(&banned), "{module} uses {banned}");
        }
    }
}
