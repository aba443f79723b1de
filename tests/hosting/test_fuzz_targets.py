"""The fuzzer's targets still reach the readers. The search itself is `soak fuzz`."""

import pytest

from soak.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_every_seed_is_read_without_a_refusal(name):
    seeds = TARGETS[name].seeds()
    assert seeds
    for seed in seeds:
        TARGETS[name].read(seed)
