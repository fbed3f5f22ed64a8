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
from selenium.webdriver.support.wait import WebDriverWait

HOSTILE = "</script><img src=x onerror=\"document.title='run'\"><!--"
SYSCTL = {"sysctls": [{"name": "net.core.somaxconn", "value": "1"}]}
WORKERS = "workers-of-team-a"


def pod(name, **spec):
    spec = {"containers": [{"name": "app", "image": "app"}], **spec}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}


def pool(name, **spec):
    node = {"metadata": {"labels": {"pool": name}}, "status": {"nodeInfo": {"kubeletVersion": "v1.34.3"}}}
    spec = {"count": 3, "node": node, "kubelet": {"clusterDNS": ["10.96.0.10"]}, **spec}
    return {"apiVersion": "podfate.dev/v1alpha1", "kind": "NodePool", "metadata": {"name": name}, "spec": spec}


def write_report(folder, objects, pools, *argv):
    for name, items in (("pods.json", objects), ("fleet.json", pools)):
        (folder / name).write_text("\n".join(json.dumps(it, indent=1) for it in items))
    argv = [os.environ["PODFATE"], *(argv or ["check"]), "pods.json", "-o", "html"]
    argv += ["--cluster", "fleet.json"] if pools else []
    (folder / "report.html").write_bytes(subprocess.run(argv, cwd=folder, capture_output=True).stdout)
    return (folder / "report.html").as_uri()


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    pods = [pod(f"web-{n}", securityContext=SYSCTL if n % 10 == 0 else {}) for n in range(5000)] + [pod(HOSTILE)]
    return write_report(tmp_path_factory.mktemp("report"), pods, [])


@pytest.fixture(scope="module")
def fleet_report(tmp_path_factory):
    """Only `edge` allows the sysctl, and one of the three pods that set it has a waiver."""
    pods = [pod(name, securityContext=SYSCTL) for name in ("gateway", "proxy", "excused")]
    pods[2]["metadata"]["annotations"] = {"waive.podfate.dev/sysctl-forbidden": "soon"}
    pods += [pod("plain"), pod("user", securityContext={"runAsNonRoot": True})]
    allowing = {"clusterDNS": ["10.96.0.10"], "allowedUnsafeSysctls": ["net.*"]}
    pools = [pool("edge", kubelet=allowing), *(pool(f"workers-of-team-{letter}") for letter in "abcdefghijkl")]
    return write_report(tmp_path_factory.mktemp("fleet"), pods, pools)


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as browser:
        yield browser


@pytest.fixture
def tab(browser, request):
    """With SCREENSHOTS set to a folder, each test leaves a picture there."""
    browser.get("about:blank")
    browser.set_window_size(1280, 1000)
    yield browser
    if folder := os.environ.get("SCREENSHOTS"):
        browser.save_screenshot(f"{folder}/{request.node.name}.png")
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert browser.get_log("browser") == []


@pytest.fixture
def page(tab, report):
    tab.get(report)
    return tab


@pytest.fixture
def fleet(tab, fleet_report):
    tab.get(fleet_report)
    return tab


def choose(page, **filters):
    for name, value in filters.items():
        Select(page.find_element(By.ID, name)).select_by_value(value)


def await_rows(page, *names):
    script = "return [...document.querySelectorAll('#matrix tbody th')].map(it => it.textContent.split('/')[1])"
    WebDriverWait(page, 60).until(lambda _: page.execute_script(script) == list(names), f"no rows {names}")


def await_count(page, count):
    WebDriverWait(page, 60).until(lambda _: text(page, "#count") == count, f"no count {count}")


def text(page, selector):
    return page.find_element(By.CSS_SELECTOR, selector).text


def test_the_summary_comes_first_and_few_rows_are_drawn(page):
    assert "5001 workloads" in text(page, "#conclusion")
    assert "500 workloads" in text(page, "#causes article")
    assert len(page.find_elements(By.CSS_SELECTOR, "#matrix tbody tr")) == 200
    page.find_element(By.ID, "more").send_keys(Keys.ENTER)
    assert len(page.find_elements(By.CSS_SELECTOR, "#matrix tbody tr")) == 400


