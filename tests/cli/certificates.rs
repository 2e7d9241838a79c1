//! The links of trust, their false alarms, and `mgwhy certs`.

use crate::support::archive::folder;
use crate::support::dump::{DAY, Dump, IP, NODE, ago, approved, log, made, node, serving};
use crate::support::trust::{
    API_INT, Ca, KAS, Life, Pki, SIGNER, USUAL, bundle, kas, named_certificate, secret, until,
};
use crate::support::{GCP, assert_says, codes, list, only, report, report_of, stdout, text};
use serde_json::{Value, json};

const RELEASE: &str = "4.18.3";
const NONE: [&str; 0] = [];
const MCS: &str = "openshift-machine-config-operator/machine-config-server-tls";
const SHOP: &str = "api.shop.example.org";

fn verdicts<'a>(report: &'a Value, name: &str) -> Vec<&'a str> {
    let rows = list(&report["certificates"]).iter();
    let own = rows.filter(|row| text(&row["name"]).ends_with(name));
    own.map(|row| text(&row["verdict"])).collect()
}

fn date(days: i64) -> String {
    ago(-days * DAY).to_string()
}

/// kube-apiserver's line about a certificate that lasts until so many minutes after the dump.
fn loaded(secret: &str, host: &str, end: i64) -> String {
    let go = |minutes: i64| {
        ago(-minutes)
            .strftime("%Y-%m-%d %H:%M:%S +0000 UTC")
            .to_string()
    };
    let files = format!("/etc/kubernetes/static-pod-certs/secrets/{secret}/tls");
    format!(
        r#"I "Loaded SNI cert" index=5 certName="sni-serving-cert::{files}.crt::{files}.key" certDetail="\"{host}\" [serving] validServingFor=[{host}] issuer=\"ca\" ({} to {} (now={}))""#,
        go(-90 * DAY),
        go(end),
        go(-60)
    )
}

fn with_log(dump: Dump, lines: &[(i64, &str)]) -> Dump {
    let path = format!(
        "namespaces/{KAS}/pods/kube-apiserver-m0/kube-apiserver/kube-apiserver/logs/current.log"
    );
    dump.file(&path, &log(lines))
}

/// Verbose reports that have each cause between them.
pub fn screens() -> Vec<String> {
    let pki = Pki::new();
    let stranger = Ca::new("root-ca", USUAL, None);
    let overdue = Life {
        from: -29 * DAY,
        until: DAY,
    };
    let named = |host, end| {
        let dump = pki
            .cluster(RELEASE)
            .with(named_certificate("api-tls", &[host]));
        dump.with(secret(
            "openshift-config/api-tls",
            &stranger.issue("api", &[host], until(end)),
        ))
    };
    let several = named(SHOP, -DAY)
        .with(pki.secret(&kas("localhost-serving-cert-certkey"), &["other"], USUAL))
        .with(pki.secret(&kas("kubelet-client"), &[], until(-DAY)))
        .with(pki.secret(&kas("etcd-client-7"), &[], until(-DAY)))
        .with(pki.secret(&kas("aggregator-client"), &[], overdue))
        .with(secret(MCS, &stranger.issue("mcs", &[API_INT], USUAL)))
        .with(Pki::issued(&stranger));
    let others = named(API_INT, 10 * DAY).with(bundle(&kas("client-ca"), &pki.root.pem));
    vec![
        stdout(&[&folder(&several.files()).path(), &"-v"]),
        stdout(&[
            &"certs",
            &folder(&others.files()).path(),
            &"-v",
            &"--at",
            &date(6),
        ]),
    ]
}

