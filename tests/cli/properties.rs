//! Seeded property tests.

use crate::support::archive::*;
use crate::support::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::Value;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..ProptestConfig::default()
    }
}

fn dumps() -> impl Strategy<Value = &'static str> {
    select(&[GCP, OPENSTACK, HYPERSHIFT][..])
}

fn without_paths(mut report: Value) -> Value {
    report["source"]["paths"].take();
    report
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn the_report_depends_on_neither_order_nor_container(
        (dump, files) in dumps().prop_flat_map(|dump| (Just(dump), Just(files_of(dump)).prop_shuffle())),
        container in 0..6,
    ) {
        let packed = match container {
            0 => tar(&files),
            1 => gzip(&tar(&files)),
            2 => tar(&files).chunks(50_000).flat_map(gzip).collect(),
            3 => xz(&tar(&files)),
            4 => zstd(&tar(&files)),
            _ => zip(&files),
        };
        prop_assert_eq!(without_paths(report_of(&[&"-"], &packed)), without_paths(report(&[&dump])));
    }
}

proptest! {
    #![proptest_config(config(150))]

    /// `run` fails on a panic, and `report_of` on output that is no report.
    #[test]
    fn no_truncation_or_byte_flip_panics(dump in dumps(), damage in prop::collection::vec(any::<(Index, Index, Option<u8>)>(), 1..12), hits_archive: bool) {
        let harm = |bytes: &mut Vec<u8>, at: Index, flip: Option<u8>| match (bytes.len(), flip) {
            (0, _) => {}
            (length, Some(mask)) => bytes[at.index(length)] ^= mask,
            (length, None) => bytes.truncate(at.index(length)),
        };
        let mut files = files_of(dump);
        damage.iter().for_each(|(file, at, flip)| harm(&mut file.get_mut(&mut files).1, *at, *flip));
        let mut packed = gzip(&tar(&files));
        if hits_archive {
            harm(&mut packed, damage[0].0, damage[0].2);
        }
        let report = report_of(&[&"-"], &packed);
        prop_assert!(!report["error"].to_string().contains("bug in mgwhy"));
    }
}