def test_filters_narrow_the_matrix(page):
    choose(page, answer="runs")
    await_count(page, "4500 of 5001 workloads")
    page.find_element(By.ID, "search").send_keys("WEB-499")
    assert text(page, "#count") == "10 of 5001 workloads"


def test_the_keyboard_leads_from_a_cause_to_a_source_line(page):
    webdriver.ActionChains(page).send_keys(Keys.TAB, Keys.ENTER).perform()
    await_count(page, "500 of 5001 workloads")
    webdriver.ActionChains(page).send_keys(Keys.TAB, Keys.SPACE).perform()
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


def test_combined_filters_agree_with_the_summary(fleet):
    button = fleet.find_element(By.CSS_SELECTOR, "#causes button")
    assert button.text == "2 workloads"
    button.click()
    await_rows(fleet, "gateway", "proxy")
    choose(fleet, pool="edge")
    await_rows(fleet)
    assert "No workload matches" in text(fleet, "#none")
    choose(fleet, pool=WORKERS, cause="", answer="fails")
    await_rows(fleet, "gateway", "proxy")
    names = [it.text for it in fleet.find_elements(By.CSS_SELECTOR, "#causes code")]
    assert [it.text for it in Select(fleet.find_element(By.ID, "cause")).options] == ["any", *names]


def test_a_link_a_reload_and_back_keep_the_filters(fleet):
    choose(fleet, answer="unknown")
    await_rows(fleet, "user")
    link = fleet.current_url
    choose(fleet, answer="runs")
    await_rows(fleet, "plain")
    fleet.refresh()
    await_rows(fleet, "plain")
    fleet.back()
    await_rows(fleet, "user")
    fleet.get("about:blank")
    fleet.back()
    await_rows(fleet, "user")
    fleet.get("about:blank")
    fleet.get(link)
    await_rows(fleet, "user")
    assert Select(fleet.find_element(By.ID, "answer")).first_selected_option.text == "unknown"


def test_a_finding_fits_a_phone(fleet):
    phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True}
    fleet.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    fleet.execute_script("document.querySelector('#matrix button').click()")
    fleet.execute_script("const wide = document.querySelector('.wide'); wide.scrollIntoView(); wide.scrollLeft = 300")
    box = fleet.execute_script("return document.querySelector('#matrix article').getBoundingClientRect()")
    assert box["left"] >= 0 and box["right"] <= 360
    assert fleet.execute_script("return document.documentElement.scrollWidth") <= 360


def test_column_headers_stay_in_sight(page):
    top = "return document.querySelector('#matrix thead th').getBoundingClientRect().top"
    before = page.execute_script(top)
    page.execute_script("document.querySelector('.wide').scrollTop = 2000")
    assert page.execute_script(top) == pytest.approx(before, abs=2)


def test_a_clean_report_says_so_and_how_it_was_made(tab, tmp_path):
    tab.get(write_report(tmp_path, [pod("web")], [pool("edge")], "check", "--now=2026-01-31T12:00:00Z"))
    assert text(tab, "#causes") == "Nothing holds a workload up."
    for line in ("Date: 2026-01-31 12:00 UTC", "Command: podfate check --now", "Cluster: fleet.json"):
        assert line in text(tab, "#about")


@pytest.mark.parametrize(
    ("objects", "words"), [([{"just": "text"}], "pods.json:1"), ([], "holds no workload")], ids=["unreadable", "empty"]
)
def test_input_that_was_not_judged_is_not_called_clean(tab, tmp_path, objects, words):
    tab.get(write_report(tmp_path, objects, []))
    assert words in text(tab, "main") and "Exit code 2" in text(tab, "#ending")
    assert "Nothing holds" not in text(tab, "main")


def test_a_dead_kubelet_shows_even_if_no_workload_reaches_it(tab, tmp_path):
    pools = [pool("edge"), pool("old", facts={"cgroupVersion": 1})]
    pods = [pod("web", nodeSelector={"pool": "edge"})]
    tab.get(write_report(tmp_path, pods, pools, "what-if", "--kubelet-version=1.35"))
    assert "nodes blocked" in text(tab, "#pools tr") and "cgroup v1" in text(tab, "#causes article")
    assert "Nothing holds" not in text(tab, "main")
