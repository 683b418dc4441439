import numpy as np

from lexdash.ui.cache import Cache


def test_settings_are_compared_by_value_and_data_by_identity():
    calls, cache, data = [], Cache(), np.zeros(100_000)

    def total(values, settings):
        calls.append(settings)
        return values.sum()

    edited = data.copy()
    edited[54_321] = 1
    assert [cache(total, values, ("a",)) for values in (data, data, edited)] == [0, 0, 1]
    assert len(calls) == 2


def test_old_results_are_let_go():
    calls, cache = [], Cache(results_per_stage=2)
    for setting in (1, 2, 3, 3, 1):
        cache(calls.append, setting)
    assert calls == [1, 2, 3, 1]
