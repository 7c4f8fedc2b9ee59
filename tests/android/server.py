"""A stand-in for adb's server, which speaks enough of its protocol for the real client."""

import re
import socket
import socketserver
import struct
import threading

VERSION = "0029"
STDOUT, STDERR, EXIT = 1, 2, 3
DENIAL = b"java.lang.SecurityException: Injecting input events requires INJECT_EVENTS permission\n"


class Server(socketserver.ThreadingTCPServer):
    """Every device that it lists shows the one `app`."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Connection)
        self.app = None
        self.devices = {"phone-1": "device"}
        self.features = "shell_v2"
        self.warning = b""
        self.wm_size = "Physical size: 1080x2400\n"  # None on a phone that has no `wm`
        self.denies_taps = self.hangs = False
        self.used = set()
        self.closing = threading.Event()

    @property
    def address(self):
        return f"tcp:127.0.0.1:{self.server_address[1]}"

    def run(self, command):
        """What a command on the phone writes to stdout and stderr, and its exit code."""
        if command.replace("'", "") == "screencap -p":
            return self.warning + self.app.screenshot(), b"", 0
        if command == "wm size" and self.wm_size:
            return self.wm_size.encode(), b"", 0
        taps = [re.fullmatch(r"input tap (\d+) (\d+)", part) for part in command.split(" && ")]
        if not all(taps):
            return b"", b"/system/bin/sh: not found\n", 127
        if self.denies_taps:
            return b"", DENIAL, 255
        for tap in taps:
            self.app.tap(int(tap[1]), int(tap[2]))
        return b"", b"", 0


class Connection(socketserver.StreamRequestHandler):
    def handle(self):
        while length := self.rfile.read(4):
            request = self.rfile.read(int(length, 16)).decode()
            if not self.switch_to_device(request):
                self.answer(request)
                return

    def switch_to_device(self, request):
        if match := re.fullmatch(r"host:(tport:serial|transport):(.+)", request):
            self.server.used.add(match[2])
            transport_id = struct.pack("<Q", 1) if match[1] != "transport" else b""
            self.wfile.write(b"OKAY" + transport_id)
        return match

    def answer(self, request):
        server = self.server
        service, _, command = request.partition(":")
        if request == "host:version":
            self.say(VERSION)
        elif request == "host:devices":
            self.say("".join(f"{serial}\t{state}\n" for serial, state in server.devices.items()))
        elif request.endswith(":features"):
            self.say(server.features)
        elif server.hangs:
            server.closing.wait()
        elif not server.devices:
            self.say("device offline", b"FAIL")
        elif service.startswith("shell,v2"):
            out, err, code = server.run(command)
            packets = (STDOUT, out), (STDERR, err), (EXIT, bytes([code]))
            self.wfile.write(
                b"OKAY" + b"".join(struct.pack("<BI", k, len(d)) + d for k, d in packets)
            )
            self.connection.shutdown(socket.SHUT_WR)
            self.rfile.read()  # closing on the client's unread packets would reset the connection
        else:
            out, err, _ = server.run(command)
            self.wfile.write(b"OKAY" + out + err)

    def say(self, text, status=b"OKAY"):
        self.wfile.write(status + f"{len(text):04x}{text}".encode())
