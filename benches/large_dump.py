#!/usr/bin/env python3
"""Write a large must-gather whose diagnosis is known by construction.

At scale 1: 120 nodes, 20 of them with an external IP that their Machine lacks,
1,920 pending CSRs (one per node every 15 minutes for a day), a 40 MB approver log,
and 1 GB in 12,000 unrelated files. Everything grows linearly with --scale.

Needs the PyPI package `cryptography`.
"""

import argparse
import base64
import ipaddress
import json
import random
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import NameOID

COLLECTED = datetime(2025, 3, 4, 12, 0, tzinfo=timezone.utc)
BORN = COLLECTED - timedelta(days=90)
MEGABYTE = 1_000_000
APPROVER = "namespaces/openshift-cluster-machine-approver/pods/machine-approver-6c9d7b5f44-x7k2q"
NAME_LETTERS = "bcdfghjklmnpqrstvwxz2456789"

rng = random.Random(1)


@dataclass
class Host:
    name: str
    internal_ip: str
    external_ip: str | None


def stamp(time: datetime) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ")


def hex_id(digits: int) -> str:
    return f"{rng.getrandbits(4 * digits):0{digits}x}"


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def header(api: str, kind: str, name: str, created: datetime, namespace: str = "") -> str:
    place = f"  namespace: {namespace}\n" if namespace else ""
    return (
        f"---\napiVersion: {api}\nkind: {kind}\nmetadata:\n"
        f'  creationTimestamp: "{stamp(created)}"\n  name: {name}\n{place}'
        f'  resourceVersion: "{rng.randrange(10**8)}"\n'
    )


def addresses(host: Host, with_external: bool) -> str:
    rows = [(host.internal_ip, "InternalIP"), (host.name, "InternalDNS"), (host.name, "Hostname")]
    if with_external and host.external_ip:
        rows.append((host.external_ip, "ExternalIP"))
    return "  addresses:\n" + "".join(f"  - address: {a}\n    type: {t}\n" for a, t in rows)


def node(host: Host) -> str:
    images = "".join(
        f"  - names:\n    - registry.example.com/release@sha256:{hex_id(64)}\n"
        f"    sizeBytes: {rng.randrange(10**9)}\n"
        for _ in range(50)
    )
    return (
        header("v1", "Node", host.name, BORN)
        + "spec: {}\nstatus:\n"
        + addresses(host, with_external=True)
        + '  conditions:\n  - reason: KubeletReady\n    status: "True"\n    type: Ready\n'
        + "  daemonEndpoints:\n    kubeletEndpoint:\n      Port: 10250\n  images:\n"
        + images
    )


def machine(host: Host) -> str:
    return (
        header("machine.openshift.io/v1beta1", "Machine", host.name, BORN, "openshift-machine-api")
        + "spec:\n  providerSpec:\n    value:\n      kind: GCPMachineProviderSpec\nstatus:\n"
        + addresses(host, with_external=False)
        + f"  nodeRef:\n    kind: Node\n    name: {host.name}\n  phase: Running\n"
    )


def serving_csr(host: Host, name: str, created: datetime) -> str:
    user = f"system:node:{host.name}"
    subject = [
        x509.NameAttribute(NameOID.ORGANIZATION_NAME, "system:nodes"),
        x509.NameAttribute(NameOID.COMMON_NAME, user),
    ]
    ips = [x509.IPAddress(ipaddress.ip_address(ip)) for ip in (host.internal_ip, host.external_ip) if ip]
    request = (
        x509.CertificateSigningRequestBuilder(x509.Name(subject))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(host.name), *ips]), False)
        .sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())
        .public_bytes(serialization.Encoding.PEM)
    )
    return (
        header("certificates.k8s.io/v1", "CertificateSigningRequest", name, created)
        + "spec:\n  groups:\n  - system:nodes\n  - system:authenticated\n"
        + f"  request: {base64.b64encode(request).decode()}\n"
        + "  signerName: kubernetes.io/kubelet-serving\n"
        + f"  usages:\n  - digital signature\n  - server auth\n  username: {user}\nstatus: {{}}\n"
    )


def log_line(time: datetime, level: str, source: str, message: str) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%S.%f}000Z {level}{time:%m%d %H:%M:%S.%f}       1 {source}] {message}\n"


def refusal(host: Host, csr: str, time: datetime) -> str:
    why = f"IP address '{host.external_ip}' not in machine addresses: {host.internal_ip}"
    lines = [
        ("I", "controller.go:120", f"Reconciling CSR: {csr}"),
        ("I", "csr_check.go:163", f"{csr}: CSR does not appear to be client csr"),
        ("I", "csr_check.go:556", f"retrieving serving cert from {host.name} ({host.internal_ip}:10250)"),
        ("I", "csr_check.go:194", f"Found existing serving cert for {host.name}"),
        ("I", "csr_check.go:198", "Could not use current serving cert for renewal: "
         "CSR Subject Alternate Name values do not match current certificate"),
        ("I", "csr_check.go:199", f"Current SAN Values: [{host.name} {host.internal_ip}], "
         f"CSR SAN Values: [{host.name} {host.internal_ip} {host.external_ip}]"),
        ("I", "csr_check.go:208", f"Falling back to machine-api authorization for {host.name}"),
        ("E", "csr_check.go:426", f"{csr}: {why}"),
        ("I", "csr_check.go:211", f"Could not use Machine for serving cert authorization: {why}"),
        ("I", "controller.go:232", f"{csr}: CSR not authorized"),
    ]
    return "".join(log_line(time, *line) for line in lines)


