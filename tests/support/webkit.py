"""WebKit, the iPhone's engine, on a screen of its own. It is Debian's, driven by WebDriver."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import JavascriptException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.pad import PHONE

HOW_TO_FIX = "No WebKit: install it (apt install webkit2gtk-driver xvfb)."
PATIENCE_S = 60
# Longer than the pad takes a second tap for a bounce.
BETWEEN_TAPS_S = 0.6


def is_installed():
    return all(map(shutil.which, ("WebKitWebDriver", "Xvfb")))


@contextmanager
def _screen():
    """Xvfb picks a free display, and names it once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def open_webkit(folder):
    """Start a browser that keeps its files and its log in `folder`."""
    with _screen() as display:
        environment = os.environ | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "LANGUAGE": "en",
            **{f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")},
        }
        service = webdriver.WebKitGTKService(env=environment, log_output=str(folder / "webkit.log"))
        service.start()
        try:
            # By default a command to a browser that hangs waits for ever.
            config = ClientConfig(service.service_url, timeout=PATIENCE_S)
            options = webdriver.WebKitGTKOptions()
            with webdriver.Remote(
                service.service_url, options=options, client_config=config
            ) as one:
                one.set_window_size(**PHONE)
                yield WebKit(one)
        finally:
            service.stop()


class WebKit:
    def __init__(self, driver):
        self.driver, self.tapped_at = driver, 0

    def until(self, script, *given):
        """Wait for a script to return something true, through any change of page."""
        wait = WebDriverWait(self.driver, PATIENCE_S, 0.1, [JavascriptException])
        try:
            return wait.until(lambda driver: driver.execute_script(script, *given))
        except TimeoutException:
            shown = self.driver.find_element(By.TAG_NAME, "body").text
            raise AssertionError(f"Never true: {script} {given}. The page says: {shown}") from None

    def find(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].find((e) => e.offsetParent)"
        return self.until(script, selector)

    def shows(self, selector, text):
        script = "return document.querySelector(arguments[0])?.innerText.includes(arguments[1])"
        self.until(script, selector, text)

    def type(self, selector, text):
        self.find(selector).send_keys(text)

    def tap(self, selector):
        time.sleep(max(0, self.tapped_at + BETWEEN_TAPS_S - time.monotonic()))
        self.find(selector).click()
        self.tapped_at = time.monotonic()

    def reload(self):
        self.driver.refresh()
        self.find("[data-unsent]")
        # A new page is deaf for a moment where the last tap was.
        self.tapped_at = time.monotonic()

    def keys(self, *keys):
        for key in keys:
            self.tap(f'[data-key="{key}"]')

    def unsent(self, count):
        self.find(f'[data-unsent="{count}"]')