#[test]
fn a_sound_cluster_has_every_link_valid_and_a_forecast() {
    let dump = Pki::new().cluster(RELEASE);
    let diagnosis = dump.report();
    assert_eq!(codes(&diagnosis), NONE);
    assert_eq!(verdicts(&diagnosis, ""), ["valid"; 16]);

    let certs = dump.report_with(&["certs"]);
    assert_eq!(certs["status"], "healthy");
    assert_eq!(certs["gaps"], json!([]));
    assert_eq!(certs["certificates"], diagnosis["certificates"]);
    let first = &certs["certificates"][0];
    assert_eq!(first["name"], kas("aggregator-client"));
    assert_eq!(first["notAfter"], date(5));
    assert_eq!(first["renewedBy"], "kube-apiserver-operator");
    let dates = json!({"startsUnaidedUntil": date(25), "kubeletsExpireBy": date(25),
        "startsWithApprovalUntil": date(300), "doesNotStartAfter": date(900)});
    assert_eq!(certs["certificateForecast"], dates);

    let screen = stdout(&[&"certs", &folder(&dump.files()).path()]);
    assert!(
        screen.lines().count() <= 30 && screen.lines().all(|line| line.chars().count() <= 80),
        "{screen}"
    );
    assert!(
        screen.contains("2025-03-09 12:00  aggregator-client"),
        "{screen}"
    );
}

#[test]
fn each_fault_is_a_warning_that_names_its_secret() {
    let pki = Pki::new();
    let namesake = Ca::new("root-ca", USUAL, None);
    let ahead = Life {
        from: 60,
        until: DAY,
    };
    let etcd = format!("openshift-etcd/etcd-serving-{NODE}");
    for (broken, verdict, code, words) in [
        (
            pki.secret(&kas("kubelet-client"), &[], until(-1)),
            "expired",
            "client-certificate-invalid",
            "expired at 2025-03-04 11:59",
        ),
        (
            pki.secret(&kas("aggregator-client"), &[], ahead),
            "not-yet-valid",
            "client-certificate-invalid",
            "only from 2025-03-04 13:00",
        ),
        (
            secret(
                &kas("aggregator-client"),
                &pki.root.issue("other", &[], USUAL),
            ),
            "wrong-name",
            "client-certificate-invalid",
            "allowed names",
        ),
        (
            secret(MCS, &namesake.issue("mcs", &[API_INT], USUAL)),
            "untrusted",
            "join-certificate-invalid",
            "No CA in ConfigMap root-ca",
        ),
        (
            pki.secret(&etcd, &["localhost", "10.0.0.9"], USUAL),
            "wrong-name",
            "etcd-certificate-invalid",
            "lacks the name 10.0.0.5",
        ),
        (
            pki.secret(
                &kas("service-network-serving-certkey"),
                &["kubernetes.default.svc"],
                USUAL,
            ),
            "wrong-name",
            "api-certificate-invalid",
            "172.30.0.1",
        ),
        // It is on two links, of two topics.
        (
            pki.secret(
                &kas("internal-loadbalancer-serving-certkey"),
                &[API_INT],
                until(-1),
            ),
            "expired",
            "api-certificate-invalid",
            "api-int",
        ),
    ] {
        let name = text(&broken["metadata"]["name"]).to_owned();
        let dump = pki.cluster(RELEASE).with(broken);
        let diagnosis = dump.report();
        assert_eq!(verdicts(&diagnosis, &name)[0], verdict);
        let finding = only(diagnosis, code);
        assert_eq!(finding["severity"], "warning");
        assert_says(&finding["headline"], &name);
        assert_says(&finding["summary"], words);
        assert_eq!(dump.report_with(&["certs"])["status"], "faulty");
    }
}

#[test]
fn an_expired_signer_is_the_cause_of_a_csr_that_is_not_signed() {
    let mut pki = Pki::new();
    pki.signer = Ca::new("kube-csr-signer_@2", until(-40), Some(&pki.root));
    let unsigned = approved(20, serving("csr-unsigned", NODE, &[NODE, IP]));
    let dump = pki.cluster(RELEASE).with(unsigned);
    for command in ["diagnose", "csr"] {
        let finding = only(dump.report_with(&[command]), "signer-certificate-invalid");
        assert_eq!(finding["severity"], "error");
        assert_says(&finding["subjects"], "csr-unsigned");
        assert_says(
            &finding["fix"]["commands"],
            "regenerate-leaf -n openshift-kube-controller-manager-operator secret/csr-signer",
        );
    }
}

