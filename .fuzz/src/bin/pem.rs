#![no_main]

use mgwhy_fuzz::cluster::{Certificate, Identity};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Identity::from_request(bytes);
    _ = Certificate::bundle(&String::from_utf8_lossy(bytes));
});
