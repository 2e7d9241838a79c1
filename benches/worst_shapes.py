#!/usr/bin/env python3
"""Time mgwhy on the shapes of input that cost most, at two sizes and under a 2 GB cap. Print a Markdown table.

Needs Linux, gzip and openssl. Linear growth gives a ratio of 4 or less.
"""

import base64
import io
import json
import os
import resource
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BINARY = Path(__file__).resolve().parent.parent / "target/release/mgwhy"
CAP = 2 << 30
CREATED = "2025-03-04T10:00:00Z"
HEADER = "E0304 11:00:00.000000       1 a.go:1]"
ISSUER = "https://sso.example.com"
NO_CERTIFICATE = "http: TLS handshake error from 10.0.0.1:1: no serving certificate available for the kubelet"
Object = dict[str, Any]
Arguments = list[str | Path]


def request(names: list[str]) -> str:
    config = "[req]\ndistinguished_name=dn\nreq_extensions=ext\n[dn]\n[ext]\nsubjectAltName=@names\n[names]\n"
    config += "".join(f"DNS.{index}={name}\n" for index, name in enumerate(names))
    command = "openssl req -new -nodes -newkey ed25519 -keyout /dev/null -subj /O=system:nodes/CN=system:node:w0"
    done = subprocess.run([*command.split(), "-config", "/dev/stdin"], input=config.encode(), capture_output=True)
    done.check_returncode()
    return base64.b64encode(done.stdout).decode()


def csr(index: int, pem: str) -> Object:
    spec = {
        "request": pem,
        "signerName": "kubernetes.io/kubelet-serving",
        "username": "system:node:w0",
        "groups": ["system:nodes", "system:authenticated"],
        "usages": ["digital signature", "key encipherment", "server auth"],
    }
    meta = {"name": f"csr-{index}", "creationTimestamp": CREATED}
    return {"apiVersion": "certificates.k8s.io/v1", "kind": "CertificateSigningRequest", "metadata": meta, "spec": spec}


def machine(index: int, names: list[str], node: str | None = None) -> Object:
    status: Object = {"addresses": [{"type": "InternalDNS", "address": name} for name in names]}
    if node:
        status["nodeRef"] = {"name": node}
    meta = {"name": f"m{index}", "namespace": "openshift-machine-api", "creationTimestamp": CREATED}
    return {"apiVersion": "machine.openshift.io/v1beta1", "kind": "Machine", "metadata": meta, "status": status}


def listed(items: list[Object]) -> str:
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": items}, indent=1)


