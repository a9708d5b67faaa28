"""One story in Firefox and in WebKit. Outside CI, a browser that is not installed is skipped."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.e2e.browsing import PATIENCE_MS


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(program("firefox-esr", "firefox"))
    options.add_argument("--headless")
    with webdriver.Firefox(options, FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    path = program("WebKitWebDriver")
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(
                webdriver.WebKitGTKOptions(), WebKitService(path, env=environment)
            ) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_type_pick_and_reload_offline(launch, host, site_files):
    with launch() as driver:

        def find(selector):
            wait = WebDriverWait(driver, PATIENCE_MS / 1000, poll_frequency=0.1)
            return wait.until(lambda _: driver.find_element(By.CSS_SELECTOR, selector), selector)

        def write(keys, word, result):
            find("html:not([data-engine=loading])")
            assert find("html").get_attribute("data-engine") == "ready", find("#status").text
            pad = find("textarea")
            pad.send_keys(keys)
            WebDriverWait(driver, 15).until(lambda _: pad.get_property("value").endswith(keys))
            find(f'[data-suggestion="{word}"]').click()
            WebDriverWait(driver, 15).until(lambda _: pad.get_property("value") == result)

        driver.get(host.publish(site_files))
        write("See you tomor", "tomorrow", "See you tomorrow ")
        find("html[data-offline=ready]")
        host.stop()
        driver.get(driver.current_url)  # Firefox's WebDriver refresh is a forced one, past the cache
        write("afterno", "afternoon", "See you tomorrow afternoon ")
