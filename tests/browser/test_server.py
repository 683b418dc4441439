"""The running server's guards."""

import http.client
import re
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LEXDASH, Visitor, serving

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


def test_a_room_is_told_its_risks_and_takes_only_small_inputs(browser, tmp_path):
    paths = [tmp_path / f"{name}.txt" for name in "ab"]
    for path in paths:
        path.write_text("word " * 1_200_000)
    with serving((*LEXDASH, "--host", "0.0.0.0")) as room:
        visitor = Visitor(browser, room.url)
        visitor.open("transcripts")
        visitor.press("Upload")
        visitor.upload(*paths)
        expect(visitor.alert).to_contain_text("12 MB, and the limit is 10 MB")
        assert "Anyone on this network can reach it, with no password" in room.log.read_text()
        visitor.context.close()


def test_a_departed_visitors_text_leaves_the_memory(browser):
    with serving(
        (sys.executable, Path(__file__).with_name("watched.py"), "--no-browser")
    ) as server:

        def comes_to_hold_inputs(expected):
            for _ in range(120):
                if bool(int(re.findall(r"held: (\d+)", server.log.read_text())[-1])) == expected:
                    return True
                time.sleep(0.25)
            return False

        visitor = Visitor(browser, server.url)
        visitor.open("transcripts")
        visitor.type("Transcript", "one two three. " * 9)
        expect(visitor.finding).to_be_visible()
        assert comes_to_hold_inputs(True)
        visitor.context.close()
        assert comes_to_hold_inputs(False)
