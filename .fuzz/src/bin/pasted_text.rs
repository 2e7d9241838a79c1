#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mgwhy_fuzz::diagnose(bytes, false));