#[test]
fn api_int_is_the_cause_only_if_most_nodes_are_down() {
    let down = json!({"status": {"conditions": [{"type": "Ready", "status": "Unknown", "lastTransitionTime": ago(90)}]}});
    let dump = Pki::new()
        .cluster(RELEASE)
        .with(named_certificate("api-tls", &[API_INT]))
        .patch("Node", NODE, down);
    let diagnosis = dump.report();
    assert_eq!(
        diagnosis["joins"][0]["code"],
        "named-certificate-covers-api-int"
    );
    assert_eq!(
        diagnosis["checks"],
        json!({"csr": "inconclusive", "apiserver": "faulty"})
    );
    only(diagnosis, "named-certificate-covers-api-int");
    only(
        dump.report_with(&["csr"]),
        "named-certificate-covers-api-int",
    );

    let one_of_two = dump.with(node("worker-1", "10.0.0.6")).report();
    assert_eq!(
        codes(&one_of_two),
        ["named-certificate-covers-api-int", "node-not-ready"]
    );
}

#[test]
fn an_error_that_quotes_the_end_is_an_effect() {
    let pki = Pki::new();
    let expired = pki.secret(
        &kas("external-loadbalancer-serving-certkey"),
        &["api.shop.example.com"],
        until(-DAY),
    );
    let root = folder(&pki.cluster(RELEASE).with(expired).files());
    let with_ticket = |end: String| {
        let ticket = format!(
            "Unable to connect to the server: x509: certificate has expired or is not yet valid: current time {} is after {end}\n",
            date(0)
        );
        report_of(&[&root.path(), &"-"], ticket.as_bytes())
    };
    assert_eq!(
        only(with_ticket(date(-1)), "api-certificate-invalid")["severity"],
        "error"
    );
    assert!(codes(&with_ticket(date(-2))).contains(&"certificates-expired"));
}

#[test]
fn a_bundle_that_lacks_the_signer_is_excused_only_while_its_successor_rolls_out() {
    let pki = Pki::new();
    let lacking = pki
        .cluster(RELEASE)
        .with(bundle(&kas("kubelet-serving-ca-7"), &pki.root.pem));
    let finding = only(lacking.report(), "signer-certificate-invalid");
    assert_says(&finding["summary"], "kubelet-serving-ca-7 lacks it");
    assert!(!finding["fix"].to_string().contains("regenerate"));

    let next = |minutes| {
        made(
            minutes,
            bundle(&kas("kubelet-serving-ca-8"), &pki.signer.pem),
        )
    };
    assert_eq!(codes(&lacking.clone().with(next(10)).report()), NONE);
    only(
        lacking.with(next(DAY)).report(),
        "signer-certificate-invalid",
    );
}

#[test]
fn a_kubelets_certificate_may_come_from_any_ca_of_the_bundle() {
    let pki = Pki::new();
    let from = |ca| pki.cluster(RELEASE).with(Pki::issued(ca)).report();
    assert_eq!(codes(&from(&pki.root)), NONE);
    let stranger = Ca::new("kube-csr-signer_@1", USUAL, Some(&pki.root));
    assert_says(
        &only(from(&stranger), "kubelet-certificate-invalid")["headline"],
        NODE,
    );
}

#[test]
fn what_sound_clusters_have_is_no_fault() {
    let pki = Pki::new();
    let long_named = Ca::new(&"n".repeat(80), until(-DAY), None);
    let both = format!("{}{}{}", long_named.pem, pki.root.pem, pki.signer.pem);
    let half_a_day = Life {
        from: -60,
        until: 660,
    };
    let during_the_collection = Life {
        from: 25,
        until: DAY,
    };
    let dump = pki
        .cluster(RELEASE)
        .with(bundle(&kas("client-ca"), &both))
        .with(pki.secret(&kas("kubelet-client"), &[], half_a_day))
        .with(pki.secret(&kas("aggregator-client"), &[], during_the_collection))
        .with(pki.secret(&kas("etcd-client-6"), &[], until(-DAY)))
        .with(pki.secret("openshift-etcd/etcd-serving-bootstrap", &[], until(-DAY)))
        .file(
            "image/timestamp",
            "2025-03-04 12:01:00.5 +0000 UTC m=+1\n2025-03-04 12:30:00.5 +0000 UTC m=+9\n",
        );
    let diagnosis = dump.report();
    assert_eq!(codes(&diagnosis), NONE);
    assert_eq!(verdicts(&diagnosis, ""), ["valid"; 16]);
}

