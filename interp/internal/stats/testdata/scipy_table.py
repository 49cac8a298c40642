"""Prints the table that TestAgreesWithSciPy reads: python3 scipy_table.py > scipy.json"""
import json
import math
import random

import numpy as np
import scipy
from scipy import stats

random.seed(1)


def tally(most):
    scored = random.randint(1, most)
    passed = random.randint(0, scored)
    return passed, scored - passed


def wilson(t):
    return list(stats.binomtest(t[0], sum(t)).proportion_ci(method="wilson"))


def newcombe(old, new):
    before, after = old[0] / sum(old), new[0] / sum(new)
    (old_low, old_high), (new_low, new_high) = wilson(old), wilson(new)
    return [after - before - math.hypot(after - new_low, old_high - before),
            after - before + math.hypot(new_high - after, before - old_low)]


def pooled(pairs):
    chances = np.ones(1)
    for old, new in pairs:
        urn = stats.hypergeom(sum(old) + sum(new), old[0] + new[0], sum(new))
        chances = np.convolve(chances, urn.pmf(range(sum(new) + 1)))
    seen = chances[sum(new[0] for _, new in pairs)]
    return chances[chances <= seen * (1 + 1e-9)].sum()


def named(old, new):
    return {"Old": {"Pass": old[0], "Fail": old[1]}, "New": {"Pass": new[0], "Fail": new[1]}}


tallies = [(5, 0), (0, 5), (4, 1), (1, 0), (0, 1), (99_999, 1), (50_000, 50_000)] + [tally(n) for n in (10, 100, 1000) for _ in range(5)]
pairs = [((5, 0), (4, 1)), ((20, 0), (8, 12)), ((5, 0), (0, 5)), ((3, 0), (0, 3)), ((5, 0), (5, 0)), ((0, 1), (1, 0)), ((7, 3), (3, 7)),
         ((90_000, 10_000), (89_500, 10_500)), ((1000, 0), (990, 10))] + [(tally(n), tally(n)) for n in (5, 12, 40, 150) for _ in range(8)]
strata = [[(tally(n), tally(n)) for _ in range(k)] for n, k in [(5, 2), (5, 10), (3, 30), (40, 4), (1, 25)]]
samples = [[random.randint(1, 5000) for _ in range(n)] for n in (1, 2, 5, 20, 33)]

table = {
    "Rates": [{"Pass": p, "Fail": f, "Wilson": wilson((p, f)),
               "PassK": [stats.hypergeom.pmf(k, p + f, p, k) for k in range(1, min(p + f, 10) + 1)]} for p, f in tallies],
    "Tests": [{"Pairs": [named(*pair)], "P": stats.fisher_exact(pair).pvalue, "Newcombe": newcombe(*pair)} for pair in pairs]
    + [{"Pairs": [named(*pair) for pair in rows], "P": pooled(rows)} for rows in strata],
    "McNemar": [{"Lost": b, "Gained": c, "P": stats.binomtest(b, b + c).pvalue} for b, c in [(6, 0), (5, 0), (12, 3), (40, 62), (2600, 2400)]],
    "Samples": [{"Values": s, "Quantiles": list(stats.quantile(np.array(s, float), [0.5, 0.95]))} for s in samples],
}
print('{"SciPy": "%s"' % scipy.__version__, end="")
for name, cases in table.items():
    print(',\n"%s": [\n%s\n]' % (name, ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases)), end="")
print("}")
