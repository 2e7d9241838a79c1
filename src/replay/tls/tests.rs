//! The replay against `openssl verify` on generated chains, and the rules in which Go differs.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::process::Command;

use jiff::Timestamp;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use rcgen::{
    BasicConstraints, CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair,
    KeyUsagePurpose,
};

use super::{Fault, Handshake, Moment, Outcome, Trust, Usage, verify};
use crate::cluster::Certificate;

const NOW: Timestamp = Timestamp::constant(1_750_000_000, 0);
const IN_DATE: Years = Years {
    from: 2020,
    until: 2030,
};
const EXPIRED: Years = Years {
    from: 2020,
    until: 2024,
};
const EARLY: Years = Years {
    from: 2027,
    until: 2030,
};
const HOST: &str = "api.example.com";

#[derive(Clone, Copy, Debug)]
struct Years {
    from: i32,
    until: i32,
}

/// A certificate with its key.
struct Made {
    params: CertificateParams,
    key: KeyPair,
    pem: String,
}

fn params(name: &str, years: Years, is_ca: IsCa) -> CertificateParams {
    let mut params = CertificateParams::default();
    params.distinguished_name.push(DnType::CommonName, name);
    params.not_before = rcgen::date_time_ymd(years.from, 1, 1);
    params.not_after = rcgen::date_time_ymd(years.until, 1, 1);
    params.is_ca = is_ca;
    params.use_authority_key_identifier_extension = true;
    params
}

fn ca_params(name: &str, years: Years) -> CertificateParams {
    params(name, years, IsCa::Ca(BasicConstraints::Unconstrained))
}

fn leaf_params(years: Years) -> CertificateParams {
    let mut leaf = params("leaf", years, IsCa::ExplicitNoCa);
    let names = [HOST, "*.apps.example.com", "192.0.2.1"].map(String::from);
    leaf.subject_alt_names = CertificateParams::new(names).unwrap().subject_alt_names;
    leaf
}

fn with_key(params: CertificateParams, key: KeyPair, issuer: Option<&Made>) -> Made {
    let signed = match issuer {
        Some(issuer) => params.signed_by(&key, &Issuer::from_params(&issuer.params, &issuer.key)),
        None => params.self_signed(&key),
    };
    let pem = signed.unwrap().pem();
    Made { params, key, pem }
}

fn make(params: CertificateParams, issuer: Option<&Made>) -> Made {
    with_key(params, KeyPair::generate().unwrap(), issuer)
}

fn pem_of(all: &[&Made]) -> String {
    all.iter().map(|made| made.pem.as_str()).collect()
}

fn replay(chain: &[&Made], bundle: &[&Made], usage: Option<Usage>, host: &str) -> Outcome {
    let chain = Certificate::all_of(&pem_of(chain)).unwrap();
    let bundle = Certificate::all_of(&pem_of(bundle)).unwrap();
    verify(Handshake {
        leaf: &chain[0],
        intermediates: &chain[1..],
        trust: usage.map_or(Trust::MemberOf(&bundle), |usage| {
            Trust::ChainsTo(&bundle, usage)
        }),
        hosts: Vec::from_iter(usage.map(|_| host.to_owned())).as_slice(),
        common_names: &[],
        at: Moment::exactly(NOW),
    })
}

fn served(chain: &[&Made], bundle: &[&Made]) -> Outcome {
    replay(chain, bundle, Some(Usage::Server), HOST)
}

/// What the verifier's bundle has, besides a CA with the root's name and another key.
#[derive(Clone, Copy, Debug)]
enum Anchor {
    Root,
    Issuer,
    Nothing,
}

/// How the leaf's issuer is unfit to be one.
#[derive(Clone, Copy, Debug)]
enum Unfit {
    NoCa,
    MayNotSign,
    RootAllowsNoIntermediate,
}

#[derive(Clone, Debug)]
struct Chain {
    leaf: Years,
    root: Years,
    intermediate: Option<Years>,
    sends_intermediate: bool,
    unfit: Option<Unfit>,
    anchor: Anchor,
    usages: Vec<ExtendedKeyUsagePurpose>,
    host: &'static str,
    /// Indexes the kinds of key.
    root_key: usize,
}

