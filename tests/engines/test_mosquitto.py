"""The second evening by way of a second broker, which a GM names as her own relay."""

import re
import socket
import subprocess

from tests.browser.conftest import browser, device, dist, hosts, playwright, site_url, warm_profiles
from tests.browser.harness import HOST
from tests.browser.second_evening import Live
from tests.engines.conftest import program

__all__ = ["browser", "device", "dist", "hosts", "playwright", "site_url", "warm_profiles"]


def _free_port():
    with socket.create_server((HOST, 0)) as server:
        return server.getsockname()[1]


class Mosquitto:
    def __init__(self, folder):
        self.port, self.settings, self.process = _free_port(), folder / "mosquitto.conf", None
        # Debian's build wants a plain listener too, and binds a WebSocket one to loopback only over IPv4.
        self.settings.write_text(
            f"allow_anonymous true\nlistener {_free_port()} {HOST}\n"
            f"listener {self.port} {HOST}\nprotocol websockets\nsocket_domain ipv4\n"
        )

    def start(self):
        command = [program("mosquitto", "/usr/sbin/mosquitto"), "-c", self.settings]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        assert any(line.endswith(" running\n") for line in self.process.stderr)

    def stop(self):
        with self.process:
            self.process.kill()


def test_the_second_evening_by_way_of_mosquitto(device, hosts, tmp_path):
    relay = Mosquitto(tmp_path)
    relay.start()
    hosts.callback(relay.stop)
    address = f"ws://{HOST}:{relay.port}/mqtt"
    device.expect_error(re.escape(address))
    Live(device, tmp_path, relay, address).play()