#[test]
fn what_cannot_be_read_is_unknown_and_no_fault() {
    let pki = Pki::new();
    let other = Ca::new("other", USUAL, None);
    let masked = pki.root.pem.replacen("\nMII", "\n<masked>", 1) + &other.pem;
    let removed = "This file contained potentially sensitive information and has been removed.\n";
    let dump = pki
        .cluster("4.19.1")
        .with(bundle(
            "openshift-config-managed/kube-apiserver-client-ca",
            &masked,
        ))
        .without("openshift-kube-scheduler")
        .file(
            "namespaces/openshift-kube-scheduler/core/secrets.yaml",
            removed,
        );
    let diagnosis = dump.report();
    assert_eq!(
        (codes(&diagnosis), text(&diagnosis["status"])),
        (vec![], "healthy")
    );
    assert_eq!(verdicts(&diagnosis, "kubelet-client"), ["unknown"]);
    // From 4.19 another bundle may count, and the dump does not show that it is absent.
    assert_eq!(verdicts(&diagnosis, MCS), ["unknown"]);
    assert_says(
        &diagnosis["gaps"],
        "openshift-kube-scheduler/core/secrets.yaml",
    );
    assert_eq!(report(&[&"certs", &GCP])["status"], "inconclusive");
}

#[test]
fn no_key_no_pem_and_no_censored_name_is_printed() {
    let pki = Pki::new();
    let key = rcgen::KeyPair::generate().unwrap().serialize_pem();
    let with_key = format!("{key}{}", pki.root.issue(API_INT, &[API_INT], USUAL));
    let censored = json!({"apiServerInternalURI": "https://api-int.XXXXXXXXXXXXXXXX:6443", "apiServerURL": "https://api.XXXXXXXXXXXXXXXX:6443"});
    let dump = pki
        .cluster(RELEASE)
        .patch("Infrastructure", "cluster", json!({"status": censored}))
        .with(secret(&kas("localhost-serving-cert-certkey"), &with_key));
    let diagnosis = dump.report();
    assert_eq!(verdicts(&diagnosis, MCS), ["unknown"]);
    assert_says(
        &only(diagnosis, "api-certificate-invalid")["summary"],
        "lacks the name localhost",
    );
    let root = folder(&dump.files());
    for command in ["diagnose", "certs"] {
        for format in ["table", "json", "markdown", "html"] {
            let shown = stdout(&[&command, &root.path(), &"-v", &"-o", &format]);
            for hidden in ["shop.example", "BEGIN", "LS0t", key.lines().nth(1).unwrap()] {
                assert!(!shown.contains(hidden), "{command} {format}: {hidden}");
            }
        }
    }
}

#[test]
fn a_named_certificate_is_judged_by_its_dates_and_names() {
    let pki = Pki::new();
    let corporate = Ca::new("corporate", USUAL, None);
    let with = |names: &[&str], hosts: &[&str], days: i64| {
        let pem = corporate.issue("api", hosts, until(days * DAY));
        let dump = pki
            .cluster(RELEASE)
            .with(named_certificate("api-tls", names));
        dump.with(secret("openshift-config/api-tls", &pem)).report()
    };
    assert_eq!(codes(&with(&[SHOP], &["*.shop.example.org"], 31)), NONE);
    assert_eq!(codes(&with(&["*.shop.example.com"], &[API_INT], 31)), NONE);
    let expiring = only(with(&[SHOP], &[SHOP], 29), "named-certificate-expiring");
    assert_eq!(expiring["impact"]["deadline"], date(29));
    let expired = only(with(&[], &[SHOP], -1), "named-certificate-invalid");
    assert_says(
        &expired["fix"]["commands"],
        "secret tls -n openshift-config api-tls",
    );
    assert_says(
        &only(
            with(&[SHOP], &["*.example.org"], 90),
            "named-certificate-invalid",
        )["summary"],
        "lacks the name api.shop",
    );
    only(
        with(&[API_INT], &[API_INT], 90),
        "named-certificate-covers-api-int",
    );
}

