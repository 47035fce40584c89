"""The private members of nats-py that workarounds.py relies on, for whoever moves its pin."""

import inspect

import pytest
from nats.aio.client import Client
from nats.aio.subscription import Subscription
from nats.aio.transport import TcpTransport

ADVICE = "nats-py has changed {}: bring qtgames/transports/nats/workarounds.py up to date"


@pytest.mark.parametrize(
    ("owner", "name", "parameters"),
    [
        (Client, "_process_info", ["self", "info", "initial_connection"]),
        (Client, "_process_connect_init", ["self"]),
        (Subscription, "_stop_processing", ["self"]),
        (TcpTransport, "readline", ["self"]),
    ],
)
def test_a_method_that_is_overridden_or_called_is_still_there(owner, name, parameters):
    method = getattr(owner, name, None)
    assert method and list(inspect.signature(method).parameters) == parameters, ADVICE.format(name)


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        *(
            (Client, name)
            for name in ("_transport", "_transport_encrypted", "_subs", "_max_payload")
        ),
        (TcpTransport, "_bare_io_writer"),
    ],
)
def test_an_attribute_that_is_read_or_set_is_still_there(owner, name):
    assert hasattr(owner(), name), ADVICE.format(name)
