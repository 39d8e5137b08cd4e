import pytest

from tests import chaos

TURNS = 300


@pytest.mark.parametrize("pushes", [False, True])
def test_a_short_chaos_run_loses_hides_and_leaks_nothing_and_nobody_notices_the_hostile_shopper(tmp_path, pushes):
    counts = chaos.run(tmp_path, TURNS, seed=1, pushes=pushes)
    assert counts["turns"] == TURNS
    assert all(counts[seen] for seen in ("claude", "builtin", "carrier warning", "model warning", "agent warning"))
    assert 0 < counts["hostile tickets"] <= 5 and counts["hostile codes"] <= 20
    assert 0 < counts["hostile cents"] <= 0.07 * TURNS * chaos.USD_A_TURN * 100
    assert counts["hostile turns over budget"]