#[test]
fn without_secrets_the_last_certificate_in_the_log_counts() {
    let dump = Pki::new()
        .cluster(RELEASE)
        .without("/secrets/")
        .with(named_certificate("api-tls", &[SHOP]));
    let judged = |lines: &[(i64, &str)]| with_log(dump.clone(), lines).report();
    let line = |host, end| loaded("user-serving-cert-000", host, end);
    let (expired, renewed) = (line(SHOP, -DAY), line(SHOP, 90 * DAY));
    let finding = only(judged(&[(60, &expired)]), "named-certificate-invalid");
    assert_says(&finding["headline"], "api-tls");
    assert_eq!(codes(&judged(&[(60, &expired), (50, &renewed)])), NONE);
    // The copy is still that of an earlier entry.
    assert_eq!(
        codes(&judged(&[(60, &line("old.example.org", 90 * DAY))])),
        NONE
    );
    // A log that ends before the certificate does cannot show a renewal.
    let lapsed = line(SHOP, -30);
    assert_eq!(codes(&judged(&[(60, &lapsed)])), NONE);
    only(
        judged(&[(60, &lapsed), (5, "I a later line")]),
        "named-certificate-invalid",
    );
}

#[test]
fn a_hosted_control_planes_named_certificate_is_read_from_its_log() {
    let with = |end| {
        let line = loaded("named-1", SHOP, end);
        Dump::plane("4.18.5").server_log(&[(60, &line)]).report()
    };
    assert_eq!(codes(&with(90 * DAY)), NONE);
    let finding = only(with(-DAY), "named-certificate-invalid");
    assert_eq!(finding["hostedCluster"], "clusters/demo");
    assert_says(&finding["fix"]["commands"], "hostedcluster/demo");
}

#[test]
fn a_certificate_made_after_the_dump_can_be_tried_as_a_fix() {
    let pki = Pki::new();
    let with = |life| pki.secret(&kas("kubelet-client"), &[], life);
    let root = folder(&pki.cluster(RELEASE).with(with(until(-1))).files());
    let renewed = with(Life {
        from: DAY,
        until: 30 * DAY,
    })
    .to_string();
    let tried = report_of(&[&root.path(), &"-"], renewed.as_bytes());
    assert_eq!(codes(&tried), NONE);
    assert_eq!(
        tried["proposal"]["fixes"][0]["code"],
        "client-certificate-invalid"
    );
}

#[test]
fn a_renewal_is_overdue_only_well_past_its_time() {
    let pki = Pki::new();
    let with = |left: i64| {
        let life = Life {
            from: (left - 30) * DAY,
            until: left * DAY,
        };
        pki.cluster(RELEASE)
            .with(pki.secret(&kas("kubelet-client"), &[], life))
            .report()
    };
    assert_eq!(codes(&with(5)), NONE);
    assert_says(
        &only(with(2), "certificate-renewal-overdue")["headline"],
        "kubelet-client",
    );
}

#[test]
fn etcds_secret_is_deleted_only_where_an_operator_replaces_it() {
    let pki = Pki::new();
    let fix = |release| {
        let dump = pki
            .cluster(release)
            .with(pki.secret(&kas("etcd-client-7"), &[], until(-1)));
        only(dump.report(), "etcd-certificate-invalid")["fix"].clone()
    };
    assert_says(
        &fix("4.16.0")["commands"],
        "oc delete -n openshift-etcd secret/etcd-client",
    );
    assert_eq!(fix("4.15.9")["commands"], json!([]));
}

