#!/usr/bin/env python3
"""Time mgwhy on the shapes of input that cost most, at two sizes and under a 2 GB cap. Print a Markdown table.

Needs Linux, gzip and openssl. Linear growth gives a ratio of 4 or less.
"""

import base64
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

BINARY = Path(__file__).resolve().parent.parent / "target/release/mgwhy"
CAP = 2 << 30
CREATED = "2025-03-04T10:00:00Z"
HEADER = "E0304 11:00:00.000000       1 a.go:1]"
Object = dict[str, Any]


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
    refusal = f"{prefix} http: TLS handshake error from 10.0.0.1:1: no serving certificate available for the kubelet\n"
    for block in range(size // 1000):
        yield "".join(f'{prefix} "SyncLoop (PLEG): event" pod="ns/pod-{block}-{n}"\n' for n in range(999)) + refusal


SHAPES: list[tuple[str, Callable[[int], Iterator[str]], int]] = [
    ("CSRs, and a twentieth as many unlinked Machines", unlinked_machines, 100_000),
    ("objects on one line", objects_on_one_line, 100_000),
    ("names in one request", names_in_a_request, 40_000),
    ("pods in one `oc logs --prefix`", pods_in_one_log, 40_000),
    ("lines in a loose approver log", approver_log, 5_000_000),
    ("lines in a kubelet's journal", kubelet_journal, 3_000_000),
]


def cost(command: list[str | Path], exit_codes: set[int]) -> tuple[float, float]:
    """Seconds and megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    resource.prlimit(child.pid, resource.RLIMIT_AS, (CAP, CAP))
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in exit_codes:
        sys.exit(f"{command} ended with status {status}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def write(path: Path, shape: Callable[[int], Iterator[str]], size: int) -> Path:
    """A child's peak memory starts from its parent's, so another process builds the text."""
    if (pid := os.fork()) == 0:
        with path.open("w") as file:
            file.writelines(shape(size))
        os._exit(0)
    os.waitpid(pid, 0)
    return path


def main() -> None:
    print("| Input | File | Time | Peak memory | Time, to that of a quarter |\n|" + " --- |" * 5)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input"
        for name, shape, size in SHAPES:
            quarter, _ = cost([BINARY, write(path, shape, size // 4)], {1, 3})
            seconds, megabytes = cost([BINARY, write(path, shape, size)], {1, 3})
            figures = f"{path.stat().st_size / 1e6:.0f} MB | {seconds:.2f} s | {megabytes:.0f} MB"
            print(f"| {size:,} {name} | {figures} | {seconds / quarter:.1f} |")
        subprocess.run(["gzip", path], check=True)
        packed = path.with_suffix(".gz")
        seconds, megabytes = min(cost([BINARY, packed], {1, 3}) for _ in range(3))
        rival, _ = min(cost(["gzip", "-t", packed], {0}) for _ in range(3))
        print(f"\nThe journal, gzipped: {seconds:.2f} s and {megabytes:.0f} MB. `gzip -t` takes {rival:.2f} s.")


if __name__ == "__main__":
    main()
