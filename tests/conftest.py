import signal

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def interruptible():
    """A job that a shell starts in the background ignores Ctrl-C."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.fixture(scope="session")
def probe_folder(tmp_path_factory):
    from outside import ROOT, install

    return install(ROOT / "tests" / "embedding", tmp_path_factory.mktemp("probe"))


@pytest.fixture(scope="session")
def probe(probe_folder):
    """embedding/probe.pyx, built once for the tests of the xdist group "embedding"."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(probe_folder / "site")
        return __import__("probe")
