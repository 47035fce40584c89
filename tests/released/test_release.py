"""The old processes really are the release. Each ``Player`` also checks its modules as it quits."""

import json

import pytest

from tests.released import release
from tests.released.versions import OLD

ORIGINS = """
import json, qtgames.assets
from importlib.metadata import entry_points
(nats,) = entry_points(group="qtgames.transports", name="nats")
print(json.dumps([qtgames.__file__, str(qtgames.assets.RESOURCES), str(nats.dist.locate_file(""))]))
"""


def test_an_old_process_has_the_releases_code_resources_and_entry_points(computer):
    source = release.source()
    expected = source / "qtgames" / "__init__.py", source / "qtgames" / "resources", source
    assert json.loads(computer(OLD).run("-c", ORIGINS)) == list(map(str, expected))


@pytest.mark.parametrize(
    ("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)]
)
def test_a_missing_history_is_a_skip_but_in_ci_a_failure(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setattr(release, "COMMIT", "0" * 40)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="history") as raised:
        release.require_history()
    assert raised.type is outcome
