"""An R script that fits the same two models with lavaan, from the report's main table."""

import re

from lexdash.reports.model import Block, Code, Text
from lexdash.validity import Result, names

DATA_FILE = "lexdash-validity.csv"

_SCRIPT = """\
library(lavaan)

model_a <- '
  diversity =~ {loadings}
'
model_b <- '
  diversity =~ {loadings}
  {first} ~~ {second}
'

results <- read.csv("{file}", fileEncoding = "UTF-8-BOM")
results <- results[as.logical(results$in_models), ]
# Standardised, as very unequal variances can derail the fit.
scores <- data.frame(scale(cbind(
{columns}
)))
{people}
fit_a <- cfa(model_a, scores, estimator = "MLR", std.lv = TRUE{cluster})
fit_b <- cfa(model_b, scores, estimator = "MLR", std.lv = TRUE{cluster})

summary(fit_a, fit.measures = TRUE, standardized = TRUE)
summary(fit_b, fit.measures = TRUE, standardized = TRUE)
lavTestLRT(fit_a, fit_b, method = "satorra.bentler.2001")
"""


def script(result: Result, headers: list[str]) -> str:
    """`headers` are the main table's. A user's own column is taken by its place among them."""
    variables, columns = {}, []
    for key in result.indicators:
        source = "d_filled" if key == "d" and result.fills_d else key
        if key in names.MEASURES:
            variables[key], cells = key, f"results${source}"
        else:
            place = headers.index(key) + 1
            variables[key] = f"x{place}_{re.sub(r'[^A-Za-z0-9]', '', key)[:12]}"
            cells = f"results[[{place}]]"
        is_logged = result.settings.logs and key in names.SKEWED
        columns.append(f"  {variables[key]} = {f'log({cells})' if is_logged else cells}")
    has_repeats = result.cohort.where(result.in_models).has_repeats
    return _SCRIPT.format(
        loadings=" + ".join(variables.values()),
        first=variables[result.pair[0]],
        second=variables[result.pair[1]],
        file=DATA_FILE,
        columns=",\n".join(columns),
        people="scores$person <- results$person\n" * has_repeats,
        cluster=', cluster = "person"' * has_repeats,
    )


def blocks(script: str) -> list[Block]:
    advice = f"To repeat the models in R, save the results as {DATA_FILE} and run this beside it."
    return [Text(advice), Code("Both models in lavaan", script)]