fn chains() -> impl Strategy<Value = Chain> {
    use ExtendedKeyUsagePurpose::{ClientAuth, ServerAuth};
    use prop::option::weighted;
    use prop::sample::select;
    let years = || prop_oneof![12 => Just(IN_DATE), 1 => Just(EXPIRED), 1 => Just(EARLY)];
    let good_hosts = vec![HOST, "API.example.com", "a.apps.example.com", "192.0.2.1"];
    let bad_hosts = vec![
        "a.b.apps.example.com",
        "apps.example.com",
        "192.0.2.2",
        "leaf",
    ];
    (
        (years(), years(), weighted(0.6, years())),
        prop::bool::weighted(0.85),
        weighted(
            0.25,
            select(vec![
                Unfit::NoCa,
                Unfit::MayNotSign,
                Unfit::RootAllowsNoIntermediate,
            ]),
        ),
        prop_oneof![5 => Just(Anchor::Root), 3 => Just(Anchor::Issuer), 1 => Just(Anchor::Nothing)],
        prop_oneof![4 => Just(vec![]), 4 => Just(vec![ServerAuth]), 1 => Just(vec![ClientAuth])],
        prop_oneof![6 => select(good_hosts), 1 => select(bad_hosts)],
        0..3_usize,
    )
        .prop_map(
            |(
                (leaf, root, intermediate),
                sends_intermediate,
                unfit,
                anchor,
                usages,
                host,
                root_key,
            )| Chain {
                leaf,
                root,
                intermediate,
                sends_intermediate,
                unfit,
                anchor,
                usages,
                host,
                root_key,
            },
        )
}

fn openssl_accepts(chain: &[&Made], bundle: &[&Made], host: &str) -> bool {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("chain"), pem_of(chain)).unwrap();
    std::fs::write(folder.path().join("bundle"), pem_of(bundle)).unwrap();
    let is_address = host.parse::<std::net::IpAddr>().is_ok();
    let ran = Command::new("openssl")
        .current_dir(&folder)
        .args(
            "verify -trusted bundle -untrusted chain -partial_chain -purpose sslserver".split(' '),
        )
        .args(["-attime", &NOW.as_second().to_string()])
        .args([
            if is_address {
                "-verify_ip"
            } else {
                "-verify_hostname"
            },
            host,
            "chain",
        ])
        .output()
        .unwrap();
    assert!(matches!(ran.status.code(), Some(0 | 2)), "{ran:?}");
    ran.status.success()
}

