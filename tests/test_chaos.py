from tests import chaos


def test_a_short_chaos_run_loses_hides_and_leaks_nothing(tmp_path):
    counts = chaos.run(tmp_path, turns=400, seed=1)
    assert counts["turns"] == 400
    assert all(counts[seen] for seen in ("claude", "builtin", "carrier warning", "model warning", "agent warning"))
