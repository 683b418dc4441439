"""The running server's guards."""

import http.client
from urllib.parse import urlsplit

import pytest

pytestmark = pytest.mark.browser


def get(server, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


@pytest.mark.parametrize("path", ["/", "/media/report.html"])
def test_a_request_under_another_name_is_refused(server, path):
    assert get(server, path, Host="elsewhere.invalid").status == 400


def test_the_browser_is_told_to_ask_no_other_host(server):
    assert get(server, "/").getheader("Content-Security-Policy").startswith("default-src 'self'")


def test_the_server_says_who_can_reach_it(server):
    assert f"{server.url}\nOnly this computer can reach it." in server.log.read_text()
