"""nginx on loopback, set up as docs/hosting.md has it but for TLS and logs."""

import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {{ worker_connections 16000; }}
http {{
    access_log off;
    proxy_temp_path proxy;
    client_body_temp_path body;
    upstream chesshost {{ server 127.0.0.1:{upstream}; keepalive 32; keepalive_timeout 15s; }}
    server {{
        listen 127.0.0.1:{port} backlog=2048;
        location / {{
            proxy_pass http://chesshost;
            proxy_http_version 1.1;
            proxy_set_header Connection "";
            proxy_set_header Host $host;
        }}
    }}
}}
"""


@contextmanager
def nginx(folder: Path, upstream: int) -> Iterator[int]:
    """Yields the port that it listens on."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (folder / "nginx.conf").write_text(_CONFIGURATION.format(upstream=upstream, port=port))
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            while process.poll() is None and not (folder / "nginx.pid").exists():
                time.sleep(0.05)
            yield port
        finally:
            process.terminate()