#[test]
fn the_replay_agrees_with_openssl() {
    // The test's library cannot make an RSA key. CI installs openssl.
    let generate = ["genpkey", "-algorithm", "RSA"];
    let rsa = match Command::new("openssl").args(generate).output() {
        Err(_) if std::env::var_os("CI").is_none() => return,
        ran => String::from_utf8(ran.unwrap().stdout).unwrap(),
    };
    let key = |kind| match kind {
        0 => KeyPair::from_pem(&rsa).unwrap(),
        1 => KeyPair::generate_for(&rcgen::PKCS_ECDSA_P384_SHA384).unwrap(),
        _ => KeyPair::generate().unwrap(),
    };
    let seen = RefCell::new(BTreeSet::new());
    let check = |chain: Chain| {
        let mut root = ca_params("root", chain.root);
        let mut middle = chain.intermediate.map(|years| ca_params("middle", years));
        match (chain.unfit, &mut middle) {
            (Some(Unfit::NoCa), Some(middle)) => middle.is_ca = IsCa::ExplicitNoCa,
            (Some(Unfit::MayNotSign), Some(middle)) => {
                middle.key_usages = vec![KeyUsagePurpose::DigitalSignature]
            }
            (Some(Unfit::RootAllowsNoIntermediate), _) => {
                root.is_ca = IsCa::Ca(BasicConstraints::Constrained(0))
            }
            _ => {}
        }
        let root = with_key(root, key(chain.root_key), None);
        let middle = middle.map(|middle| make(middle, Some(&root)));
        let issuer = middle.as_ref().unwrap_or(&root);
        let mut leaf = leaf_params(chain.leaf);
        leaf.extended_key_usages = chain.usages;
        let leaf = make(leaf, Some(issuer));
        let namesake = make(ca_params("root", IN_DATE), None);
        let bundle = match chain.anchor {
            Anchor::Root => vec![&namesake, &root],
            Anchor::Issuer => vec![&namesake, issuer],
            Anchor::Nothing => vec![&namesake],
        };
        let mut sent = vec![&leaf];
        if chain.sends_intermediate {
            sent.extend(middle.as_ref());
        }

        let outcome = replay(&sent, &bundle, Some(Usage::Server), chain.host);
        prop_assert!(outcome.is_chain_known);
        prop_assert_eq!(
            outcome.fault.is_none(),
            openssl_accepts(&sent, &bundle, chain.host),
            "{:?}",
            outcome
        );
        seen.borrow_mut().insert(match outcome.fault {
            None => "accepted",
            Some(Fault::Expired { .. }) => "expired",
            Some(Fault::NotYetValid { .. }) => "not yet valid",
            Some(Fault::WrongName(_)) => "wrong name",
            Some(Fault::Untrusted) => "untrusted",
            Some(Fault::WrongUsage) => "wrong usage",
        });
        Ok(())
    };
    let config = Config {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    TestRunner::new(config).run(&chains(), check).unwrap();
    assert_eq!(seen.borrow().len(), 6, "{seen:?}");
}

#[test]
fn one_path_in_date_is_enough_and_the_longest_gives_the_end() {
    let old = make(ca_params("root", EXPIRED), None);
    let same_key = KeyPair::from_pem(&old.key.serialize_pem()).unwrap();
    let renewed = with_key(
        ca_params(
            "root",
            Years {
                from: 2020,
                until: 2028,
            },
        ),
        same_key,
        None,
    );
    let leaf = make(leaf_params(IN_DATE), Some(&old));
    let outcome = served(&[&leaf], &[&old, &renewed]);
    assert_eq!(outcome.fault, None);
    assert_eq!(outcome.valid_until.to_string(), "2028-01-01T00:00:00Z");
    let end = "2024-01-01T00:00:00Z".parse().unwrap();
    let ca = Some("root".into());
    assert_eq!(
        served(&[&leaf], &[&old]).fault,
        Some(Fault::Expired { end, ca })
    );
}

#[test]
fn a_signer_must_be_in_the_bundle_itself() {
    let parent = make(ca_params("parent", IN_DATE), None);
    let signer = make(ca_params("signer", IN_DATE), Some(&parent));
    let namesake = make(ca_params("signer", IN_DATE), Some(&parent));
    let fault = |bundle: &[&Made]| replay(&[&signer, &parent], bundle, None, "").fault;
    assert_eq!(fault(&[&signer]), None);
    assert_eq!(fault(&[&parent, &namesake]), Some(Fault::Untrusted));
}

#[test]
fn an_algorithm_that_is_not_replayed_is_unknown() {
    let key = KeyPair::generate_for(&rcgen::PKCS_ED25519).unwrap();
    let root = with_key(ca_params("root", IN_DATE), key, None);
    let outcome = served(&[&make(leaf_params(IN_DATE), Some(&root))], &[&root]);
    assert_eq!((outcome.fault, outcome.is_chain_known), (None, false));
}

#[test]
fn the_search_ends_among_many_certificates_that_sign_each_other() {
    let first = make(ca_params("loop", IN_DATE), None);
    let twin = |until| {
        let key = KeyPair::from_pem(&first.key.serialize_pem()).unwrap();
        with_key(ca_params("loop", Years { from: 2020, until }), key, None)
    };
    let twins: Vec<Made> = (2031..2045).map(twin).collect();
    let leaf = make(leaf_params(IN_DATE), Some(&first));
    let chain: Vec<&Made> = [&leaf].into_iter().chain(&twins).collect();
    let other = make(ca_params("other", IN_DATE), None);
    assert!(!served(&chain, &[&other]).is_chain_known);
}
