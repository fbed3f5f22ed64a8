"""The HTML report in Chromium, with no network. `.ci/run browser` runs this."""

import json
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

HOSTILE = "</script><img src=x onerror=\"document.title='run'\"><!--"


def pod(name, **spec):
    spec = {"containers": [{"name": "app", "image": "app"}], **spec}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    sysctl = {"sysctls": [{"name": "net.core.somaxconn", "value": "1"}]}
    pods = [pod(f"web-{n}", securityContext=sysctl if n % 10 == 0 else {}) for n in range(5000)] + [pod(HOSTILE)]
    (folder / "pods.json").write_text("\n".join(json.dumps(it, indent=1) for it in pods))
    argv = [os.environ["PODFATE"], "check", "pods.json", "-o", "html"]
    (folder / "report.html").write_bytes(subprocess.run(argv, cwd=folder, capture_output=True).stdout)
    return (folder / "report.html").as_uri()


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as browser:
        yield browser


@pytest.fixture
def page(browser, report):
    browser.get(report)
    yield browser
    assert browser.get_log("browser") == []


def text(page, selector):
    return page.find_element(By.CSS_SELECTOR, selector).text


def test_the_summary_comes_first_and_few_rows_are_drawn(page):
    assert "5001 workloads" in text(page, "#conclusion")
    assert "500 workloads" in text(page, "#causes article")
    assert len(page.find_elements(By.CSS_SELECTOR, "#matrix tbody tr")) == 200
    page.find_element(By.ID, "more").send_keys(Keys.ENTER)
    assert len(page.find_elements(By.CSS_SELECTOR, "#matrix tbody tr")) == 400


def test_filters_narrow_the_matrix(page):
    Select(page.find_element(By.ID, "standing")).select_by_value("runs")
    assert text(page, "#count") == "4500 of 5001 workloads"
    page.find_element(By.ID, "search").send_keys("WEB-499")
    assert text(page, "#count") == "10 of 5001 workloads"


def test_the_keyboard_leads_from_a_cause_to_a_source_line(page):
    webdriver.ActionChains(page).send_keys(Keys.TAB, Keys.TAB, Keys.ENTER, Keys.TAB, Keys.SPACE).perform()
    assert text(page, "#count") == "500 of 5001 workloads"
    assert "net.core.somaxconn" in text(page, "#matrix mark")
    assert "fix: Remove the sysctl" in text(page, "#matrix article")


def test_a_name_stays_text(page):
    page.find_element(By.ID, "search").send_keys("onerror")
    page.find_element(By.CSS_SELECTOR, "#matrix button").click()
    assert HOSTILE in text(page, "#matrix tbody th")
    assert (page.title, page.find_elements(By.TAG_NAME, "img")) == ("podfate report", [])


def test_it_follows_the_colour_scheme(page):
    colours = []
    for scheme in ("dark", "light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        colours.append(page.find_element(By.TAG_NAME, "body").value_of_css_property("background-color"))
    assert colours == ["rgba(15, 19, 24, 1)", "rgba(255, 255, 255, 1)"]
