//! Any schema that reads generates every language or fails cleanly, and its Rust parses.

#![no_main]

use std::fs;

use kubemodel_codegen::{Generator, Language};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for &language in Language::ALL {
        let folder = tempfile::tempdir().unwrap();
        let generator = Generator::new(language).source_text("fuzz.yaml", bytes);
        let Ok(changes) = generator.write(folder.path()) else {
            return;
        };
        for file in changes
            .written()
            .iter()
            .filter(|file| file.extension().is_some_and(|e| e == "rs"))
        {
            let code = fs::read_to_string(folder.path().join(file)).unwrap();
            syn::parse_file(&code).unwrap_or_else(|error| panic!("{error}\n{code}"));
        }
    }
});