#[test]
fn a_later_day_is_a_forecast() {
    let pki = Pki::new();
    let older = Ca::new("kube-csr-signer_@1", until(10 * DAY), Some(&pki.root));
    let ended = Ca::new("kube-csr-signer_@0", until(-5 * DAY), Some(&pki.root));
    let signers = [&pki.root, &ended, &older, &pki.signer]
        .map(|ca| ca.pem.as_str())
        .concat();
    let dump = pki
        .cluster(RELEASE)
        .with(bundle(&kas("client-ca"), &signers));
    assert_eq!(
        codes(&dump.report_with(&["diagnose", "--at", &date(60)])),
        NONE
    );
    let at = |days| dump.report_with(&["certs", "--at", &date(days)]);
    assert_eq!(at(4)["status"], "healthy");
    let old_etcd = dump
        .clone()
        .with(pki.secret(&kas("etcd-client-7"), &[], until(100 * DAY)));
    let dates = &old_etcd.report_with(&["certs"])["certificateForecast"];
    assert_eq!(dates["startsUnaidedUntil"], date(10));
    assert_eq!(dates["startsWithApprovalUntil"], date(100));
    for (days, words) in [
        (9, "starts unaided, and"),
        (11, "starts once the nodes' CSRs"),
        (901, "it does not start, because"),
    ] {
        let finding = only(at(days), "certificate-forecast");
        assert_eq!(finding["severity"], "error");
        assert_says(&finding["summary"], words);
    }
}

#[test]
fn a_masters_certificates_are_read_and_need_a_time() {
    let pki = Pki::new();
    let certs = "etc/kubernetes/static-pod-resources/kube-apiserver-certs/secrets";
    let pem = pki.root.issue("client", &[], until(DAY));
    let root = folder(&vec![(
        format!("{certs}/kubelet-client/tls.crt"),
        pem.into_bytes(),
    )]);
    let undated = report(&[&"certs", &root.path()]);
    assert_eq!(undated["status"], "inconclusive");
    assert_eq!(undated["certificates"][0]["notAfter"], date(1));
    let dated = report(&[&root.path(), &"--at", &date(2)]);
    crate::support::assert_true_evidence(&dated, root.path());
    only(dated, "client-certificate-invalid");
}

#[test]
fn a_certificate_is_fixed_only_if_the_later_dump_has_it() {
    let pki = Pki::new();
    let sound = pki.cluster(RELEASE);
    let expired = Ca::new("kube-csr-signer_@2", until(-40), Some(&pki.root));
    let before = folder(&sound.clone().with(secret(SIGNER, &expired.pem)).files());
    let change = |after: Dump| {
        report(&[&"compare", &before.path(), &folder(&after.files()).path()])["changes"][0]["change"].clone()
    };
    assert_eq!(change(sound.clone()), "fixed");
    assert_eq!(change(sound.without("/secrets/")), "unknown");
}

