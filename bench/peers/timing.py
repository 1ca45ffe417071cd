from statistics import median
from time import perf_counter


def milliseconds(run, rounds=9):
    """Median time of one call, by the same method as bench/support/timing.ts."""

    def per_call(calls):
        start = perf_counter()
        for _ in range(calls):
            run()
        return (perf_counter() - start) * 1e3 / calls

    calls = 1
    while per_call(calls) * calls < 20:
        calls *= 2
    return median(per_call(calls) for _ in range(rounds))
