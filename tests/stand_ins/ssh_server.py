"""An SSH server on loopback, for the real `ssh` client. It lets in one key, made for the test."""

import asyncio
import contextlib
import os
import shutil
import threading

import asyncssh


@contextlib.contextmanager
def ssh_server(folder, shell, **process):
    """Runs each command as `[*shell, command]`.

    Yields an environment in which `ssh` reaches only this server, and a list of who logged in.
    """
    host_key, key = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    logins, loop = [], asyncio.new_event_loop()

    async def run(session):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
        child = await asyncio.create_subprocess_exec(*shell, session.command, **pipes, **process)
        printed, errors = await child.communicate(await session.stdin.read())
        session.stdout.write(printed)
        session.stderr.write(errors)
        session.exit(child.returncode)

    async def listen():
        allowed = asyncssh.import_authorized_keys(key.export_public_key().decode())
        return await asyncssh.listen(
            "127.0.0.1",
            port=0,
            server_host_keys=[host_key],
            authorized_client_keys=allowed,
            acceptor=lambda connection: logins.append(connection.get_extra_info("username")),
            process_factory=run,
            encoding=None,
        )

    server = loop.run_until_complete(listen())
    (folder / "key").touch(mode=0o600)
    key.write_private_key(folder / "key")
    (folder / "known").write_bytes(b"pi " + host_key.export_public_key())
    (folder / "config").write_text(
        f"HostName 127.0.0.1\nPort {server.get_port()}\nHostKeyAlias pi\nBatchMode yes\n"
        f"IdentityFile {folder}/key\nIdentityAgent none\nUserKnownHostsFile {folder}/known\n"
    )
    (folder / "ssh").write_text(f'#!/bin/sh\nexec {shutil.which("ssh")} -F {folder}/config "$@"\n')
    (folder / "ssh").chmod(0o755)
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"}, logins
    finally:
        loop.call_soon_threadsafe(server.close)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