def write_approver_log(root: Path, csrs: list[tuple[datetime, str, Host]], size: int) -> None:
    path = root / APPROVER / "machine-approver-controller/machine-approver-controller/logs/current.log"
    path.parent.mkdir(parents=True)
    retries = size // len(refusal(csrs[0][2], csrs[0][1], COLLECTED)) // len(csrs)
    with path.open("w") as log:
        for created, name, host in csrs:
            for retry in range(retries):
                log.write(refusal(host, name, created + timedelta(microseconds=retry * 1013)))


def write_approver_pod(root: Path) -> None:
    name, container = Path(APPROVER).name, "machine-approver-controller"
    spec = {"containers": [{"name": container, "env": [{"name": "RELEASE_VERSION", "value": "4.16.20"}]}]}
    running = {"name": container, "ready": True, "restartCount": 0, "state": {"running": {"startedAt": stamp(BORN)}}}
    write(
        root / APPROVER / f"{name}.yaml",
        header("v1", "Pod", name, BORN, "openshift-cluster-machine-approver")
        + "  labels:\n    app: machine-approver\n"
        + f"spec: {json.dumps(spec)}\nstatus: {json.dumps({'phase': 'Running', 'containerStatuses': [running]})}\n",
    )


def write_config(root: Path) -> None:
    statuses = {
        "clusterversions": ("ClusterVersion", "version", {
            "desired": {"version": "4.16.20"},
            "history": [{"state": "Completed", "version": "4.16.20"}],
        }),
        "infrastructures": ("Infrastructure", "cluster", {"platform": "GCP", "platformStatus": {"type": "GCP"}}),
        "networks": ("Network", "cluster", {"networkType": "OVNKubernetes"}),
    }
    for plural, (kind, name, status) in statuses.items():
        text = header("config.openshift.io/v1", kind, name, BORN) + f"status: {json.dumps(status)}\n"
        write(root / f"cluster-scoped-resources/config.openshift.io/{plural}/{name}.yaml", text)


def write_unrelated(root: Path, pods: int, size: int) -> None:
    """Logs and manifests of other workloads; they compress about as well as real ones."""
    verbs = ["Syncing", "Finished syncing", "Updated status of", "Requeueing", "Observed change to"]
    objects = [f"openshift-{hex_id(6)}/deployment-{hex_id(8)}" for _ in range(40)]
    lines = [
        log_line(
            COLLECTED - timedelta(microseconds=(200_000 - i) * 40_000 + rng.randrange(40_000)),
            "I", f"controller.go:{rng.choice((88, 131, 204))}",
            f'"{rng.choice(verbs)}" object="{rng.choice(objects)}" controller="status-sync" '
            f'controllerGroup="operator.openshift.io" attempt={rng.randrange(4)}',
        )
        for i in range(200_000)
    ]
    per_log = size // pods // len(lines[0])
    for index in range(pods):
        namespace, name = f"openshift-app-{index % 70}", f"operator-{hex_id(10)}"
        folder = root / "namespaces" / namespace / "pods" / name
        start = rng.randrange(len(lines) - per_log)
        write(folder / f"{name}.yaml", header("v1", "Pod", name, BORN, namespace) + "spec:\n  containers: []\n")
        write(folder / "main/main/logs/current.log", "".join(lines[start : start + per_log]))
        write(folder / "main/main/logs/previous.log", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="where to write; must not exist")
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("--no-unrelated", action="store_true", help="leave out the unrelated files")
    args = parser.parse_args()

    args.folder.mkdir(parents=True)
    root = args.folder / f"registry-example-com-must-gather-sha256-{hex_id(64)}"
    hosts = [
        Host(f"big-7xk2p-worker-{i}", f"10.0.{i // 250}.{i % 250 + 2}",
             f"198.18.{i // 250}.{i % 250 + 2}" if i % 6 == 0 else None)
        for i in range(120 * args.scale)
    ]
    for host in hosts:
        write(root / f"cluster-scoped-resources/core/nodes/{host.name}.yaml", node(host))
        write(root / f"namespaces/openshift-machine-api/machine.openshift.io/machines/{host.name}.yaml", machine(host))

    affected = [host for host in hosts if host.external_ip]
    times = [COLLECTED - timedelta(minutes=15 * age + 5) for age in reversed(range(96))]
    numbers = iter(rng.sample(range(len(NAME_LETTERS) ** 5), len(times) * len(affected)))
    csrs = []
    for created in times:
        for host in affected:
            number = next(numbers)
            name = "csr-" + "".join(NAME_LETTERS[number // 27**place % 27] for place in range(5))
            folder = root / "cluster-scoped-resources/certificates.k8s.io/certificatesigningrequests"
            write(folder / f"{name}.yaml", serving_csr(host, name, created))
            csrs.append((created, name, host))

    write_config(root)
    write_approver_pod(root)
    write_approver_log(root, csrs, 40 * MEGABYTE * args.scale)
    write(root / "timestamp", f"{COLLECTED:%Y-%m-%d %H:%M:%S}.000000001 +0000 UTC m=+0.1\n")
    if not args.no_unrelated:
        write_unrelated(root, 4000 * args.scale, 1000 * MEGABYTE * args.scale)
    print(f"{len(csrs)} pending CSRs on {len(affected)} of {len(hosts)} nodes: ip-not-in-machine")


if __name__ == "__main__":
    main()
