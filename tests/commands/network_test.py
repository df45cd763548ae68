"""Sockets, selectors and names, against HotSpot and against another process. All stays on the loopback address."""

import socket
import subprocess
import time
import unittest
from pathlib import Path

from harness import ENVIRONMENT, ESCAPADE, CommandTest, compiled, execute, jdk_version

SOURCES = sorted((Path(__file__).parent / "network").glob("*.java"))
STRESS = ["--escape=optimistic", "--check", "--gc-stress=499"]
ANY_PORT = ("127.0.0.1", 0)


class NetworkTest(CommandTest):
    def assert_as_on_hotspot(self, options, *program):
        words = ["-Xmx64m", "-cp", compiled(SOURCES), *program]
        expected = execute("java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", *words, cwd=self.folder, check=True)
        # Later updates of a JDK have reworded these two messages.
        usual = expected.stdout.replace(" (connect failed)", "").replace("IPv6 protocol family", "Protocol family")
        self.assertEqual(self.escapade("run", *options, *words).stdout, usual)

    def test_stream_sockets(self):
        self.assert_as_on_hotspot(STRESS, "Streams")

    def test_waits(self):
        self.assert_as_on_hotspot(["--escape=inter", "--check"], "Waits")

    def test_the_poll_selector(self):
        provider = "-Djava.nio.channels.spi.SelectorProvider=sun.nio.ch.PollSelectorProvider"
        self.assert_as_on_hotspot(["--escape=off"], provider, "Waits", "selectors")

    @unittest.skipIf(jdk_version() < 21, "needs virtual threads")
    def test_virtual_threads(self):
        self.assert_as_on_hotspot(["--escape=inter", "--check"], "Echoes")

    def test_datagrams_names_and_interfaces(self):
        self.assert_as_on_hotspot(STRESS, "Datagrams")

    def test_ipv4_only(self):
        self.assert_as_on_hotspot(["--escape=off"], "-Djava.net.preferIPv4Stack=true", "Datagrams")

    def test_http_over_tls(self):
        execute("keytool", "-J-XX:TieredStopAtLevel=1", "-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost", "-ext",
                "san=ip:127.0.0.1", "-keystore", self.folder / "keys", "-storepass", "secret", check=True)
        finished = self.escapade("run", "--escape=off", "-cp", compiled(SOURCES), "Web", "keys")
        self.assertEqual(finished.stdout.splitlines(), [
            "/echo: 200 POST ping", "/missing: 404 <h1>404 Not Found</h1>No context found for request",
            "/echo: 200 POST ping", "URL: GET "])

    def start_outside(self, *arguments, **settings):
        process = subprocess.Popen([ESCAPADE, "run", "--escape=off", "-cp", compiled(SOURCES), "Outside", *arguments],
                                   env=ENVIRONMENT, stdout=subprocess.PIPE, text=True, **settings)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def assert_echoes(self, inherited, own):
        process = self.start_outside(stdin=inherited)
        own.settimeout(300)
        own.send(b"echo")
        self.assertEqual(own.recv(10), b"echo")
        self.assertEqual(process.wait(300), 0)

    def test_inherited_listener_and_connection(self):
        with socket.create_server(ANY_PORT) as server:
            with socket.create_connection(server.getsockname()) as client:
                self.assert_echoes(server, client)
            with socket.create_connection(server.getsockname()) as client, server.accept()[0] as served:
                self.assert_echoes(served, client)

    def test_inherited_unix_socket(self):
        inherited, own = socket.socketpair()
        with inherited, own:
            self.assert_echoes(inherited, own)

    def test_inherited_datagram_socket(self):
        with socket.socket(type=socket.SOCK_DGRAM) as inherited, socket.socket(type=socket.SOCK_DGRAM) as own:
            inherited.bind(ANY_PORT)
            own.connect(inherited.getsockname())
            self.assert_echoes(inherited, own)

    def test_a_late_answer_from_another_process_beats_the_timeout(self):
        with socket.create_server(ANY_PORT) as server:
            server.settimeout(300)
            process = self.start_outside(str(server.getsockname()[1]))
            with server.accept()[0] as served:
                time.sleep(0.2)
                served.send(b"*")
                self.assertEqual(process.stdout.readline(), "answer: 42\n")
