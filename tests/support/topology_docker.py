"""Stands in for the `docker` command, so that the scripts in deploy/ run on a Topology.

Run as a program, it asks the test's process what to do, and then becomes that command.
"""

import json
import os
import shlex
import socket
import sys
from contextlib import contextmanager
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread

_FLAGS = ("-T", "--rm", "--no-deps", "--detach", "--wait", "--quiet")


@contextmanager
def docker_command(topology):
    """Yield a directory for PATH."""

    class Handler(StreamRequestHandler):
        def handle(self):
            arguments = json.loads(self.rfile.readline())
            self.wfile.write(json.dumps(_obey(topology, arguments)).encode())

    with TCPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        program = topology.volume("bin") / "docker"
        command = shlex.join([sys.executable, "-I", __file__, str(server.server_address[1])])
        program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        program.chmod(0o755)
        try:
            yield program.parent
        finally:
            server.shutdown()


def _obey(topology, arguments):
    def containers(services):
        return [each for service in services for each in topology.containers(service)]

    def run(service, command):
        if "--no-deps" not in arguments:
            topology.start(*containers(topology.services[service].get("depends_on", ())))
        return topology.inside(f"{service}-1", command)

    topology.docker_calls.append(arguments)
    printed = []
    match [each for each in arguments if each not in _FLAGS and not each.startswith("--user=")]:
        case ["compose", "build"]:
            pass
        case ["compose", "run", "--volume", volume, service, *command]:
            source, target, _ = volume.split(":")
            return run(service, [source if each == target else each for each in command])
        case ["compose", "run", "--entrypoint=sh", service, *command]:
            return run(service, ["sh", *command])
        case ["compose", "run", service, *command]:
            return run(service, command)
        case ["compose", "exec", service, *command]:
            return topology.inside(f"{service}-1", command)
        case ["exec", container, *command]:
            return topology.inside(container, command)
        case ["compose", "config", "--services"]:
            printed = [*topology.services]
        case ["compose", "ps", *services]:
            printed = containers(services)
        case ["compose", "stop", *services]:
            topology.stop(*containers(services))
        case ["compose", "up"]:
            topology.up()
        case ["compose", "up", *services]:
            topology.start(*containers(services))
        case ["start", container]:
            topology.start(container)
        case ["restart", container]:
            topology.stop(container)
            topology.start(container)
        case _:
            raise NotImplementedError(arguments)
    return ["printf", r"%s\n", *printed], dict(os.environ), "/"


if __name__ == "__main__":
    with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as line:
        line.sendall(json.dumps(sys.argv[2:]).encode() + b"\n")
        command, environment, directory = json.load(line.makefile())
    os.chdir(directory)
    os.execvpe(command[0], command, environment)