def unlinked_machines(size: int) -> Iterator[str]:
    pem = request(["w0"])
    yield listed([csr(n, pem) for n in range(size)] + [machine(n, [f"other-{n}"]) for n in range(size // 20)])


def objects_on_one_line(size: int) -> Iterator[str]:
    pem = request(["w0"])
    return (json.dumps(csr(n, pem)) for n in range(size))


def names_in_a_request(size: int) -> Iterator[str]:
    names = [f"name-{n}" for n in range(size)]
    yield listed([csr(0, request(names)), machine(0, names[::2], "w0")])


def pods_in_one_log(size: int) -> Iterator[str]:
    return (f'[pod/kube-apiserver-{n}/kube-apiserver] {HEADER} "command failed" err="x"\n' for n in range(size))


def approver_log(size: int) -> Iterator[str]:
    line = f"{HEADER} csr-a: IP address '203.0.113.7' not in machine addresses: 10.0.0.5\n"
    return (line * 1000 for _ in range(size // 1000))


def kubelet_journal(size: int) -> Iterator[str]:
    prefix = "Mar 04 11:00:00 w0 kubenswrapper[2416]: " + HEADER
    refusal = f"{prefix} {NO_CERTIFICATE}\n"
    for block in range(size // 1000):
        yield "".join(f'{prefix} "SyncLoop (PLEG): event" pod="ns/pod-{block}-{n}"\n' for n in range(999)) + refusal


def partial_records(size: int) -> Iterator[str]:
    yield f'2025-03-04T11:00:00.000000000Z stderr P {HEADER} "command failed" err="\n'
    yield from (f"2025-03-04T11:00:00.000000000Z stderr P part {n} \n" for n in range(size))


def on_host(index: int, message: str) -> str:
    return f"Mar 04 11:00:00 w{index} kubenswrapper[1]: {HEADER} {message}\n"


def rows_and_journal(size: int) -> Iterator[str]:
    yield from (f"csr-{n} 20m kubernetes.io/kubelet-serving system:node:w{n} <none> Pending\n" for n in range(size))
    yield from (on_host(n, NO_CERTIFICATE) for n in range(size))


def hosts_that_recover(size: int) -> Iterator[str]:
    return (on_host(n, NO_CERTIFICATE) + on_host(n, "certificate signing request csr-a is issued") for n in range(size))


def node_journals(size: int) -> Iterator[str]:
    """A tar file. It has only ASCII, so it can be passed as text."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for index in range(size):
            content = on_host(index, NO_CERTIFICATE).encode()
            entry = tarfile.TarInfo(f"nodes/w{index}/journal")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    yield buffer.getvalue().decode()


def hosted_clusters(size: int) -> Iterator[str]:
    condition = {"type": "KubeAPIServerAvailable", "status": "False", "message": "down", "lastTransitionTime": CREATED}
    head = {"apiVersion": "hypershift.openshift.io/v1beta1", "kind": "HostedCluster", "status": {"conditions": [condition]}}
    yield listed([{**head, "metadata": {"name": f"c{n}", "namespace": "clusters"}} for n in range(size)])


def audiences(size: int) -> Iterator[str]:
    """The configuration. `login` writes a token with as many other audiences."""
    issuer = {"url": ISSUER, "audiences": [f"a{n}" for n in range(size)], "audienceMatchPolicy": "MatchAny"}
    jwt = {"issuer": issuer, "claimMappings": {"username": {"claim": "sub", "prefix": ""}}}
    yield json.dumps({"apiVersion": "apiserver.config.k8s.io/v1beta1", "kind": "AuthenticationConfiguration", "jwt": [jwt]})


def diagnose(path: Path, _size: int) -> Arguments:
    return [path]


def compare(path: Path, _size: int) -> Arguments:
    return ["compare", path, path]


def login(path: Path, size: int) -> Arguments:
    token = path.with_name("claims.json")
    token.write_text(json.dumps({"iss": ISSUER, "sub": "u", "iat": 1, "exp": 9, "aud": [f"b{n}" for n in range(size)]}))
    return ["login", "--token", token, "--auth-config", path, "--kubernetes", "1.33"]


@dataclass
class Shape:
    name: str
    text: Callable[[int], Iterator[str]]
    size: int
    arguments: Callable[[Path, int], Arguments] = diagnose


SHAPES = [
    Shape("CSRs, and a twentieth as many unlinked Machines", unlinked_machines, 100_000),
    Shape("objects on one line", objects_on_one_line, 100_000),
    Shape("names in one request", names_in_a_request, 40_000),
    Shape("pods in one `oc logs --prefix`", pods_in_one_log, 40_000),
    Shape("partial records of one line", partial_records, 400_000),
    Shape("rows of CSRs, and a journal of as many hosts", rows_and_journal, 4_000),
    Shape("hosts that fail and recover", hosts_that_recover, 4_000),
    Shape("journals in one archive", node_journals, 4_000),
    Shape("failing hosted clusters, in `compare`", hosted_clusters, 4_000, compare),
    Shape("audiences in the token and in the configuration", audiences, 40_000, login),
    Shape("lines in a loose approver log", approver_log, 5_000_000),
    Shape("lines in a kubelet's journal", kubelet_journal, 3_000_000),
]


def cost(command: Arguments, exit_codes: set[int]) -> tuple[float, float]:
    """Seconds and megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    resource.prlimit(child.pid, resource.RLIMIT_AS, (CAP, CAP))
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in exit_codes:
        sys.exit(f"{command} ended with status {status}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def write(path: Path, shape: Callable[[int], Iterator[str]], size: int) -> None:
    """A child's peak memory starts from its parent's, so another process builds the text."""
    if (pid := os.fork()) == 0:
        with path.open("w") as file:
            file.writelines(shape(size))
        os._exit(0)
    os.waitpid(pid, 0)


def run(shape: Shape, path: Path, size: int) -> tuple[float, float]:
    write(path, shape.text, size)
    return cost([BINARY, *shape.arguments(path, size)], {1, 3})


def main() -> None:
    print("| Input | File | Time | Peak memory | Time, to that of a quarter |\n|" + " --- |" * 5)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input"
        for shape in SHAPES:
            quarter, _ = run(shape, path, shape.size // 4)
            seconds, megabytes = run(shape, path, shape.size)
            figures = f"{path.stat().st_size / 1e6:.1f} MB | {seconds:.2f} s | {megabytes:.0f} MB"
            print(f"| {shape.size:,} {shape.name} | {figures} | {seconds / quarter:.1f} |")
        subprocess.run(["gzip", path], check=True)
        packed = path.with_suffix(".gz")
        seconds, megabytes = min(cost([BINARY, packed], {1, 3}) for _ in range(3))
        rival, _ = min(cost(["gzip", "-t", packed], {0}) for _ in range(3))
        print(f"\nThe journal, gzipped: {seconds:.2f} s and {megabytes:.0f} MB. `gzip -t` takes {rival:.2f} s.")


if __name__ == "__main__":
    main()
