"""Firefox and WebKit under Selenium, since Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 30  # seconds, for a busy machine
PIXELS = """const [element, screenshot] = arguments;
const image = Object.assign(new Image(), {src: `data:image/png;base64,${screenshot}`});
const {left, top, width, height} = element.getBoundingClientRect();
return image.decode().then(() => {
  const pen = Object.assign(document.createElement("canvas"), {width, height}).getContext("2d");
  pen.drawImage(image, -left, -top);
  const {data} = pen.getImageData(0, 0, width, height);
  return Array.from({length: data.length / 4}, (_, at) => [...data.slice(4 * at, 4 * at + 3)]);
})"""


def program(name):
    found = shutil.which(name)
    assert found, f"{name} is not on the PATH. .ci/run shows how to install it."
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(*arguments):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    for argument in ("--automation", *arguments):
        options.add_argument(argument)
    with virtual_display() as display:
        environment = {**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


def webkit_without_popovers():
    """As Safari 16 is."""
    return webkit("--features=-PopoverAttribute")


@contextmanager
def virtual_display():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


class Tab:
    """A browser's window on our server. Each method waits for what it needs."""

    def __init__(self, driver, url):
        self.driver = driver
        self.url = url

    def open(self, path):
        self.driver.get(self.url + path)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, message=""):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), message)

    def shown(self, selector, text=""):
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return next((each for each in found if each.is_displayed() and text in each.text), None)

    def find(self, selector, text=""):
        return self.until(lambda: self.shown(selector, text), f"No {selector} shows {text!r}.")

    def expect_hidden(self, selector):
        self.until(lambda: not self.shown(selector), f"{selector} is still shown.")

    def click(self, selector, text=""):
        self.centred(selector, text).click()

    def centred(self, selector, text=""):
        element = self.find(selector, text)
        self.run("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element)
        return element

    def pixels(self, element):
        """Its red, green and blue as drawn. WebKit's screenshot of one element is black."""
        return self.run(PIXELS, element, self.driver.get_screenshot_as_base64())