/// Runs the printed command on a folder that stands for the host.
#[cfg(target_os = "linux")]
#[test]
fn a_masters_archive_has_the_certificates_and_no_other_secret() {
    let pem = Pki::new().root.pem;
    let with_key = format!(
        "{pem}{}",
        rcgen::KeyPair::generate().unwrap().serialize_pem()
    );
    let pod = "etc/kubernetes/static-pod-resources/kube-apiserver-pod-7";
    let taken = [
        format!("{pod}/configmaps/config/config.yaml"),
        format!("{pod}/secrets/etcd-client/tls.crt"),
        "etc/kubernetes/manifests/kube-apiserver-pod.yaml".into(),
        "var/log/pods/openshift-etcd_etcd-m0_1/etcd/0.log".into(),
    ];
    let left = [
        (format!("{pod}/secrets/etcd-client/tls.key"), &pem),
        (
            format!("{pod}/secrets/encryption-config/encryption-config"),
            &pem,
        ),
        (
            format!("{pod}/secrets/user-serving-cert-000/tls.crt"),
            &with_key,
        ),
    ];
    let proxy = "value: http://user:s3cret@proxy.example.com:3128\n".to_owned();
    let files = taken
        .iter()
        .map(|path| {
            (
                path.clone(),
                if path.ends_with(".yaml") {
                    &proxy
                } else {
                    &pem
                },
            )
        })
        .chain(left);
    let host = folder(
        &files
            .map(|(path, content)| (path, content.clone().into_bytes()))
            .collect(),
    );
    let refused =
        crate::support::pasted("The connection to the server api.example.com:6443 was refused");
    let command = text(&refused["findings"][0]["fix"]["commands"][0])
        .replace(" /var/", " var/")
        .replace(" /etc/", " etc/");
    let script = format!(
        r#"sudo() {{ "$@"; }}; crictl() {{ :; }}; journalctl() {{ :; }}; {command}; tar tzf master-data.tar.gz"#
    );
    let ran = std::process::Command::new("bash")
        .args(["-c", &script])
        .current_dir(&host)
        .output()
        .unwrap();
    let listing = String::from_utf8(ran.stdout).unwrap();
    let mut packed: Vec<&str> = listing.lines().filter(|path| *path != "node.log").collect();
    packed.sort();
    let mut wanted = taken.to_vec();
    wanted.sort();
    assert_eq!(packed, wanted);

    let unpacked = std::process::Command::new("tar")
        .args(["xzOf", "master-data.tar.gz"])
        .current_dir(&host)
        .output()
        .unwrap();
    let content = String::from_utf8(unpacked.stdout).unwrap();
    assert!(
        content.contains("user:xxxxxx@proxy") && !content.contains("s3cret"),
        "{content}"
    );
}

#[test]
fn a_second_path_does_not_hide_a_wrong_clock() {
    let pki = Pki::new();
    let ahead = Life {
        from: 600,
        until: DAY,
    };
    let etcd = pki.secret(
        &format!("openshift-etcd/etcd-serving-{NODE}"),
        &["localhost", IP],
        ahead,
    );
    let root = folder(&pki.cluster(RELEASE).with(etcd).files());
    let report = report_of(&[&"certs", &root.path(), &"-"], b"The CSRs are pending.\n");
    let finding = &report["findings"][0];
    assert_eq!(finding["code"], "etcd-certificate-invalid");
    assert_says(&finding["fix"]["steps"], "clocks");
    assert_eq!(
        finding["fix"]["commands"],
        json!(["oc get clusteroperator etcd"])
    );
}

#[test]
fn a_forecast_does_not_hide_a_fault_of_today() {
    let pki = Pki::new();
    let misnamed = pki.secret(&kas("localhost-serving-cert-certkey"), &["other"], USUAL);
    let root = folder(&pki.cluster(RELEASE).with(misnamed).files());
    let report = report_of(&[&"certs", &root.path(), &"--at", &date(60)], b"");
    assert_eq!(
        codes(&report),
        ["api-certificate-invalid", "certificate-forecast"]
    );
}

#[test]
fn a_time_after_an_older_signer_is_no_all_clear() {
    let pki = Pki::new();
    let older = Ca::new("kube-csr-signer_@1", until(DAY), Some(&pki.root));
    let trusted = [&*pki.root.pem, &pki.signer.pem, &older.pem].concat();
    let root = folder(
        &pki.cluster(RELEASE)
            .with(bundle(&kas("client-ca"), &trusted))
            .files(),
    );
    let report = report_of(&[&"certs", &root.path(), &"--at", &date(2)], b"");
    assert_says(
        &only(report, "certificate-forecast")["headline"],
        "a CSR signer",
    );
}

#[test]
fn one_certificate_without_its_chain_is_inconclusive() {
    let lone = Pki::new()
        .secret(&kas("kubelet-client"), &[], USUAL)
        .to_string();
    let report = report_of(&[&"certs", &"-", &"--at", &date(0)], lone.as_bytes());
    assert_eq!(report["status"], "inconclusive");
}
